package pattern

import (
	"cmp"
	"slices"
)

// Found collects the matches of one pattern on one side of a sentence. It
// reuses its memory from sentence to sentence.
//
// A match is a row of numbers. The whole row tells it from the other matches of
// its own side, and the start of the row, its key, is what the two sides are
// compared by. So two NPs over the same words are two matches with one key.
type Found struct {
	width, keyWidth int
	cells           []int32
	order           []int32 // the rows; sorted and distinct once the search is over
	stopped         bool    // the search went past the budget

	showing bool
	shown   []Match // by row; only if showing
}

// Start empties f for rows of the given width, whose keys have keyWidth numbers.
func (f *Found) Start(width, keyWidth int) {
	f.width, f.keyWidth = width, keyWidth
	f.clear()
}

func (f *Found) clear() {
	f.cells = f.cells[:0]
	f.order = f.order[:0]
	f.shown = f.shown[:0]
}

// Add adds a match, and returns its row for the caller to fill in whole. The
// same match may be added more than once.
func (f *Found) Add() []int32 {
	start := len(f.cells)
	f.cells = slices.Grow(f.cells, f.width)[:start+f.width]
	f.order = append(f.order, int32(len(f.order)))
	return f.cells[start:]
}

// Showing reports whether each call of Add is to be followed by one of Show.
func (f *Found) Showing() bool { return f.showing }

// Show says what to light for the match that was added last. The lists may be
// in any order, and may hold repeats.
func (f *Found) Show(m Match) {
	m.tidy()
	f.shown = append(f.shown, m)
}

func (f *Found) row(i int32) []int32 { return f.cells[int(i)*f.width:][:f.width] }

func (f *Found) key(i int32) []int32 { return f.row(i)[:f.keyWidth] }

// finish sorts the rows, and keeps only the first of each set of equal ones.
func (f *Found) finish() {
	if len(f.order) < 2 {
		return
	}
	slices.SortFunc(f.order, func(a, b int32) int {
		return cmp.Or(slices.Compare(f.row(a), f.row(b)), cmp.Compare(a, b))
	})
	f.order = slices.CompactFunc(f.order, func(a, b int32) bool { return slices.Equal(f.row(a), f.row(b)) })
}

// matches returns what to light of each distinct match. They come in the order
// of finding, since that of the keys may follow the numbers of symbols.
func (f *Found) matches() []Match {
	var matches []Match
	for _, row := range slices.Sorted(slices.Values(f.order)) {
		matches = append(matches, f.shown[row])
	}
	return matches
}

// intersect pairs off the matches of two sides that have the same key, marks
// them as shared if they are being shown, and returns the number of pairs.
func intersect(gold, parse *Found) int {
	pairs := 0
	for g, p := gold.order, parse.order; len(g) > 0 && len(p) > 0; {
		order := slices.Compare(gold.key(g[0]), parse.key(p[0]))
		if order == 0 {
			pairs++
			if gold.showing {
				gold.shown[g[0]].Shared = true
				parse.shown[p[0]].Shared = true
			}
		}
		if order <= 0 {
			g = g[1:]
		}
		if order >= 0 {
			p = p[1:]
		}
	}
	return pairs
}

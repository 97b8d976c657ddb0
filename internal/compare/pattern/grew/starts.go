package grew

import (
	"slices"

	"github.com/corral/corral/internal/tree"
)

// starts says at which words of a sentence each pattern can start. Most
// patterns start at one relation, which most words lack, so one look at each
// word spares a search of the whole sentence for each pattern.
//
// A set of patterns is a mask of their bits. Past 64 patterns several share a
// bit, which only spares less.
type starts struct {
	byWord []uint64
	any    uint64 // the union of byWord

	// recent holds the sets for the relations that were seen last.
	recent [256]struct {
		known    bool
		relation tree.Sym
		patterns uint64
	}
}

func patternBit(index int) uint64 { return 1 << (index % 64) }

func (s *starts) find(patterns []*Pattern, words []word) {
	s.byWord = slices.Grow(s.byWord[:0], len(words))[:len(words)]
	s.any = 0
	for at := 1; at < len(words); at++ {
		label := words[at].columns[relation]
		entry := &s.recent[uint32(label)*2654435761>>24]
		if !entry.known || entry.relation != label {
			entry.known, entry.relation, entry.patterns = true, label, startingAt(patterns, label)
		}
		s.byWord[at] = entry.patterns
		s.any |= entry.patterns
	}
}

// startingAt returns the patterns whose first word may have the given relation.
func startingAt(patterns []*Pattern, label tree.Sym) (set uint64) {
	refuses := func(test columnTest) bool { return test.column == relation && !test.Passes(label) }
	for index, p := range patterns {
		if p.width > 0 && !slices.ContainsFunc(p.main.steps[0].tests, refuses) {
			set |= patternBit(index)
		}
	}
	return set
}

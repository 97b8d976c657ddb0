package mistake

import (
	"cmp"
	"slices"

	"github.com/corral/corral/internal/compare/significance"
)

// A Side is the words on which one parser of two, and not the other, makes a mistake.
type Side struct {
	Only      int
	MisTagged int // those of Only with a wrong tag on one of the three words
}

func (s *Side) count(e Entry) {
	if e.Outcome != Excused {
		s.Only++
	}
	if e.Outcome == MadeMisTagged {
		s.MisTagged++
	}
}

// A Tally holds the sides of two parsers for each type that one makes where the other does not.
type Tally map[Type][2]Side

// Add takes in the two parsers' records of a corpus.
func (t Tally) Add(index Index, first, second Record) {
	end := int32(0)
	for _, cases := range index {
		end += int32(cases.Count)
		if min(first.next(end), second.next(end)) == end {
			continue
		}
		sides := t[cases.Type]
		for a, b := first.next(end), second.next(end); min(a, b) < end; a, b = first.next(end), second.next(end) {
			switch {
			case a < b:
				sides[0].count(first[0])
				first = first[1:]
			case b < a:
				sides[1].count(second[0])
				second = second[1:]
			default: // Both made the mistake, or one is excused.
				first, second = first[1:], second[1:]
			}
		}
		if sides != [2]Side{} {
			t[cases.Type] = sides
		}
	}
}

// next returns the number of the record's first case, or end if it has none before that.
func (r Record) next(end int32) int32 {
	if len(r) == 0 {
		return end
	}
	return min(r[0].Case, end)
}

// A Row is McNemar's test of one type of mistake.
type Row struct {
	Type
	Sides       [2]Side
	P, Adjusted float64 // Adjusted is by Holm's method, over all the pair's types
}

func (r Row) gap() int { return max(r.Sides[0].Only-r.Sides[1].Only, r.Sides[1].Only-r.Sides[0].Only) }

// Test returns a row for each type, by p and, where that is too small to tell, by the gap in counts.
func (t Tally) Test() []Row {
	rows := make([]Row, 0, len(t))
	for mistake, sides := range t {
		rows = append(rows, Row{Type: mistake, Sides: sides, P: significance.McNemar(sides[0].Only, sides[1].Only)})
	}
	slices.SortFunc(rows, func(a, b Row) int {
		return cmp.Or(cmp.Compare(a.P, b.P), b.gap()-a.gap(), a.compare(b.Type))
	})
	p := make([]float64, len(rows))
	for i, row := range rows {
		p[i] = row.P
	}
	for i, adjusted := range significance.Holm(p) {
		rows[i].Adjusted = adjusted
	}
	return rows
}

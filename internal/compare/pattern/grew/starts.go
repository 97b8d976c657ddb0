package grew

import (
	"slices"

	"github.com/corral/corral/internal/tree"
)

// starts says at which words of a sentence each pattern can start. Most
// patterns start at one relation, which most words lack, so one look at each
// word spares a search of the whole sentence for each pattern.
type starts struct {
	byPattern [][]int32

	// recent holds the patterns that start at the relations which were seen last.
	recent [256]struct {
		known    bool
		relation tree.Sym
		patterns []int
	}
}

func (s *starts) find(patterns []*Pattern, words []word) {
	if s.byPattern == nil {
		s.byPattern = make([][]int32, len(patterns))
	}
	for i := range s.byPattern {
		s.byPattern[i] = s.byPattern[i][:0]
	}
	for at := 1; at < len(words); at++ {
		label := words[at].columns[relation]
		entry := &s.recent[uint32(label)*2654435761>>24]
		if !entry.known || entry.relation != label {
			entry.known, entry.relation, entry.patterns = true, label, startingAt(entry.patterns[:0], patterns, label)
		}
		for _, index := range entry.patterns {
			s.byPattern[index] = append(s.byPattern[index], int32(at))
		}
	}
}

// startingAt appends the index of each pattern whose first word may have the given relation.
func startingAt(indexes []int, patterns []*Pattern, label tree.Sym) []int {
	refuses := func(test columnTest) bool { return test.column == relation && !test.Passes(label) }
	for index, p := range patterns {
		if p.width > 0 && !slices.ContainsFunc(p.main.steps[0].tests, refuses) {
			indexes = append(indexes, index)
		}
	}
	return indexes
}

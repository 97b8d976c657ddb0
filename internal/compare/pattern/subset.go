package pattern

import (
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/list"
)

// A Subset is some of the matches of a pattern in a gold sentence and a parse.
// Its text stands in addresses that people keep, so it must not change.
type Subset string

// The subsets.
const (
	All     Subset = "pattern" // those of either side
	InGold  Subset = "pattern-gold"
	Correct Subset = "pattern-correct"
	Missed  Subset = "pattern-missed" // only the gold has them
	False   Subset = "pattern-false"  // only the parse has them
)

// Subsets lists them all.
var Subsets = []Subset{All, InGold, Correct, Missed, False}

// Mark returns the mark that selects the subset of a pattern's matches on the Sentences page.
func (s Subset) Mark(text string) string { return string(s) + ":" + text }

// ParseMark takes apart a mark that Mark has made, and reports whether it is one.
func ParseMark(mark string) (s Subset, text string, ok bool) {
	kind, text, _ := strings.Cut(mark, ":")
	if !slices.Contains(Subsets, Subset(kind)) {
		return All, "", false
	}
	return Subset(kind), text, true
}

// Title names the subset's matches, for a heading.
func (s Subset) Title() string {
	switch s {
	case InGold:
		return "Matches in the gold"
	case Correct:
		return "Correct matches"
	case Missed:
		return "Missed matches"
	case False:
		return "False matches"
	}
	return "Matches in the gold or the parse"
}

// Size returns how many matches the subset has. A correct one counts once.
func (s Subset) Size(c compare.Counts) int {
	switch s {
	case InGold:
		return c.Gold
	case Correct:
		return c.Correct
	case Missed:
		return c.Gold - c.Correct
	case False:
		return c.Predicted - c.Correct
	}
	return c.Gold + c.Predicted - c.Correct
}

// Select returns those of the matches of each side that are in the subset.
func (s Subset) Select(inGold, inParse []Match) (ofGold, ofParse []Match) {
	// A subset holds a sort of match if it counts one such.
	keep := func(matches []Match, unshared compare.Counts) []Match {
		return list.Filter(matches, func(m Match) bool {
			if m.Shared {
				return s.Size(compare.Of(1, 1)) > 0
			}
			return s.Size(unshared) > 0
		})
	}
	return keep(inGold, compare.Counts{Gold: 1}), keep(inParse, compare.Counts{Predicted: 1})
}

// Union returns one match with all the parts of some, for showing them together.
func Union(matches []Match) Match {
	var all Match
	for _, m := range matches {
		all.Nodes = append(all.Nodes, m.Nodes...)
		all.Words = append(all.Words, m.Words...)
		all.Arcs = append(all.Arcs, m.Arcs...)
	}
	all.tidy()
	return all
}

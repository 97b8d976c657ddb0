package attach

import (
	"cmp"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/tree"
)

// SortArcs orders a graph by dependent, head and relation, and returns it without repeats.
func SortArcs(arcs []tree.Arc) []tree.Arc {
	slices.SortFunc(arcs, compareArcs)
	return slices.Compact(arcs)
}

func compareArcs(a, b tree.Arc) int {
	if order := cmp.Or(cmp.Compare(a.Dependent, b.Dependent), cmp.Compare(a.Head, b.Head)); order != 0 {
		return order
	}
	return strings.Compare(a.Relation.String(), b.Relation.String())
}

// CountGraph counts the arcs that two sorted graphs over the same words share.
// It leaves out the arcs to each word, numbered from 1, that is not scored.
func CountGraph(gold, parse []tree.Arc, scored func(word int32) bool) (c compare.Counts) {
	for _, a := range gold {
		if scored(a.Dependent) {
			c.Gold++
		}
	}
	for _, a := range parse {
		if a.Dependent > 0 && !scored(a.Dependent) {
			continue
		}
		for len(gold) > 0 && compareArcs(gold[0], a) < 0 {
			gold = gold[1:]
		}
		c.Predicted++
		if len(gold) > 0 && gold[0] == a {
			c.Correct++
		}
	}
	return c
}

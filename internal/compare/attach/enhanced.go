package attach

import (
	"cmp"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/tree"
)

// ELAS counts the arcs that the two enhanced graphs share (Bouma et al. 2020).
func (p *Pair) ELAS() compare.Counts { return countEnhanced(p.GoldGraph, p.Graph, nil) }

// EULAS is ELAS without the subtypes of relations.
func (p *Pair) EULAS() compare.Counts { return countEnhanced(p.GoldGraph, p.Graph, basePath) }

// countEnhanced matches arcs one to one, after mapping their relations unless the mapping is nil.
func countEnhanced(gold, parse []tree.Arc, relations *tree.Mapping) compare.Counts {
	counts := compare.Counts{Gold: len(gold), Predicted: len(parse)}
	var goldSpace, parseSpace [96]tree.Arc // enough for most sentences, and on the stack
	gold, parse = appendSorted(goldSpace[:0], gold, relations), appendSorted(parseSpace[:0], parse, relations)
	for len(gold) > 0 && len(parse) > 0 {
		order := orderArcs(gold[0], parse[0])
		if order == 0 && gold[0].Head >= 0 {
			counts.Correct++
		}
		if order <= 0 {
			gold = gold[1:]
		}
		if order >= 0 {
			parse = parse[1:]
		}
	}
	return counts
}

func appendSorted(sorted, arcs []tree.Arc, relations *tree.Mapping) []tree.Arc {
	for _, arc := range arcs {
		if relations != nil {
			arc.Relation = relations.Of(arc.Relation)
		}
		sorted = append(sorted, arc)
	}
	slices.SortFunc(sorted, orderArcs)
	return sorted
}

// orderArcs is an order that serves only for matching, as it rests on the numbers of symbols.
func orderArcs(a, b tree.Arc) int {
	return cmp.Or(cmp.Compare(a.Dependent, b.Dependent), cmp.Compare(a.Head, b.Head), cmp.Compare(a.Relation, b.Relation))
}

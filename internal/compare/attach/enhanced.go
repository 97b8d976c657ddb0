package attach

import (
	"cmp"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/tree"
)

// countEnhanced adds ELAS and EULAS (Bouma et al. 2020) to scores if both sides
// have enhanced graphs. Like UD's scorer, it counts every pair of equal arcs.
func countEnhanced(gold, parse *text, partners []int32, scores compare.Scores) {
	hasGraph := func(s tree.Sentence) bool { return s.Graph != nil }
	if !slices.ContainsFunc(gold.sentences, hasGraph) || !slices.ContainsFunc(parse.sentences, hasGraph) {
		return
	}
	elas := make([]compare.Counts, len(gold.sentences))
	eulas := make([]compare.Counts, len(gold.sentences))
	home := int32(0)
	for s, sentence := range parse.sentences {
		first := parse.first[s]
		for _, arc := range sentence.Graph {
			word := first + arc.Dependent - 1
			home = gold.holding(parse.words[word].start, home)
			elas[home].Predicted++
			if partners[word] < 0 {
				continue
			}
			in := gold.words[partners[word]].sentence
			if arc.Dependent = gold.number(partners[word], in); arc.Head > 0 {
				arc.Head = gold.number(partners[first+arc.Head-1], in)
			}
			graph := gold.sentences[in].Graph
			at, _ := slices.BinarySearchFunc(graph, arc.Dependent, func(a tree.Arc, d int32) int { return cmp.Compare(a.Dependent, d) })
			for ; at < len(graph) && graph[at].Dependent == arc.Dependent; at++ {
				if other := graph[at]; other.Head == arc.Head && basePath.Of(other.Relation) == basePath.Of(arc.Relation) {
					eulas[in].Correct++
					elas[in].Correct += compare.Hit(other.Relation == arc.Relation).Correct
				}
			}
		}
	}
	for i, s := range gold.sentences {
		elas[i].Gold = len(s.Graph)
		eulas[i].Gold, eulas[i].Predicted = elas[i].Gold, elas[i].Predicted
	}
	scores[compare.ELAS], scores[compare.EULAS] = elas, eulas
}

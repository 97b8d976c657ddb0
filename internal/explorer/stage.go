package explorer

import (
	"slices"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/tree"
)

// A restorer puts punctuation back into the stages of a repair. A stage then has
// the words of the parse in the same places, and most of its drawing too.
type restorer struct {
	parse tree.Tree
	kept  []int // the index in the sentence of each scored word
	// The brackets of the parse and then of the gold, as scored and as written.
	scored, written []tree.Node
}

func newRestorer(gold, parse tree.Tree, scorer *bracket.Scorer) *restorer {
	r := &restorer{parse: parse}
	before := make([]int32, len(gold.Tags)+1) // how many scored words precede each word
	for i, tag := range gold.Tags {
		if !scorer.Punctuation(tag) {
			r.kept = append(r.kept, i)
		}
		before[i+1] = int32(len(r.kept))
	}
	g, p := scorer.Prepare(gold, parse)
	r.scored = slices.Concat(p.Nodes[1:], g.Nodes[1:])
	r.written = slices.DeleteFunc(slices.Concat(parse.Nodes[1:], gold.Nodes[1:]), func(n tree.Node) bool { return before[n.Start] == before[n.End] })
	return r
}

// restore returns a stage over all the words, with its nodes in the same order.
// A bracket takes the punctuation at its edges that it has in the parse or else
// in the gold, as far as its parent and its left neighbour allow.
func (r *restorer) restore(stage Stage) (tree.Tree, diagram.Places) {
	nodes := append(make([]tree.Node, 0, len(stage.Tree.Nodes)), r.parse.Nodes[0])
	open, floor, found := []int{0}, int32(0), -1
	for i, n := range stage.Tree.Nodes[1:] {
		if found < 0 || n != r.scored[found] { // a repeated bracket looks further on
			found = -1
		}
		whole := tree.Node{Label: n.Label, Start: int32(r.kept[n.Start]), End: int32(r.kept[n.End-1]) + 1}
		if at := slices.Index(r.scored[found+1:], n); at >= 0 {
			found += 1 + at
			whole = r.written[found]
		}
		for ; stage.Tree.Nodes[open[len(open)-1]].End <= n.Start; open = open[:len(open)-1] {
			floor = nodes[open[len(open)-1]].End
		}
		whole.Start, whole.End = max(whole.Start, floor), min(whole.End, nodes[open[len(open)-1]].End)
		nodes, open, floor = append(nodes, whole), append(open, i+1), whole.Start
	}
	places := diagram.Places{Nodes: stage.Nodes}
	for _, word := range stage.Words {
		places.Words = append(places.Words, r.kept[word])
	}
	return tree.Tree{Words: r.parse.Words, Tags: r.parse.Tags, Nodes: nodes}, places
}

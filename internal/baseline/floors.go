package baseline

import (
	"slices"

	"github.com/corral/corral/internal/baseline/pcfg"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/tree"
)

// chain attaches each word to its neighbour, without a relation.
func (b Builtin) chain(words []tree.Word) []tree.Word {
	words = slices.Clone(words)
	for i := range words {
		words[i].Head = int32(i)
		if b.Name == NextWord {
			words[i].Head = int32((i + 2) % (len(words) + 1))
		}
	}
	return words
}

// branching returns a parser whose brackets all reach one end of the sentence.
// They take the commonest labels of the treebank, or X without one.
func (b Builtin) branching(trees []tree.Tree) Model {
	top, inner := tree.Intern("X"), tree.Intern("X")
	var labels tree.Counter
	for _, t := range trees {
		for _, n := range t.Brackets() {
			reachesEnd := b.Name == LeftBranching && n.Start == 0 ||
				b.Name == RightBranching && int(n.End) >= len(t.Words)-1
			if reachesEnd && int(n.End-n.Start) < len(t.Words) {
				labels.Add(n.Label, 1)
			}
		}
	}
	if common := labels.Commonest(); len(common) > 0 {
		top, inner = pcfg.UsualTop(trees), common[0]
	}
	return Model{Parse: func(s tree.Sentence, _ int) Parse {
		n := int32(len(s.Words))
		t := tree.Tree{Words: s.Forms(), Tags: list.Map(s.Words, FinestTag)}
		t.Nodes = []tree.Node{{Label: tree.Root, End: n}, {Label: top, End: n}}
		for width := min(n, format.MaxDepth-2) - 1; width > 1; width-- {
			node := tree.Node{Label: inner, End: width}
			if b.Name == RightBranching {
				node.Start, node.End = n-width, n
			}
			t.Nodes = append(t.Nodes, node)
		}
		return Parse{Output: line(t)}
	}}
}

package diagram

import (
	"slices"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/tree"
)

// NoParse is what stands in the place of a failed parse.
const NoParse = "no parse"

// FromTree returns a clean tree without marks. A wrapper with one child is
// left out, and a failed parse is the bare label NoParse.
func FromTree(t tree.Tree) *Node { return build(t, func(*tree.Branch) Mark { return Unmarked }) }

// TreeDiff returns clean trees over the same words with missing, extra and
// crossing brackets marked, and the parse's wrong tags.
func TreeDiff(scorer *bracket.Scorer, gold, parse tree.Tree) (g, p *Node) {
	goldStates, parseStates := scorer.States(gold, parse)
	g = build(gold, func(b *tree.Branch) Mark {
		if b.Node < 0 {
			return Unmarked
		}
		return markOf(goldStates[b.Node], Missing)
	})
	p = build(parse, func(b *tree.Branch) Mark {
		if b.Node >= 0 {
			return markOf(parseStates[b.Node], Extra)
		}
		if tag := gold.Tags[b.Start]; b.Label != tag && b.Label != 0 && !scorer.Punctuation(tag) {
			return Mislabel
		}
		return Unmarked
	})
	return g, p
}

// Versus returns the two trees of TreeDiff as titled panels.
func Versus(g, p *Node, parser string) []Panel {
	return []Panel{{Title: "Gold", Tree: g}, {Title: parser, Tree: p}}
}

func markOf(state bracket.State, unmatched Mark) Mark {
	switch state {
	case bracket.Unmatched:
		return unmatched
	case bracket.Crossing:
		return Crossing
	}
	return Unmarked
}

func build(t tree.Tree, mark func(*tree.Branch) Mark) *Node {
	top := t.Branches()
	if top == nil {
		return &Node{Label: NoParse, Mark: Faint, Index: -1}
	}
	if len(top.Kids) == 1 && tree.Wrappers.Has(top.Label) {
		top = top.Kids[0]
	}
	size := len(t.Nodes) + len(t.Words)
	nodes, links := make([]Node, size), make([]*Node, size)
	var copied func(b *tree.Branch) *Node
	copied = func(b *tree.Branch) *Node {
		n := &nodes[0]
		nodes = nodes[1:]
		*n = Node{Label: b.Label.String(), Mark: mark(b), Index: b.Node, start: b.Start, end: b.End}
		if b.Node < 0 {
			n.Word, n.Index = tree.Plain.Of(b.Word).String(), b.Start
			return n
		}
		n.Kids, links = slices.Clip(links[:len(b.Kids)]), links[len(b.Kids):]
		for i, kid := range b.Kids {
			n.Kids[i] = copied(kid)
		}
		return n
	}
	return copied(top)
}

// Highlight marks the given places, over any mark that they had, and returns n.
func (n *Node) Highlight(places Places) *Node {
	if places.Has(n) {
		n.Mark = Highlight
	}
	for _, kid := range n.Kids {
		kid.Highlight(places)
	}
	return n
}

// Has reports whether a node that was made from a tree is one of the places.
func (p Places) Has(n *Node) bool {
	if len(n.Kids) > 0 || n.Folded {
		return slices.Contains(p.Nodes, n.Index)
	}
	return slices.Contains(p.Words, n.Index)
}

// All yields n and the nodes below it, in pre-order.
func (n *Node) All(yield func(*Node) bool) { n.visit(yield) }

func (n *Node) visit(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, kid := range n.Kids {
		if !kid.visit(yield) {
			return false
		}
	}
	return true
}

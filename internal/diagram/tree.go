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
func FromTree(t tree.Tree) *Node { return build(t, nil, Unmarked) }

// TreeDiff returns clean trees over the same words with missing, extra and
// crossing brackets marked, and the parse's wrong tags.
func TreeDiff(scorer *bracket.Scorer, gold, parse tree.Tree) (g, p *Node) {
	return MarkGold(scorer, gold, parse), MarkParse(scorer, gold, parse)
}

// MarkGold returns the first tree of TreeDiff. Given several parses, it marks
// the brackets that any of them lacks.
func MarkGold(scorer *bracket.Scorer, gold tree.Tree, parses ...tree.Tree) *Node {
	states := slices.Repeat([]bracket.State{bracket.Matched}, len(gold.Nodes))
	for _, parse := range parses {
		against, _ := scorer.States(gold, parse)
		for i, state := range against {
			if state == bracket.Crossing || state == bracket.Unmatched && states[i] != bracket.Crossing {
				states[i] = state
			}
		}
	}
	return build(gold, states, Missing)
}

// MarkParse returns the second tree of TreeDiff.
func MarkParse(scorer *bracket.Scorer, gold, parse tree.Tree) *Node {
	_, states := scorer.States(gold, parse)
	top := build(parse, states, Extra)
	if parse.Failed() || slices.Equal(gold.Tags, parse.Tags) {
		return top
	}
	for n := range top.All {
		if len(n.Kids) > 0 {
			continue
		}
		if right, tag := gold.Tags[n.Index], parse.Tags[n.Index]; tag != right && tag != 0 && !scorer.Punctuation(right) {
			n.Mark = Mislabel
		}
	}
	return top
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

// build links the nodes of a tree, and marks them by their states if there are any.
func build(t tree.Tree, states []bracket.State, unmatched Mark) *Node {
	if t.Failed() {
		return &Node{Label: NoParse, Mark: Faint, Index: -1}
	}
	return unwrapped(link(t, states, unmatched))
}

// unwrapped leaves out a wrapper with one child.
func unwrapped(top *Node) *Node {
	if len(top.Kids) == 1 && tree.Wrappers.Has(tree.Intern(top.Label)) {
		return top.Kids[0]
	}
	return top
}

// link is build for a tree with words. It keeps the wrapper.
func link(t tree.Tree, states []bracket.State, unmatched Mark) *Node {
	if len(t.Nodes) == 0 || int(t.Nodes[0].End-t.Nodes[0].Start) < len(t.Words) { // A tree as written may be in fragments.
		t.Nodes = append([]tree.Node{{Label: tree.Root, End: int32(len(t.Words))}}, t.Nodes...)
	}
	size := len(t.Nodes) + len(t.Words)
	nodes, links := make([]Node, size), make([]*Node, size)
	// From the right, each phrase finds its children on top of a stack. The stack
	// and the finished lists of children share links, from its two ends.
	stack, next := 0, len(t.Nodes)-1
	for i := len(t.Words) - 1; i >= 0; i-- {
		n := &nodes[len(t.Nodes)+i]
		*n = Node{Label: t.Tags[i].String(), Word: tree.Plain.Of(t.Words[i]).String(), Index: i, start: i, end: i + 1}
		links[stack], stack = n, stack+1
		for ; next >= 0 && int(t.Nodes[next].Start) == i; next-- {
			n = &nodes[next]
			*n = Node{Label: t.Nodes[next].Label.String(), Index: next, start: i, end: int(t.Nodes[next].End)}
			if states != nil {
				n.Mark = markOf(states[next], unmatched)
			}
			first := stack - 1
			for first > 0 && links[first-1].start < n.end {
				first--
			}
			n.Kids = links[size-(stack-first) : size : size]
			size -= copy(n.Kids, links[first:stack])
			slices.Reverse(n.Kids)
			links[first], stack = n, first+1
		}
	}
	return links[0]
}

// Highlight highlights the given places, and returns n. They keep their marks.
func (n *Node) Highlight(places Places) *Node {
	if places.Has(n) {
		n.Highlighted = true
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

// Leaves returns the nodes without children, in the order of their words.
func (n *Node) Leaves() []*Node {
	var leaves []*Node
	for node := range n.All {
		if len(node.Kids) == 0 {
			leaves = append(leaves, node)
		}
	}
	slices.SortStableFunc(leaves, byFirstWord)
	return leaves
}

func byFirstWord(a, b *Node) int { return a.start - b.start }

// Gapped reports whether the words of a phrase have others between them.
func (n *Node) Gapped() bool { return n.gapped }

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

package repair

import (
	"github.com/corral/corral/internal/scratch"
	"github.com/corral/corral/internal/tree"
)

// A workTree is the parse under repair: its brackets in pre-order, from the
// wrapper. A step edits only labels and spans; index derives the rest.
type workTree struct {
	tags   []tree.Sym
	nodes  []node
	places []gap
	extras int     // the brackets without a partner
	kids   []child // the memory of children
}

type node struct {
	label tree.Sym
	span  span
	key   int32 // in the goldIndex, or none

	parent    int32
	edge      [2]int32 // the first and the last child, or none for a word
	extra     bool     // this label and span are in surplus
	unpaired  bool     // extra, and not one of the upper nodes that get the partners
	extraEdge [2]bool  // this node or one down its left, or right, edge is extra
	source    bool     // some run of its children has a destination
}

// A gap is a place between words.
type gap struct {
	around int32    // the lowest node with words on both sides; at the ends, the wrapper
	widest [2]int32 // the topmost node that starts here, and that ends here, below the wrapper
}

// A child is a node or a word.
type child struct {
	label tree.Sym
	span  span
	node  int32 // none for a word
}

func (t *workTree) reset(parse tree.Tree, gold *goldIndex) {
	t.tags, t.nodes, t.places = parse.Tags, scratch.Sized(t.nodes, len(parse.Nodes)), scratch.Sized(t.places, len(parse.Words)+1)
	for i, n := range parse.Nodes {
		t.nodes[i] = node{label: n.Label, span: spanOf(n), key: gold.find(n.Label, spanOf(n))}
	}
	t.index(gold)
}

// index links the nodes and finds the errors.
func (t *workTree) index(gold *goldIndex) {
	t.link()
	gold.recount()
	t.extras = 0
	for i := 1; i < len(t.nodes); i++ {
		n := &t.nodes[i]
		n.unpaired = gold.enter(n.key) < 0
		if n.unpaired {
			t.extras++
		}
	}
	gold.markMissing()
	for i := len(t.nodes) - 1; i > 0; i-- {
		n := &t.nodes[i]
		n.extra = n.key == none || gold.nodes[n.key].lacked < 0
		if n.extra {
			n.extraEdge, n.source = [2]bool{true, true}, true
		}
		parent := &t.nodes[n.parent]
		for s := range n.extraEdge {
			if n.extraEdge[s] && n.span[s] == parent.span[s] {
				parent.extraEdge[s] = true
			} else if n.extraEdge[s] {
				parent.source = true
			}
		}
	}
}

func (t *workTree) link() {
	nodes, words := t.nodes, int32(len(t.places)-1)
	nodes[0] = node{label: nodes[0].label, span: nodes[0].span, key: none, parent: none, edge: [2]int32{none, none}}
	open, next := int32(0), int32(1)
	for at := range words + 1 {
		g := gap{widest: [2]int32{none, none}}
		for open != 0 && nodes[open].span[right] == at {
			g.widest[right], open = open, nodes[open].parent
			if nodes[open].span[right] == at {
				nodes[open].edge[right] = g.widest[right]
			}
		}
		g.around = open
		for ; int(next) < len(nodes) && nodes[next].span[left] == at; next++ {
			n := &nodes[next]
			n.parent, n.edge, n.extraEdge, n.source = open, [2]int32{none, none}, [2]bool{}, false
			if nodes[open].span[left] == at {
				nodes[open].edge[left] = next
			}
			if open == g.around {
				g.widest[left] = next
			}
			open = next
		}
		t.places[at] = g
	}
}

// children returns the children of node i, until its next call.
func (t *workTree) children(i int32) []child {
	kids, parent := t.kids[:0], t.nodes[i].span
	for at, next := parent[left], t.nodes[i].edge[left]; at < parent[right]; next = t.places[at].widest[left] {
		kid := child{t.tags[at], span{at, at + 1}, none}
		if next != none {
			kid = child{t.nodes[next].label, t.nodes[next].span, next}
		}
		kids, at = append(kids, kid), kid.span[right]
	}
	t.kids = kids
	return kids
}

// sibling returns the label of the child next to a run of the parent's children, or 0.
func (t *workTree) sibling(run, parent span, s side) tree.Sym {
	at := run[s]
	if at == parent[s] {
		return 0
	}
	if i := t.places[at].widest[s.other()]; i != none {
		return t.nodes[i].label
	}
	return t.tags[at+int32(s)-1]
}

// crosses reports whether a span crosses some node.
func (t *workTree) crosses(s span) bool {
	return !t.nodes[t.places[s[left]].around].span.holds(s) || !t.nodes[t.places[s[right]].around].span.holds(s)
}

// topmost returns the highest node with the label and span of node i.
func (t *workTree) topmost(i int32) int32 {
	top := i
	for above := i - 1; above > 0 && t.nodes[above].span == t.nodes[i].span; above-- {
		if t.nodes[above].label == t.nodes[i].label {
			top = above
		}
	}
	return top
}

// precedes is pre-order: by start, then the wider first.
func (s span) precedes(t span) bool {
	return s[left] < t[left] || s[left] == t[left] && s[right] > t[right]
}

// sort restores pre-order after a move, which displaces few nodes. Of nodes with
// one span, the higher stays the earlier.
func (t *workTree) sort() {
	for i := 2; i < len(t.nodes); i++ {
		for j := i; t.nodes[j].span.precedes(t.nodes[j-1].span); j-- {
			t.nodes[j], t.nodes[j-1] = t.nodes[j-1], t.nodes[j]
		}
	}
}

func (t *workTree) bracket(i int32) tree.Node { return t.nodes[i].span.labelled(t.nodes[i].label) }

func (t *workTree) brackets() []tree.Node {
	out := make([]tree.Node, len(t.nodes))
	for i := range out {
		out[i] = t.bracket(int32(i))
	}
	return out
}

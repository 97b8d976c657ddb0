package repair

import (
	"github.com/corral/corral/internal/scratch"
	"github.com/corral/corral/internal/tree"
)

// none stands for no node.
const none = -1

// A side is an end of a span, and indexes one.
type side uint8

const (
	left side = iota
	right
)

func (s side) other() side { return s ^ 1 }

// A span is a start and an end.
type span [2]int32

func spanOf(n tree.Node) span { return span{n.Start, n.End} }

func (s span) labelled(label tree.Sym) tree.Node {
	return tree.Node{Label: label, Start: s[left], End: s[right]}
}

// before is the order of lists of errors: by start, then by end.
func (s span) before(t span) bool {
	return s[left] < t[left] || s[left] == t[left] && s[right] < t[right]
}

func (s span) holds(t span) bool { return s[left] <= t[left] && t[right] <= s[right] }

// A goldIndex finds the gold's brackets by span, and counts how many of each the parse lacks.
type goldIndex struct {
	nodes  []goldNode // in pre-order, without the wrapper
	places []goldPlace
}

type goldNode struct {
	label  tree.Sym
	span   span
	parent int32
	key    int32 // the topmost node with this label and span, which holds the counts
	lower  int32 // how many nodes below have this label and span
	lacked int32 // the gold's number of this bracket minus the parse's
}

// A goldPlace is a gap between words.
type goldPlace struct {
	widest  [2]int32 // the topmost node that starts here, and that ends here
	above   int32    // the lowest node above the next word
	missing [2]int   // how many missing brackets start here, and end here
}

func (g *goldIndex) reset(gold tree.Tree) {
	brackets := gold.Nodes[1:]
	g.nodes, g.places = scratch.Sized(g.nodes, len(brackets)), scratch.Sized(g.places, len(gold.Words)+1)
	for at := range g.places {
		g.places[at] = goldPlace{widest: [2]int32{none, none}}
	}
	open, next := int32(none), int32(0)
	for at := range int32(len(g.places)) {
		for open != none && g.nodes[open].span[right] == at {
			g.places[at].widest[right], open = open, g.nodes[open].parent
		}
		for ; int(next) < len(brackets) && brackets[next].Start == at; next++ {
			g.add(next, brackets[next], open)
			open = next
		}
		g.places[at].above = open
	}
}

func (g *goldIndex) add(i int32, n tree.Node, parent int32) {
	node := &g.nodes[i]
	*node = goldNode{label: n.Label, span: spanOf(n), parent: parent, key: i}
	for above := i - 1; above >= 0 && g.nodes[above].span == node.span; above-- {
		if g.nodes[above].label == n.Label {
			g.nodes[above].lower++
			node.key = above
		}
	}
	if widest := &g.places[n.Start].widest[left]; *widest == none {
		*widest = i
	}
}

// top returns the topmost node with the span. No span can share both its start
// and its end with wider ones, so it is the widest at one of them.
func (g *goldIndex) top(s span) int32 {
	if i := g.places[s[left]].widest[left]; i != none && g.nodes[i].span == s {
		return i
	}
	if i := g.places[s[right]].widest[right]; i != none && g.nodes[i].span == s {
		return i
	}
	return none
}

// has reports whether i is a node with the span.
func (g *goldIndex) has(i int32, s span) bool {
	return uint(i) < uint(len(g.nodes)) && g.nodes[i].span == s
}

// find returns the key of a bracket, or none if the gold lacks it.
func (g *goldIndex) find(label tree.Sym, s span) int32 {
	for i := g.top(s); g.has(i, s); i++ {
		if g.nodes[i].label == label {
			return i
		}
	}
	return none
}

// missing reports whether node i has no partner. Of identical brackets, the upper get the partners.
func (g *goldIndex) missing(i int32) bool { return g.nodes[i].lower < g.nodes[g.nodes[i].key].lacked }

// firstMissing returns the topmost missing node with the span.
func (g *goldIndex) firstMissing(s span) int32 {
	for i := g.top(s); g.has(i, s); i++ {
		if g.missing(i) {
			return i
		}
	}
	return none
}

// recount starts again from a parse without brackets.
func (g *goldIndex) recount() {
	for i := range g.nodes {
		n := &g.nodes[i]
		n.lacked = n.lower + 1
		g.places[n.span[left]].missing[left], g.places[n.span[right]].missing[right] = 0, 0
	}
}

// markMissing counts the missing brackets at the places where they start and end.
func (g *goldIndex) markMissing() {
	for i := range g.nodes {
		if n := &g.nodes[i]; n.key == int32(i) && n.lacked > 0 {
			g.places[n.span[left]].missing[left] += int(n.lacked)
			g.places[n.span[right]].missing[right] += int(n.lacked)
		}
	}
}

// enter counts a bracket into the parse and returns the gain: 1 if it finds a partner, else -1.
func (g *goldIndex) enter(key int32) int {
	if key != none {
		g.nodes[key].lacked--
		if g.nodes[key].lacked >= 0 {
			return 1
		}
	}
	return -1
}

// leave counts a bracket out of the parse and returns the gain: 1 if it was extra, else -1.
func (g *goldIndex) leave(key int32) int {
	if key != none {
		g.nodes[key].lacked++
		if g.nodes[key].lacked > 0 {
			return -1
		}
	}
	return 1
}

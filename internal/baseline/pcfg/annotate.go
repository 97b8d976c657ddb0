package pcfg

import (
	"slices"
	"strings"

	"github.com/corral/corral/internal/convert/heads"
	"github.com/corral/corral/internal/tree"
)

// kind orders the symbols over one span: each is built from those before it.
type kind uint8

const (
	tag    kind = iota
	state       // a head child with some of its siblings
	closed      // a state that takes no more siblings; only the parser has these
	phrase      // a closed state or a tag, under any chain of unary rules
)

// A symbol is a label with its annotation.
type symbol struct {
	kind  kind
	label tree.Sym
	marks string // splits and ancestors
	// A tag's mark from its word; a state's side, head child and last siblings.
	memory string
}

// A node is part of an annotated, binary tree. A phrase has one child, and a state has two.
type node struct {
	symbol
	word      tree.Sym // of a tag
	kids      []*node
	headRight bool // a state's head is in its second child
}

// frequent is how often a selective order must have seen a context to keep it.
const frequent = 10

// An annotator turns clean trees into annotated, binary ones.
type annotator struct {
	Settings
	heads *heads.Rules
	// How often each context occurs, which a first pass counts.
	counts   map[symbol]int
	counting bool
}

// annotate returns the trees as the grammar sees them.
func annotate(trees []tree.Tree, s Settings, rules *heads.Rules) []*node {
	a := annotator{Settings: s, heads: rules, counts: map[symbol]int{}}
	nodes := make([]*node, len(trees))
	for _, a.counting = range []bool{true, false} {
		if a.counting && !s.Vertical.Selective && !s.Horizontal.Selective {
			continue
		}
		for i, t := range trees {
			nodes[i] = a.node(t.Branches())
		}
	}
	return nodes
}

func (a *annotator) node(b *tree.Branch) *node {
	own := symbol{kind: tag, label: b.Label, marks: a.Splits.marks(b, a.heads)}
	if b.IsWord() {
		own.memory = a.Splits.wordMark(b.Label, b.Word)
		return &node{symbol: own, word: b.Word}
	}
	own.kind = phrase
	var ancestors []string
	for up := b.Parent; up != nil && len(ancestors) < a.Vertical.N-1; up = up.Parent {
		ancestors = append(ancestors, up.Label.String())
	}
	own.marks += a.context(own, ancestors, a.Vertical, 0)
	return &node{symbol: own, kids: []*node{a.binarise(own, b)}}
}

// binarise joins the children of b, outward from the head: first those to its right.
func (a *annotator) binarise(parent symbol, b *tree.Branch) *node {
	head := a.heads.Child(b)
	inner := a.node(b.Kids[head])
	var siblings []string // the latest first
	attach := func(kid *tree.Branch, side string) symbol {
		siblings = slices.Insert(siblings, 0, kid.Label.String())
		siblings = siblings[:min(len(siblings), a.Horizontal.N)]
		s := symbol{kind: state, label: parent.label, memory: side}
		if !a.Lexicalised { // where the head's tag and word say more
			s.memory += b.Kids[head].Label.String()
		}
		s.memory += a.context(s, siblings, a.Horizontal, 1)
		s.marks = parent.marks
		return s
	}
	for _, kid := range b.Kids[head+1:] {
		inner = &node{symbol: attach(kid, ">"), kids: []*node{inner, a.node(kid)}}
	}
	for _, kid := range slices.Backward(b.Kids[:head]) {
		inner = &node{symbol: attach(kid, "<"), kids: []*node{a.node(kid), inner}, headRight: true}
	}
	return inner
}

// context returns the labels that s is to carry, joined. A selective order drops
// the furthest while the result is rare, down to the given number.
func (a *annotator) context(s symbol, labels []string, order Order, least int) string {
	for ; order.Selective && len(labels) > least; labels = labels[:len(labels)-1] {
		key := s
		key.memory += join(labels)
		if a.counting {
			a.counts[key]++
		} else if a.counts[key] >= frequent {
			break
		}
	}
	return join(labels)
}

func join(labels []string) string { return " " + strings.Join(labels, " ") }

// restore undoes annotation and binarisation.
func (n *node) restore() tree.Tree {
	var t tree.Tree
	n.appendTo(&t)
	return t
}

func (n *node) appendTo(t *tree.Tree) {
	at := len(t.Nodes)
	switch n.kind {
	case tag:
		t.Words, t.Tags = append(t.Words, n.word), append(t.Tags, n.label)
	case phrase:
		t.Nodes = append(t.Nodes, tree.Node{Label: n.label, Start: int32(len(t.Words))})
	}
	for _, kid := range n.kids {
		kid.appendTo(t)
	}
	if n.kind == phrase {
		t.Nodes[at].End = int32(len(t.Words))
	}
}

// walk calls visit on n and all below it, children first.
func (n *node) walk(visit func(*node)) {
	for _, kid := range n.kids {
		kid.walk(visit)
	}
	visit(n)
}

package learned

import (
	"encoding/binary"

	"github.com/corral/corral/internal/tree"
)

// A span is a range of words, or of a node's children.
type span struct{ start, end int32 }

// A chain is all the brackets on one span, from the top down.
type chain []tree.Node

// appendOver appends the chain's labels as brackets over s.
func (c chain) appendOver(out []tree.Node, s span) []tree.Node {
	for _, n := range c {
		out = append(out, tree.Node{Label: n.Label, Start: s.start, End: s.end})
	}
	return out
}

// appendKey appends bytes that are the same exactly for chains of the same labels.
func (c chain) appendKey(key []byte) []byte {
	for _, n := range c {
		key = appendNumber(key, uint32(n.Label)+1)
	}
	return append(key, 0)
}

func appendNumber[N ~uint32 | ~int32 | ~int](key []byte, n N) []byte {
	return binary.AppendUvarint(key, uint64(n))
}

// A node is a unary chain, merged: a phrase with several children, or a word
// with its tag and the phrases over it alone. The wrapper is a node of its own.
type node struct {
	span
	chain chain
	tag   tree.Sym // of a word
	kids  []*node  // none for a word
}

func (n *node) isWord() bool { return len(n.kids) == 0 }

// top is the label that n shows to its parent and siblings.
func (n *node) top() tree.Sym {
	if len(n.chain) == 0 {
		return n.tag
	}
	return n.chain[0].Label
}

// bottom is the label that a phrase shows to its children.
func (n *node) bottom() tree.Sym { return n.chain[len(n.chain)-1].Label }

// appendKey appends bytes that stand for n's labels and those that its children show.
func (n *node) appendKey(key []byte) []byte {
	key = appendShape(key, n)
	for _, kid := range n.kids {
		key = appendNumber(key, kid.top())
	}
	return key
}

// over returns the words below a run of n's children.
func (n *node) over(run span) span { return span{n.kids[run.start].start, n.kids[run.end-1].end} }

// walk calls f on n and on each phrase below it. It visits the children that f leaves.
func (n *node) walk(f func(*node)) {
	f(n)
	for _, kid := range n.kids {
		if !kid.isWord() {
			kid.walk(f)
		}
	}
}

func (n *node) phrasesBelow() int {
	count := -1
	n.walk(func(*node) { count++ })
	return count
}

// merge returns the wrapper of t with all unary chains merged.
func merge(t tree.Tree) *node {
	size := 2 * len(t.Words) // below the wrapper every phrase branches
	m := merger{tags: t.Tags, rest: t.Nodes[1:], nodes: make([]node, 0, size), links: make([]*node, 0, size)}
	whole := span{0, int32(len(t.Words))}
	return &node{span: whole, chain: t.Nodes[:1], kids: m.children(whole)}
}

// A merger reads a tree's brackets in order, and builds nodes in shared arrays.
type merger struct {
	tags        []tree.Sym
	rest        []tree.Node
	nodes       []node
	links, open []*node
}

func (m *merger) children(within span) []*node {
	base := len(m.open)
	for at := within.start; at < within.end; {
		kid := m.nodeAt(at)
		m.open, at = append(m.open, kid), kid.end
	}
	first := len(m.links)
	m.links, m.open = append(m.links, m.open[base:]...), m.open[:base]
	return m.links[first:len(m.links):len(m.links)]
}

func (m *merger) nodeAt(start int32) *node {
	n := node{span: span{start, start + 1}}
	if len(m.rest) > 0 && m.rest[0].Start == start {
		n.end = m.rest[0].End
	}
	length := 0
	for length < len(m.rest) && m.rest[length].Start == start && m.rest[length].End == n.end {
		length++
	}
	n.chain, m.rest = m.rest[:length], m.rest[length:]
	if n.end == start+1 {
		n.tag = m.tags[start]
	} else {
		n.kids = m.children(n.span)
	}
	m.nodes = append(m.nodes, n)
	return &m.nodes[len(m.nodes)-1]
}

// bySpan returns the nodes below the wrapper by the words that they cover.
func bySpan(wrapper *node) map[span]*node {
	nodes := make(map[span]*node, 2*wrapper.end)
	wrapper.walk(func(n *node) {
		for _, kid := range n.kids {
			nodes[kid.span] = kid
		}
	})
	return nodes
}

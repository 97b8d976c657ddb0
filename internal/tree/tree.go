package tree

import (
	"cmp"
	"slices"
)

// A Tree is a phrase-structure tree. The zero Tree is a failed parse.
//
// A tree as read is the file's own: wrapper or none, function tags, empty
// elements. A clean tree (see Clean) has exactly one wrapper, Nodes[0].
type Tree struct {
	Words []Sym
	Tags  []Sym  // one for each word; 0 where the file gave none
	Nodes []Node // the phrases in pre-order; tags are not nodes
	Line  int    // where the tree starts in its file; 0 if it was not read from one
	Fault Fault  // why a reader gave a failed parse, or what it mended

	// Wrapped says that Nodes[0] is a wrapper, though its label may not be among Wrappers.
	Wrapped bool

	// Written is the start of what an output has in place of a tree that cannot be read.
	Written Sym
}

// A Node is a labelled bracket over Words[Start:End], which is never empty.
// Of nodes with the same span, the earlier is the higher.
type Node struct {
	Label      Sym
	Start, End int32
}

// Crosses reports whether the spans overlap without either holding the other.
func (n Node) Crosses(m Node) bool {
	return n.Start < m.Start && m.Start < n.End && n.End < m.End ||
		m.Start < n.Start && n.Start < m.End && m.End < n.End
}

// InPreorder orders spans as they stand in a tree: by their start, and the longer first.
func InPreorder(a, b Node) int {
	return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End))
}

// Failed reports whether the parser gave no tree.
func (t Tree) Failed() bool { return len(t.Words) == 0 && len(t.Nodes) == 0 }

// Brackets returns the nodes below the wrapper, whatever its label, or all
// nodes if the tree has none.
func (t Tree) Brackets() []Node {
	nodes := t.Nodes
	if t.Wrapped && len(nodes) > 0 {
		nodes = nodes[1:]
	}
	for len(nodes) > 0 && Wrappers.Has(nodes[0].Label) && int(nodes[0].End-nodes[0].Start) == len(t.Words) {
		nodes = nodes[1:]
	}
	return nodes
}

// AppendWrappers appends the tree's own wrappers to nodes, each over the given number of words.
func (t Tree) AppendWrappers(nodes []Node, words int) []Node {
	for _, wrapper := range t.Nodes[:len(t.Nodes)-len(t.Brackets())] {
		nodes = append(nodes, Node{Label: wrapper.Label, End: int32(words)})
	}
	return nodes
}

// Clean returns t without empty elements, the nodes that they leave empty and
// function tags, under one wrapper labelled Root. Punctuation stays.
func (t Tree) Clean() Tree {
	var p Pruner
	return p.Clean(t, Category)
}

// Clone returns a copy that shares no memory with t.
func (t Tree) Clone() Tree {
	t.Words, t.Tags, t.Nodes = slices.Clone(t.Words), slices.Clone(t.Tags), slices.Clone(t.Nodes)
	return t
}

package tree

// A Branch is a node of a tree in linked form, for code that walks or rebuilds
// trees. A word and its tag are one Branch without Kids.
type Branch struct {
	Label      Sym // the phrase's label or the word's tag
	Word       Sym // 0 for a phrase
	Start, End int // the span of words
	Node       int // the index in Tree.Nodes; -1 for a word
	Parent     *Branch
	Kids       []*Branch
}

// IsWord reports whether b is a tagged word.
func (b *Branch) IsWord() bool { return b.Word != 0 }

// Branches returns a new linked copy of t, or nil for a failed parse. One node
// must span the tree, as the wrapper of a clean tree does.
func (t Tree) Branches() *Branch {
	if t.Failed() {
		return nil
	}
	all := make([]Branch, 0, len(t.Nodes)+len(t.Words))
	kids := make([]int32, cap(all)) // each branch's number of children
	open := make([]int, 0, 32)
	add := func(b Branch) {
		for len(open) > 0 && all[open[len(open)-1]].End <= b.Start {
			open = open[:len(open)-1]
		}
		if len(open) > 0 {
			b.Parent = &all[open[len(open)-1]]
			kids[open[len(open)-1]]++
		}
		open = append(open, len(all))
		all = append(all, b)
	}
	next := 0
	for i := 0; i < len(t.Words) || next < len(t.Nodes); i++ {
		for ; next < len(t.Nodes) && int(t.Nodes[next].Start) == i; next++ {
			add(Branch{Label: t.Nodes[next].Label, Start: i, End: int(t.Nodes[next].End), Node: next})
		}
		if i < len(t.Words) {
			add(Branch{Label: t.Tags[i], Word: t.Words[i], Start: i, End: i + 1, Node: -1})
		}
	}
	links := make([]*Branch, len(all))
	for i := range all {
		b := &all[i]
		if kids[i] > 0 {
			b.Kids, links = links[:0:kids[i]], links[kids[i]:]
		}
		if b.Parent != nil {
			b.Parent.Kids = append(b.Parent.Kids, b)
		}
	}
	return &all[0]
}

// Tree returns the tree below b. It reads only Label, Word and Kids, and leaves
// out phrases without words.
func (b *Branch) Tree() Tree {
	var t Tree
	b.flatten(&t)
	return t
}

func (b *Branch) flatten(t *Tree) {
	if b.IsWord() {
		t.Words, t.Tags = append(t.Words, b.Word), append(t.Tags, b.Label)
		return
	}
	at := len(t.Nodes)
	t.Nodes = append(t.Nodes, Node{Label: b.Label, Start: int32(len(t.Words))})
	for _, kid := range b.Kids {
		kid.flatten(t)
	}
	t.Nodes[at].End = int32(len(t.Words))
	if t.Nodes[at].End == t.Nodes[at].Start {
		t.Nodes = t.Nodes[:at]
	}
}

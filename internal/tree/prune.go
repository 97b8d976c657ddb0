package tree

import "slices"

// A Pruner removes words from trees. It reuses its memory: a result is good
// until the next call, so use a new Pruner for a tree that is kept.
type Pruner struct {
	out      Tree
	position []int32
	drop     []bool
}

// Clean is Tree.Clean with the given mapping of phrase labels.
func (p *Pruner) Clean(t Tree, labels *Mapping) Tree {
	p.drop = slices.Grow(p.drop[:0], len(t.Tags))[:len(t.Tags)]
	for i, tag := range t.Tags {
		p.drop[i] = tag == EmptyTag
	}
	return p.Prune(t, p.drop, labels)
}

// CleanInPlace is Clean for a tree that nothing else uses. The result takes
// over the tree's memory, and so stays good.
func (p *Pruner) CleanInPlace(t Tree, labels *Mapping) Tree {
	if len(t.Brackets()) != len(t.Nodes)-1 || slices.Contains(t.Tags, EmptyTag) {
		clean := p.Clean(t, labels)
		return Tree{append(t.Words[:0], clean.Words...), append(t.Tags[:0], clean.Tags...), append(t.Nodes[:0], clean.Nodes...), t.Line}
	}
	t.Nodes[0].Label = Root
	for i := 1; i < len(t.Nodes); i++ {
		t.Nodes[i].Label = labels.Of(t.Nodes[i].Label)
	}
	return t
}

// Prune returns t without the words that drop marks and the nodes that they
// leave empty, with its phrase labels mapped, under one wrapper labelled Root.
// The wrapper stays even if no word does. A failed parse stays one.
func (p *Pruner) Prune(t Tree, drop []bool, labels *Mapping) Tree {
	if t.Failed() {
		return t
	}
	n := len(t.Words)
	words, tags := slices.Grow(p.out.Words[:0], n)[:n], slices.Grow(p.out.Tags[:0], n)[:n]
	position := slices.Grow(p.position[:0], n+1)[:n+1]
	kept := int32(0)
	for i, word := range t.Words {
		position[i], words[kept], tags[kept] = kept, word, t.Tags[i]
		step := int32(1) // chosen without a jump, which would often be mispredicted
		if drop[i] {
			step = 0
		}
		kept += step
	}
	position[n] = kept

	brackets := t.Brackets()
	nodes := append(slices.Grow(p.out.Nodes[:0], len(brackets)+1), Node{Root, 0, kept})
	for _, node := range brackets {
		if start, end := position[node.Start], position[node.End]; start < end {
			nodes = append(nodes, Node{labels.Of(node.Label), start, end})
		}
	}
	p.position, p.out = position, Tree{words[:kept], tags[:kept], nodes, t.Line}
	return p.out
}

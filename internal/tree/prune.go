package tree

import (
	"slices"

	"github.com/corral/corral/internal/scratch"
)

// A Pruner removes words from trees. It reuses its memory: a result is good
// until the next call, so use a new Pruner for a tree that is kept.
type Pruner struct {
	out      Tree
	position []int32
	drop     []bool
}

// Clean is Tree.Clean with the given mapping of phrase labels.
func (p *Pruner) Clean(t Tree, labels *Mapping) Tree {
	p.drop = scratch.Sized(p.drop, len(t.Tags))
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
		t.Words = append(t.Words[:0], clean.Words...)
		t.Tags = append(t.Tags[:0], clean.Tags...)
		t.Nodes = append(t.Nodes[:0], clean.Nodes...)
		return t
	}
	t.Nodes[0].Label = Root
	labels.apply(t.Nodes[1:])
	return t
}

// Prune returns t without the words that drop marks and the nodes that they
// leave empty, with its phrase labels mapped, under one wrapper labelled Root.
// The wrapper stays even if no word does. A failed parse stays one.
func (p *Pruner) Prune(t Tree, drop []bool, labels *Mapping) Tree {
	if t.Failed() {
		return t
	}
	kept := p.keepWords(t.Words, t.Tags, drop)
	brackets, position := t.Brackets(), p.position
	nodes := scratch.Sized(p.out.Nodes, len(brackets)+1)
	nodes[0] = Node{Root, 0, kept}
	n := 1
	for _, node := range brackets {
		node.Start, node.End = position[node.Start], position[node.End]
		nodes[n] = node
		if node.Start < node.End {
			n++
		}
	}
	labels.apply(nodes[1:n])
	p.out.Nodes, p.out.Line, p.out.Fault = nodes[:n], t.Line, t.Fault
	return p.out
}

// keepWords sets the words and tags of the result, and each word's position in it.
func (p *Pruner) keepWords(words, tags []Sym, drop []bool) int32 {
	n := len(words)
	outWords, outTags := scratch.Sized(p.out.Words, n), scratch.Sized(p.out.Tags, n)
	position, tags, drop := slices.Grow(p.position[:0], n+1)[:n], tags[:n], drop[:n]
	kept := 0
	for i, word := range words {
		position[i] = int32(kept)
		outWords[kept] = word
		outTags[kept] = tags[i]
		if !drop[i] {
			kept++
		}
	}
	p.position, p.out.Words, p.out.Tags = append(position, int32(kept)), outWords[:kept], outTags[:kept]
	return int32(kept)
}

package tregex

import (
	"slices"

	"github.com/corral/corral/internal/tree"
)

// HeadRules find the head among the children of a phrase, as heads.Rules does.
type HeadRules interface {
	Among(label tree.Sym, children []*tree.Branch) int
}

// nodes is a tree as patterns see it: its phrases, tags and words in pre-order.
type nodes struct {
	all   []node
	words []int32 // the index in all of each word

	rules    HeadRules
	branches []tree.Branch // scratch for asking the rules
	children []*tree.Branch
}

// The wrapper has the index 0, but no relation leads to it, so 0 also means no node.
const (
	wrapper = 0
	none    = 0
)

// A node refers to its neighbours by their index in nodes.all.
type node struct {
	label      tree.Sym
	start, end int32 // the span of words
	phrase     int32 // the index in Tree.Nodes; 0 for a tag or a word
	place      int32 // among its sisters, from 1

	parent, previous, next, lastChild int32
	head                              int32 // none until it is asked for
}

// load replaces the nodes by those of a clean tree.
func (t *nodes) load(source tree.Tree) {
	size := len(source.Nodes) + 2*len(source.Words) + 1
	t.all = append(slices.Grow(t.all[:0], size), node{end: int32(len(source.Words))})
	t.words = t.words[:0]
	open := int32(wrapper)
	phrase := 1
	for i, form := range source.Words {
		word := int32(i)
		for t.all[open].end <= word {
			open = t.all[open].parent
		}
		for ; phrase < len(source.Nodes) && source.Nodes[phrase].Start == word; phrase++ {
			open = t.add(open, source.Nodes[phrase].Label, word, source.Nodes[phrase].End)
			t.all[open].phrase = int32(phrase)
		}
		tag := t.add(open, source.Tags[i], word, word+1)
		t.words = append(t.words, t.add(tag, form, word, word+1))
	}
}

// add appends a node as the last child of parent, and returns its index.
func (t *nodes) add(parent int32, label tree.Sym, start, end int32) int32 {
	index := int32(len(t.all))
	previous := t.all[parent].lastChild
	place := int32(1)
	if previous != none {
		t.all[previous].next = index
		place += t.all[previous].place
	}
	t.all[parent].lastChild = index
	t.all = append(t.all, node{label: label, start: start, end: end, place: place, parent: parent, previous: previous})
	return index
}

func (t *nodes) firstChild(of int32) int32 { return onlyIf(t.all[of].lastChild != none, of+1) }

// head returns the head child of a node. That of a tag is its word.
func (t *nodes) head(of int32) int32 {
	n := &t.all[of]
	if n.head != none || n.lastChild == none {
		return n.head
	}
	count := int(t.all[n.lastChild].place)
	t.branches = slices.Grow(t.branches[:0], count)
	t.children = t.children[:0]
	for child := of + 1; child != none; child = t.all[child].next {
		t.branches = append(t.branches, tree.Branch{Label: t.all[child].label, Node: int(child)})
		t.children = append(t.children, &t.branches[len(t.branches)-1])
	}
	n.head = int32(t.branches[t.rules.Among(n.label, t.children)].Node)
	return n.head
}

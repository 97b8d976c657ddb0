package tree

import (
	"slices"

	"github.com/corral/corral/internal/scratch"
)

// A Discontinuous tree is a phrase-structure tree whose phrases may have gaps, as
// a verb phrase does in "What did you eat?". Written in brackets, such a tree is
// an ordinary one over the words in another order, and that is how it is held.
// The zero value is a failed parse.
type Discontinuous struct {
	// Nested has the words in the order of the brackets, so that every phrase is a span.
	Nested Tree
	// Places holds the position in the sentence of each word of Nested, from 0.
	// Every position occurs once.
	Places []int32
}

// AsDiscontinuous returns a tree without gaps, which keeps its places in the given memory.
func AsDiscontinuous(t Tree, places []int32) Discontinuous {
	places = slices.Grow(places[:0], len(t.Words))
	for i := range int32(len(t.Words)) {
		places = append(places, i)
	}
	return Discontinuous{t, places}
}

// Failed reports whether the parser gave no tree.
func (d Discontinuous) Failed() bool { return d.Nested.Failed() }

// Clone returns a copy that shares no memory with d.
func (d Discontinuous) Clone() Discontinuous {
	return Discontinuous{d.Nested.Clone(), slices.Clone(d.Places)}
}

// InSentenceOrder returns Nested.Words or Nested.Tags in the order of the sentence, in the given memory.
func (d Discontinuous) InSentenceOrder(memory, nested []Sym) []Sym {
	ordered := scratch.Sized(memory, len(nested))
	for i, s := range nested {
		ordered[d.Places[i]] = s
	}
	return ordered
}

// Ranks returns the index in Nested of each word of the sentence, in the given memory.
func (d Discontinuous) Ranks(memory []int32) []int32 {
	ranks := scratch.Sized(memory, len(d.Places))
	for i, place := range d.Places {
		ranks[place] = int32(i)
	}
	return ranks
}

// Clean is Tree.Clean. The result shares no memory with d.
func (d Discontinuous) Clean() Discontinuous {
	var p DiscontinuousPruner
	return p.CleanInPlace(d.Clone(), Category)
}

// A DiscontinuousPruner is a Pruner for discontinuous trees. It reuses its memory in the same way.
type DiscontinuousPruner struct {
	nested         Pruner
	drop           []bool
	before, places []int32
}

// CleanInPlace is Pruner.CleanInPlace.
func (p *DiscontinuousPruner) CleanInPlace(d Discontinuous, labels *Mapping) Discontinuous {
	if d.Failed() {
		return d
	}
	if slices.Contains(d.Nested.Tags, EmptyTag) {
		empty := make([]bool, len(d.Places))
		for i, tag := range d.Nested.Tags {
			empty[d.Places[i]] = tag == EmptyTag
		}
		return p.Prune(d, empty, labels).Clone()
	}
	return Discontinuous{p.nested.CleanInPlace(d.Nested, labels), d.Places}
}

// Prune is Pruner.Prune, with drop in the order of the sentence. The words that stay are numbered anew.
func (p *DiscontinuousPruner) Prune(d Discontinuous, drop []bool, labels *Mapping) Discontinuous {
	p.before, p.drop, p.places = p.before[:0], p.drop[:0], p.places[:0]
	kept := int32(0)
	for _, dropped := range drop {
		p.before = append(p.before, kept)
		if !dropped {
			kept++
		}
	}
	for _, place := range d.Places {
		p.drop = append(p.drop, drop[place])
		if !drop[place] {
			p.places = append(p.places, p.before[place])
		}
	}
	return Discontinuous{p.nested.Prune(d.Nested, p.drop, labels), p.places}
}

// A Nester makes discontinuous trees from words and phrases that name their
// parents, as most treebanks of such trees do. The zero value is ready to use.
// Its trees share its memory, until Reset.
type Nester struct {
	items []nestedItem // of the present sentence; the first is the wrapper
	words []int32      // the items that are words, in the order of the sentence

	all    Tree // the arrays that the trees are slices of
	places []int32
}

type nestedItem struct {
	label, word Sym
	place       int32 // of a word in the sentence; -1 for a phrase
	parent      int32
	// The children form a list, in the order of their first words. 0 stands for none.
	first, last, next int32
	listed            bool
}

// Top is the parent of whatever hangs from the wrapper.
const Top = 0

// Reset lets later trees overwrite the earlier ones.
func (n *Nester) Reset() {
	n.all = Tree{Words: n.all.Words[:0], Tags: n.all.Tags[:0], Nodes: n.all.Nodes[:0]}
	n.places = n.places[:0]
}

// Start starts a sentence.
func (n *Nester) Start() {
	n.items = append(n.items[:0], nestedItem{label: Root, place: -1, listed: true})
	n.words = n.words[:0]
}

// Word adds the next word of the sentence under Top, and returns its handle.
func (n *Nester) Word(word, tag Sym) int32 {
	handle := int32(len(n.items))
	n.items = append(n.items, nestedItem{label: tag, word: word, place: int32(len(n.words))})
	n.words = append(n.words, handle)
	return handle
}

// Phrase adds a phrase under Top, and returns its handle.
func (n *Nester) Phrase(label Sym) int32 {
	n.items = append(n.items, nestedItem{label: label, place: -1})
	return int32(len(n.items) - 1)
}

// Attach hangs a word or a phrase from a phrase.
func (n *Nester) Attach(child, parent int32) { n.items[child].parent = parent }

// Tree ends the sentence, and returns its tree under a wrapper. Phrases without
// words are left out. It reports false if some word's ancestors form a cycle.
func (n *Nester) Tree(line int) (_ Discontinuous, ok bool) {
	if len(n.words) == 0 {
		return Discontinuous{Nested: Tree{Line: line, Fault: FaultNoParse}}, true
	}
	for _, word := range n.words {
		for child := word; !n.items[child].listed; child = n.items[child].parent {
			n.list(child)
		}
	}
	firstWord, firstNode := len(n.all.Words), len(n.all.Nodes)
	n.flatten(firstWord)
	words, nodes := len(n.all.Words), len(n.all.Nodes)
	nested := Tree{
		Words: n.all.Words[firstWord:words:words], Tags: n.all.Tags[firstWord:words:words],
		Nodes: n.all.Nodes[firstNode:nodes:nodes], Line: line,
	}
	return Discontinuous{nested, n.places[firstWord:words:words]}, words-firstWord == len(n.words)
}

// list makes an item the last child of its parent.
func (n *Nester) list(child int32) {
	n.items[child].listed = true
	parent := &n.items[n.items[child].parent]
	if parent.first == 0 {
		parent.first = child
	} else {
		n.items[parent.last].next = child
	}
	parent.last = child
}

// flatten appends all that hangs from the wrapper to the arrays. It walks without
// recursion, since a file may nest phrases to any depth.
func (n *Nester) flatten(firstWord int) {
	open := make([]int, 0, 32) // by index in n.all.Nodes
	for at := int32(Top); ; at = n.items[at].next {
		for ; n.items[at].place < 0; at = n.items[at].first {
			open = append(open, len(n.all.Nodes))
			n.all.Nodes = append(n.all.Nodes, Node{Label: n.items[at].label, Start: int32(len(n.all.Words) - firstWord)})
			if n.items[at].first == 0 { // Only a cycle leaves the wrapper without children.
				return
			}
		}
		word := &n.items[at]
		n.all.Words, n.all.Tags = append(n.all.Words, word.word), append(n.all.Tags, word.label)
		n.places = append(n.places, word.place)
		for ; n.items[at].next == 0; at = n.items[at].parent {
			if at == Top {
				return
			}
			n.all.Nodes[open[len(open)-1]].End = int32(len(n.all.Words) - firstWord)
			open = open[:len(open)-1]
		}
	}
}

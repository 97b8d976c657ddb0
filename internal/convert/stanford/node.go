package stanford

import (
	"slices"

	"github.com/corral/corral/internal/tree"
)

// A node is a phrase or a word of a tree that is being converted. Its methods
// take nil for a node that is not there, which is of no category.
type node struct {
	cat         category
	holds       category // the categories of the children
	left, right category // those of the earlier and the later siblings
	text        string   // a word, in lower case
	tag         string
	number      int32 // a word's, from 1
	at          int   // the place among the parent's children
	raised      bool  // an object that the tree had as the subject of an infinitive
	parent      *node
	kids        []*node
	head        *node // the head child
	word        *node // the head word
}

func (n *node) is(c category) bool  { return n != nil && n.cat&c != 0 }
func (n *node) has(c category) bool { return n != nil && n.holds&c != 0 }

// follows and precedes report whether any sibling on that side is of the category.
func (n *node) follows(c category) bool  { return n.left&c != 0 }
func (n *node) precedes(c category) bool { return n.right&c != 0 }

// says reports whether n is one of the words.
func (n *node) says(words ...string) bool { return n != nil && slices.Contains(words, n.text) }

func (n *node) kid(i int) *node {
	if n == nil || i < 0 || i >= len(n.kids) {
		return nil
	}
	return n.kids[i]
}

func (n *node) first() *node { return n.kid(0) }

func (n *node) last() *node {
	if n == nil {
		return nil
	}
	return n.kid(len(n.kids) - 1)
}

func (n *node) previous() *node { return n.sibling(-1) }
func (n *node) next() *node     { return n.sibling(1) }

func (n *node) sibling(offset int) *node {
	if n == nil {
		return nil
	}
	return n.parent.kid(n.at + offset)
}

// find returns the first child of the category.
func (n *node) find(c category) *node {
	if n.has(c) {
		for _, kid := range n.kids {
			if kid.is(c) {
				return kid
			}
		}
	}
	return nil
}

// findLast returns the last child of the category.
func (n *node) findLast(c category) *node {
	if n.has(c) {
		for _, kid := range slices.Backward(n.kids) {
			if kid.is(c) {
				return kid
			}
		}
	}
	return nil
}

// earlier returns the nearest earlier sibling of the category.
func (n *node) earlier(c category) *node {
	if !n.follows(c) {
		return nil
	}
	for n = n.previous(); n != nil && !n.is(c); {
		n = n.previous()
	}
	return n
}

// later returns the nearest later sibling of the category.
func (n *node) later(c category) *node {
	if !n.precedes(c) {
		return nil
	}
	for n = n.next(); n != nil && !n.is(c); {
		n = n.next()
	}
	return n
}

// firstWord returns the word that n starts with.
func (n *node) firstWord() *node {
	for n.first() != nil {
		n = n.first()
	}
	return n
}

// adopt makes kids the children of n.
func (n *node) adopt(kids []*node) {
	n.kids, n.holds = kids, 0
	for i, kid := range kids {
		kid.parent, kid.at, kid.left = n, i, n.holds
		n.holds |= kid.cat
	}
	var right category
	for _, kid := range slices.Backward(kids) {
		kid.right = right
		right |= kid.cat
	}
}

// newPhrase returns a phrase over a copy of kids. Its head is found later if it is nil.
func newPhrase(c category, kids []*node, head *node) *node {
	phrase := &node{cat: c, head: head}
	phrase.adopt(slices.Clone(kids))
	return phrase
}

// group puts the children from start up to end under a new phrase.
func (n *node) group(start, end int, c category, head *node) {
	n.adopt(slices.Replace(n.kids, start, end, newPhrase(c, n.kids[start:end], head)))
}

// A builder makes nodes, and reuses their memory from one tree to the next.
type builder struct {
	nodes        []node
	links, stack []*node
	tree         tree.Tree
	nextNode     int
	recent       [256]struct { // a cache of categoryOf, by the label's low bits
		label tree.Sym
		cat   category
	}
}

// build returns the top node of a clean tree with words.
func (b *builder) build(t tree.Tree) *node {
	size := len(t.Nodes) + len(t.Words)
	b.nodes, b.links = slices.Grow(b.nodes[:0], size), slices.Grow(b.links[:0], size)
	b.tree, b.nextNode = t, 0
	return b.phrase()
}

func (b *builder) phrase() *node {
	nodes, bracket, base := b.tree.Nodes, b.tree.Nodes[b.nextNode], len(b.stack)
	b.nextNode++
	for at := bracket.Start; at < bracket.End; {
		var kid *node
		if b.nextNode < len(nodes) && nodes[b.nextNode].Start == at {
			at = nodes[b.nextNode].End
			kid = b.phrase()
		} else {
			tag, word := b.tree.Tags[at], tree.Lower.Of(b.tree.Words[at])
			kid = b.add(node{cat: b.category(tag), tag: tag.String(), text: word.String(), number: at + 1})
			at++
		}
		b.stack = append(b.stack, kid)
	}
	n, start := b.add(node{cat: b.category(bracket.Label)}), len(b.links)
	b.links, b.stack = append(b.links, b.stack[base:]...), b.stack[:base]
	n.adopt(slices.Clip(b.links[start:]))
	return n
}

func (b *builder) category(label tree.Sym) category {
	slot := &b.recent[uint8(label)]
	if slot.label != label || slot.cat == 0 {
		slot.label, slot.cat = label, categoryOf(label.String())
	}
	return slot.cat
}

func (b *builder) add(n node) *node {
	b.nodes = append(b.nodes, n)
	return &b.nodes[len(b.nodes)-1]
}

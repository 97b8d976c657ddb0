// Package stanford converts Penn Treebank trees to basic Stanford Dependencies,
// and those to collapsed ones, as the Stanford typed dependencies manual (de
// Marneffe and Manning 2008, revised for version 3.3 and later) defines them.
//
// A tree is first reshaped where the Treebank is flat (reshape.go). Each phrase
// then gets a head child (heads.go), and every other child the relation of the
// first rule that fits it (relations.go). The rules use no function tags and no
// empty elements, so gold trees and parses are treated alike.
package stanford

import (
	"sync"

	"github.com/corral/corral/internal/convert/heads"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

var builders = sync.Pool{New: func() any { return new(builder) }}

// Basic returns the basic dependencies of a clean tree, which always form a tree
// with one root. A tree without words gives a failed sentence.
func Basic(t tree.Tree) tree.Sentence {
	s := heads.TaggedWords(t)
	if s.Failed {
		return s
	}
	b := builders.Get().(*builder)
	defer builders.Put(b)
	top := b.build(t)
	reshape(top)
	findHeads(top)
	table := relationTable()
	table.attach(top, s.Words)
	s.Words[top.word.number-1].Relation = table.root
	return s
}

// Check returns one warning that lists the labels in a file's clean trees that
// are not the Treebank's, and so have no head rule, or nil.
func Check(file string, trees []tree.Tree) problem.List {
	known := func(label tree.Sym) bool { return categoryOf(label.String()) != other }
	return heads.CheckLabels(file, trees, known, "map them to the Penn Treebank's labels")
}

// A rule gives a relation to each child of the category, other than the head,
// of a parent of the category, if the condition holds of it.
type rule struct {
	relation    string
	parent, kid category
	when        condition // nil for always
}

// A table is the rules, made ready for use.
type table struct {
	byKid [64][]entry // by the number of the child's bit
	root  tree.Sym
}

type entry struct {
	parent   category
	when     condition
	relation tree.Sym
}

var relationTable = sync.OnceValue(func() *table {
	t := &table{root: tree.Intern("root")}
	for _, r := range relationRules() {
		e := entry{r.parent, r.when, tree.Intern(r.relation)}
		for bit := range r.kid.bits {
			t.byKid[bit] = append(t.byKid[bit], e)
		}
	}
	return t
})

// relation returns the relation of a child to its parent's head. The last rule fits any child.
func (t *table) relation(n *node) tree.Sym {
	for entries := t.byKid[n.cat.bit()]; ; entries = entries[1:] {
		if e := &entries[0]; n.parent.is(e.parent) && (e.when == nil || e.when(n)) {
			return e.relation
		}
	}
}

// attach gives a head and a relation to every word below n but its head word.
func (t *table) attach(n *node, words []tree.Word) {
	for _, kid := range n.kids {
		if kid != n.head {
			w := &words[kid.word.number-1]
			w.Head, w.Relation = governor(kid).number, t.relation(kid)
		}
		t.attach(kid, words)
	}
}

// Package heads finds the head child of each phrase by a table of rules, and so
// turns a phrase-structure tree into word-to-word dependencies.
package heads

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// Rules is a table of head rules. It is safe for concurrent use.
type Rules struct {
	// Table is the text that the rules were parsed from.
	Table string

	searches                  map[tree.Sym][]search // by parent label
	other                     []search              // for any other label; nil if the table has no *
	conjunctions, punctuation tree.Set
}

// A search seeks a head among the children of a phrase.
type search struct {
	fromRight bool
	wanted    []tree.Set // in order of priority
}

// find returns the index of the head, or -1.
func (s search) find(kids []*tree.Branch) int {
	for _, labels := range s.wanted {
		for i := range kids {
			if s.fromRight {
				i = len(kids) - 1 - i
			}
			if labels.Has(kids[i].Label) {
				return i
			}
		}
	}
	return -1
}

// Child returns the index of the head among b.Kids, which must not be empty.
// A wrapper, and a label without a rule, takes its first child.
func (r *Rules) Child(b *tree.Branch) int { return r.Among(b.Label, b.Kids) }

// Among is Child for a phrase with the given label and children.
func (r *Rules) Among(label tree.Sym, kids []*tree.Branch) int {
	if len(kids) == 1 {
		return 0
	}
	searches, known := r.searches[label]
	if !known && label != tree.Root {
		searches = r.other
	}
	for _, s := range searches {
		if head := s.find(kids); head >= 0 {
			return r.firstConjunct(kids, head)
		}
	}
	if n := len(searches); n > 0 && searches[n-1].fromRight {
		return len(kids) - 1
	}
	return 0
}

// firstConjunct moves a head that follows a conjunction to the child before it.
func (r *Rules) firstConjunct(kids []*tree.Branch, head int) int {
	if head < 2 || !r.conjunctions.Has(kids[head-1].Label) {
		return head
	}
	for i := head - 2; i >= 0; i-- {
		if !r.punctuation.Has(kids[i].Label) {
			return i
		}
	}
	return head
}

// Word returns the word at the end of b's chain of head children.
func (r *Rules) Word(b *tree.Branch) *tree.Branch {
	for len(b.Kids) > 0 {
		b = b.Kids[r.Child(b)]
	}
	return b
}

// Heads returns the head of each word of a clean tree. Words are numbered from
// 1, and the head of the sentence has head 0. A tree without words gives nil.
func (r *Rules) Heads(t tree.Tree) []int32 {
	if len(t.Words) == 0 {
		return nil
	}
	heads := make([]int32, len(t.Words))
	r.attach(t.Branches(), heads)
	return heads
}

// attach fills in the heads of the words below b, and returns the index of its head word.
func (r *Rules) attach(b *tree.Branch, heads []int32) int {
	if len(b.Kids) == 0 {
		return b.Start
	}
	child := r.Child(b)
	word := r.attach(b.Kids[child], heads)
	for i, kid := range b.Kids {
		if i != child {
			heads[r.attach(kid, heads)] = int32(word + 1)
		}
	}
	return word
}

// Sentence returns a clean tree's words, tags and heads, without relations.
// A tree without words gives a failed sentence.
func (r *Rules) Sentence(t tree.Tree) tree.Sentence {
	s := TaggedWords(t)
	for i, head := range r.Heads(t) {
		s.Words[i].Head = head
	}
	return s
}

// TaggedWords is Sentence without the heads.
func TaggedWords(t tree.Tree) tree.Sentence {
	s := tree.Sentence{Line: t.Line, Words: make([]tree.Word, len(t.Words)), Failed: len(t.Words) == 0}
	for i, form := range t.Words {
		s.Words[i] = tree.Word{Form: form, Tag: t.Tags[i], FineTag: t.Tags[i]}
	}
	return s
}

// Check returns one warning that lists the labels in a file's clean trees that
// need a rule and have none, or nil. A phrase with one child needs none.
func (r *Rules) Check(file string, trees []tree.Tree) problem.List {
	known := func(label tree.Sym) bool { return r.searches[label] != nil || r.other != nil }
	return CheckLabels(file, trees, known, "name a table that has one, with head_rules under scoring or with --head-rules")
}

// CheckLabels is Check for any head finder, given the labels that it knows and a way out.
func CheckLabels(file string, trees []tree.Tree, known func(tree.Sym) bool, fix string) problem.List {
	warning := problem.Problem{Severity: problem.Warning, File: file, Fix: fix}
	unknown := map[tree.Sym]bool{}
	var labels []string
	for s, t := range trees {
		for i, node := range t.Nodes {
			if known(node.Label) || node.Label == tree.Root || unknown[node.Label] || hasOneChild(t, i) {
				continue
			}
			if labels == nil {
				warning.Line, warning.Sentence = t.Line, s+1
			}
			unknown[node.Label] = true
			labels = append(labels, cmp.Or(node.Label.String(), "no label"))
		}
	}
	if labels == nil {
		return nil
	}
	const most = 12
	slices.Sort(labels)
	if len(labels) > most+1 {
		labels = append(labels[:most], fmt.Sprintf("and %d more", len(labels)-most))
	}
	warning.Cause = "some labels have no head rule, so their first child is taken as the head"
	warning.Quote = strings.Join(labels, ", ") // a malformed file may have words where labels are due
	return problem.List{warning}
}

func hasOneChild(t tree.Tree, i int) bool {
	n := t.Nodes[i]
	return n.End-n.Start == 1 || i+1 < len(t.Nodes) && t.Nodes[i+1].Start == n.Start && t.Nodes[i+1].End == n.End
}

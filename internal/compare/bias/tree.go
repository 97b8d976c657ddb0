package bias

import (
	"maps"
	"slices"
	"sync"

	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/tree"
)

// Kind says what a node stands for. Labels of different kinds never match.
type Kind uint8

const (
	Top       Kind = iota // ROOT, above a dependency tree
	RootWord              // a word without a head
	LeftWord              // a word that comes before its head
	RightWord             // a word that comes after its head
	Phrase
	Tag      // a word of a phrase-structure tree
	Distance // a leaf: how far a word is from its head
	Form     // a leaf: the word itself, in lower case
)

// IsLeaf reports whether the kind only says more about the word above it.
func (k Kind) IsLeaf() bool { return k >= Distance }

// A Label is all that a pattern states about one node.
type Label struct {
	Text tree.Sym // a tag, a phrase's label, a range of distances or a word
	Kind Kind
}

// A Tree is an ordered labelled tree, in pre-order: a sentence or a pattern.
type Tree []Node

// A Node is the top of the subtree that ends before the index End.
type Node struct {
	Label
	End    int32
	Source int32 // in a sentence: the index of its word or, for a Phrase, of its bracket
}

// Children yields the indices of a node's children.
func (t Tree) Children(of int) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for kid := of + 1; kid < int(t[of].End) && yield(kid); kid = int(t[kid].End) {
		}
	}
}

// Equal reports whether the trees have the same shape and labels.
func (t Tree) Equal(u Tree) bool {
	return slices.EqualFunc(t, u, func(a, b Node) bool { return a.Label == b.Label && a.End == b.End })
}

// A Vocabulary is the lower-case words that patterns may name. The zero value has none.
type Vocabulary struct{ words tree.Set }

// WordCounts counts words as patterns name them.
type WordCounts map[tree.Sym]int

// Add counts one word.
func (c WordCounts) Add(word tree.Sym) { c[spelling(word)]++ }

// Commonest returns the n most frequent words; of equals, the first by spelling.
func (c WordCounts) Commonest(n int) Vocabulary {
	least := 0 // Most words are too rare to be worth sorting by their spelling.
	if 0 < n && n < len(c) {
		least = slices.Sorted(maps.Values(c))[len(c)-n]
	}
	frequent := WordCounts{}
	for word, count := range c {
		if count >= least {
			frequent[word] = count
		}
	}
	words := list.Commonest(frequent, tree.Sym.String)
	vocabulary := Vocabulary{}
	for _, word := range words[:min(n, len(words))] {
		vocabulary.words.Add(word)
	}
	return vocabulary
}

func spelling(word tree.Sym) tree.Sym { return tree.Lower.Of(tree.Plain.Of(word)) }

// A builder appends nodes in pre-order.
type builder struct {
	out        Tree
	vocabulary Vocabulary
}

// open adds a node, which has no children until it is closed.
func (b *builder) open(kind Kind, text tree.Sym, source int) int {
	b.out = append(b.out, Node{Label{text, kind}, int32(len(b.out) + 1), int32(source)})
	return len(b.out) - 1
}

func (b *builder) close(at int) { b.out[at].End = int32(len(b.out)) }

func (b *builder) form(word tree.Sym, source int) {
	word = spelling(word)
	if b.vocabulary.words.Has(word) {
		b.open(Form, word, source)
	}
}

// distances holds the label of each distance, up to the last range.
var distances = sync.OnceValue(func() (labels []tree.Sym) {
	for _, text := range []string{"", "1", "2", "3", "4–5", "4–5", "6–8", "6–8", "6–8", "9+"} {
		labels = append(labels, tree.Intern(text))
	}
	return labels
})

// Dependencies returns the tree of the gold's words and tags under the given
// heads, which are numbered from 1. It is nil if they do not form a tree.
func (v Vocabulary) Dependencies(gold []tree.Word, heads []int32) Tree {
	links := make([]int32, 2*(len(gold)+1))
	first, next := links[:len(gold)+1], links[len(gold)+1:] // a word's first dependent, and the one after it
	for word, head := range slices.Backward(heads) {
		if head < 0 || int(head) > len(gold) {
			return nil
		}
		next[word+1], first[head] = first[head], int32(word+1)
	}
	b, reached, distances := builder{make(Tree, 0, 3*len(gold)+1), v}, 0, distances()
	var below func(head int32)
	below = func(head int32) {
		for word := first[head]; word != 0; word = next[word] {
			i, kind := int(word-1), RightWord
			if head == 0 {
				kind = RootWord
			} else if word < head {
				kind = LeftWord
			}
			at := b.open(kind, gold[i].AnyTag(), i)
			if head != 0 {
				b.open(Distance, distances[min(int(max(word-head, head-word)), len(distances)-1)], i)
			}
			b.form(gold[i].Form, i)
			below(word)
			b.close(at)
			reached++
		}
	}
	top := b.open(Top, tree.Root, -1)
	below(0)
	b.close(top)
	if reached < len(gold) {
		return nil
	}
	return b.out
}

// Phrases returns the tree of the given brackets, the wrapper first, over the
// gold's words and tags. It is nil if there are none.
func (v Vocabulary) Phrases(gold tree.Tree, brackets []tree.Node) Tree {
	if len(brackets) == 0 {
		return nil
	}
	b, next := builder{make(Tree, 0, len(brackets)+2*len(gold.Words)), v}, 0
	var phrase func() (end int)
	phrase = func() int {
		n, at := brackets[next], b.open(Phrase, brackets[next].Label, next)
		next++
		for word := int(n.Start); word < int(n.End); {
			if next < len(brackets) && int(brackets[next].Start) == word {
				word = phrase()
				continue
			}
			tag := b.open(Tag, gold.Tags[word], word)
			b.form(gold.Words[word], word)
			b.close(tag)
			word++
		}
		b.close(at)
		return int(n.End)
	}
	phrase()
	return b.out
}

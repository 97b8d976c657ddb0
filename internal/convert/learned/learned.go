// Package learned converts trees from one grammar framework to another, by a
// model learned from a parallel treebank: two bracketings of the same words.
//
// It takes and returns clean trees (see tree.Tree.Clean). Words and tags are copied.
package learned

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/tree"
)

// A Method is a kind of model. Its value is its name in manifests.
type Method string

const (
	// Spans scores bracket by bracket with an averaged perceptron.
	Spans Method = "spans"
	// Grammar is the stochastic synchronous tree substitution grammar of
	// Matsuzaki and Tsujii (2008).
	Grammar Method = "grammar"
)

// Methods lists all methods, the default first.
var Methods = []Method{Spans, Grammar}

// A Converter converts in one direction. It is safe for concurrent use.
type Converter struct {
	model interface {
		// convert appends the brackets below the wrapper, in pre-order, and
		// counts the phrases on which the model backed off.
		convert(wrapper *node, out []tree.Node) ([]tree.Node, int)
	}
}

// Learn learns to turn each from[i] into to[i], which must have the same number
// of words. The result depends on nothing but the trees and their order.
func Learn(method Method, from, to []tree.Tree) *Converter {
	var pairs []pair
	for i, source := range from {
		if len(source.Words) > 0 {
			pairs = append(pairs, pair{source, to[i]})
		}
	}
	if method == Grammar {
		return &Converter{learnGrammar(pairs)}
	}
	return &Converter{learnSpans(pairs)}
}

// A pair is one sentence of the parallel treebank.
type pair struct{ source, target tree.Tree }

// BackOff counts the input phrases that a model had not met in training. A
// unary chain is one phrase.
type BackOff struct{ Unseen, Phrases int }

// Add adds c to b.
func (b *BackOff) Add(c BackOff) { *b = BackOff{b.Unseen + c.Unseen, b.Phrases + c.Phrases} }

// Rate is the share of unseen phrases, from 0 to 100.
func (b BackOff) Rate() float64 { return compare.Percent(b.Unseen, b.Phrases) }

// Convert returns a tree over the same words and tags. A failed parse stays one.
func (c *Converter) Convert(t tree.Tree) (tree.Tree, BackOff) {
	if len(t.Words) == 0 {
		return t, BackOff{}
	}
	wrapper := merge(t)
	count := BackOff{Phrases: wrapper.phrasesBelow()}
	t.Nodes, count.Unseen = c.model.convert(wrapper, append(make([]tree.Node, 0, 2*len(t.Words)), t.Nodes[0]))
	return t, count
}

// ConvertAll converts each tree, on all cores.
func (c *Converter) ConvertAll(trees []tree.Tree) ([]tree.Tree, BackOff) {
	out, counts := make([]tree.Tree, len(trees)), make([]BackOff, len(trees))
	par.Blocks(len(trees), 256, func(start, end int) {
		for i := start; i < end; i++ {
			out[i], counts[i] = c.Convert(trees[i])
		}
	})
	var total BackOff
	for _, count := range counts {
		total.Add(count)
	}
	return out, total
}

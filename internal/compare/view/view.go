// Package view scores a lined-up output a second time, as another structure.
//
// A view converts each parse and each gold sentence in the same way, and leaves
// the counting to the ordinary scorer of the structure that it converts to. That
// is how unlike parsers come to stand on one scale: [Heads] and [Stanford] turn
// trees into dependencies, and a [Framework] turns one kind of bracketing into
// another. Views need whole corpora, so they have no part in streaming.
package view

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/tree"
)

// A View is one way to see the outputs on a corpus as dependencies.
type View interface {
	// Metrics returns those that it gives to parsers of a kind.
	Metrics(*compare.Kind) []*compare.Metric

	// Score converts and counts an output, which messages call by the given name.
	// The outcome's Parses are *dependency.Parses. It is nil if the view has no use
	// for parses of that structure.
	Score(name string, parses structure.Parses) *structure.Outcome
}

// MetricsOf lists the metrics that views can give to parsers of a kind.
func MetricsOf(kind *compare.Kind) []*compare.Metric {
	return append(new(Heads).Metrics(kind), stanfordMeasures.Metrics()...)
}

// convertAll turns each tree into dependencies.
func convertAll(trees []tree.Tree, convert func(tree.Tree) tree.Sentence) []tree.Sentence {
	const treesPerWorker = 512
	sentences := make([]tree.Sentence, len(trees))
	par.Blocks(len(trees), treesPerWorker, func(start, end int) {
		for i := start; i < end; i++ {
			sentences[i] = convert(trees[i])
		}
	})
	return sentences
}

// convertGold returns gold trees as gold dependencies.
func convertGold(gold *constituency.Gold, convert func(tree.Tree) tree.Sentence) *dependency.Gold {
	treebank := structure.Treebank[tree.Sentence]{Sentences: convertAll(gold.Trees, convert), Parts: gold.Parts}
	converted, _ := dependency.NewGold(gold.Scoring, treebank, "") // the trees' own problems have been told
	return converted
}

// pairUp pairs gold sentences with parses that are over the same words, or failed.
func pairUp(gold *dependency.Gold, parses []tree.Sentence) []attach.Pair {
	pairs := make([]attach.Pair, len(parses))
	for i, parse := range parses {
		pairs[i] = attach.PairOf(gold.Sentences[i], parse)
	}
	return pairs
}

// Package induction holds what papers on grammar induction report beside F1: the recall of each kind of phrase, and
// three kinds of tree that need no parser and so show what a score is worth.
//
// An induced tree has no labels that could be compared with a treebank's, so it is taken as a set of spans. A span of
// one word or of the whole sentence tells nothing, since every tree has it, and is left out.
package induction

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/tree"
)

// Labels are those whose recall papers print.
var Labels = []string{"NP", "VP", "PP", "SBAR", "ADJP", "ADVP"}

// Gold is the gold trees of a corpus, with their spans. It may be shared between goroutines.
type Gold struct {
	rules bracket.Rules // they keep the labels
	trees []tree.Tree
	spans [][]tree.Node // of each tree without its punctuation, in pre-order; a span stands once for each of its labels
}

// WithLabels returns the rules with labels kept apart, which recall by label needs.
func WithLabels(rules bracket.Rules) bracket.Rules {
	rules.Merge = bracket.Merging(nil)
	return rules
}

// NewGold takes clean trees, and the rules that say which words are punctuation.
func NewGold(rules bracket.Rules, trees []tree.Tree) *Gold {
	g := &Gold{rules: WithLabels(rules), trees: trees, spans: make([][]tree.Node, len(trees))}
	scorer := bracket.NewScorer(g.rules)
	for i, t := range trees {
		prepared, _ := scorer.Prepare(t, tree.Tree{})
		for _, index := range Spans(prepared) {
			g.spans[i] = append(g.spans[i], prepared.Nodes[index])
		}
	}
	return g
}

// Spans returns the indexes of the nodes that count in recall, in a gold tree that was prepared [WithLabels]. Of nodes
// with the same span and label, only the first does.
func Spans(t tree.Tree) (indexes []int) {
	sameSpan := 0 // the first node with the span of the one in hand
	for i, n := range t.Nodes {
		if tree.InPreorder(t.Nodes[sameSpan], n) != 0 {
			sameSpan = i
		}
		words := int(n.End - n.Start)
		if words > 1 && words < len(t.Words) && !slices.Contains(t.Nodes[sameSpan:i], n) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// Has reports whether a prepared parse has a span, under any label.
func Has(parse tree.Tree, span tree.Node) bool {
	_, found := slices.BinarySearchFunc(parse.Nodes, span, tree.InPreorder)
	return found
}

// Recall holds, for each label of a gold, how many of its distinct spans some parses have.
type Recall map[string]compare.Counts

// Recall counts clean trees over the gold's words.
func (g *Gold) Recall(parses []tree.Tree) Recall {
	recall, scorer := Recall{}, bracket.NewScorer(g.rules)
	for i, spans := range g.spans {
		_, parse := scorer.Prepare(g.trees[i], parses[i])
		for _, span := range spans {
			counts := recall[span.Label.String()]
			counts.Add(compare.Hit(Has(parse, span)))
			recall[span.Label.String()] = counts
		}
	}
	return recall
}

// LeftBranching returns the trees in which every phrase starts at the first word.
func (g *Gold) LeftBranching() []tree.Tree {
	return g.binaryTrees(func(_ int, words int32) (spans []tree.Node) {
		for end := words; end > 1; end-- {
			spans = append(spans, tree.Node{End: end})
		}
		return spans
	})
}

// RightBranching returns the trees in which every phrase ends at the last word.
func (g *Gold) RightBranching() []tree.Tree {
	return g.binaryTrees(func(_ int, words int32) []tree.Node { return binarise(nil, words) })
}

// Binarised returns binary trees that hold every span of the gold. No binary tree scores more: all have as many spans,
// and those that the gold lacks count as wrong.
func (g *Gold) Binarised() []tree.Tree {
	return g.binaryTrees(func(i int, words int32) []tree.Node { return binarise(g.spans[i], words) })
}

// binarise returns the spans of a binary tree over the words that holds the given spans, and otherwise branches to the
// right. Both lists are in pre-order.
func binarise(given []tree.Node, words int32) (spans []tree.Node) {
	ends := []int32{words} // of the given spans that hold the word in hand and start before it, and of the sentence
	for start := range words - 1 {
		for ends[len(ends)-1] <= start {
			ends = ends[:len(ends)-1]
		}
		if end := ends[len(ends)-1]; end-start > 1 {
			spans = append(spans, tree.Node{Start: start, End: end})
		}
		for ; len(given) > 0 && given[0].Start == start; given = given[1:] {
			spans = append(spans, tree.Node{Start: start, End: given[0].End})
			ends = append(ends, given[0].End)
		}
	}
	return slices.Compact(spans)
}

// binaryTrees returns clean trees over all the gold's words, with its tags. spansOf gives the spans of one of them,
// over its words without punctuation.
func (g *Gold) binaryTrees(spansOf func(sentence int, words int32) []tree.Node) []tree.Tree {
	trees, scorer := make([]tree.Tree, len(g.trees)), bracket.NewScorer(g.rules)
	for i, gold := range g.trees {
		prepared, _ := scorer.Prepare(gold, tree.Tree{})
		trees[i] = scorer.WithPunctuation(gold, spansOf(i, int32(len(prepared.Words))))
		copy(trees[i].Tags, gold.Tags)
	}
	return trees
}

package constituency

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/tree"
)

// This file holds what is scored differently for grammar induction, under the rules that have NoTrivial.

// KimF1 is SentenceF1 as many papers on grammar induction print it.
var KimF1 = measures.Declare(&compare.Metric{
	Name: "KimF1", Title: "As Kim et al.", Sum: compare.Mean, Role: compare.Tally,
	Meaning: "Sentence F1 as the script of Kim, Dyer and Rush (2019) counts it",
	Row:     compare.Row{Item: "SentenceF1", Score: "kim_f1"},
}, structure.NoLayers, countKim)

// countKim counts as that script does. It drops only the topmost bracket over the whole sentence, so a second one
// counts as a span, and it passes over very long sentences.
func countKim(c *comparison) compare.Counts {
	const mostWords = 150
	if len(c.diff.Gold.Words) > mostWords {
		return compare.Counts{}
	}
	gold, parse := hasDoubledRoot(c.diff.Gold), hasDoubledRoot(c.diff.Parse)
	counts := c.Labelled
	counts.Correct += compare.One(gold && parse)
	counts.Gold += compare.One(gold)
	counts.Predicted += compare.One(parse)
	return c.mean(counts.SentenceF1())
}

// hasDoubledRoot reports whether two brackets below the wrapper span all the words of a prepared tree.
func hasDoubledRoot(t tree.Tree) bool {
	return len(t.Nodes) > 2 && int(t.Nodes[2].End-t.Nodes[2].Start) == len(t.Words)
}

// measuresUnder returns the measures that mean something under the rules. An induced tree has no tags, its F1 is
// unlabelled already, and neither evalb nor the leaf-ancestor metric leaves out its trivial spans.
func measuresUnder(rules bracket.Rules) structure.Measures[comparison] {
	if rules.NoTrivial {
		return measures.Without(UF1, Tagging, EvalbF1, LeafAncestor)
	}
	return measures.Without(KimF1)
}

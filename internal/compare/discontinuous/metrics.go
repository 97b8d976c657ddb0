package discontinuous

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/gaps"
	"github.com/corral/corral/internal/compare/structure"
)

// A comparison is one parse set against its gold tree: all that a metric may ask of it.
type comparison struct {
	gaps.Diff
	scorer *gaps.Scorer // which has just made the Diff
	rules  *gaps.Rules
	failed bool
}

// judged reports whether the sentence counts in the metrics of whole sentences.
// Where only brackets with a gap are scored, a sentence needs one on either side.
func (c *comparison) judged() bool {
	return !c.rules.OnlyGapped || c.Labelled.Gold+c.Labelled.Predicted > 0
}

func (c *comparison) sentenceF1() compare.Counts {
	switch {
	case !c.judged(), c.rules.NoTrivial && len(c.Gold.Words) < 2:
		return compare.Counts{}
	case c.failed:
		return compare.Fraction(0)
	}
	return compare.Fraction(c.Labelled.SentenceF1())
}

func (c *comparison) complete() compare.Counts {
	if !c.judged() {
		return compare.Counts{}
	}
	return compare.Hit(c.Complete() && !c.failed)
}

// leafAncestor passes over a sentence that is all punctuation.
func (c *comparison) leafAncestor() compare.Counts {
	if len(c.Gold.Words) == 0 {
		return compare.Counts{}
	}
	return compare.Fraction(c.scorer.LeafAncestor())
}

var measures structure.Measures[comparison]

// The metrics of discontinuous trees.
var (
	_ = measures.Declare(constituency.F1, structure.NoLayers, func(c *comparison) compare.Counts { return c.Labelled })

	DiscF1 = measures.Declare(&compare.Metric{
		Name: "DiscF1", Title: "Disc. F1", Meaning: "Labelled F1 of only those brackets whose words have a gap",
		Role: compare.Headline,
	}, structure.NoLayers, func(c *comparison) compare.Counts { return c.Gapped })

	_ = measures.Declare(constituency.UF1, structure.NoLayers, func(c *comparison) compare.Counts { return c.Unlabelled })
	_ = measures.Declare(constituency.SentenceF1, structure.NoLayers, (*comparison).sentenceF1)
	_ = measures.Declare(constituency.Complete, structure.NoLayers, (*comparison).complete)
	_ = measures.Declare(constituency.LeafAncestor, structure.NoLayers, (*comparison).leafAncestor)
	_ = measures.Declare(constituency.Tagging, structure.Tags, func(c *comparison) compare.Counts { return c.Tags })
	_ = measures.Declare(structure.Failed, structure.NoLayers, func(c *comparison) compare.Counts { return compare.Hit(c.failed) })
)

// measuresUnder returns the measures that mean something under the rules. Induced trees have neither labels nor tags.
func measuresUnder(rules gaps.Rules) structure.Measures[comparison] {
	if rules.NoTrivial {
		return measures.Without(constituency.UF1, constituency.Tagging, constituency.LeafAncestor)
	}
	return measures
}

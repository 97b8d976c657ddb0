package constituency

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/evalb"
	"github.com/corral/corral/internal/compare/structure"
)

// A comparison is one parse set against its gold tree: all that a metric may ask of it.
type comparison struct {
	// Score holds the counts that the bracket scores sum: those of diff or, under
	// a .prm file, evalb's.
	bracket.Score

	diff    bracket.Diff
	evalb   evalb.Sentence
	failed  bool
	leftOut bool // a .prm file is in force, and evalb leaves the sentence out of all scores
	rules   *bracket.Rules
}

// sentence counts the sentence once: as right if its parse has the property.
func (c *comparison) sentence(holds bool) compare.Counts {
	if c.leftOut {
		return compare.Counts{}
	}
	return compare.Hit(holds && !c.failed)
}

// mean counts the sentence towards a mean of scores from 0 to 1. A failed parse scores 0.
func (c *comparison) mean(score float64) compare.Counts {
	switch {
	case c.leftOut, !c.rules.InMean(len(c.diff.Gold.Words)):
		return compare.Counts{}
	case c.failed:
		return compare.Fraction(0)
	}
	return compare.Fraction(score)
}

var measures structure.Measures[comparison]

// The metrics of trees.
var (
	F1 = measures.Declare(&compare.Metric{
		Name: "F1", Title: "F1", Meaning: "Bracket F1, summed over the corpus",
		Role: compare.Headline, Row: compare.Row{Item: "all", Correct: "matched"},
	}, structure.NoLayers, func(c *comparison) compare.Counts { return c.Labelled })

	UF1 = measures.Declare(&compare.Metric{
		Name: "UF1", Title: "Unlabelled F1", Meaning: "Bracket F1 with labels ignored",
	}, structure.NoLayers, func(c *comparison) compare.Counts { return c.Unlabelled })

	SentenceF1 = measures.Declare(&compare.Metric{
		Name: "SentenceF1", Title: "Sentence F1", Meaning: "The mean of each sentence's own bracket F1", Sum: compare.Mean,
	}, structure.NoLayers, func(c *comparison) compare.Counts { return c.mean(c.Labelled.SentenceF1()) })

	Complete = measures.Declare(&compare.Metric{
		Name: "Complete", Title: "Complete", Meaning: "Sentences with exactly the gold's brackets",
		Sum: compare.Share, Role: compare.Headline,
	}, structure.NoLayers, func(c *comparison) compare.Counts { return c.sentence(c.Complete()) })

	Tagging = measures.Declare(&compare.Metric{
		Name: "Tagging", Title: "Tagging", Meaning: "Scored words with the gold's tag", Sum: compare.Share,
	}, structure.Tags, func(c *comparison) compare.Counts { return c.Tags })
)

// The other figures of evalb's report. Crossing has the crossing brackets as
// Correct, out of one for each sentence, so it is no percentage.
var (
	EvalbF1 = measures.Declare(&compare.Metric{
		Name: "EvalbF1", Title: "evalb F1", Meaning: "F1 as evalb prints it, without the sentences that it leaves out",
		Role: compare.Tally,
	}, structure.NoLayers, func(c *comparison) compare.Counts { return c.evalb.Labelled })

	NoCrossing = measures.Declare(&compare.Metric{
		Name: "NoCrossing", Title: "No crossing", Meaning: "Sentences in which no bracket crosses one of the gold's",
		Sum: compare.Share, Role: compare.Tally,
	}, structure.NoLayers, func(c *comparison) compare.Counts { return c.sentence(c.Crossing == 0) })

	TwoCrossing = measures.Declare(&compare.Metric{
		Name: "TwoCrossing", Title: "At most 2 crossing", Meaning: "Sentences with at most two crossing brackets",
		Sum: compare.Share, Role: compare.Tally,
	}, structure.NoLayers, func(c *comparison) compare.Counts { return c.sentence(c.Crossing <= 2) })

	Crossing = measures.Declare(&compare.Metric{
		Name: "Crossing", Title: "Average crossing", Meaning: "Crossing brackets per sentence",
		Sum: compare.Share, Role: compare.Tally,
	}, structure.NoLayers, func(c *comparison) compare.Counts { return compare.Of(c.Crossing, c.sentence(true).Gold) })

	_ = measures.Declare(structure.Failed, structure.NoLayers, func(c *comparison) compare.Counts { return compare.Hit(c.failed) })
)

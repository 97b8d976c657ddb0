package bias

import (
	"github.com/corral/corral/internal/compare/bias"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
)

func (m *mining) addResults(r *page.Report) {
	add := func(item, metric string, value float64) { r.Result("bias", page.Average, m.id(), item, metric, value) }
	for i, accuracy := range []bias.Accuracy{m.Train, m.Validation} {
		part := []string{"train", "validation"}[i]
		if mean, low, high := accuracy.Percent(); accuracy.Sentences() > 0 {
			add("classifier", part+"_accuracy", mean)
			add("classifier", part+"_low", low)
			add("classifier", part+"_high", high)
		}
		add("classifier", part+"_sentences", float64(accuracy.Sentences()))
	}
	add("classifier", "identical", float64(m.Train.Identical+m.Validation.Identical))
	add("classifier", "left_out", float64(m.LeftOut))
	add("classifier", "findings", float64(len(m.Findings)))
	for _, f := range m.linked {
		item := f.Pattern.String()
		add(item, "gold", float64(f.Gold))
		add(item, "predicted", float64(f.Parsed))
		add(item, "adjusted_p", f.Adjusted)
	}
}

func (a *miner) method() page.Method {
	s := a.Manifest.Analyses.Bias
	return page.Method{ID: "bias", Title: "Structural bias", Paragraphs: []page.Text{
		page.Textf("The corpora are pooled and split by sentence: every third trains, and the rest validate. Both trees of a sentence carry the gold's tags, "+
			"so that what is found is not the tagger's bias. A word of a dependency tree states its coarse tag and the side of its head, and may state "+
			"its distance from it; relations are left out. Phrase-structure trees are taken as they are scored. A pattern may name the gold's %s, "+
			"in lower case; corpora whose text is hidden have no words.", numeral.Counted(s.Words, "most frequent word", "most frequent words")),
		page.Textf("A pattern is a connected subtree that keeps the order of siblings, which need not be adjacent. In each of up to %s, AdaBoost picks "+
			"the pattern that best tells parses from gold trees. Branch and bound makes the search exact over all patterns of at most %s "+
			"(a distance or a word counts as one) that occur in at least %s. Sentences whose two trees are the same are not searched, and score one of two.",
			numeral.Counted(s.Rounds, "round", "rounds"), numeral.Counted(s.MaxNodes, "node", "nodes"), numeral.Counted(s.MinSupport, "searched tree", "searched trees")),
		page.Plain("Each chosen pattern is recounted in the validation sentences, once for each node at which its top matches, and tested by an exact " +
			"two-sided sign test on the sentences where the two counts differ. A finding holds at a false discovery rate of 5% over all chosen patterns. " +
			"It is folded into a surer one that leans the same way, contains it or is contained in it, and shares at least half of its sentences."),
	}, Citations: []page.Citation{analysis.GoldbergElhadad, analysis.KudoMatsumoto, analysis.BenjaminiHochberg}}
}

package scores

import (
	"fmt"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// Pair adds the rows of a study of one pair to r, and returns its scores for the terminal.
func Pair(r *page.Report, d *study.Data) []page.Block {
	p, result := d.Outputs[0].Parser, d.Outputs[0].Result
	corpusRows(r, d.Study, d.Corpus)
	analysis.MetricRows(r, d.Study, p, compare.Collapsed, analysis.ResultName{Analysis: "stanford", Item: "collapsed", Metric: "f1"}, nil)
	size := d.Corpus.Size[p.Kind]
	summary := fmt.Sprintf("%s, %s, %s", page.Counted(size.Sentences, "sentence", "sentences"),
		page.Counted(size.Words, "word", "words"), page.Counted(result.Failed, "failed parse", "failed parses"))
	if size.LeftOut > 0 {
		summary += fmt.Sprintf("; %s left out as punctuation", page.Counted(size.LeftOut, "word", "words"))
	}
	table := &page.Table{Columns: []page.Column{
		{Title: "Metric"}, {Title: "Precision", Format: page.Score}, {Title: "Recall", Format: page.Score}, {Title: "F1", Format: page.Score},
		{Title: "Correct", Format: page.Count}, {Title: "Gold", Format: page.Count}, {Title: "Predicted", Format: page.Count},
	}}
	add := func(name string, c compare.Counts) {
		table.Add(page.Str(name), page.Num(c.Precision()), page.Num(c.Recall()), page.Num(c.F1()), page.Num(c.Correct), page.Num(c.Gold), page.Num(c.Predicted))
	}
	blocks := []page.Block{page.Plain(summary), table}
	if p.Kind == study.Dependencies {
		for _, m := range d.Study.Metrics(p.Kind) {
			add(string(m), result.Totals[m])
		}
		if _, labelled := result.Totals[compare.LAS]; !labelled && d.Outputs[0].Pairs != nil {
			blocks = append(blocks, page.Plain("The output has no relations, so LAS is absent."))
		}
		return blocks
	}
	add("Brackets", result.Brackets.All.Labelled)
	add(fmt.Sprintf("  up to %d words", d.Study.Rules.Cutoff), result.Brackets.Short.Labelled)
	add("  unlabelled", result.Brackets.All.Unlabelled)
	if differsFromEvalb(result) {
		add("  as evalb counts", result.Evalb.All.Labelled)
	}
	blocks = append(blocks, sentenceFigures(result, d.Study.Rules.Cutoff))
	if dropped := result.Dropped; len(dropped) > 0 && !d.Study.ByPrm {
		blocks = append(blocks, page.Textf("evalb leaves out %s (%s): a failed parse, another spelling, or another view of what is punctuation.",
			page.Counted(len(dropped), "sentence", "sentences"), sentenceNumbers(dropped)))
	}
	return blocks
}

func sentenceFigures(result *study.Result, cutoff int) *page.Table {
	table := &page.Table{Columns: []page.Column{
		{}, {Title: "All", Format: page.Score}, {Title: fmt.Sprintf("Up to %d words", cutoff), Format: page.Score},
	}}
	all, short := result.Brackets.All, result.Brackets.Short
	share := func(name string, ofAll, ofShort int) {
		table.Add(page.Str(name), page.Num(compare.Percent(ofAll, all.Sentences)), page.Num(compare.Percent(ofShort, short.Sentences)))
	}
	table.Add(page.Str("Mean sentence F1"), page.Num(result.Totals[compare.SentenceF1].F1()), page.Cell{})
	share("Complete match", all.Complete, short.Complete)
	share("No crossing", all.NoCrossing, short.NoCrossing)
	share("At most 2 crossing", all.TwoOrLess, short.TwoOrLess)
	table.Add(page.Str("Average crossing"), page.Num(compare.Percent(all.Crossing, all.Sentences)/100), page.Num(compare.Percent(short.Crossing, short.Sentences)/100))
	if _, tagged := result.Totals[compare.Tagging]; tagged {
		table.Add(page.Str("Tagging accuracy"), page.Num(all.Tags.F1()), page.Num(short.Tags.F1()))
	}
	return table
}

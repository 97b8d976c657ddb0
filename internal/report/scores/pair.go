package scores

import (
	"fmt"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/catalog"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// Pair adds the rows of one pair to r, and returns its scores for the terminal.
func Pair(r *page.Report, s *structure.Scoring, pair *study.Pair) []page.Block {
	metrics, result := list.Filter(catalog.MetricsOf(pair.Kind), pair.Totals.Has), pair.Result()
	for _, m := range metrics {
		score := study.Score{Value: pair.Totals[m].F1(), Known: true}
		analysis.AddResult(analysis.RowsOf(r, pair.Kind, m, page.None, page.None), m, result, score)
	}
	resultRows(r, pair.Kind, page.None, page.None, result, pair.Totals.Has)

	failed := pair.Totals[structure.Failed].Correct
	summary := fmt.Sprintf("%s, %s, %s", numeral.Counted(pair.Gold.Sentences, "sentence", "sentences"),
		numeral.Counted(pair.Gold.Words, "word", "words"), numeral.Counted(failed, "failed parse", "failed parses"))
	if pair.Gold.LeftOut > 0 {
		summary += fmt.Sprintf("; %s left out as punctuation", numeral.Counted(pair.Gold.LeftOut, "word", "words"))
	}
	if pair.Mended {
		summary += "; faulty parses were mended before scoring"
	}
	if pair.Totals.Has(constituency.F1) {
		return append([]page.Block{page.Plain(summary)}, bracketBlocks(s, pair, metrics)...)
	}
	table := newCountsTable()
	for _, m := range metrics {
		table.add(m.Name, pair.Totals[m])
	}
	blocks := []page.Block{page.Plain(summary), table.Table}
	if pair.Totals.Has(dependency.UAS) && !pair.Totals.Has(dependency.LAS) {
		blocks = append(blocks, page.Plain("The output has no relations, so LAS is absent."))
	}
	return blocks
}

// A countsTable has a row for each of some counts, with the scores that they give.
type countsTable struct{ *page.Table }

func newCountsTable() countsTable {
	return countsTable{&page.Table{Columns: []page.Column{
		{Title: "Metric"}, {Title: "Precision", Format: page.Score}, {Title: "Recall", Format: page.Score}, {Title: "F1", Format: page.Score},
		{Title: "Correct", Format: page.Count}, {Title: "Gold", Format: page.Count}, {Title: "Predicted", Format: page.Count},
	}}}
}

func (t countsTable) add(name string, c compare.Counts) {
	t.Add(page.Str(name), page.Num(c.Precision()), page.Num(c.Recall()), page.Num(c.F1()), page.Num(c.Correct), page.Num(c.Gold), page.Num(c.Predicted))
}

// bracketBlocks sets the scores of trees out much as evalb does: the brackets
// first, then the figures of whole sentences, for all and for the short ones.
func bracketBlocks(s *structure.Scoring, pair *study.Pair, metrics []*compare.Metric) []page.Block {
	all, short := pair.Totals, pair.Slices[compare.Short]
	brackets := newCountsTable()
	brackets.add("Brackets", all[constituency.F1])
	brackets.add(fmt.Sprintf("  up to %d words", s.Rules.Cutoff), short[constituency.F1])
	if differsFromEvalb(pair.Result().Runs[0]) {
		brackets.add("  as evalb counts", all[constituency.EvalbF1])
	}
	sentences := &page.Table{Columns: []page.Column{
		{}, {Title: "All", Format: page.Score}, {Title: fmt.Sprintf("Up to %d words", s.Rules.Cutoff), Format: page.Score},
	}}
	for _, m := range append(metrics, constituency.KimF1, constituency.NoCrossing, constituency.TwoCrossing, constituency.Crossing) {
		switch {
		case m == constituency.F1 || !all.Has(m):
		case m.Sum == compare.Matches:
			brackets.add(m.Title, all[m])
		case m == constituency.Crossing:
			sentences.Add(page.Str(m.Title), page.Num(all[m].F1()/100), page.Num(short[m].F1()/100))
		default:
			sentences.Add(page.Str(m.Title), page.Num(all[m].F1()), page.Num(short[m].F1()))
		}
	}
	blocks := []page.Block{brackets.Table, sentences}
	if leftOut := pair.LeftOut; len(leftOut) > 0 && s.Prm == nil {
		blocks = append(blocks, page.Textf("evalb leaves out %s (%s): a failed parse, another spelling, or another view of what is punctuation.",
			numeral.Counted(len(leftOut), "sentence", "sentences"), sentenceNumbers(leftOut)))
	}
	return blocks
}

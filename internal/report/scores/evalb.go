package scores

import (
	"slices"
	"strconv"
	"strings"

	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

func differsFromEvalb(run study.Run) bool {
	return run.Totals.Has(constituency.EvalbF1) && run.Totals[constituency.EvalbF1] != run.Totals[constituency.F1]
}

// reportEvalb names the sentences that evalb leaves out, and what that does to F1.
func (a scores) reportEvalb(r *page.Report, parsers []*study.Parser) {
	table := &page.Table{
		ID: "evalb", Title: "Sentences that evalb leaves out",
		Caption: page.Plain("evalb leaves out a sentence if the parse failed, if a word differs from the gold's, or if the two sides " +
			"disagree on whether a word is punctuation. F1 here keeps such sentences. Only the results that have any are listed."),
		Columns: []page.Column{
			analysis.ParserColumn, analysis.CorpusColumn, {Title: "F1", Format: page.Score}, {Title: "evalb F1", Format: page.Score},
			{Title: "Difference", Format: page.Signed}, {Title: "Left out", Format: page.Count}, {Title: "Sentence numbers"},
		},
	}
	if a.Prm != nil {
		table.Caption = page.Plain("Under the parameter file, every bracket score is evalb's own, and so leaves out these sentences: " +
			"the parse failed, a word differs from the gold's, or the two sides disagree on whether a word is punctuation.")
	}
	for _, p := range parsers {
		for _, c := range a.Corpora {
			result := p.On(c)
			var leftOut []int // by evalb in any run
			for _, run := range result.Runs {
				leftOut = append(leftOut, run.LeftOut...)
			}
			if len(leftOut) == 0 {
				continue
			}
			slices.Sort(leftOut)
			leftOut = slices.Compact(leftOut)
			own, evalb := result.Rate(f1On(allSentences, constituency.F1)), result.Rate(f1On(allSentences, constituency.EvalbF1))
			count := result.Count(func(run study.Run) int { return len(run.LeftOut) })
			table.Add(analysis.ParserCell(p), analysis.CorpusCell(c), page.Num(own), page.Num(evalb), page.Num(evalb-own),
				analysis.CountCell(count, page.Query{Corpus: c.ID, Parser: p.ID}, mark.LeftOut), page.Str(sentenceNumbers(leftOut)))
			for _, sentence := range leftOut {
				r.Result("evalb", c.ID, p.ID, strconv.Itoa(sentence), "left_out", 1)
			}
		}
	}
	if len(table.Rows) > 0 {
		r.Page(page.Scores).Add("against-evalb", "Where evalb differs", table)
	}
}

// sentenceNumbers lists the first few of the numbers.
func sentenceNumbers(numbers []int) string {
	const most = 6
	var texts []string
	for _, n := range numbers[:min(most, len(numbers))] {
		texts = append(texts, strconv.Itoa(n))
	}
	if len(numbers) > most {
		texts = append(texts, "…")
	}
	return strings.Join(texts, ", ")
}

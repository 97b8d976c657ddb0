package scores

import (
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// A scoreColumn knows how to fill its cells.
type scoreColumn struct {
	page.Column
	cell func(*study.Parser, []*study.Corpus) page.Cell
}

// columns returns the columns of a table of scores, the ranking metric first.
func (a scores) columns(kind *compare.Kind, parsers []*study.Parser) []scoreColumn {
	metrics := ownMetrics(a.Results, kind)
	if i := slices.Index(metrics, a.RankBy(kind)); i > 0 {
		metrics = slices.Concat(metrics[i:i+1], metrics[:i], metrics[i+1:])
	}
	var columns []scoreColumn
	for i, m := range metrics {
		cell := analysis.ValueCell
		if i == 0 {
			cell = analysis.ScoreCell
		}
		columns = append(columns, scoreColumn{analysis.MetricColumn(m), func(p *study.Parser, corpora []*study.Corpus) page.Cell { return cell(p, m, corpora...) }})
		if m == constituency.F1 {
			columns = append(columns, a.bracketColumns(parsers)...)
		}
	}
	return append(columns, scoreColumn{analysis.FailedColumn, analysis.FailedCell})
}

// bracketColumns returns the columns that follow F1.
func (a scores) bracketColumns(parsers []*study.Parser) []scoreColumn {
	column := func(title, meaning string, m *compare.Metric, rate func(study.Run) float64) scoreColumn {
		head := page.Column{Title: title, Meaning: meaning, Format: page.Score, Best: page.Highest}
		return scoreColumn{head, func(p *study.Parser, corpora []*study.Corpus) page.Cell {
			return analysis.BareCell(p.Rate(m, corpora, rate))
		}}
	}
	tally := func(m *compare.Metric) scoreColumn { return column(m.Title, m.Meaning, m, f1On(allSentences, m)) }
	anyRun := func(holds func(study.Run) bool) bool {
		return slices.ContainsFunc(parsers, func(p *study.Parser) bool {
			return slices.ContainsFunc(a.Corpora, func(c *study.Corpus) bool { return p.On(c).Any(holds) })
		})
	}
	f1, cutoff := constituency.F1, a.Rules.Cutoff
	columns := []scoreColumn{
		column("Precision", "The parser's brackets that are in the gold", f1, func(run study.Run) float64 { return run.Totals[f1].Precision() }),
		column("Recall", "The gold's brackets that the parser found", f1, func(run study.Run) float64 { return run.Totals[f1].Recall() }),
	}
	hasLong := func(run study.Run) bool { return run.Slices[compare.Short][f1] != run.Totals[f1] }
	if anyRun(hasLong) {
		title, meaning := fmt.Sprintf("F1, ≤\u00a0%d", cutoff), fmt.Sprintf("F1 on sentences of at most %d words", cutoff)
		columns = append(columns, column(title, meaning, f1, f1On(compare.Short, f1)))
	}
	if anyRun(differsFromEvalb) {
		evalb := tally(constituency.EvalbF1)
		evalb.Best = page.Neither
		columns = append(columns, evalb)
	}
	return append(columns, tally(constituency.NoCrossing))
}

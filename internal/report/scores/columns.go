package scores

import (
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare"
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
func (a *scores) columns(kind study.Kind, parsers []*study.Parser) []scoreColumn {
	metrics := ownMetrics(a.Study, kind)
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
		if m == compare.F1 {
			columns = append(columns, a.bracketColumns(parsers)...)
		}
	}
	return append(columns, scoreColumn{analysis.FailedColumn, analysis.FailedCell})
}

func (a *scores) bracketColumns(parsers []*study.Parser) []scoreColumn {
	mean := func(title, meaning string, best page.Direction, figure func(*study.Result) float64) scoreColumn {
		return scoreColumn{page.Column{Title: title, Meaning: meaning, Format: page.Score, Best: best}, func(p *study.Parser, corpora []*study.Corpus) page.Cell {
			value, ok := meanOf(p, corpora, figure)
			return page.Cell{Value: value, IsNumber: ok}
		}}
	}
	columns := []scoreColumn{
		mean("Precision", "The parser's brackets that are in the gold", page.Highest, func(r *study.Result) float64 { return r.Brackets.All.Labelled.Precision() }),
		mean("Recall", "The gold's brackets that the parser found", page.Highest, func(r *study.Result) float64 { return r.Brackets.All.Labelled.Recall() }),
	}
	some := func(is func(*study.Result) bool) bool {
		return slices.ContainsFunc(parsers, func(p *study.Parser) bool { return slices.ContainsFunc(p.Results, is) })
	}
	if some(func(r *study.Result) bool { return r.Brackets.Short.Sentences < r.Brackets.All.Sentences }) {
		columns = append(columns, mean(fmt.Sprintf("F1, ≤\u00a0%d", a.Rules.Cutoff), fmt.Sprintf("F1 on sentences of at most %d words", a.Rules.Cutoff),
			page.Highest, func(r *study.Result) float64 { return r.Brackets.Short.Labelled.F1() }))
	}
	if some(differsFromEvalb) {
		columns = append(columns, mean("evalb F1", "F1 as evalb prints it, without the sentences that it leaves out", page.Neither,
			func(r *study.Result) float64 { return r.Evalb.All.Labelled.F1() }))
	}
	return append(columns, mean("No crossing", "Sentences in which no bracket crosses one of the gold's", page.Highest,
		func(r *study.Result) float64 {
			return compare.Percent(r.Brackets.All.NoCrossing, r.Brackets.All.Sentences)
		}))
}

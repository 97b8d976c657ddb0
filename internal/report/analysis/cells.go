package analysis

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

// ValueCell is a parser's score on one corpus, or its macro-average over
// several, with its spread over runs. It is empty if the score is absent.
func ValueCell(p *study.Parser, m *compare.Metric, corpora ...*study.Corpus) page.Cell {
	score := p.Score(m, corpora...)
	goldTags := func(run study.Run) bool { return run.GoldTags }
	cell := page.Cell{Value: score.Value, Spread: score.Spread, IsNumber: score.Known}
	return cell.FlaggedIf(score.Known && m.ReadsTags && anyRun(p, corpora, goldTags), flagGoldTags)
}

// BareCell is a score without its spread and its flags. It is empty if the score is absent.
func BareCell(score study.Score) page.Cell {
	return page.Cell{Value: score.Value, IsNumber: score.Known}
}

// ScoreCell is ValueCell with the flags of the results behind it. The score on
// one corpus links to its sentences.
func ScoreCell(p *study.Parser, m *compare.Metric, corpora ...*study.Corpus) page.Cell {
	cell := ValueCell(p, m, corpora...).Flagged(StatusFlags(p, corpora...)...)
	if len(corpora) == 1 && p.On(corpora[0]).Status == study.Scored {
		cell.Link = page.Query{Corpus: corpora[0].ID, Parser: p.ID}.Link()
	}
	return cell
}

// MetricColumn heads a metric's scores, and has the best in bold.
func MetricColumn(m *compare.Metric) page.Column {
	return page.Column{Title: m.Title, Meaning: m.Meaning, Format: page.Score, Best: page.Highest}
}

// Definitions says of each metric what it means.
func Definitions(metrics ...*compare.Metric) []page.Text {
	return list.Map(metrics, func(m *compare.Metric) page.Text {
		return page.Textf("%v %s.", page.As(page.Strong, m.Title+"."), m.Meaning)
	})
}

// LinkedCell is a number that leads, if it stands for any errors, to the sentences with a mark.
func LinkedCell[N int | float64](value, errors N, q page.Query, key string) page.Cell {
	cell := page.Num(value)
	if errors > 0 {
		q.Mark = key
		cell.Link = q.Link()
	}
	return cell
}

// PlainColumn is MetricColumn with no score in bold.
func PlainColumn(m *compare.Metric) page.Column {
	column := MetricColumn(m)
	column.Best = page.Neither
	return column
}

// IntervalColumn is a metric's column with whiskers.
func IntervalColumn(m *compare.Metric) page.Column {
	column := PlainColumn(m)
	column.Shade = page.Interval
	return column
}

// FailedColumn heads the cells of FailedCell.
var FailedColumn = page.Column{Title: "Failed", Meaning: "Sentences without a parse", Format: page.Count}

// FailedParses returns the number of sentences without a parse in a result.
func FailedParses(result *study.Result) float64 {
	return result.Count(func(run study.Run) int { return run.Totals[structure.Failed].Correct })
}

// FailedCell counts a parser's failed parses on the corpora. It is empty if the parser has no output there.
func FailedCell(p *study.Parser, corpora []*study.Corpus) page.Cell {
	failed, scored := 0.0, false
	for _, c := range corpora {
		if result := p.On(c); result.Status == study.Scored {
			failed, scored = failed+FailedParses(result), true
		}
	}
	cell := CountCell(failed, Query(p, corpora), mark.Failed)
	cell.IsNumber = scored
	return cell
}

// CountCell is a count that leads, unless it is 0, to the sentences with a mark.
func CountCell[N int | float64](n N, q page.Query, key string) page.Cell {
	return LinkedCell(n, n, q, key)
}

// PositiveCell is a number of which 0 means "not known".
func PositiveCell(value float64) page.Cell { return page.Cell{Value: value, IsNumber: value > 0} }

// DropIfNoneFailed drops a table's last column, which counts failed parses, if there are none.
func DropIfNoneFailed(t *page.Table) *page.Table {
	last := len(t.Columns) - 1
	if !slices.ContainsFunc(t.Rows, func(r page.Row) bool { return r.Cells[last].Value > 0 }) {
		t.DropColumn(last)
	}
	return t
}

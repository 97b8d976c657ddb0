package analysis

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

// ValueCell is a parser's score on one corpus, or its macro-average over
// several, with its spread over runs. It is empty if the score is absent.
func ValueCell(p *study.Parser, m compare.Metric, corpora ...*study.Corpus) page.Cell {
	score := p.Score(m, corpora...)
	return page.Cell{Value: score.Value, Spread: score.Spread, IsNumber: score.Known}
}

// ScoreCell is ValueCell with the flags of the results behind it. The score on
// one corpus links to its sentences.
func ScoreCell(p *study.Parser, m compare.Metric, corpora ...*study.Corpus) page.Cell {
	cell := ValueCell(p, m, corpora...).Flagged(StatusFlags(p, corpora...)...)
	if len(corpora) == 1 && p.Results[corpora[0].Index].Status == study.Scored {
		cell.Link = page.Query{Corpus: corpora[0].ID, Parser: p.ID}.Link()
	}
	return cell
}

func MetricColumn(m compare.Metric) page.Column {
	d := m.Definition()
	return page.Column{Title: d.Title, Meaning: d.Meaning, Format: page.Score, Best: page.Highest}
}

// LinkedCell is a figure that leads, if it stands for any errors, to the sentences with a mark.
func LinkedCell[N int | float64](value N, errors int, q page.Query, mark string) page.Cell {
	cell := page.Num(value)
	if q.Mark = mark; errors > 0 {
		cell.Link = q.Link()
	}
	return cell
}

// PlainColumn shows the score that a row's errors explain.
func PlainColumn(m compare.Metric) page.Column {
	column := MetricColumn(m)
	column.Best = page.Neither
	return column
}

// MarkFailed is the mark of a sentence without a parse.
const MarkFailed = "failed"

// FailedCell counts a parser's failed parses on the corpora.
func FailedCell(p *study.Parser, corpora []*study.Corpus) page.Cell {
	var cell page.Cell
	for _, c := range corpora {
		if result := p.Results[c.Index]; result.Status == study.Scored {
			cell.Value, cell.IsNumber = cell.Value+float64(result.Failed), true
		}
	}
	if query := (page.Query{Parser: p.ID, Mark: MarkFailed}); cell.Value > 0 {
		if len(corpora) == 1 {
			query.Corpus = corpora[0].ID
		}
		cell.Link = query.Link()
	}
	return cell
}

// PositiveCell is a number of which 0 means "not known".
func PositiveCell(value float64) page.Cell { return page.Cell{Value: value, IsNumber: value > 0} }

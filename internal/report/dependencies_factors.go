package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/factor"
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

// dependencyMostBars is the most parsers that grouped bars show; more get a table.
const dependencyMostBars = 8

// A dependencyAxis is one way to break the arcs down.
type dependencyAxis struct {
	id, name, axis, caption string
	buckets                 []string
	chart                   page.Chart
	cell                    func(b *factor.Breakdown, bucket int) factor.Cell
}

// dependencyFactors describes the numeric factors.
var dependencyFactors = [factor.Factors]dependencyAxis{
	{id: "sentence-length", name: "sentence length", axis: "Words in the sentence", caption: "Lengths count punctuation."},
	{id: "arc-length", name: "arc length", axis: "Distance to the head", caption: "A word next to its head is at distance 1. Arcs from the root are left out."},
	{id: "depth", name: "depth", axis: "Arcs from the root", caption: "The root word is at depth 1, and its dependents at 2."},
	{id: "siblings", name: "number of siblings", axis: "Siblings", caption: "A word's siblings are the other dependents of its head."},
	{
		id: "non-projectivity", name: "non-projectivity", axis: "Degree",
		caption: "An arc's degree is the number of subtrees under it that do not descend from its head; at 0 it is projective.",
	},
}

// A dependencyMeasure is a side of a factor.Cell.
type dependencyMeasure struct {
	name, arcs string
	counts     func(factor.Cell) (right, all int)
}

var (
	dependencyRecall    = dependencyMeasure{"Recall", "gold arcs", func(c factor.Cell) (int, int) { return c.Found, c.Gold }}
	dependencyPrecision = dependencyMeasure{"Precision", "predicted arcs", func(c factor.Cell) (int, int) { return c.Right, c.Predicted }}
)

// mark is the key of the sentences that have a wrong arc in a bucket, on the measure's side.
func (m dependencyMeasure) mark(axis, bucket string) string {
	return strings.ToLower(m.name) + ":" + axis + ":" + bucket
}

// cell returns the measure with its interval, linked to the arcs that are wrong.
func (m dependencyMeasure) cell(c factor.Cell, q page.Query, axis, bucket string) page.Cell {
	right, all := m.counts(c)
	if all == 0 {
		return page.Cell{}
	}
	cell := errorCell(compare.Percent(right, all), all-right, q, m.mark(axis, bucket))
	cell.Low, cell.High = significance.Proportion(right, all)
	return cell
}

func dependencyAxisOf(f factor.Factor) dependencyAxis {
	by := dependencyFactors[f]
	by.buckets, by.cell = factor.Buckets[f].Names(), func(b *factor.Breakdown, i int) factor.Cell { return b.ByFactor[f][i] }
	return by
}

func (a *dependencyErrors) reportFactors(r *page.Report, parsers []*study.Parser) {
	for f := range factor.Factors {
		by := dependencyAxisOf(f)
		r.Page(page.Dependencies).Add(by.id, "By "+by.name, a.show(a.trimmed(by, parsers), parsers)...)
		for _, p := range a.having(a.study.Parsers, a.corpora()) {
			for i, bucket := range by.buckets {
				dependencyRows(r, by.id, p, bucket, by.cell(&a.breakdowns[p.Index], i))
			}
		}
	}
	figure := a.figure("scores-arcs-by-length", a.trimmed(dependencyAxisOf(factor.SentenceLength), parsers), dependencyRecall, "Recall", parsers)
	r.Page(page.Scores).Add("arcs", "Arcs by length and relation", figure)
}

// trimmed returns an axis without the buckets at its end that hold no arc.
func (a *dependencyErrors) trimmed(by dependencyAxis, parsers []*study.Parser) dependencyAxis {
	holdsArcs := func(p *study.Parser) bool { return by.cell(&a.breakdowns[p.Index], len(by.buckets)-1) != factor.Cell{} }
	for len(by.buckets) > 1 && !slices.ContainsFunc(parsers, holdsArcs) {
		by.buckets = by.buckets[:len(by.buckets)-1]
	}
	return by
}

// dependencyRows adds the counts of one bucket to results.tsv.
func dependencyRows(r *page.Report, axis string, p *study.Parser, bucket string, c factor.Cell) {
	add := func(metric string, value float64) {
		r.Result("attachment-by-"+axis, page.Average, p.ID, bucket, metric, value)
	}
	if c.Gold > 0 {
		add("gold", float64(c.Gold))
		add("found", float64(c.Found))
		add("recall", c.Recall())
	}
	if c.Predicted > 0 {
		add("predicted", float64(c.Predicted))
		add("correct", float64(c.Right))
		add("precision", c.Precision())
	}
}

// show returns figures of recall and, where it differs, of precision, each with the table of its values.
func (a *dependencyErrors) show(by dependencyAxis, parsers []*study.Parser) []page.Block {
	differs := slices.ContainsFunc(parsers, func(p *study.Parser) bool {
		for i := range by.buckets {
			if c := by.cell(&a.breakdowns[p.Index], i); c.Predicted > 0 && (c.Predicted != c.Gold || c.Right != c.Found) {
				return true
			}
		}
		return false
	})
	view := func(m dependencyMeasure, title string) page.Tab {
		id := fmt.Sprintf("arcs-by-%s-%s", by.id, strings.ToLower(m.name))
		if by.chart == page.Bars && len(parsers) > dependencyMostBars {
			return page.Tab{Title: title, Blocks: []page.Block{a.values(id, by, m, title, parsers, len(by.buckets) > 3)}}
		}
		values := page.Folded{Title: "Values, intervals and counts", Blocks: []page.Block{a.values(id+"-values", by, m, title, parsers, false)}}
		return page.Tab{Title: title, Blocks: []page.Block{a.figure(id, by, m, title, parsers), values}}
	}
	if !differs {
		return view(dependencyRecall, "Accuracy").Blocks
	}
	return choice("Measure", []page.Tab{view(dependencyRecall, "Recall"), view(dependencyPrecision, "Precision")})
}

func (a *dependencyErrors) figure(id string, by dependencyAxis, m dependencyMeasure, title string, parsers []*study.Parser) *page.Figure {
	figure := &page.Figure{
		ID: id, Title: title + " by " + by.name, Chart: by.chart,
		X: page.Axis{Title: by.axis, Categories: by.buckets}, Y: page.Axis{Title: title + " (%)", Format: page.Score},
		Caption: page.Textf("The percentage of %s that are right, with 95%% intervals. %s", m.arcs, by.caption),
	}
	corpora := a.corpora()
	if len(corpora) > 1 {
		figure.Caption = append(figure.Caption, page.Textf(" The %d corpora are pooled, so a value also reflects which of them have most arcs there.", len(corpora))...)
	}
	for _, p := range parsers {
		series := page.Series{Name: p.Name}
		for i, bucket := range by.buckets {
			counts := by.cell(&a.breakdowns[p.Index], i)
			if _, all := m.counts(counts); all > 0 {
				c := m.cell(counts, errorQuery(p, corpora), by.id, bucket)
				series.Points = append(series.Points, page.Point{X: float64(i), Y: c.Value, Low: c.Low, High: c.High, Count: all, Link: c.Link})
			}
		}
		figure.Series = append(figure.Series, series)
	}
	return figure
}

// values returns the table of a measure. A compact one has no small print.
func (a *dependencyErrors) values(id string, by dependencyAxis, m dependencyMeasure, title string, parsers []*study.Parser, compact bool) *page.Table {
	corpora := a.corpora()
	table := &page.Table{
		ID: id, Title: fmt.Sprintf("%s by %s, %s", title, by.name, errorScope(corpora)), Columns: []page.Column{parserColumn}, Notes: a.unlabelledNotes(parsers),
		Caption: page.Textf("The percentage of %s that are right; the stronger the colour, the higher in its column. "+
			"Each leads to the sentences with a wrong arc there. %s", m.arcs, by.caption),
	}
	ofGold, sizes := m.name == dependencyRecall.name, []page.Cell{page.Str("Gold arcs")}
	for i, bucket := range by.buckets {
		table.Columns = append(table.Columns, page.Column{Title: bucket, Group: by.axis, Format: page.Decimal1, Best: page.Highest, Shade: page.Heat})
		sizes = append(sizes, page.Str(page.Whole(by.cell(&a.breakdowns[parsers[0].Index], i).Gold)))
	}
	for _, p := range parsers {
		cells := []page.Cell{parserCell(p).Flagged(statusFlags(p, corpora...)...)}
		for i, bucket := range by.buckets {
			counts := by.cell(&a.breakdowns[p.Index], i)
			cell := m.cell(counts, errorQuery(p, corpora), by.id, bucket)
			if compact {
				cell.Low, cell.High = 0, 0
			} else if !ofGold && cell.IsNumber {
				cell.Detail = "of " + page.Whole(counts.Predicted)
			}
			cells = append(cells, cell)
		}
		table.Add(cells...)
	}
	table.Rows = append(table.Rows, page.Row{Role: page.Footer, Cells: sizes})
	return table
}

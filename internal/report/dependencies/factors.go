package dependencies

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare/factor"
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// mostBars is the most parsers that grouped bars show; more get a table.
const mostBars = 8

// leastArcs is the fewest arcs that make a trend worth drawing.
const leastArcs = 10

// A dimension is one way to break the arcs down.
type dimension struct {
	mark.Axis
	heading, caption string
	buckets          []string
	chart            page.Chart
	cell             func(b *factor.Breakdown, bucket int) factor.Cell
}

// factors describes the numeric factors.
var factors = [factor.Factors]dimension{
	{heading: "Words in the sentence", caption: "Lengths count punctuation."},
	{heading: "Distance to the head", caption: "A word next to its head is at distance 1. Arcs from the root are left out."},
	{heading: "Arcs from the root", caption: "The root word is at depth 1, and its dependents at 2."},
	{heading: "Siblings", caption: "A word's siblings are the other dependents of its head."},
	{
		heading: "Degree",
		caption: "An arc's degree is the number of subtrees under it that do not descend from its head; at 0 it is projective.",
	},
}

// A side of a bucket is its recall or its precision.
type side struct {
	name, arcs string
	smallPrint string    // explains what stands under a value
	kind       mark.Kind // of the arcs that are wrong on this side
	of         func(bucket) share
}

var (
	recall = side{"Recall", "gold arcs", "Ranges are 95% intervals.",
		mark.RecallKind, func(b bucket) share { return b.recall }}
	precision = side{"Precision", "predicted arcs", "Under each value are its 95% interval and the number of predicted arcs.",
		mark.PrecisionKind, func(b bucket) share { return b.precision }}
)

// cell returns the percentage with its interval, linked to the arcs that are wrong.
func (m side) cell(b bucket, q page.Query, axis mark.Axis, name string) page.Cell {
	arcs := m.of(b)
	if arcs.all == 0 {
		return page.Cell{}
	}
	cell := analysis.LinkedCell(arcs.percent, arcs.all-arcs.right, q, m.kind.In(axis, name))
	cell.Low, cell.High = significance.Proportion(int(math.Round(arcs.right)), int(math.Ceil(arcs.all)))
	return cell
}

// bucket returns a parser's arcs in one bucket of a dimension.
func (a dependencies) bucket(p *study.Parser, by dimension, i int) bucket {
	return a.arcs(p).bucket(func(of *factor.Breakdown) factor.Cell { return by.cell(of, i) })
}

func dimensionOf(f factor.Factor) dimension {
	by := factors[f]
	by.Axis = mark.Factors[f]
	by.buckets, by.cell = factor.Buckets[f].Names(), func(b *factor.Breakdown, i int) factor.Cell { return b.ByFactor[f][i] }
	return by
}

func (a dependencies) reportFactors(r *page.Report, parsers []*study.Parser) {
	for f := range factor.Factors {
		by := dimensionOf(f)
		r.Page(page.Dependencies).Add(by.ID, "By "+by.Name, a.show(a.trimmed(by, parsers), parsers)...)
		for _, p := range a.Having(a.Study.Parsers, a.Corpora()) {
			for i, name := range by.buckets {
				addBucket(r, by.ID, p, name, a.bucket(p, by, i))
			}
		}
	}
	by := a.trimmed(dimensionOf(factor.SentenceLength), parsers)
	figure := a.figure("scores-arcs-by-length", by, recall, a.recallTitle(by, parsers), parsers)
	r.Page(page.Scores).Add("arcs", "Arcs by length and relation", figure)
}

// trimmed returns a dimension without the buckets at its end that hold no arc.
func (a dependencies) trimmed(by dimension, parsers []*study.Parser) dimension {
	holdsArcs := func(p *study.Parser) bool { return a.bucket(p, by, len(by.buckets)-1) != bucket{} }
	for len(by.buckets) > 1 && !slices.ContainsFunc(parsers, holdsArcs) {
		by.buckets = by.buckets[:len(by.buckets)-1]
	}
	return by
}

// addBucket adds the counts of one bucket to results.tsv.
func addBucket(r *page.Report, axis string, p *study.Parser, name string, b bucket) {
	add := r.ResultsOf("attachment-by-"+axis, page.Average, p.ID, name)
	if b.recall.all > 0 {
		add("gold", b.recall.all)
		add("found", b.recall.right)
		add("recall", b.recall.percent)
	}
	if b.precision.all > 0 {
		add("predicted", b.precision.all)
		add("correct", b.precision.right)
		add("precision", b.precision.percent)
	}
}

// differs reports whether precision differs from recall anywhere.
func (a dependencies) differs(by dimension, parsers []*study.Parser) bool {
	return slices.ContainsFunc(parsers, func(p *study.Parser) bool {
		for i := range by.buckets {
			if b := a.bucket(p, by, i); b.precision.all > 0 && b.precision != b.recall {
				return true
			}
		}
		return false
	})
}

// recallTitle calls recall accuracy where it is precision too.
func (a dependencies) recallTitle(by dimension, parsers []*study.Parser) string {
	if a.differs(by, parsers) {
		return recall.name
	}
	return "Accuracy"
}

// show returns recall and, where it differs, precision, each as a figure and a table.
// The table stands in front if the figure has too many parsers. With next to no arcs past the first point,
// there is no trend to see, and a sentence stands for both.
func (a dependencies) show(by dimension, parsers []*study.Parser) []page.Block {
	later := 0.0
	for i := 1; i < len(by.buckets); i++ {
		later += a.bucket(parsers[0], by, i).recall.all
	}
	crowded := by.chart == page.Bars && len(parsers) > mostBars
	view := func(m side, title string) page.Tab {
		id := fmt.Sprintf("arcs-by-%s-%s", by.ID, strings.ToLower(m.name))
		figure, values := a.figure(id, by, m, title, parsers), a.values(id+"-values", by, m, title, parsers, crowded && len(by.buckets) > 3)
		if later < leastArcs {
			return page.Tab{Title: title, Blocks: []page.Block{values, figure}}
		}
		if crowded {
			return page.Tab{Title: title, Blocks: []page.Block{values, page.Folded{Title: "As a figure", Blocks: []page.Block{figure}}}}
		}
		return page.Tab{Title: title, Blocks: []page.Block{figure, page.Folded{Title: "Values, intervals and counts", Blocks: []page.Block{values}}}}
	}
	tabs := []page.Tab{view(recall, a.recallTitle(by, parsers))}
	if a.differs(by, parsers) {
		tabs = append(tabs, view(precision, precision.name))
	}
	if later < leastArcs {
		return []page.Block{
			page.Textf("There is no trend to show: the gold has next to no arcs but those at “%s: %s”.",
				by.heading, by.buckets[0]),
			page.Folded{Title: "Values, intervals and counts", Blocks: analysis.Choice("Metric", tabs)},
		}
	}
	return analysis.Choice("Metric", tabs)
}

func (a dependencies) figure(id string, by dimension, m side, title string, parsers []*study.Parser) *page.Figure {
	corpora := a.Corpora()
	figure := &page.Figure{
		ID: id, Title: fmt.Sprintf("%s by %s, %s", title, by.Name, analysis.Pooled(corpora)), Chart: by.chart,
		X: page.Axis{Title: by.heading, Categories: by.buckets}, Y: page.Axis{Title: title + " (%)", Format: page.Score},
		Caption: page.Textf("The percentage of %s that are right, with 95%% intervals. %s", m.arcs, by.caption),
	}
	if len(corpora) > 1 && by.chart == page.Lines {
		figure.Caption = page.Textf("%v The mix of corpora differs from point to point.", figure.Caption)
	}
	for _, p := range parsers {
		series := page.Series{Name: p.Name}
		for i, name := range by.buckets {
			counts := a.bucket(p, by, i)
			if all := m.of(counts).all; all > 0 {
				c := m.cell(counts, a.query(p), by.Axis, name)
				series.Points = append(series.Points, page.Point{X: float64(i), Y: c.Value, Low: c.Low, High: c.High, Count: int(math.Round(all)), Link: c.Link})
			}
		}
		figure.Series = append(figure.Series, series)
	}
	return figure
}

// values returns the table of one side. A compact one has no small print.
func (a dependencies) values(id string, by dimension, m side, title string, parsers []*study.Parser, compact bool) *page.Table {
	corpora := a.Corpora()
	table := &page.Table{
		ID: id, Title: fmt.Sprintf("%s by %s, %s", title, by.Name, analysis.Pooled(corpora)), Columns: []page.Column{analysis.ParserColumn}, Notes: a.unlabelledNotes(parsers),
		Caption: page.Textf("The percentage of %s that are right. %s", m.arcs, by.caption).
			Aside("A stronger colour is a higher value in its column, and each value links to the sentences with a wrong arc."),
	}
	if !compact {
		table.Notes = append(table.Notes, page.Plain(m.smallPrint))
	}
	ofGold, sizes := m.name == recall.name, []page.Cell{page.Str("Gold arcs")}
	for i, name := range by.buckets {
		table.Columns = append(table.Columns, page.Column{Title: name, Group: by.heading, Format: page.Decimal1, Best: page.Highest, Shade: page.Heat})
		sizes = append(sizes, page.Str(page.Count.Text(a.bucket(parsers[0], by, i).recall.all)))
	}
	for _, p := range parsers {
		cells := []page.Cell{analysis.FlaggedParserCell(p, corpora)}
		for i, name := range by.buckets {
			counts := a.bucket(p, by, i)
			cell := m.cell(counts, a.query(p), by.Axis, name)
			if compact {
				cell.Low, cell.High = 0, 0
			} else if !ofGold && cell.IsNumber {
				cell.Detail = "of " + page.Count.Text(counts.precision.all)
			}
			cells = append(cells, cell)
		}
		table.Add(cells...)
	}
	table.AddFooter(sizes...)
	return table
}

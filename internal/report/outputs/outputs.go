// Package outputs compares the outputs that gen score is given: it lists the scores of each, and tests its difference
// from the first. The same data is printed as a table, as JSON, or as rows of results.tsv.
package outputs

import (
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/catalog"
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/compare/view"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// A Comparison is some outputs, scored against one gold. Its JSON is a public interface.
type Comparison struct {
	Gold      string   `json:"gold"`
	Sentences int      `json:"sentences"`
	Words     int      `json:"words"`
	Metric    string   `json:"metric"` // the one that Output.Score and Output.Difference are in
	Outputs   []Output `json:"outputs"`

	tested    *compare.Metric
	metrics   []*compare.Metric // those that some output has, in the order of tables
	resamples int
}

// An Output is one file with its scores, which run from 0 to 100.
type Output struct {
	File       string           `json:"file"`
	Score      float64          `json:"score"`
	Difference *Difference      `json:"difference,omitempty"` // nil for the first
	Failed     int              `json:"failed"`               // the sentences without a parse
	Scores     map[string]Score `json:"scores"`               // by the metric's name
}

// A Score is one metric's value. A mean over sentences has no counts.
type Score struct {
	Score float64 `json:"score"`
	*Counts
}

// Counts are what a score is the F1 of.
type Counts struct {
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	Correct   int     `json:"correct"`
	Gold      int     `json:"gold"`
	Predicted int     `json:"predicted"`
}

// A Difference is an output's score less that of the first, with its 95% interval.
type Difference struct {
	Value    float64 `json:"value"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
	P        float64 `json:"p"`      // two-sided
	Adjusted float64 `json:"p_holm"` // for the number of outputs that are set against the first
}

// Compare compares pairs of one gold on a metric or, if that is nil, on the one that would rank them. Of several
// pairs, each must have its table. The error is a problem.Problem.
func Compare(pairs []*study.Pair, m *compare.Metric) (*Comparison, error) {
	gold := pairs[0].Gold
	c := &Comparison{Gold: gold.Name, Sentences: gold.Sentences, Words: gold.Words}
	c.metrics = list.Filter(catalog.MetricsOf(pairs[0].Kind), func(m *compare.Metric) bool {
		return slices.ContainsFunc(pairs, func(p *study.Pair) bool { return p.Totals.Has(m) })
	})
	if m == nil {
		allHave := func(m *compare.Metric) bool {
			return !slices.ContainsFunc(pairs, func(p *study.Pair) bool { return !p.Totals.Has(m) })
		}
		m = list.Prefer(slices.Concat(gold.RankBy, c.metrics), allHave)[0]
	}
	c.tested, c.Metric = m, m.Name
	for _, p := range pairs {
		if !p.Totals.Has(m) && slices.Contains(view.MetricsOf(p.Kind), m) {
			return nil, problem.Problem{
				Cause: m.Name + " needs the parses converted, which only gen build does",
				Fix:   "name another metric with --metric, or score the output of gen convert",
			}
		}
		if !p.Totals.Has(m) {
			return nil, problem.Problem{
				File: p.Name, Cause: "this output has no " + m.Name + " on this gold", Fix: "name another metric with --metric",
			}
		}
		c.Outputs = append(c.Outputs, c.newOutput(p))
	}
	if len(pairs) > 1 {
		c.test(pairs)
	}
	return c, nil
}

func (c *Comparison) newOutput(p *study.Pair) Output {
	o := Output{
		File: p.Name, Score: p.Totals[c.tested].F1(), Failed: p.Totals[structure.Failed].Correct, Scores: map[string]Score{},
	}
	for _, m := range list.Filter(c.metrics, p.Totals.Has) {
		counts := p.Totals[m]
		score := Score{Score: counts.F1()}
		if m.Sum != compare.Mean {
			score.Counts = &Counts{counts.Precision(), counts.Recall(), counts.Correct, counts.Gold, counts.Predicted}
		}
		o.Scores[m.Name] = score
	}
	return o
}

// test sets each output against the first, by the bootstrap of a study with default settings.
func (c *Comparison) test(pairs []*study.Pair) {
	systems := make([]significance.System, len(pairs))
	for i, p := range pairs {
		systems[i] = significance.System{ID: p.Name, Runs: [][]compare.Counts{p.Table[c.tested]}}
	}
	settings := manifest.Default().Analyses.Significance
	bootstrap := significance.Bootstrap{Resamples: settings.Resamples, Seed: settings.Seed}
	c.resamples = bootstrap.Resamples
	sample := bootstrap.Resample(page.None, c.Sentences, [][]significance.System{systems})[0]

	var p []float64
	for i := 1; i < len(pairs); i++ {
		d, _ := sample.Pairs([]int{0, i}).Between(i, 0)
		c.Outputs[i].Difference = &Difference{Value: d.Value, Low: d.Low, High: d.High, P: d.P}
		p = append(p, d.P)
	}
	for i, adjusted := range significance.Holm(p) {
		c.Outputs[i+1].Difference.Adjusted = adjusted
	}
}

// AddResults adds the differences to the rows of results.tsv.
func (c *Comparison) AddResults(r *page.Report) {
	for _, o := range c.Outputs[1:] {
		add := r.ResultsOf("significance", page.None, o.File+">"+c.Outputs[0].File, c.Metric)
		d := o.Difference
		estimate := significance.Estimate{Value: d.Value, Low: d.Low, High: d.High}
		analysis.AddDifference(add, significance.Difference{Estimate: estimate, P: d.P, Adjusted: d.Adjusted})
	}
}

// Blocks returns the comparison of several outputs for the terminal, with a row for each.
func (c *Comparison) Blocks() []page.Block {
	const mostColumns = 7
	others := list.Without(c.metrics, func(m *compare.Metric) bool { return m == c.tested })
	if len(others) > mostColumns {
		others = list.Filter(others, func(m *compare.Metric) bool { return m.Role == compare.Headline })
	}
	table := &page.Table{Columns: []page.Column{
		{Title: "Output"}, {Title: c.Metric, Format: page.Score},
		{Title: "Difference", Format: page.Signed}, {Title: "95% interval", Format: page.Signed},
		{Title: "p", Format: page.PValue}, page.AdjustedColumn,
	}}
	for _, m := range others {
		table.Columns = append(table.Columns, page.Column{Title: m.Name, Format: page.Score})
	}
	table.Columns = append(table.Columns, analysis.FailedColumn)

	for _, o := range c.Outputs {
		cells := append([]page.Cell{page.Str(o.File), page.Num(o.Score)}, c.differenceCells(o.Difference)...)
		for _, m := range others {
			score, has := o.Scores[m.Name]
			cells = append(cells, page.Cell{Value: score.Score, IsNumber: has})
		}
		table.Add(append(cells, page.Num(o.Failed))...)
	}
	return []page.Block{
		page.Textf("%s, %s", numeral.Counted(c.Sentences, "sentence", "sentences"), numeral.Counted(c.Words, "word", "words")),
		analysis.DropIfNoneFailed(table).DropEmptyColumns(),
		page.Textf("Each difference is in %s, from the first output. Intervals and p are from a paired bootstrap with %s.",
			c.Metric, numeral.Counted(c.resamples, "resample", "resamples")),
	}
}

// differenceCells returns the cells of the difference, its interval, its p and its adjusted p.
func (c *Comparison) differenceCells(d *Difference) []page.Cell {
	if d == nil {
		return make([]page.Cell, 4)
	}
	interval := fmt.Sprintf("%s to %s", page.Signed.Text(d.Low), page.Signed.Text(d.High))
	var adjusted page.Cell
	if len(c.Outputs) > 2 {
		adjusted = page.Str(page.PCell(d.Adjusted).Text)
	}
	return []page.Cell{page.Num(d.Value), page.Str(interval), page.Str(page.PCell(d.P).Text), adjusted}
}

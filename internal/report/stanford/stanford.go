// Package stanford puts parsers of both kinds on one scale, Stanford Dependencies.
package stanford

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/discontinuous"
	"github.com/corral/corral/internal/compare/view"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// metrics are the columns of the common table.
var metrics = [...]struct {
	*compare.Metric
	group, title string
}{
	{view.BasicUAS, "Basic", "UAS"},
	{view.Basic, "Basic", "Labelled F1"},
	{view.Collapsed, "Collapsed", "Labelled F1"},
}

// New returns the analysis.
func New() analysis.Analysis {
	relations := new(relationCounts)
	return analysis.Analysis{
		Name: "stanford",
		Observe: func(d *study.Data) {
			warnOfGaps(d)
			relations.observe(d)
		},
		Report: func(s *study.Results, r *page.Report) { stanford{s, relations}.report(r) },
	}
}

// warnOfGaps says that a corpus asks in vain for the conversion of discontinuous trees.
func warnOfGaps(d *study.Data) {
	_, hasGaps := study.GoldOf[*discontinuous.Gold](d)
	if !hasGaps || d.Corpus.Scheme != "stanford" {
		return
	}
	p := problem.Problem{
		Severity: problem.Warning, File: d.Manifest.File, Line: d.Corpus.Line,
		Cause: d.Corpus.ID + " has scheme stanford, but its gold trees are discontinuous, " +
			"so no tree is converted to Stanford Dependencies",
		Fix: "remove the scheme, or name a gold of continuous trees",
	}
	// The scheme still serves the dependency parsers, so the manifest is right as it is.
	if d.Corpus.Has(compare.Dependencies) {
		p.Severity, p.Fix = problem.Note, ""
	}
	d.Warn(p)
}

// stanford puts parsers of both kinds in one table, on Stanford Dependencies.
type stanford struct {
	*study.Results
	relations *relationCounts
}

func (a stanford) report(r *page.Report) {
	corpora := list.Filter(a.Corpora, func(c *study.Corpus) bool { return a.kindsOn(c) > 0 })
	if len(corpora) > 0 {
		a.show(r, corpora)
	}
	if !slices.ContainsFunc(corpora, a.hasBoth) {
		a.explainAbsence(r)
	}
}

func (a stanford) show(r *page.Report, corpora []*study.Corpus) {
	averaged := a.averageOf(corpora)
	parsers := list.Without(a.Parsers, func(p *study.Parser) bool {
		return !p.Listed() || !p.Score(view.BasicUAS, corpora...).Known && !p.Score(view.Collapsed, corpora...).Known
	})
	if len(parsers) == 0 {
		return
	}

	scores := r.Page(page.Scores)
	scores.Add("stanford", "All parsers on Stanford Dependencies", a.tables(parsers, corpora, averaged)...)
	if table := a.relations.table(bestFirst(parsers, averaged), a.Tested()); table != nil {
		scores.Add("stanford", "", page.Folded{Title: "By relation", Blocks: []page.Block{table}})
	}
	for _, c := range corpora {
		analysis.CorpusPage(r, c).Add("stanford", "Stanford Dependencies", a.table("corpus-"+c.ID+"-stanford", parsers, []*study.Corpus{c}))
	}
	for _, p := range parsers {
		analysis.ParserPage(r, p).Add("stanford", "Stanford Dependencies", byCorpus(p, corpora))
	}
	a.export(r, corpora, averaged)
	a.find(r, parsers, averaged)
	r.Methods = append(r.Methods, method(a.Study))
}

// kindsOn returns how many of the study's kinds of parser are scored on a corpus.
func (a stanford) kindsOn(c *study.Corpus) int {
	return len(list.Filter(compare.Kinds, func(kind *compare.Kind) bool {
		return c.Measures(kind, view.BasicUAS) && len(a.Ranked(kind)) > 0
	}))
}

func (a stanford) hasBoth(c *study.Corpus) bool { return a.kindsOn(c) > 1 }

// averageOf returns the corpora of the average: the test corpora on which both
// kinds are scored, so that all rows rest on the same text, or else the nearest to that.
func (a stanford) averageOf(corpora []*study.Corpus) []*study.Corpus {
	return list.Prefer(analysis.PreferTested(corpora), a.hasBoth)
}

func bestFirst(parsers []*study.Parser, corpora []*study.Corpus) []*study.Parser {
	return study.BestFirst(study.BestFirst(parsers, view.BasicUAS, corpora), view.Collapsed, corpora)
}

// ceiling returns the converter's mean score on gold trees, if every corpus has one.
func (a stanford) ceiling(m *compare.Metric, corpora []*study.Corpus) (mean float64, ok bool) {
	for _, c := range corpora {
		if c.Ceiling == nil {
			return 0, false
		}
	}
	return study.Mean(corpora, func(c *study.Corpus) float64 { return c.Ceiling[m].F1() }), true
}

func (a stanford) export(r *page.Report, corpora, averaged []*study.Corpus) {
	for _, m := range metrics {
		for _, c := range corpora {
			if counts, ok := c.Ceiling[m.Metric]; ok {
				add := analysis.RowsOf(r, compare.Trees, m.Metric, c.ID, analysis.Gold)
				add("f1", counts.F1())
				analysis.AddCounts(add, "correct", analysis.OfOneRun(counts))
			}
		}
		if mean, ok := a.ceiling(m.Metric, averaged); ok {
			analysis.RowsOf(r, compare.Trees, m.Metric, page.Average, analysis.Gold)("f1", mean)
			r.Numbers = append(r.Numbers, page.Number{
				ID: "stanford-ceiling-" + m.Row.Item, Meaning: m.Title + " of the gold trees, converted", Value: page.Num(mean), Format: page.Score,
			})
		}
		for _, p := range a.Parsers {
			analysis.MetricRows(r, a.Results, p, m.Metric, averaged)
		}
	}
}

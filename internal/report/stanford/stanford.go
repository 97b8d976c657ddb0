// Package stanford puts parsers of both kinds on one scale, Stanford Dependencies.
package stanford

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// metrics are the columns of the common table, with their items in results.tsv.
var metrics = [...]struct {
	compare.Metric
	group, title, item string
}{
	{compare.BasicUAS, "Basic", "UAS", "unlabelled"},
	{compare.Basic, "Basic", "Labelled F1", "basic"},
	{compare.Collapsed, "Collapsed", "Labelled F1", "collapsed"},
}

// stanford puts parsers of both kinds in one table, on Stanford Dependencies.
type stanford struct {
	*analysis.Build
	ceilings  []study.Totals // by corpus; nil for one without both kinds of gold
	relations relationCounts
}

// New returns the analysis.
func New(b *analysis.Build) analysis.Analysis {
	return &stanford{b, make([]study.Totals, len(b.Corpora)), make(relationCounts, len(b.Parsers))}
}

func (a *stanford) Observe(d *study.Data) {
	a.ceilings[d.Corpus.Index] = d.Common.Ceiling
	if slices.Contains(a.Tested(), d.Corpus) {
		a.relations.observe(d)
	}
}

func (a *stanford) Report(r *page.Report) {
	corpora := list.Without(a.Corpora, func(c *study.Corpus) bool {
		return !measured(c, study.Trees) && !measured(c, study.Dependencies)
	})

	if len(corpora) > 0 {
		a.show(r, corpora)
	}
	if !slices.ContainsFunc(corpora, hasBoth) {
		a.explainAbsence(r)
	}
}

func (a *stanford) show(r *page.Report, corpora []*study.Corpus) {
	averaged := averageOf(corpora)
	parsers := list.Without(a.Parsers, func(p *study.Parser) bool {
		return !p.Listed() || !p.Score(compare.BasicUAS, corpora...).Known && !p.Score(compare.Collapsed, corpora...).Known
	})

	scores := r.Page(page.Scores)
	scores.Add("stanford", "All parsers on Stanford Dependencies", a.tables(parsers, corpora, averaged)...)
	if table := a.relations.table(bestFirst(parsers, averaged)); table != nil {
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

func measured(c *study.Corpus, kind study.Kind) bool {
	return c.Measures(kind, compare.BasicUAS) || c.Measures(kind, compare.Collapsed)
}

func hasBoth(c *study.Corpus) bool {
	return measured(c, study.Trees) && measured(c, study.Dependencies)
}

// averageOf returns the corpora of the average: the test corpora on which both
// kinds are scored, so that all rows rest on the same text, or else the nearest to that.
func averageOf(corpora []*study.Corpus) []*study.Corpus {
	return list.Prefer(analysis.PreferTested(corpora), hasBoth)
}

func bestFirst(parsers []*study.Parser, corpora []*study.Corpus) []*study.Parser {
	return study.BestFirst(study.BestFirst(parsers, compare.BasicUAS, corpora), compare.Collapsed, corpora)
}

// ceiling returns the converter's mean score on gold trees, if every corpus has one.
func (a *stanford) ceiling(m compare.Metric, corpora []*study.Corpus) (mean float64, ok bool) {
	for _, c := range corpora {
		if a.ceilings[c.Index] == nil {
			return 0, false
		}
		mean += a.ceilings[c.Index][m].F1()
	}
	return mean / float64(len(corpora)), true
}

func (a *stanford) export(r *page.Report, corpora, averaged []*study.Corpus) {
	for _, m := range metrics {
		name := analysis.ResultName{Analysis: "stanford", Item: m.item, Metric: "f1"}
		for _, c := range corpora {
			if counts, ok := a.ceilings[c.Index][m.Metric]; ok {
				add := r.ResultsOf(name.Analysis, c.ID, analysis.Gold, name.Item)
				add(name.Metric, counts.F1())
				analysis.AddCounts(add, "correct", counts)
			}
		}
		if mean, ok := a.ceiling(m.Metric, averaged); ok {
			r.Result(name.Analysis, page.Average, analysis.Gold, name.Item, name.Metric, mean)
			r.Numbers = append(r.Numbers, page.Number{
				ID: "stanford-ceiling-" + m.item, Meaning: m.Definition().Title + " of the gold trees, converted", Value: page.Num(mean), Format: page.Score,
			})
		}
		for _, p := range a.Parsers {
			analysis.MetricRows(r, a.Study, p, m.Metric, name, averaged)
		}
	}
}

// Package stanford puts parsers of both kinds on one scale, Stanford Dependencies.
package stanford

import (
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare"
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
	corpora := slices.DeleteFunc(slices.Clone(a.Corpora), func(c *study.Corpus) bool {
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
	averaged := a.averaged(corpora)
	parsers := slices.DeleteFunc(slices.Clone(a.Parsers), func(p *study.Parser) bool {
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

// averaged returns the corpora of the average: the test corpora on which both
// kinds are scored, so that all rows rest on the same text, or else the nearest to that.
func (a *stanford) averaged(corpora []*study.Corpus) []*study.Corpus {
	for _, unfit := range []func(*study.Corpus) bool{
		func(c *study.Corpus) bool { return c.Dev },
		func(c *study.Corpus) bool { return !hasBoth(c) },
	} {
		if fit := slices.DeleteFunc(slices.Clone(corpora), unfit); len(fit) > 0 {
			corpora = fit
		}
	}
	return corpora
}

// tables returns the table of averages and, if the corpora are few, one for each.
func (a *stanford) tables(parsers []*study.Parser, corpora, averaged []*study.Corpus) []page.Block {
	const mostTabs = 8
	tabs := []page.Tab{{Title: "Average", Blocks: []page.Block{a.table("scores-stanford", parsers, averaged)}}}
	for i := 0; len(corpora) > 1 && len(corpora) <= mostTabs && i < len(corpora); i++ {
		table := a.table("scores-stanford-on-"+corpora[i].ID, parsers, corpora[i:i+1])
		tabs = append(tabs, page.Tab{Title: corpora[i].Name, Blocks: []page.Block{table}})
	}
	return analysis.Choice("Corpus", tabs)
}

func bestFirst(parsers []*study.Parser, corpora []*study.Corpus) []*study.Parser {
	return study.BestFirst(study.BestFirst(parsers, compare.BasicUAS, corpora), compare.Collapsed, corpora)
}

func columnsAfter(best page.Direction, name page.Column) []page.Column {
	columns := []page.Column{name}
	for _, m := range metrics {
		columns = append(columns, page.Column{Group: m.group, Title: m.title, Meaning: m.Definition().Meaning, Format: page.Score, Best: best})
	}
	return columns
}

func cellsOf(p *study.Parser, corpora []*study.Corpus, name page.Cell) []page.Cell {
	collapsed := analysis.ScoreCell(p, compare.Collapsed, corpora...)
	basic := analysis.ValueCell(p, compare.Basic, corpora...)
	if !basic.IsNumber || !corpora[0].Has(p.Kind) {
		collapsed.Link = page.Link{} // the Sentences page has no such parses
	}
	return []page.Cell{name, analysis.ValueCell(p, compare.BasicUAS, corpora...), basic, collapsed}
}

func (a *stanford) table(id string, parsers []*study.Parser, corpora []*study.Corpus) *page.Table {
	pipeline := page.Column{Title: "Pipeline", Meaning: "What the parser prints, and the conversions that follow"}
	table := &page.Table{ID: id, Title: "Stanford Dependencies on " + corpora[0].Name, Columns: append(columnsAfter(page.Highest, analysis.ParserColumn), pipeline)}
	if len(corpora) > 1 {
		table.Title = fmt.Sprintf("Stanford Dependencies, averaged over %d corpora", len(corpora))
	}
	ceiling := ""
	if _, ok := a.ceiling(compare.Basic, corpora); ok {
		cells := []page.Cell{page.Str("Gold trees (ceiling)")}
		for _, m := range metrics {
			value, _ := a.ceiling(m.Metric, corpora)
			cells = append(cells, page.Num(value))
		}
		table.Rows = append(table.Rows, page.Row{Role: page.Header, Cells: append(cells, page.Str(fromTrees))})
		ceiling = "The first row is what a perfect tree parser would get: what it lacks of 100 is the converter's error, which dependency parsers are spared. "
	} else if slices.ContainsFunc(corpora, func(c *study.Corpus) bool { return !c.Has(study.Dependencies) }) {
		ceiling = "Where there are no gold dependencies, the gold trees, converted, stand in for them. "
	} else if slices.ContainsFunc(parsers, func(p *study.Parser) bool { return p.Kind == study.Trees }) {
		ceiling = "Tree parsers also pay for the converter's errors; it takes gold trees to measure how much. "
	}
	table.Caption = page.Textf("Percentages, the best in collapsed dependencies first. %s%v defines the measures.", ceiling, page.To(page.At(page.Methods, "stanford"), "Methods"))
	for _, p := range bestFirst(parsers, corpora) {
		table.Add(append(cellsOf(p, corpora, analysis.ParserCell(p)), page.Str(pipelineOf(p, corpora)))...)
	}
	return table
}

func byCorpus(p *study.Parser, corpora []*study.Corpus) *page.Table {
	table := &page.Table{
		ID: "parser-" + p.ID + "-stanford", Title: p.Name + " on Stanford Dependencies", Columns: columnsAfter(page.Neither, analysis.CorpusColumn),
		Caption: page.Textf("Percentages, by the pipeline %s. %v has all parsers on this scale.", pipelineOf(p, corpora), page.To(page.At(page.Scores, "stanford"), "Scores")),
	}
	for i, c := range corpora {
		table.Add(cellsOf(p, corpora[i:i+1], analysis.CorpusCell(c))...)
	}
	return table
}

const fromTrees = "trees → basic → collapsed"

func pipelineOf(p *study.Parser, corpora []*study.Corpus) string {
	has := func(m compare.Metric) bool { return p.Score(m, corpora...).Known }
	switch {
	case p.IsReported():
		return "as published"
	case p.Converted():
		return p.Framework + " → " + fromTrees
	case p.Kind == study.Trees:
		return fromTrees
	case has(compare.Collapsed) && !has(compare.BasicUAS):
		return "collapsed by the parser"
	case has(compare.BasicUAS) && !has(compare.Collapsed):
		return "basic, unlabelled"
	}
	return "basic → collapsed"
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
	const gold = "gold"
	for _, m := range metrics {
		name := analysis.ResultName{Analysis: "stanford", Item: m.item, Metric: "f1"}
		for _, c := range corpora {
			if counts, ok := a.ceilings[c.Index][m.Metric]; ok {
				r.Result(name.Analysis, c.ID, gold, name.Item, name.Metric, counts.F1())
				name.Counts(r, c.ID, gold, counts)
			}
		}
		if mean, ok := a.ceiling(m.Metric, averaged); ok {
			r.Result(name.Analysis, page.Average, gold, name.Item, name.Metric, mean)
			r.Numbers = append(r.Numbers, page.Number{
				ID: "stanford-ceiling-" + m.item, Meaning: m.Definition().Title + " of the gold trees, converted", Value: page.Num(mean), Format: page.Score,
			})
		}
		for _, p := range a.Parsers {
			analysis.MetricRows(r, a.Study, p, m.Metric, name, averaged)
		}
	}
}

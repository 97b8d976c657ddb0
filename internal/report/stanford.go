package report

import (
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

// stanfordMetrics are the columns of the common table, with their items in results.tsv.
var stanfordMetrics = [...]struct {
	compare.Metric
	group, title, item string
}{
	{compare.BasicUAS, "Basic", "UAS", "unlabelled"},
	{compare.Basic, "Basic", "Labelled F1", "basic"},
	{compare.Collapsed, "Collapsed", "Labelled F1", "collapsed"},
}

// stanfordAnalysis puts parsers of both kinds in one table, on Stanford Dependencies.
type stanfordAnalysis struct {
	*build
	ceilings  []study.Totals // by corpus; nil for one without both kinds of gold
	relations stanfordRelations
}

func newStanford(b *build) analysis {
	return &stanfordAnalysis{b, make([]study.Totals, len(b.Corpora)), make(stanfordRelations, len(b.Parsers))}
}

func (a *stanfordAnalysis) Observe(d *study.Data) {
	a.ceilings[d.Corpus.Index] = d.Common.Ceiling
	if slices.Contains(a.Tested(), d.Corpus) {
		a.relations.observe(d)
	}
}

func (a *stanfordAnalysis) Report(r *page.Report) {
	corpora := slices.DeleteFunc(slices.Clone(a.Corpora), func(c *study.Corpus) bool {
		return !stanfordMeasured(c, study.Trees) && !stanfordMeasured(c, study.Dependencies)
	})
	if len(corpora) > 0 {
		a.show(r, corpora)
	}
	if !slices.ContainsFunc(corpora, stanfordHasBoth) {
		a.explainAbsence(r)
	}
}

func (a *stanfordAnalysis) show(r *page.Report, corpora []*study.Corpus) {
	averaged := a.averaged(corpora)
	parsers := slices.DeleteFunc(slices.Clone(a.Parsers), func(p *study.Parser) bool {
		return !p.Listed() || !p.Score(compare.BasicUAS, corpora...).Known && !p.Score(compare.Collapsed, corpora...).Known
	})
	scores := r.Page(page.Scores)
	scores.Add("stanford", "All parsers on Stanford Dependencies", a.tables(parsers, corpora, averaged)...)
	if table := a.relations.table(stanfordOrder(parsers, averaged)); table != nil {
		scores.Add("stanford", "", page.Folded{Title: "By relation", Blocks: []page.Block{table}})
	}
	for _, c := range corpora {
		corpusPage(r, c).Add("stanford", "Stanford Dependencies", a.table("corpus-"+c.ID+"-stanford", parsers, []*study.Corpus{c}))
	}
	for _, p := range parsers {
		parserPage(r, p).Add("stanford", "Stanford Dependencies", stanfordByCorpus(p, corpora))
	}
	a.export(r, corpora, averaged)
	a.find(r, parsers, averaged)
	r.Methods = append(r.Methods, stanfordMethod(a.Study))
}

func stanfordMeasured(c *study.Corpus, kind study.Kind) bool {
	return c.Measures(kind, compare.BasicUAS) || c.Measures(kind, compare.Collapsed)
}

func stanfordHasBoth(c *study.Corpus) bool {
	return stanfordMeasured(c, study.Trees) && stanfordMeasured(c, study.Dependencies)
}

// averaged returns the corpora of the average: the test corpora on which both
// kinds are scored, so that all rows rest on the same text, or else the nearest to that.
func (a *stanfordAnalysis) averaged(corpora []*study.Corpus) []*study.Corpus {
	for _, unfit := range []func(*study.Corpus) bool{
		func(c *study.Corpus) bool { return c.Dev },
		func(c *study.Corpus) bool { return !stanfordHasBoth(c) },
	} {
		if fit := slices.DeleteFunc(slices.Clone(corpora), unfit); len(fit) > 0 {
			corpora = fit
		}
	}
	return corpora
}

// tables returns the table of averages and, if the corpora are few, one for each.
func (a *stanfordAnalysis) tables(parsers []*study.Parser, corpora, averaged []*study.Corpus) []page.Block {
	const mostTabs = 8
	tabs := []page.Tab{{Title: "Average", Blocks: []page.Block{a.table("scores-stanford", parsers, averaged)}}}
	for i := 0; len(corpora) > 1 && len(corpora) <= mostTabs && i < len(corpora); i++ {
		table := a.table("scores-stanford-on-"+corpora[i].ID, parsers, corpora[i:i+1])
		tabs = append(tabs, page.Tab{Title: corpora[i].Name, Blocks: []page.Block{table}})
	}
	return choice("Corpus", tabs)
}

func stanfordOrder(parsers []*study.Parser, corpora []*study.Corpus) []*study.Parser {
	return study.BestFirst(study.BestFirst(parsers, compare.BasicUAS, corpora), compare.Collapsed, corpora)
}

func stanfordColumns(best page.Direction, name page.Column) []page.Column {
	columns := []page.Column{name}
	for _, m := range stanfordMetrics {
		columns = append(columns, page.Column{Group: m.group, Title: m.title, Meaning: m.Definition().Meaning, Format: page.Score, Best: best})
	}
	return columns
}

func stanfordCells(p *study.Parser, corpora []*study.Corpus, name page.Cell) []page.Cell {
	collapsed := scoreCell(p, compare.Collapsed, corpora...)
	basic := valueCell(p, compare.Basic, corpora...)
	if !basic.IsNumber || !corpora[0].Has(p.Kind) {
		collapsed.Link = page.Link{} // the Sentences page has no such parses
	}
	return []page.Cell{name, valueCell(p, compare.BasicUAS, corpora...), basic, collapsed}
}

func (a *stanfordAnalysis) table(id string, parsers []*study.Parser, corpora []*study.Corpus) *page.Table {
	pipeline := page.Column{Title: "Pipeline", Meaning: "What the parser prints, and the conversions that follow"}
	table := &page.Table{ID: id, Title: "Stanford Dependencies on " + corpora[0].Name, Columns: append(stanfordColumns(page.Highest, parserColumn), pipeline)}
	if len(corpora) > 1 {
		table.Title = fmt.Sprintf("Stanford Dependencies, averaged over %d corpora", len(corpora))
	}
	ceiling := ""
	if _, ok := a.ceiling(compare.Basic, corpora); ok {
		cells := []page.Cell{page.Str("Gold trees (ceiling)")}
		for _, m := range stanfordMetrics {
			value, _ := a.ceiling(m.Metric, corpora)
			cells = append(cells, page.Num(value))
		}
		table.Rows = append(table.Rows, page.Row{Role: page.Header, Cells: append(cells, page.Str(stanfordFromTrees))})
		ceiling = "The first row is what a perfect tree parser would get: what it lacks of 100 is the converter's error, which dependency parsers are spared. "
	} else if slices.ContainsFunc(corpora, func(c *study.Corpus) bool { return !c.Has(study.Dependencies) }) {
		ceiling = "Where there are no gold dependencies, the gold trees, converted, stand in for them. "
	} else if slices.ContainsFunc(parsers, func(p *study.Parser) bool { return p.Kind == study.Trees }) {
		ceiling = "Tree parsers also pay for the converter's errors; it takes gold trees to measure how much. "
	}
	table.Caption = page.Textf("Percentages, the best in collapsed dependencies first. %s%v defines the measures.", ceiling, page.To(page.At(page.Methods, "stanford"), "Methods"))
	for _, p := range stanfordOrder(parsers, corpora) {
		table.Add(append(stanfordCells(p, corpora, parserCell(p)), page.Str(stanfordPipeline(p, corpora)))...)
	}
	return table
}

func stanfordByCorpus(p *study.Parser, corpora []*study.Corpus) *page.Table {
	table := &page.Table{
		ID: "parser-" + p.ID + "-stanford", Title: p.Name + " on Stanford Dependencies", Columns: stanfordColumns(page.Neither, corpusColumn),
		Caption: page.Textf("Percentages, by the pipeline %s. %v has all parsers on this scale.", stanfordPipeline(p, corpora), page.To(page.At(page.Scores, "stanford"), "Scores")),
	}
	for i, c := range corpora {
		table.Add(stanfordCells(p, corpora[i:i+1], corpusCell(c))...)
	}
	return table
}

const stanfordFromTrees = "trees → basic → collapsed"

func stanfordPipeline(p *study.Parser, corpora []*study.Corpus) string {
	has := func(m compare.Metric) bool { return p.Score(m, corpora...).Known }
	switch {
	case p.IsReported():
		return "as published"
	case p.Converted():
		return p.Framework + " → " + stanfordFromTrees
	case p.Kind == study.Trees:
		return stanfordFromTrees
	case has(compare.Collapsed) && !has(compare.BasicUAS):
		return "collapsed by the parser"
	case has(compare.BasicUAS) && !has(compare.Collapsed):
		return "basic, unlabelled"
	}
	return "basic → collapsed"
}

// ceiling returns the converter's mean score on gold trees, if every corpus has one.
func (a *stanfordAnalysis) ceiling(m compare.Metric, corpora []*study.Corpus) (mean float64, ok bool) {
	for _, c := range corpora {
		if a.ceilings[c.Index] == nil {
			return 0, false
		}
		mean += a.ceilings[c.Index][m].F1()
	}
	return mean / float64(len(corpora)), true
}

func (a *stanfordAnalysis) export(r *page.Report, corpora, averaged []*study.Corpus) {
	const gold = "gold"
	for _, m := range stanfordMetrics {
		name := resultName{"stanford", m.item, "f1"}
		for _, c := range corpora {
			if counts, ok := a.ceilings[c.Index][m.Metric]; ok {
				r.Result(name.analysis, c.ID, gold, name.item, name.metric, counts.F1())
				name.counts(r, c.ID, gold, counts)
			}
		}
		if mean, ok := a.ceiling(m.Metric, averaged); ok {
			r.Result(name.analysis, page.Average, gold, name.item, name.metric, mean)
			r.Numbers = append(r.Numbers, page.Number{
				ID: "stanford-ceiling-" + m.item, Meaning: m.Definition().Title + " of the gold trees, converted", Value: page.Num(mean), Format: page.Score,
			})
		}
		for _, p := range a.Parsers {
			metricRows(r, a.Study, p, m.Metric, name, averaged)
		}
	}
}

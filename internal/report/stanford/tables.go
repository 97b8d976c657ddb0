package stanford

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/view"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// tables returns the table of averages and, if the corpora are few, one for each.
func (a stanford) tables(parsers []*study.Parser, corpora, averaged []*study.Corpus) []page.Block {
	return analysis.CorpusTabs("Average", averaged, corpora, func(suffix string, on []*study.Corpus) []page.Block {
		return []page.Block{a.table("scores-stanford"+suffix, parsers, on)}
	})
}

func columnsAfter(best page.Direction, name page.Column) []page.Column {
	columns := []page.Column{name}
	for _, m := range metrics {
		columns = append(columns, page.Column{Group: m.group, Title: m.title, Meaning: m.Meaning, Format: page.Score, Best: best})
	}
	return columns
}

func cellsOf(p *study.Parser, corpora []*study.Corpus, name page.Cell) []page.Cell {
	collapsed := analysis.ScoreCell(p, view.Collapsed, corpora...)
	basic := analysis.ValueCell(p, view.Basic, corpora...)
	if basic.IsNumber { // The Sentences page draws a parser's basic dependencies if it has any.
		collapsed.Link = page.Link{}
	}
	if basic.IsNumber && !p.IsReported() && len(corpora) == 1 && p.On(corpora[0]).Status == study.Scored {
		basic.Link = page.Query{Corpus: corpora[0].ID, Parser: p.ID, Scale: query.Stanford}.Link()
	}
	return []page.Cell{name, analysis.ValueCell(p, view.BasicUAS, corpora...), basic, collapsed}
}

func (a stanford) table(id string, parsers []*study.Parser, corpora []*study.Corpus) *page.Table {
	pipeline := page.Column{Title: "Pipeline", Meaning: "What the parser prints, and the conversions that follow"}
	table := &page.Table{ID: id, Title: analysis.Titled("Stanford Dependencies", corpora), Columns: append(columnsAfter(page.Highest, analysis.ParserColumn), pipeline)}
	ceiling := ""
	if _, ok := a.ceiling(view.Basic, corpora); ok {
		cells := []page.Cell{page.Str(ceilingName)}
		for _, m := range metrics {
			value, _ := a.ceiling(m.Metric, corpora)
			cells = append(cells, page.Num(value))
		}
		table.Rows = append(table.Rows, page.Row{Role: page.Header, Cells: append(cells, page.Str(fromTrees))})
		ceiling = " The first row is what a perfect phrase-structure parser would score. Its shortfall is the converter's error, which dependency parsers are spared."
	} else if slices.ContainsFunc(corpora, func(c *study.Corpus) bool { return !c.Has(compare.Dependencies) }) {
		ceiling = " Where there are no gold dependencies, the converted gold trees stand in for them."
	} else if slices.ContainsFunc(parsers, func(p *study.Parser) bool { return p.Kind == compare.Trees }) {
		ceiling = " Phrase-structure parsers also pay for the converter's errors; it takes gold trees to measure how much."
	}
	table.Caption = page.Textf("Percentages, ordered by the score on collapsed dependencies.%s", ceiling).Aside("%v defines the metrics.", page.To(page.At(page.Methods, "stanford"), "Methods"))
	for _, p := range bestFirst(parsers, corpora) {
		table.Add(append(cellsOf(p, corpora, analysis.ParserCell(p)), page.Str(pipelineOf(p, corpora)))...)
	}
	return table
}

func byCorpus(p *study.Parser, corpora []*study.Corpus) *page.Table {
	table := &page.Table{
		ID: "parser-" + p.ID + "-stanford", Title: p.Name + " on Stanford Dependencies", Columns: columnsAfter(page.Neither, analysis.CorpusColumn),
		Caption: page.Textf("Percentages, by the pipeline %s.", pipelineOf(p, corpora)).Aside("%v has all parsers on this scale.", page.To(page.At(page.Scores, "stanford"), "Scores")),
	}
	for i, c := range corpora {
		table.Add(cellsOf(p, corpora[i:i+1], analysis.CorpusCell(c))...)
	}
	return table
}

const ceilingName = "Gold trees (ceiling)"

const fromTrees = "trees → basic → collapsed"

func pipelineOf(p *study.Parser, corpora []*study.Corpus) string {
	has := func(m *compare.Metric) bool { return p.Score(m, corpora...).Known }
	switch {
	case p.IsReported():
		return "as published"
	case p.Converted():
		return p.Framework + " → " + fromTrees
	case p.Kind == compare.Trees:
		return fromTrees
	case has(view.Collapsed) && !has(view.BasicUAS):
		return "collapsed by the parser"
	case has(view.BasicUAS) && !has(view.Collapsed):
		return "basic, unlabelled"
	}
	return "basic → collapsed"
}

// Package scores reports every metric for every parser and corpus.
package scores

import (
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/view"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// New returns the analysis.
func New() analysis.Analysis {
	b := new(breakdowns)
	return analysis.Analysis{
		Observe: b.observe,
		Report:  func(s *study.Results, r *page.Report) { scores{s, b}.report(r) },
	}
}

// scores shows every metric for every parser and corpus.
type scores struct {
	*study.Results
	breakdowns *breakdowns
}

func (a scores) report(r *page.Report) {
	for _, p := range a.Parsers {
		parserRows(r, a.Results, p)
	}
	p := r.Page(page.Scores)
	p.Lead = page.Plain("How does each parser do on every metric, and where does it lose its points?")
	for _, kind := range compare.Kinds {
		parsers := a.Ranked(kind)
		if len(parsers) == 0 || len(ownMetrics(a.Results, kind)) == 0 {
			continue
		}
		p.Add(kind.ID, kind.Parsers, a.overall(kind, parsers)...)
		a.addToSubjects(r, kind, parsers)
		r.Methods = append(r.Methods, scoringMethod(a.Results, kind))
		a.reportBreakdowns(r, parsers)
		a.reportEvalb(r, parsers)
	}
	if slices.Contains(a.Metrics(compare.Trees), view.Dep) {
		r.Methods = append(r.Methods, headsMethod(a.Study))
	}
}

// overall returns the table of averages and, if the corpora are few, one for each.
func (a scores) overall(kind *compare.Kind, parsers []*study.Parser) []page.Block {
	all := analysis.WithGold(a.Corpora, kind)
	columns := a.columns(kind, parsers)
	return analysis.CorpusTabs("Average", analysis.PreferTested(all), all, func(suffix string, on []*study.Corpus) []page.Block {
		table := a.byParser("scores-"+kind.ID+suffix, kind, columns, parsers, on)
		if len(all) > analysis.MostTabs {
			table.Notes = append(table.Notes, page.Aside("Each corpus's page has the same table for that corpus."))
		}
		return []page.Block{table}
	})
}

func (a scores) addToSubjects(r *page.Report, kind *compare.Kind, listed []*study.Parser) {
	corpora := analysis.WithGold(a.Corpora, kind)
	columns := a.columns(kind, listed)
	for _, c := range corpora {
		table := a.byParser(fmt.Sprintf("corpus-%s-%s", c.ID, kind), kind, columns, listed, []*study.Corpus{c})
		analysis.CorpusPage(r, c).Add("scores", "Scores", table)
	}
	for _, p := range a.Parsers {
		if p.Kind == kind {
			analysis.ParserPage(r, p).Add("scores", "Scores", a.byCorpus(p, corpora))
		}
	}
}

// byParser returns a table of parsers on one corpus, or averaged over several.
func (a scores) byParser(
	id string, kind *compare.Kind, columns []scoreColumn, parsers []*study.Parser, corpora []*study.Corpus,
) *page.Table {
	table := &page.Table{ID: id, Title: analysis.Titled(kind.Parsers, corpora), Columns: []page.Column{analysis.ParserColumn}}
	how := "Percentages; the best in each column is bold."
	if len(corpora) > 1 {
		how = "Percentages, each " + analysis.MeanOver(corpora) + "; the best in each column is bold."
	}
	table.Caption = page.Textf("%s Any failed parses stay in every total.", how).Aside("%v defines the metrics.", page.To(page.At(page.Methods, "scoring-"+kind.ID), "Methods"))
	for _, column := range columns {
		table.Columns = append(table.Columns, column.Column)
	}
	for _, p := range study.BestFirst(parsers, a.RankBy(kind), corpora) {
		table.Add(scoreLine(analysis.ParserCell(p), columns, p, corpora)...)
	}
	return analysis.DropIfNoneFailed(dropUncontested(table)).DropEmptyColumns()
}

// dropUncontested replaces with a note the metrics that, of several parsers with output, only one has.
func dropUncontested(table *page.Table) *page.Table {
	failed := len(table.Columns) - 1
	if len(list.Filter(table.Rows, func(row page.Row) bool { return row.Cells[failed].IsNumber })) < 3 {
		return table
	}
	var owners []page.Span
	metrics := map[page.Span][]string{}
	for i := failed - 1; i > 1; i-- {
		has := func(row page.Row) bool { return row.Cells[i].IsNumber && row.Cells[1].Value > 0 } // not a 0 for want of output
		if rows := list.Filter(table.Rows, has); len(rows) == 1 && slices.ContainsFunc(table.Rows, func(row page.Row) bool { return !row.Cells[i].IsNumber }) {
			owner := page.To(rows[0].Cells[0].Link, rows[0].Cells[0].Text)
			if metrics[owner] == nil {
				owners = append(owners, owner)
			}
			metrics[owner] = slices.Insert(metrics[owner], 0, table.Columns[i].Title)
			table.DropColumn(i)
		}
	}
	for _, owner := range owners {
		table.Notes = append(table.Notes, page.Aside("Only %v has %s; see its page.", owner, store.Names(metrics[owner])))
	}
	return table
}

// byCorpus returns a table of one parser's scores on each corpus.
func (a scores) byCorpus(p *study.Parser, corpora []*study.Corpus) *page.Table {
	table := &page.Table{
		ID: "parser-" + p.ID + "-scores", Title: p.Name + " on each corpus", Columns: []page.Column{analysis.CorpusColumn},
		Caption: page.Plain("Percentages.").Aside("The first score in each row links to its sentences."),
	}
	columns := a.columns(p.Kind, []*study.Parser{p})
	for _, column := range columns {
		column.Best = page.Neither
		table.Columns = append(table.Columns, column.Column)
	}
	for _, c := range corpora {
		table.Add(scoreLine(analysis.CorpusCell(c), columns, p, []*study.Corpus{c})...)
	}
	if tested := analysis.WithGold(a.Tested(), p.Kind); len(tested) > 1 {
		table.AddFooter(scoreLine(page.Str("Average"), columns, p, tested)...)
	}
	return analysis.DropIfNoneFailed(table).DropEmptyColumns()
}

func scoreLine(name page.Cell, columns []scoreColumn, p *study.Parser, corpora []*study.Corpus) []page.Cell {
	cells := []page.Cell{name}
	for _, column := range columns {
		cells = append(cells, column.cell(p, corpora))
	}
	return cells
}

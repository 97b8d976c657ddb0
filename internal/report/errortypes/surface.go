package errortypes

import (
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// surfaceTables returns the tables of the commonest wrong brackets and wrong labels.
func (a bracketErrors) surfaceTables(corpora []*study.Corpus) (blocks []page.Block) {
	const mostColumns = 10
	parsers := a.Ranked(corpora)
	all := map[mark.Surface]int{}
	for _, runs := range a.details.Pool(corpora, parsers...) {
		for e, n := range runs[0].surface {
			all[e] += n
		}
	}
	commonest := list.Commonest(all, mark.Surface.Title)
	tables := map[bool]*page.Table{
		false: {
			ID: "errors-surface", Title: "The commonest wrong brackets",
			Caption: page.Plain("Counts before any repair. An extra bracket is not in the gold. A missing one could be added to the parse as it " +
				"stands; a crossing one is missing too, and overlaps a bracket of the parse."),
		},
		true: {
			ID: "errors-labels", Title: "The commonest wrong labels",
			Caption: page.Plain("How often a repair changes only a phrase's label. “ADVP for PP” is the parser's ADVP where the gold has a PP."),
		},
	}
	for _, relabelling := range []bool{false, true} {
		shown := list.Filter(commonest, func(e mark.Surface) bool { return e.IsRelabelling() == relabelling })
		if len(shown) > 0 {
			blocks = append(blocks, a.fillSurface(tables[relabelling], shown[:min(len(shown), mostColumns)], parsers, corpora))
		}
	}
	return blocks
}

func (a bracketErrors) fillSurface(table *page.Table, shown []mark.Surface, parsers []*study.Parser, corpora []*study.Corpus) *page.Table {
	table.Title, table.Columns = table.Title+", "+analysis.Pooled(corpora), []page.Column{analysis.ParserColumn}
	for _, e := range shown {
		table.Columns = append(table.Columns, page.Column{Title: e.Title(), Format: page.Count, Shade: page.ZeroBar})
	}
	for _, p := range parsers {
		cells := []page.Cell{a.NameCell(p, corpora)}
		for _, e := range shown {
			n := a.details.Pool(corpora, p).Count(func(d detail) int { return d.surface[e] })
			cells = append(cells, analysis.CountCell(n, analysis.Query(p, corpora), e.Key()))
		}
		table.Add(cells...)
	}
	return table
}

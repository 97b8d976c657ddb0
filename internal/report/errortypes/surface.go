package errortypes

import (
	"cmp"
	"fmt"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

// surfaceTables returns the tables of the commonest wrong brackets and wrong labels.
func (a bracketErrors) surfaceTables(corpora []*study.Corpus) (blocks []page.Block) {
	const mostColumns = 10
	parsers := a.Ranked(corpora)
	all := map[surfaceError]int{}
	for _, runs := range a.details.Pool(corpora, parsers...) {
		for e, n := range runs[0].surface {
			all[e] += n
		}
	}
	commonest := list.Commonest(all, surfaceError.title)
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
		shown := list.Filter(commonest, func(e surfaceError) bool { return e.isRelabelling() == relabelling })
		if len(shown) > 0 {
			blocks = append(blocks, a.fillSurface(tables[relabelling], shown[:min(len(shown), mostColumns)], parsers, corpora))
		}
	}
	return blocks
}

func (a bracketErrors) fillSurface(table *page.Table, shown []surfaceError, parsers []*study.Parser, corpora []*study.Corpus) *page.Table {
	table.Title, table.Columns = table.Title+", "+analysis.Pooled(corpora), []page.Column{analysis.ParserColumn}
	for _, e := range shown {
		table.Columns = append(table.Columns, page.Column{Title: e.title(), Format: page.Count, Shade: page.ZeroBar})
	}
	for _, p := range parsers {
		cells := []page.Cell{a.NameCell(p, corpora)}
		for _, e := range shown {
			n := a.details.Pool(corpora, p).Count(func(d detail) int { return d.surface[e] })
			cells = append(cells, analysis.CountCell(n, analysis.Query(p, corpora), e.mark()))
		}
		table.Add(cells...)
	}
	return table
}

// A surfaceError is a wrong bracket, or a wrong label, without its place.
type surfaceError struct {
	gold, parsed tree.Sym // an extra bracket has no gold label, and a missing one no parsed label
	crossing     bool     // of a missing bracket
}

// surfaceErrors yields the wrong brackets of a parse, and the labels that its repair changes.
func surfaceErrors(diff bracket.Diff, steps []repair.Step, yield func(surfaceError)) {
	for i, state := range diff.GoldStates {
		if state < bracket.Matched && !diff.Parse.Failed() {
			yield(surfaceError{gold: diff.Gold.Nodes[i].Label, crossing: state == bracket.Crossing})
		}
	}
	for i, state := range diff.ParseStates {
		if state < bracket.Matched {
			yield(surfaceError{parsed: diff.Parse.Nodes[i].Label})
		}
	}
	for i := range steps {
		if steps[i].Op == repair.Relabel {
			yield(surfaceError{gold: steps[i].To.Label, parsed: steps[i].Node.Label})
		}
	}
}

func (e surfaceError) isRelabelling() bool { return e.gold != 0 && e.parsed != 0 }

// state names what is wrong with a bracket.
func (e surfaceError) state() string {
	switch {
	case e.gold == 0:
		return "Extra"
	case e.crossing:
		return "Crossing"
	}
	return "Missing"
}

func (e surfaceError) title() string {
	if e.isRelabelling() {
		return fmt.Sprintf("%s for %s", e.parsed, e.gold)
	}
	return e.state() + " " + cmp.Or(e.gold, e.parsed).String()
}

func (e surfaceError) mark() string { return "bracket:" + e.title() }

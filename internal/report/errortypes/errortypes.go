// Package errortypes reports the types of error that lie behind wrong brackets.
package errortypes

import (
	"fmt"
	"math"

	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/profiles"
	"github.com/corral/corral/internal/study"
)

// New returns the analysis, which fills the given set.
func New(set *profiles.Set) analysis.Analysis {
	o := &observer{set: set, labels: map[*study.Corpus]*repair.Labels{}, examples: map[*study.Entry]examples{}}
	return analysis.Analysis{
		Name: "errors", Page: page.Errors,
		Needs:   "a corpus with continuous `trees`, a parser whose output is trees, and a `scoring.preset` that scores labels",
		Observe: o.observe, Quote: o.quote,
		Report: func(s *study.Results, r *page.Report) {
			bracketErrors{profiles.Report{Set: set, Study: s}, o}.report(r)
		},
	}
}

// bracketErrors traces wrong brackets to their causes.
type bracketErrors struct {
	profiles.Report
	*observer
}

func (a bracketErrors) report(r *page.Report) {
	corpora := a.Corpora()
	if len(a.Ranked(corpora)) == 0 {
		return
	}
	a.rows(r)
	p, all := r.Page(page.Errors), a.Covered(a.Study.Corpora, a.Study.Parsers...)
	p.Lead = page.Plain("Which mistakes lie behind the wrong brackets? Each parse is repaired step by step, and each step is one error, however many brackets it mends.")
	p.Add("by-type", "Errors by type", analysis.CorpusTabs("All", corpora, all, func(suffix string, on []*study.Corpus) []page.Block {
		return []page.Block{a.typeTable("errors"+suffix, on)}
	})...)
	ranked := a.Ranked(corpora)
	everyone := analysis.PooledQuery(a.Study, ranked, corpora)
	p.Add("cost", "What one error costs", a.costTable("errors-cost", "all parsers", a.Pooled(corpora, ranked...), everyone))
	a.addExamples(p, corpora)
	p.Add("surface", "Wrong brackets and labels", a.surfaceTables(corpora)...)
	for _, parser := range a.Having(a.Study.Parsers, corpora) {
		table := a.costTable("parser-"+parser.ID+"-errors", parser.Name, a.Pooled(corpora, parser), analysis.Query(parser, corpora))
		analysis.ParserPage(r, parser).Add("errors", "Errors by type", table)
	}
	for i, c := range all {
		analysis.CorpusPage(r, c).Add("errors", "Bracket errors by type", a.typeTable("corpus-"+c.ID+"-errors", all[i:i+1]))
	}
	a.Finding(r, "wrong brackets", page.At(page.Errors, "errors-cost"), 70)
	a.AddStrengths(r, profiles.PerSentence)
	r.Methods = append(r.Methods, a.method())
}

// rows settles the types, and adds the errors rows of results.tsv.
func (a bracketErrors) rows(r *page.Report) {
	var all []profiles.Type
	a.Types, all = profiles.BracketTypes(a.Pooled(a.Study.Corpora, a.Study.Parsers...).Merged())
	for _, c := range a.Study.Corpora {
		for _, p := range a.Study.Parsers {
			if a.Has(p, c) {
				profiles.AddResults(r, page.Result{Analysis: "errors", Corpus: c.ID, Parser: p.ID}, all, a.Pooled([]*study.Corpus{c}, p))
			}
		}
	}
}

func (a bracketErrors) typeTable(id string, corpora []*study.Corpus) *page.Table {
	table := a.Table(id, "Bracket errors by type", "Extra and missing brackets per parsed sentence, by the type of error that causes them.", profiles.PerSentence, corpora)
	for _, p := range a.Ranked(corpora) {
		untyped := a.details.Pool(corpora, p).Count(func(d detail) int { return d.untyped })
		if n := int(math.Ceil(untyped)); n > 0 && id == "errors" {
			table.Notes = append(table.Notes, page.Textf("%v has %s without a type.", analysis.ParserName(p),
				numeral.Counted(n, "wrong bracket", "wrong brackets")).Aside("%v says when that happens.", page.To(page.At(page.Methods, "errors"), "Methods")))
		}
	}
	return table
}

// costTable gives each type's occurrences and brackets.
func (a bracketErrors) costTable(id, whose string, p profiles.Pool, q page.Query) *page.Table {
	table := costs(a.Types, p, q)
	table.ID, table.Title = id, fmt.Sprintf("Occurrences and brackets: %s, %s", whose, analysis.Pooled(a.Corpora()))
	return table
}

func costs(types []profiles.Type, p profiles.Pool, q page.Query) *page.Table {
	table := &page.Table{
		Caption: page.Plain("An occurrence is one step of a repair, and its brackets are the extra and missing ones that it mends. " +
			"Many brackets per occurrence mean few but large mistakes."),
		Columns: []page.Column{
			{Title: "Type"}, {Title: "Occurrences", Format: page.Count}, {Title: "Brackets", Format: page.Count, Shade: page.ZeroBar},
			{Title: "Share, %", Meaning: "The percentage of all mended brackets", Format: page.Decimal1},
			{Title: "Per occurrence", Meaning: "Brackets per occurrence", Format: page.Decimal1},
			{Title: "Per sentence", Meaning: "Brackets per parsed sentence", Format: page.Score},
		},
	}
	line := func(t profiles.Type) []page.Cell {
		return []page.Cell{
			page.Str(t.Title), analysis.CountCell(p.Occurrences(t), q, t.Mark), analysis.CountCell(p.Brackets(t), q, t.Mark), page.Num(p.Share(t)),
			{Value: p.PerOccurrence(t), IsNumber: p.Occurrences(t) > 0}, page.Num(p.Rate(t, profiles.PerSentence)),
		}
	}
	for _, t := range types {
		table.Add(line(t)...)
	}
	table.AddFooter(line(profiles.AllOf(types))...)
	return table
}

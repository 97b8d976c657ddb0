// Package errortypes reports the types of error that lie behind wrong brackets.
package errortypes

import (
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/profiles"
	"github.com/corral/corral/internal/study"
)

// bracketErrors traces wrong brackets to their causes.
type bracketErrors struct {
	profiles.Set
	labels   []*repair.Labels // by Corpus.Index
	details  []detail         // by Parser.Index, over the test corpora
	exhibits []study.Case
}

// New returns the analysis.
func New(b *analysis.Build) analysis.Analysis { return newBracketErrors(b.Study) }

func newBracketErrors(s *study.Study) *bracketErrors {
	return &bracketErrors{
		Set:    profiles.NewSet(s, study.Trees),
		labels: make([]*repair.Labels, len(s.Corpora)), details: make([]detail, len(s.Parsers)),
	}
}

func (a *bracketErrors) Observe(d *study.Data) {
	labels := profiles.Labels(d)
	if a.labels[d.Corpus.Index] = labels; labels == nil {
		return
	}
	outputs := d.Scored(study.Trees)
	par.For(len(outputs), func(i int) {
		o := outputs[i]
		profile, details := repairOutput(d, o, labels)
		a.ByParser[o.Parser.Index][d.Corpus.Index] = profile
		if slices.Contains(a.Study.Tested(), d.Corpus) {
			a.details[o.Parser.Index].merge(details)
		}
	})
}

func (a *bracketErrors) Report(r *page.Report) {
	corpora := a.Corpora()
	if len(a.Ranked(corpora)) == 0 {
		needs := page.Textf("a corpus with %v, and a parser whose output is trees", page.As(page.Code, "trees"))
		if a.Study.Rules.Unlabelled {
			needs = page.Textf("labelled brackets: another %v", page.As(page.Code, "scoring.preset"))
		}
		r.Omit(page.Errors, needs)
		return
	}
	a.rows(r)
	p, all := r.Page(page.Errors), a.Covered(a.Study.Corpora, a.Study.Parsers...)
	p.Lead = page.Plain("Which mistakes lie behind the wrong brackets? Each parse is repaired step by step, and each step is one error, however many brackets it mends.")
	p.Add("by-type", "Errors by type", analysis.CorpusTabs("All", corpora, all, func(suffix string, on []*study.Corpus) []page.Block {
		return []page.Block{a.typeTable("errors"+suffix, on)}
	})...)
	p.Add("cost", "What one error costs", a.costTable("errors-cost", "all parsers", a.Pooled(corpora, a.Ranked(corpora)...), page.Query{}))
	a.addExamples(p, corpora)
	p.Add("surface", "Wrong brackets and labels", a.surfaceTables(corpora)...)
	for _, parser := range a.Having(a.Study.Parsers, corpora) {
		table := a.costTable("parser-"+parser.ID+"-errors", parser.Name, a.Pooled(corpora, parser), analysis.Query(parser, corpora))
		analysis.ParserPage(r, parser).Add("errors", "Errors by type", table)
	}
	for i, c := range all {
		analysis.CorpusPage(r, c).Add("errors", "Errors by type", a.typeTable("corpus-"+c.ID+"-errors", all[i:i+1]))
	}
	a.Finding(r, "wrong brackets", page.At(page.Errors, "by-type"), 70)
	r.Methods = append(r.Methods, a.method())
}

// rows settles the types, and adds the errors rows of results.tsv.
func (a *bracketErrors) rows(r *page.Report) {
	var all []profiles.Type
	a.Types, all = profiles.BracketTypes(a.Pooled(a.Study.Corpora, a.Study.Parsers...))
	for _, c := range a.Study.Corpora {
		for _, p := range a.Study.Parsers {
			if profile := a.ByParser[p.Index][c.Index]; !profile.Empty() {
				profiles.AddResults(r, page.Result{Analysis: "errors", Corpus: c.ID, Parser: p.ID}, all, profile)
			}
		}
	}
}

func (a *bracketErrors) typeTable(id string, corpora []*study.Corpus) *page.Table {
	table := a.Table(id, "Bracket errors by type", "Extra and missing brackets per parsed sentence, by the type of error that causes them.", profiles.PerSentence, corpora)
	for _, p := range a.Ranked(corpora) {
		if n := a.details[p.Index].untyped; n > 0 && id == "errors" {
			table.Notes = append(table.Notes, page.Textf("%v has %s without a type.", analysis.ParserName(p),
				page.Counted(n, "wrong bracket", "wrong brackets")).Aside("%v says when that happens.", page.To(page.At(page.Methods, "errors"), "Methods")))
		}
	}
	return table
}

// costTable gives each type's occurrences and brackets.
func (a *bracketErrors) costTable(id, whose string, p profiles.Profile, q page.Query) *page.Table {
	table := &page.Table{
		ID: id, Title: fmt.Sprintf("Occurrences and brackets: %s, %s", whose, analysis.Pooled(a.Corpora())),
		Caption: page.Plain("An occurrence is one step of a repair, and its brackets are the extra and missing ones that it mends. " +
			"Many brackets per occurrence mean few but large mistakes."),
		Columns: []page.Column{
			{Title: "Type"}, {Title: "Occurrences", Format: page.Count}, {Title: "Brackets", Format: page.Count, Shade: page.ZeroBar},
			{Title: "Share, %", Meaning: "The percentage of all mended brackets", Format: page.Decimal1},
			{Title: "Per occurrence", Meaning: "Brackets per occurrence", Format: page.Decimal1},
			{Title: "Per sentence", Meaning: "Brackets per parsed sentence", Format: page.Score},
		},
	}
	total := p.Total()
	line := func(name, mark string, c repair.Count) []page.Cell {
		return []page.Cell{
			page.Str(name), analysis.CountCell(c.Occurrences, q, mark), analysis.CountCell(c.Brackets, q, mark),
			page.Num(100 * float64(c.Brackets) / float64(max(1, total.Brackets))),
			{Value: float64(c.Brackets) / float64(max(1, c.Occurrences)), IsNumber: c.Occurrences > 0}, page.Num(profiles.PerSentence.Rate(p, c.Brackets)),
		}
	}
	for _, t := range a.Types {
		table.Add(line(t.Title, t.Mark, p.ByType[t.Key])...)
	}
	table.AddFooter(line("All", "", total)...)
	return table
}

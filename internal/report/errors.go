package report

import (
	"fmt"

	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/study"
)

// bracketErrors traces wrong brackets to their causes.
type bracketErrors struct {
	errorProfiles
	labels   []*repair.Labels // by Corpus.Index
	details  []errorDetails   // by Parser.Index, over the test corpora
	exhibits []study.Case
}

func newErrors(b *build) analysis { return newBracketErrors(b.Study) }

func newBracketErrors(s *study.Study) *bracketErrors {
	return &bracketErrors{
		errorProfiles: newErrorProfiles(s, study.Trees),
		labels:        make([]*repair.Labels, len(s.Corpora)), details: make([]errorDetails, len(s.Parsers)),
	}
}

func (a *bracketErrors) Observe(d *study.Data) {
	labels := errorLabels(d)
	if a.labels[d.Corpus.Index] = labels; labels == nil {
		return
	}
	outputs := d.Scored(study.Trees)
	par.For(len(outputs), func(i int) {
		o := outputs[i]
		profile, details := repairOutput(d, o, labels)
		a.byParser[o.Parser.Index][d.Corpus.Index] = profile
		if !d.Corpus.Dev || a.study.Tested()[0].Dev {
			a.details[o.Parser.Index].merge(details)
		}
	})
}

func (a *bracketErrors) Report(r *page.Report) {
	corpora := a.corpora()
	if len(a.ranked(corpora)) == 0 {
		needs := page.Textf("a corpus with %v, and a parser whose output is trees", page.As(page.Code, "trees"))
		if a.study.Rules.Unlabelled {
			needs = page.Textf("labelled brackets: another %v", page.As(page.Code, "scoring.preset"))
		}
		r.Omit(page.Errors, needs)
		return
	}
	a.rows(r)
	p, all := r.Page(page.Errors), a.covered(a.study.Corpora, a.study.Parsers...)
	p.Lead = page.Plain("Which mistakes lie behind the wrong brackets? Each parse is repaired step by step, and each step is one error, however many brackets it mends.")
	p.Add("by-type", "Errors by type", errorTabs(corpora, all, func(suffix string, on []*study.Corpus) []page.Block {
		return []page.Block{a.typeTable("errors"+suffix, on)}
	})...)
	p.Add("cost", "What one error costs", a.costTable("errors-cost", "all parsers", a.pooled(corpora, a.ranked(corpora)...), page.Query{}))
	a.addExamples(p, corpora)
	p.Add("surface", "Wrong brackets and labels", a.surfaceTables(corpora)...)
	for _, parser := range a.having(a.study.Parsers, corpora) {
		table := a.costTable("parser-"+parser.ID+"-errors", parser.Name, a.pooled(corpora, parser), errorQuery(parser, corpora))
		parserPage(r, parser).Add("errors", "Errors by type", table)
	}
	for i, c := range all {
		corpusPage(r, c).Add("errors", "Errors by type", a.typeTable("corpus-"+c.ID+"-errors", all[i:i+1]))
	}
	a.finding(r, "wrong brackets", page.At(page.Errors, "by-type"), 70)
	r.Methods = append(r.Methods, a.method())
}

// errorHeadings shortens the titles that would make a column wide.
var errorHeadings = map[repair.Type]string{repair.Coordination: "Coord.", repair.Mislabelled: "Label", repair.SingleWord: "One word", repair.NPInternal: "Inside NP"}

// errorTypesOf returns the types that occur in a profile of bracket errors, in the order of tables.
func errorTypesOf(p errorProfile) (occurring, all []errorType) {
	tally := repair.Tally{}
	for key, count := range p.byType {
		tally[repair.Type(key)] = count
	}
	for _, kind := range tally.Types() {
		t := errorType{key: string(kind), title: kind.Title(), meaning: kind.Meaning(), mark: errorMark(kind), heading: errorHeadings[kind]}
		if what, ok := kind.Attaches(); ok {
			t.heading, t.group = what, "Attachment"
		}
		if all = append(all, t); tally[kind].Occurrences > 0 {
			occurring = append(occurring, t)
		}
	}
	return occurring, all
}

// rows settles the types, and adds the errors rows of results.tsv.
func (a *bracketErrors) rows(r *page.Report) {
	var all []errorType
	a.types, all = errorTypesOf(a.pooled(a.study.Corpora, a.study.Parsers...))
	for _, c := range a.study.Corpora {
		for _, p := range a.study.Parsers {
			if profile := a.byParser[p.Index][c.Index]; !profile.empty() {
				errorRows(r, page.Result{Analysis: "errors", Corpus: c.ID, Parser: p.ID}, all, profile)
			}
		}
	}
}

// errorRows adds a profile's rows to results.tsv. Each item starts with that of row.
func errorRows(r *page.Report, row page.Result, types []errorType, p errorProfile) {
	for _, t := range types {
		c := p.byType[t.key]
		add := func(metric string, value float64) {
			r.Result(row.Analysis, row.Corpus, row.Parser, row.Item+t.key, metric, value)
		}
		add("occurrences", float64(c.Occurrences))
		add("brackets", float64(c.Brackets))
		add("per_sentence", errorsPerSentence.rate(p, c.Brackets))
		add("per_word", errorsPerWord.rate(p, c.Brackets))
	}
}

func (a *bracketErrors) typeTable(id string, corpora []*study.Corpus) *page.Table {
	table := a.table(id, "Bracket errors by type", "Extra and missing brackets per parsed sentence, by the type of error that causes them.", errorsPerSentence, corpora)
	for _, p := range a.ranked(corpora) {
		if n := a.details[p.Index].untyped; n > 0 && id == "errors" {
			table.Notes = append(table.Notes, page.Textf("%v has %s without a type: %v.", parserName(p),
				page.Counted(n, "wrong bracket", "wrong brackets"), page.To(page.At(page.Methods, "errors"), "Methods says when that happens")))
		}
	}
	return table
}

// costTable gives each type's occurrences and brackets.
func (a *bracketErrors) costTable(id, whose string, p errorProfile, q page.Query) *page.Table {
	table := &page.Table{
		ID: id, Title: fmt.Sprintf("Occurrences and brackets: %s, %s", whose, errorScope(a.corpora())),
		Caption: page.Plain("An occurrence is one step of a repair, and its brackets are the extra and missing ones that it mends. " +
			"A type with a high ratio does its harm in few, large mistakes."),
		Columns: []page.Column{
			{Title: "Type"}, {Title: "Occurrences", Format: page.Count}, {Title: "Brackets", Format: page.Count, Shade: page.ZeroBar},
			{Title: "Share", Meaning: "The percentage of all mended brackets", Format: page.Decimal1},
			{Title: "Per occurrence", Meaning: "Brackets per occurrence", Format: page.Decimal1},
			{Title: "Per sentence", Meaning: "Brackets per parsed sentence", Format: page.Score},
		},
	}
	total := p.total()
	line := func(name, mark string, c repair.Count) []page.Cell {
		return []page.Cell{
			page.Str(name), errorCell(c.Occurrences, c.Occurrences, q, mark), errorCell(c.Brackets, c.Brackets, q, mark),
			page.Num(100 * float64(c.Brackets) / float64(max(1, total.Brackets))),
			{Value: float64(c.Brackets) / float64(max(1, c.Occurrences)), IsNumber: c.Occurrences > 0}, page.Num(errorsPerSentence.rate(p, c.Brackets)),
		}
	}
	for _, t := range a.types {
		table.Add(line(t.title, t.mark, p.byType[t.key])...)
	}
	table.Rows = append(table.Rows, page.Row{Role: page.Footer, Cells: line("All", "", total)})
	return table
}

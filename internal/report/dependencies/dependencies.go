// Package dependencies reports the errors of dependency parsers by kind, factor and label.
package dependencies

import (
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/factor"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/profiles"
	"github.com/corral/corral/internal/study"
)

// dependencies breaks the arcs of dependency parsers down by kind of error, by factor and by label.
type dependencies struct {
	profiles.Set
	breakdowns []factor.Breakdown // by Parser.Index, over the test corpora
	unlabelled []bool             // by Parser.Index: some output has no relations
}

// New returns the analysis.
func New(b *analysis.Build) analysis.Analysis { return newDependencies(b.Study) }

func newDependencies(s *study.Study) *dependencies {
	return &dependencies{profiles.NewSet(s, study.Dependencies), make([]factor.Breakdown, len(s.Parsers)), make([]bool, len(s.Parsers))}
}

func (a *dependencies) Observe(d *study.Data) {
	parsers := list.Without(a.Study.Parsers, func(p *study.Parser) bool { return p.Kind != study.Dependencies || p.IsReported() })
	if d.Dependencies == nil || len(parsers) == 0 {
		return
	}
	gold, tested := factor.NewGold(d.Dependencies.Sentences, d.Dependencies.Rules), slices.Contains(a.Study.Tested(), d.Corpus)
	par.For(len(parsers), func(i int) {
		p := parsers[i].Index
		o, breakdown := d.Outputs[p], &a.breakdowns[p]
		if !tested {
			breakdown = new(factor.Breakdown)
		}
		if o == nil || o.Pairs == nil {
			breakdown.AddMissing(gold)
			return
		}
		labelled := o.Scores[compare.LAS] != nil
		errors := breakdown.Add(gold, o.Pairs, labelled)
		profile := profiles.Profile{Sentences: len(o.Pairs) - o.Result.Failed, Words: errors.Words, Failed: o.Result.Failed}
		for kind, n := range errors.ByKind {
			profile.Count(factor.Descriptions[kind].Key, repair.Count{Occurrences: n, Brackets: n})
		}
		a.ByParser[p][d.Corpus.Index], a.unlabelled[p] = profile, a.unlabelled[p] || !labelled
	})
}

func (a *dependencies) Report(r *page.Report) {
	corpora := a.Corpora()
	parsers := a.Ranked(corpora)
	if len(parsers) == 0 {
		r.Omit(page.Dependencies, page.Textf("a corpus with %v, and a parser whose output is dependencies", page.As(page.Code, "dependencies")))
		return
	}
	a.rows(r)
	p, all := r.Page(page.Dependencies), a.Covered(a.Study.Corpora, a.Study.Parsers...)
	p.Lead = page.Plain("Which arcs do the dependency parsers get wrong: of what type, how long, how deep, and with which labels?")
	p.Add("by-kind", "Errors by type", analysis.CorpusTabs("All", corpora, all, func(suffix string, on []*study.Corpus) []page.Block {
		return []page.Block{a.parserTable("dependency-errors"+suffix, on)}
	})...)
	var definitions page.List
	for _, t := range a.Types {
		definitions = append(definitions, page.Textf("%v %s", page.As(page.Strong, t.Title+"."), t.Meaning))
	}
	p.Add("by-kind", "", page.Folded{Title: "What the types mean", Blocks: []page.Block{definitions}})
	for _, parser := range a.Having(a.Study.Parsers, corpora) {
		analysis.ParserPage(r, parser).Add("errors", "Errors by type", a.kindTable("parser-"+parser.ID+"-errors", parser, corpora))
	}
	for i, c := range all {
		analysis.CorpusPage(r, c).Add("dependency-errors", "Dependency errors by type", a.parserTable("corpus-"+c.ID+"-dependency-errors", all[i:i+1]))
	}
	if len(a.breakdowns[parsers[0].Index].Relations()) > 0 { // some test corpus has dependencies
		a.reportFactors(r, parsers)
		a.reportLabels(r, parsers)
	}
	a.Finding(r, "wrong arcs", page.At(page.Dependencies, "by-kind"), 62)
	r.Methods = append(r.Methods, method())
}

// headings shortens the titles that would make a column wide.
var headings = [factor.Kinds]string{factor.Prepositional: "Prep. or case", factor.Coordination: "Coord.", factor.Punctuation: "Punct.", factor.Tokenisation: "Tokens"}

func kindMark(kind factor.Kind) string { return "arc:" + factor.Descriptions[kind].Key }

// rows settles the kinds that occur, and adds their rows of results.tsv.
func (a *dependencies) rows(r *page.Report) {
	all := a.Pooled(a.Study.Corpora, a.Study.Parsers...)
	for kind, d := range factor.Descriptions {
		if all.ByType[d.Key].Brackets > 0 {
			a.Types = append(a.Types, profiles.Type{
				Key: d.Key, Title: d.Title, Meaning: d.Meaning, Mark: kindMark(factor.Kind(kind)), Heading: headings[kind],
			})
		}
	}
	for _, c := range a.Study.Corpora {
		for _, p := range a.Having(a.Study.Parsers, []*study.Corpus{c}) {
			profile := a.ByParser[p.Index][c.Index]
			for _, d := range factor.Descriptions {
				n := profile.ByType[d.Key].Brackets
				r.Result("dependency-errors", c.ID, p.ID, d.Key, "words", float64(n))
				r.Result("dependency-errors", c.ID, p.ID, d.Key, "per_100_words", profiles.PerHundred.Rate(profile, n))
			}
		}
	}
}

func (a *dependencies) parserTable(id string, corpora []*study.Corpus) *page.Table {
	table := a.Table(id, "Dependency errors by type", "Words with a wrong head or relation, per 100 scored words of the parsed sentences.", profiles.PerHundred, corpora)
	table.Notes = append(table.Notes, a.unlabelledNotes(a.Ranked(corpora))...)
	return table
}

func (a *dependencies) unlabelledNotes(parsers []*study.Parser) (notes []page.Text) {
	for _, p := range parsers {
		if a.unlabelled[p.Index] {
			notes = append(notes, page.Textf("%v has output without relations, of which only the heads are judged.", analysis.ParserName(p)))
		}
	}
	return notes
}

// kindTable gives one parser's errors of each kind.
func (a *dependencies) kindTable(id string, p *study.Parser, corpora []*study.Corpus) *page.Table {
	table := &page.Table{
		ID: id, Title: fmt.Sprintf("%s: errors by type, %s", p.Name, analysis.Pooled(a.Covered(corpora, p))),
		Caption: page.Plain("Each scored word with a wrong head or relation counts once.").Aside("Each count links to its sentences."),
		Columns: []page.Column{
			{Title: "Type"}, {Title: "Words", Format: page.Count, Shade: page.ZeroBar},
			{Title: "Share, %", Meaning: "The percentage of all errors", Format: page.Decimal1}, {Title: "Per 100 words", Format: page.Score},
		},
	}
	profile := a.Pooled(corpora, p)
	total := profile.Total().Brackets
	line := func(name, mark string, n int) []page.Cell {
		return []page.Cell{
			page.Str(name), analysis.CountCell(n, analysis.Query(p, corpora), mark), page.Num(compare.Percent(n, total)), page.Num(profiles.PerHundred.Rate(profile, n)),
		}
	}
	for _, t := range a.Types {
		table.Add(line(t.Title, t.Mark, profile.ByType[t.Key].Brackets)...)
	}
	table.AddFooter(line("All", "", total)...)
	return table
}

func method() page.Method {
	return page.Method{ID: "dependencies", Title: "Dependency errors", Paragraphs: []page.Text{
		page.Plain("Each scored word with a wrong head or relation has one type of error: the first that fits of label only, tokenisation, root, " +
			"coordination on either side, and the type of its gold relation. A word that has a case marker counts as prepositional. For relations " +
			"other than those of Universal and Stanford Dependencies, the word's gold tag decides. Failed parses are counted apart."),
		page.Plain("The factors follow McDonald and Nivre (2007). An arc is right if its head and its relation are. Recall sorts the gold's arcs " +
			"by their place in the gold tree, and precision the parser's by their place in the parse; an arc whose word or head the gold sentence lacks " +
			"has no place there. The test corpora are pooled, and a failed parse or a missing output finds no arc. Intervals are Wilson's at 95%. " +
			"They take words as independent, so they are somewhat too narrow, and they test no difference between parsers."),
	}, Citations: []page.Citation{analysis.McDonaldNivre}}
}

// Pair returns the errors of a study of one pair, and adds their rows of results.tsv to r.
func Pair(r *page.Report, d *study.Data) []page.Block {
	a := newDependencies(d.Study)
	a.Observe(d)
	a.rows(r)
	return profiles.PairBlocks(a.kindTable("", d.Outputs[0].Parser, d.Study.Corpora), a.ByParser[0][0])
}

package report

import (
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/factor"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/study"
)

// dependencyErrors breaks the arcs of dependency parsers down by kind of error, by factor and by label.
type dependencyErrors struct {
	errorProfiles
	breakdowns []factor.Breakdown // by Parser.Index, over the test corpora
	unlabelled []bool             // by Parser.Index: some output has no relations
}

func newDependencies(b *build) analysis { return newDependencyErrors(b.Study) }

func newDependencyErrors(s *study.Study) *dependencyErrors {
	return &dependencyErrors{newErrorProfiles(s, study.Dependencies), make([]factor.Breakdown, len(s.Parsers)), make([]bool, len(s.Parsers))}
}

func (a *dependencyErrors) Observe(d *study.Data) {
	parsers := slices.DeleteFunc(slices.Clone(a.study.Parsers), func(p *study.Parser) bool { return p.Kind != study.Dependencies || p.IsReported() })
	if d.Dependencies == nil || len(parsers) == 0 {
		return
	}
	gold, tested := factor.NewGold(d.Dependencies.Sentences, d.Dependencies.Rules), slices.Contains(a.study.Tested(), d.Corpus)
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
		profile := errorProfile{sentences: len(o.Pairs) - o.Result.Failed, words: errors.Words, failed: o.Result.Failed}
		for kind, n := range errors.ByKind {
			profile.count(factor.Descriptions[kind].Key, repair.Count{Occurrences: n, Brackets: n})
		}
		a.byParser[p][d.Corpus.Index], a.unlabelled[p] = profile, a.unlabelled[p] || !labelled
	})
}

func (a *dependencyErrors) Report(r *page.Report) {
	corpora := a.corpora()
	parsers := a.ranked(corpora)
	if len(parsers) == 0 {
		r.Omit(page.Dependencies, page.Textf("a corpus with %v, and a parser whose output is dependencies", page.As(page.Code, "dependencies")))
		return
	}
	a.rows(r)
	p, all := r.Page(page.Dependencies), a.covered(a.study.Corpora, a.study.Parsers...)
	p.Lead = page.Plain("Which arcs do the dependency parsers get wrong: of what kind, how long, how deep, and with which labels?")
	p.Add("by-kind", "Errors by kind", errorTabs(corpora, all, func(suffix string, on []*study.Corpus) []page.Block {
		return []page.Block{a.parserTable("dependency-errors"+suffix, on)}
	})...)
	var definitions page.List
	for _, t := range a.types {
		definitions = append(definitions, page.Textf("%v %s", page.As(page.Strong, t.title+"."), t.meaning))
	}
	p.Add("by-kind", "", page.Folded{Title: "What the kinds mean", Blocks: []page.Block{definitions}})
	for _, parser := range a.having(a.study.Parsers, corpora) {
		parserPage(r, parser).Add("errors", "Errors by kind", a.kindTable("parser-"+parser.ID+"-errors", parser, corpora))
	}
	for i, c := range all {
		corpusPage(r, c).Add("dependency-errors", "Dependency errors by kind", a.parserTable("corpus-"+c.ID+"-dependency-errors", all[i:i+1]))
	}
	if len(a.breakdowns[parsers[0].Index].Relations()) > 0 { // some test corpus has dependencies
		a.reportFactors(r, parsers)
		a.reportLabels(r, parsers)
	}
	a.finding(r, "wrong arcs", page.At(page.Dependencies, "by-kind"), 62)
	r.Methods = append(r.Methods, dependencyMethod())
}

// dependencyHeadings shortens the titles that would make a column wide.
var dependencyHeadings = [factor.Kinds]string{factor.Prepositional: "Prep. or case", factor.Coordination: "Coord.", factor.Punctuation: "Punct.", factor.Tokenisation: "Tokens"}

func dependencyKindMark(kind factor.Kind) string { return "arc:" + factor.Descriptions[kind].Key }

// rows settles the kinds that occur, and adds their rows of results.tsv.
func (a *dependencyErrors) rows(r *page.Report) {
	all := a.pooled(a.study.Corpora, a.study.Parsers...)
	for kind, d := range factor.Descriptions {
		if all.byType[d.Key].Brackets > 0 {
			a.types = append(a.types, errorType{
				key: d.Key, title: d.Title, meaning: d.Meaning, mark: dependencyKindMark(factor.Kind(kind)), heading: dependencyHeadings[kind],
			})
		}
	}
	for _, c := range a.study.Corpora {
		for _, p := range a.having(a.study.Parsers, []*study.Corpus{c}) {
			profile := a.byParser[p.Index][c.Index]
			for _, d := range factor.Descriptions {
				n := profile.byType[d.Key].Brackets
				r.Result("dependency-errors", c.ID, p.ID, d.Key, "words", float64(n))
				r.Result("dependency-errors", c.ID, p.ID, d.Key, "per_100_words", errorsPerHundred.rate(profile, n))
			}
		}
	}
}

func (a *dependencyErrors) parserTable(id string, corpora []*study.Corpus) *page.Table {
	table := a.table(id, "Dependency errors by kind", "Words with a wrong head or relation, per 100 scored words of the parsed sentences.", errorsPerHundred, corpora)
	table.Notes = append(table.Notes, a.unlabelledNotes(a.ranked(corpora))...)
	return table
}

func (a *dependencyErrors) unlabelledNotes(parsers []*study.Parser) (notes []page.Text) {
	for _, p := range parsers {
		if a.unlabelled[p.Index] {
			notes = append(notes, page.Textf("%v has output without relations, of which only the heads are judged.", parserName(p)))
		}
	}
	return notes
}

// kindTable gives one parser's errors of each kind.
func (a *dependencyErrors) kindTable(id string, p *study.Parser, corpora []*study.Corpus) *page.Table {
	table := &page.Table{
		ID: id, Title: fmt.Sprintf("%s by kind of error, %s", p.Name, errorScope(a.covered(corpora, p))),
		Caption: page.Plain("Each scored word with a wrong head or relation counts once. A count leads to its sentences."),
		Columns: []page.Column{
			{Title: "Kind"}, {Title: "Words", Format: page.Count, Shade: page.ZeroBar},
			{Title: "Share", Meaning: "The percentage of all errors", Format: page.Decimal1}, {Title: "Per 100 words", Format: page.Score},
		},
	}
	profile := a.pooled(corpora, p)
	total := profile.total().Brackets
	line := func(name, mark string, n int) []page.Cell {
		return []page.Cell{
			page.Str(name), errorCell(n, n, errorQuery(p, corpora), mark), page.Num(compare.Percent(n, total)), page.Num(errorsPerHundred.rate(profile, n)),
		}
	}
	for _, t := range a.types {
		table.Add(line(t.title, t.mark, profile.byType[t.key].Brackets)...)
	}
	table.Rows = append(table.Rows, page.Row{Role: page.Footer, Cells: line("All", "", total)})
	return table
}

func dependencyMethod() page.Method {
	return page.Method{ID: "dependencies", Title: "Dependency errors", Paragraphs: []page.Text{
		page.Plain("Each scored word with a wrong head or relation has one kind of error: the first that fits of label only, tokenisation, root, " +
			"coordination on either side, and the kind of its gold relation. A word that has a case marker counts as prepositional. For relations " +
			"other than those of Universal and Stanford Dependencies, the word's gold tag decides. Failed parses are counted apart."),
		page.Plain("The factors follow McDonald and Nivre (2007). An arc is right if its head and its relation are. Recall sorts the gold's arcs " +
			"by their place in the gold tree, and precision the parser's by their place in the parse; an arc whose word or head the gold sentence lacks " +
			"has no place there. The test corpora are pooled, and a failed parse or a missing output finds no arc. Intervals are Wilson's at 95%. " +
			"They take words as independent, so they are somewhat too narrow, and they test no difference between parsers."),
	}, Citations: []page.Citation{{
		Key: "mcdonald2007characterizing", Year: 2007, Authors: []string{"McDonald, Ryan", "Nivre, Joakim"},
		Title: "Characterizing the Errors of Data-Driven Dependency Parsing Models",
		Venue: "Proceedings of the 2007 Joint Conference on Empirical Methods in Natural Language Processing and Computational Natural Language Learning",
	}}}
}

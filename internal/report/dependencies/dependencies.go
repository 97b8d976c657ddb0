// Package dependencies reports the errors of dependency parsers by kind, factor and label.
package dependencies

import (
	"fmt"

	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/factor"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/profiles"
	"github.com/corral/corral/internal/study"
)

// New returns the analysis, which fills the given set.
func New(set *profiles.Set) analysis.Analysis {
	o := &observer{set: set, unlabelled: map[*study.Entry]bool{}}
	return analysis.Analysis{
		Name: "dependencies", Page: page.Dependencies, Needs: "a corpus with `dependencies`, and a parser whose output is dependencies",
		Observe: o.observe,
		Report:  func(s *study.Results, r *page.Report) { dependencies{profiles.Report{Set: set, Study: s}, o}.report(r) },
	}
}

// An observer breaks down the arcs on each corpus.
type observer struct {
	set        *profiles.Set
	breakdowns analysis.ByOutput[*factor.Breakdown] // a missing or invalid output has one, which finds no arc
	unlabelled map[*study.Entry]bool                // some output has no relations
}

func (a *observer) observe(d *study.Data) {
	treebank, hasArcs := study.GoldOf[*dependency.Gold](d)
	entries := list.Filter(d.Entries, func(e *study.Entry) bool { return e.Kind == a.set.Kind && !e.IsReported() })
	if !hasArcs || len(entries) == 0 {
		return
	}
	gold := factor.NewGold(treebank.Sentences, treebank.Rules)
	outputs, parses := study.With[*dependency.Parses](d.Outputs)
	breakdowns, found := make([]*factor.Breakdown, len(outputs)), make([]profiles.Profile, len(outputs))
	par.For(len(outputs), func(i int) { breakdowns[i], found[i] = breakDown(gold, parses[i]) })
	present := map[*study.Entry]bool{}
	for i, o := range outputs {
		a.breakdowns.Add(o.Entry, o.Corpus, breakdowns[i])
		a.set.Add(o.Entry, o.Corpus, found[i])
		a.unlabelled[o.Entry] = a.unlabelled[o.Entry] || !parses[i].Labelled
		present[o.Entry] = true
	}
	for _, e := range entries {
		if !present[e] {
			missing := new(factor.Breakdown)
			missing.AddMissing(gold)
			a.breakdowns.Add(e, d.Corpus, missing)
		}
	}
}

// breakDown counts an output's arcs by factor and label, and its errors by type.
func breakDown(gold *factor.Gold, parses *dependency.Parses) (*factor.Breakdown, profiles.Profile) {
	breakdown := new(factor.Breakdown)
	errors := breakdown.Add(gold, parses.Pairs, parses.Labelled)
	profile := profiles.Profile{Words: errors.Words}
	for i := range parses.Pairs {
		if parses.Failed(i) {
			profile.Failed++
		} else {
			profile.Sentences++
		}
	}
	for kind, n := range errors.ByKind {
		profile.Count(factor.Descriptions[kind].Key, repair.Count{Occurrences: n, Brackets: n})
	}
	return breakdown, profile
}

// dependencies shows the arcs of dependency parsers by type of error, by factor and by label.
type dependencies struct {
	profiles.Report
	*observer
}

// arcs returns the breakdowns of some parsers on the test corpora.
func (a dependencies) arcs(parsers ...*study.Parser) breakdowns {
	return breakdowns{a.breakdowns.Pool(a.Study.Tested(), parsers...)}
}

// query selects the sentences behind the breakdowns of some parsers.
func (a dependencies) query(parsers ...*study.Parser) page.Query {
	return analysis.PooledQuery(a.Study, parsers, analysis.WithGold(a.Study.Tested(), a.Kind))
}

func (a dependencies) report(r *page.Report) {
	corpora := a.Corpora()
	parsers := a.Ranked(corpora)
	if len(parsers) == 0 {
		return
	}
	a.rows(r)
	p, all := r.Page(page.Dependencies), a.Covered(a.Study.Corpora, a.Study.Parsers...)
	p.Lead = page.Plain("Which arcs do the dependency parsers get wrong: of what type, how long, how deep, and with which labels?")
	p.Add("by-kind", "Errors by type", analysis.CorpusTabs("All", corpora, all, func(suffix string, on []*study.Corpus) []page.Block {
		return []page.Block{a.parserTable("dependency-errors"+suffix, on)}
	})...)
	shares := errorsByType(a.Types, a.Pooled(corpora, parsers...), analysis.PooledQuery(a.Study, parsers, corpora))
	shares.ID, shares.Title = "dependency-errors-shares", "Each type's share of the errors: all parsers, "+analysis.Pooled(corpora)
	p.Add("by-kind", "", shares)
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
	if len(a.arcs(parsers[0]).Pool) > 0 { // some test corpus has dependencies
		a.reportFactors(r, parsers)
		a.reportLabels(r, parsers)
	}
	a.Finding(r, "wrong arcs", page.At(page.Dependencies, shares.ID), 62)
	a.AddStrengths(r, profiles.PerHundred)
	r.Methods = append(r.Methods, method())
}

// headings shortens the titles that would make a column wide.
var headings = [factor.Kinds]string{factor.Prepositional: "Prep. or case", factor.Coordination: "Coord.", factor.Punctuation: "Punct.", factor.Tokenisation: "Tokens"}

// types returns every type of error, and those of them that occur in a profile.
func types(p profiles.Profile) (occurring, all []profiles.Type) {
	for kind, d := range factor.Descriptions {
		t := profiles.Type{Key: d.Key, Title: d.Title, Meaning: d.Meaning, Mark: mark.Arc(factor.Kind(kind)), Heading: headings[kind]}
		all = append(all, t)
		if p.ByType[d.Key].Brackets > 0 {
			occurring = append(occurring, t)
		}
	}
	return occurring, all
}

// rows settles the types that occur, and adds the rows of all to results.tsv.
func (a dependencies) rows(r *page.Report) {
	var all []profiles.Type
	a.Types, all = types(a.Pooled(a.Study.Corpora, a.Study.Parsers...).Merged())
	for i, c := range a.Study.Corpora {
		alone := a.Study.Corpora[i : i+1]
		for _, p := range a.Having(a.Study.Parsers, alone) {
			addErrors(r, c.ID, p.ID, all, a.Pooled(alone, p))
		}
	}
}

func addErrors(r *page.Report, corpus, parser string, types []profiles.Type, pool profiles.Pool) {
	for _, t := range types {
		add := r.ResultsOf("dependency-errors", corpus, parser, t.Key)
		add("words", pool.Brackets(t))
		add("per_100_words", pool.Rate(t, profiles.PerHundred))
	}
}

func (a dependencies) parserTable(id string, corpora []*study.Corpus) *page.Table {
	table := a.Table(id, "Dependency errors by type", "Words with a wrong head or relation, per 100 scored words of the parsed sentences.", profiles.PerHundred, corpora)
	table.Notes = append(table.Notes, a.unlabelledNotes(a.Ranked(corpora))...)
	return table
}

func (a dependencies) unlabelledNotes(parsers []*study.Parser) (notes []page.Text) {
	for _, p := range parsers {
		if a.unlabelled[p.Entry] {
			notes = append(notes, page.Textf("%v has output without relations, of which only the heads are judged.", analysis.ParserName(p)))
		}
	}
	return notes
}

// kindTable gives one parser's errors of each kind.
func (a dependencies) kindTable(id string, p *study.Parser, corpora []*study.Corpus) *page.Table {
	table := errorsByType(a.Types, a.Pooled(corpora, p), analysis.Query(p, corpora))
	table.ID, table.Title = id, fmt.Sprintf("%s: errors by type, %s", p.Name, analysis.Pooled(a.Covered(corpora, p)))
	return table
}

func errorsByType(types []profiles.Type, pool profiles.Pool, q page.Query) *page.Table {
	table := &page.Table{
		Caption: page.Plain("Each scored word with a wrong head or relation counts once.").Aside("Each count links to its sentences."),
		Columns: []page.Column{
			{Title: "Type"}, {Title: "Words", Format: page.Count, Shade: page.ZeroBar},
			{Title: "Share, %", Meaning: "The percentage of all errors", Format: page.Decimal1}, {Title: "Per 100 words", Format: page.Score},
		},
	}
	line := func(t profiles.Type) []page.Cell {
		return []page.Cell{
			page.Str(t.Title), analysis.CountCell(pool.Brackets(t), q, t.Mark), page.Num(pool.Share(t)), page.Num(pool.Rate(t, profiles.PerHundred)),
		}
	}
	for _, t := range types {
		table.Add(line(t)...)
	}
	table.AddFooter(line(profiles.AllOf(types))...)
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

// Pair returns the errors of one output by type, and adds their rows of results.tsv to r.
func Pair(r *page.Report, parses *dependency.Parses) []page.Block {
	_, profile := breakDown(factor.NewGold(parses.Gold.Sentences, parses.Rules), parses)
	occurring, all := types(profile)
	addErrors(r, page.None, page.None, all, profiles.PoolOf(profile))
	return profiles.PairBlocks(errorsByType(occurring, profiles.PoolOf(profile), page.Query{}), profile)
}

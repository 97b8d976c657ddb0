// Package domains reports how errors change from corpus to corpus and, if the
// manifest names an in-domain corpus, how far each other corpus lies from it.
package domains

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/profiles"
	"github.com/corral/corral/internal/study"
)

// New returns the analysis. It must be listed after those that fill the sets.
func New(sets ...*profiles.Set) analysis.Analysis {
	rates := new(analysis.ByOutput[significance.Rate])
	var columns analysis.Columns
	var shifted []*shifts
	return analysis.Analysis{
		Name: "domains", Page: page.Domains,
		Needs: "two or more `corpora` with continuous trees or with dependencies, and the `errors` or `dependencies` analysis",
		Observe: func(d *study.Data) {
			rates.Observe(list.Filter(d.Outputs, func(o *study.Output) bool { return o.Parses != nil }), errorRate)
			if d.Manifest.Analyses.Domains.InDomain != "" {
				columns.Observe(d)
			}
		},
		Finish: func(s *study.Results) {
			shifted = newShifts(s, &columns)
			columns = analysis.Columns{}
		},
		Report: func(s *study.Results, r *page.Report) {
			reportShifts(s, r, shifted)
			for i, set := range sets {
				corpora := set.Covered(s.Corpora, s.Parsers...)
				if len(corpora) > 1 && len(set.Types) > 0 {
					domains{s, rates, inDomain(s), 55 - 5*i}.report(r, profiles.Report{Set: set, Study: s}, corpora)
				}
			}
		},
	}
}

func domainsPage(r *page.Report) *page.Page {
	p := r.Page(page.Domains)
	p.Lead = page.Plain("What changes from one corpus to the next? " +
		"Each corpus stands for a domain: a genre, a period or a language.")
	return p
}

func reportShifts(s *study.Results, r *page.Report, all []*shifts) {
	for _, t := range all {
		t.report(r)
	}
	home := inDomain(s)
	switch {
	case len(all) > 0:
		r.Methods = append(r.Methods, shiftMethod(s))
	case home != nil:
		r.Problems = append(r.Problems, problem.Problem{
			Severity: problem.Warning, File: s.Manifest.File, Line: home.Line,
			Cause: "in_domain has no effect, as no parser has a score both on " + home.ID + " and on another corpus",
			Fix:   "add a corpus with the same kind of gold",
		})
	}
}

// homeCell names the in-domain corpus.
func homeCell(c *study.Corpus) page.Cell {
	return analysis.CorpusCell(c).Flagged(page.Flag{Sign: "i", Meaning: "The in-domain corpus."})
}

// errorRate returns the sums that test an output's errors per word against another's.
func errorRate(o *study.Output) (rate significance.Rate) {
	for _, unit := range analysis.Whole(o.Corpus, o.Parses.Len()).Units() {
		errors, words := 0, 0
		parsed := list.Without(unit, o.Parses.Failed)
		for _, i := range parsed {
			errors += o.Parses.Errors(i)
			words += o.Parses.ScoredWords(i)
		}
		if len(parsed) > 0 {
			rate.Add(errors, words)
		}
	}
	return rate
}

// domains shows how each parser's errors change from corpus to corpus.
type domains struct {
	*study.Results
	rates  *analysis.ByOutput[significance.Rate]
	home   *study.Corpus // the in-domain corpus, or nil
	weight int           // of its finding
}

func (a domains) report(r *page.Report, e profiles.Report, corpora []*study.Corpus) {
	const mostRows = 400 // past this, a parser's table is only on its own page
	ranked := e.Ranked(corpora)
	if len(ranked) == 0 {
		return
	}
	var tabs []page.Tab
	if len(ranked) > 1 {
		tabs = append(tabs, page.Tab{Title: "All parsers", Blocks: a.tables("domains-"+e.Kind.ID, e, ranked...)})
	}
	var links []page.Span
	for i, p := range ranked {
		if i == 0 || len(ranked)*len(corpora) <= mostRows { // The finding is about the first.
			tabs = append(tabs, page.Tab{Title: p.Name, Blocks: a.tables("domains-of-"+p.ID, e, p)})
		} else {
			links = append(links, page.To(page.Link{Page: page.Parser, Subject: p.ID, Anchor: "domains"}, p.Name))
		}
	}
	blocks := analysis.Choice("Parser", tabs)
	if len(links) > 0 {
		blocks = append(blocks, page.Textf("Each parser's page has the same table for that parser: %v.", page.Join(links, ", ")))
	}
	domainsPage(r).Add(e.Kind.ID, e.Kind.Parsers, blocks...)
	for _, p := range e.Having(a.Parsers, corpora) {
		analysis.ParserPage(r, p).Add("domains", "Errors across corpora", a.tables("parser-"+p.ID+"-domains", e, p)...)
	}
	a.finding(r, e, ranked[0])
}

// tables returns the errors on each corpus, and their differences from those in the domain.
func (a domains) tables(id string, e profiles.Report, parsers ...*study.Parser) []page.Block {
	blocks := []page.Block{a.table(id, e, parsers...)}
	if a.home == nil {
		return blocks
	}
	changes := a.changes(id+"-change", e, parsers)
	if len(changes.Rows) > 0 {
		blocks = append(blocks, changes)
	}
	return blocks
}

// changes returns the errors on each other corpus less those on the in-domain one.
func (a domains) changes(id string, e profiles.Report, parsers []*study.Parser) *page.Table {
	home := []*study.Corpus{a.home}
	title := fmt.Sprintf("Errors on each corpus less those on %s, %d parsers pooled", a.home.Name, len(parsers))
	caption := "How many more (+) or fewer (−) " + e.PerWord.Name + " each type of error accounts for. " +
		"These differences are not tested."
	if len(parsers) == 1 {
		title = fmt.Sprintf("%s: errors on each corpus less those on %s", parsers[0].Name, a.home.Name)
	} else {
		caption += " Each row covers the parsers that have output on both corpora."
	}
	t := profiles.NewTable(id, title, caption, e.Types, e.PerWord, analysis.CorpusColumn)
	parsers = e.Having(parsers, home)
	for _, c := range e.Covered(a.Corpora, parsers...) {
		if c != a.home {
			away := []*study.Corpus{c}
			both := e.Having(parsers, away)
			t.AddChange(e.Pooled(home, both...), e.Pooled(away, both...), analysis.CorpusCell(c))
		}
	}
	return t.OfChanges()
}

// table returns the errors of one parser, or of several pooled, on each corpus.
func (a domains) table(id string, e profiles.Report, parsers ...*study.Parser) *page.Table {
	unit, metric := e.PerWord, a.RankBy(e.Kind)
	title, leading := fmt.Sprintf("Errors on each corpus, %d parsers pooled", len(parsers)), []page.Column{analysis.CorpusColumn}
	if len(parsers) == 1 {
		title, leading = parsers[0].Name+": errors on each corpus", append(leading, analysis.PlainColumn(metric))
	}
	caption := unit.Caption + " They are counted per word, so that a corpus with longer sentences does not look worse for that alone."
	t := profiles.NewTable(id, title, caption, e.Types, unit, leading...)
	partial := false
	for _, c := range e.Covered(a.Corpora, parsers...) {
		q, cells := analysis.PooledQuery(a.Results, parsers, []*study.Corpus{c}), []page.Cell{analysis.CorpusCell(c)}
		if c == a.home {
			cells[0] = homeCell(c)
		}
		if len(parsers) == 1 {
			cells = append(cells, analysis.ScoreCell(parsers[0], metric, c))
		}
		partial = partial || len(e.Having(parsers, []*study.Corpus{c})) < len(parsers)
		t.AddProfile(e.Pooled([]*study.Corpus{c}, parsers...), q, cells...)
	}
	if partial {
		t.Notes = append(t.Notes, page.Plain("Some outputs are missing or invalid. Each row covers the parsers that have one on that corpus."))
	}
	table := t.BoundedAs("Best", "Worst")
	if table.Rows[0].Role == page.Header {
		table.Notes = append(table.Notes, page.Plain("Best and Worst hold each column's lowest and highest rate, which need not be of one corpus."))
	}
	return table
}

// finding compares a parser's easiest and hardest corpus, if they really differ.
func (a domains) finding(r *page.Report, e profiles.Report, p *study.Parser) {
	corpora, unit := e.Covered(a.Tested(), p), e.PerWord
	if len(corpora) < 2 {
		return
	}
	rateOf := func(t profiles.Type, c *study.Corpus) float64 { return e.Pooled([]*study.Corpus{c}, p).Rate(t, unit) }
	rate := func(c *study.Corpus) float64 { return rateOf(profiles.All, c) }
	byRate := func(x, y *study.Corpus) int { return cmp.Compare(rate(x), rate(y)) }
	easy, hard := slices.MinFunc(corpora, byRate), slices.MaxFunc(corpora, byRate)
	pairs := len(corpora) * (len(corpora) - 1) / 2
	firstRuns := a.rates.Pool([]*study.Corpus{easy, hard}, p)
	if float64(pairs)*firstRuns[0][0].Differs(firstRuns[1][0]) >= significance.Level {
		return
	}
	growth := func(t profiles.Type) float64 { return rateOf(t, hard) - rateOf(t, easy) }
	most := slices.MaxFunc(e.Types, func(x, y profiles.Type) int { return cmp.Compare(growth(x), growth(y)) })
	r.Findings = append(r.Findings, page.Finding{
		Text: page.Textf("%v goes from %s %s on %v to %s on %v. The largest part of that rise comes from %v.", analysis.ParserName(p),
			unit.Format.Text(rate(easy)), unit.Name, analysis.CorpusName(easy), unit.Format.Text(rate(hard)), analysis.CorpusName(hard),
			most.Named(page.Query{Parser: p.ID, Corpus: hard.ID})),
		Evidence: page.At(page.Domains, "domains-of-"+p.ID).Marking(easy.Name, hard.Name), Weight: a.weight,
	})
}

// Package domains reports how errors change from corpus to corpus.
package domains

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/profiles"
	"github.com/corral/corral/internal/study"
)

// New returns the analysis. It must be listed after those that fill the sets.
func New(sets ...*profiles.Set) analysis.Analysis {
	rates := new(analysis.ByOutput[significance.Rate])
	return analysis.Analysis{
		Name: "domains", Page: page.Domains,
		Needs: "two or more `corpora` with the same kind of gold, and the `errors` or `dependencies` analysis",
		Observe: func(d *study.Data) {
			rates.Observe(list.Filter(d.Outputs, func(o *study.Output) bool { return o.Parses != nil }), errorRate)
		},
		Report: func(s *study.Results, r *page.Report) {
			for i, set := range sets {
				if corpora := set.Covered(s.Corpora, s.Parsers...); len(corpora) > 1 && len(set.Types) > 0 {
					domains{s, rates, 55 - 5*i}.report(r, profiles.Report{Set: set, Study: s}, corpora)
				}
			}
		},
	}
}

// errorRate returns the sums that test an output's errors per word against another's.
func errorRate(o *study.Output) (rate significance.Rate) {
	for i := range o.Parses.Len() {
		if !o.Parses.Failed(i) {
			rate.Add(o.Parses.Errors(i), o.Parses.ScoredWords(i))
		}
	}
	return rate
}

// domains shows how each parser's errors change from corpus to corpus.
type domains struct {
	*study.Results
	rates  *analysis.ByOutput[significance.Rate]
	weight int // of its finding
}

func (a domains) report(r *page.Report, e profiles.Report, corpora []*study.Corpus) {
	const mostRows = 400 // past this, a parser's table is only on its own page
	ranked := e.Ranked(corpora)
	if len(ranked) == 0 {
		return
	}
	var tabs []page.Tab
	if len(ranked) > 1 {
		tabs = append(tabs, page.Tab{Title: "All parsers", Blocks: []page.Block{a.table("domains-"+e.Kind.ID, e, ranked...)}})
	}
	var links []page.Span
	for i, p := range ranked {
		if i == 0 || len(ranked)*len(corpora) <= mostRows { // The finding is about the first.
			tabs = append(tabs, page.Tab{Title: p.Name, Blocks: []page.Block{a.table("domains-of-"+p.ID, e, p)}})
		} else {
			links = append(links, page.To(page.Link{Page: page.Parser, Subject: p.ID, Anchor: "domains"}, p.Name))
		}
	}
	blocks := analysis.Choice("Parser", tabs)
	if len(links) > 0 {
		blocks = append(blocks, page.Textf("Each parser's page has the same table for that parser: %v.", page.Join(links, ", ")))
	}
	r.Page(page.Domains).Lead = page.Plain("What changes from one corpus to the next? Each corpus stands for a domain: a genre, a period or a language.")
	r.Page(page.Domains).Add(e.Kind.ID, e.Kind.Parsers, blocks...)
	for _, p := range e.Having(a.Parsers, corpora) {
		analysis.ParserPage(r, p).Add("domains", "Errors across corpora", a.table("parser-"+p.ID+"-domains", e, p))
	}
	a.finding(r, e, ranked[0])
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

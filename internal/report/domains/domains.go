// Package domains reports how errors change from corpus to corpus.
package domains

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/profiles"
	"github.com/corral/corral/internal/study"
)

// domains shows how each parser's errors change from corpus to corpus.
type domains struct {
	*analysis.Build
	rates [][]significance.Rate // by Parser.Index, then Corpus.Index
}

// New returns the analysis.
func New(b *analysis.Build) analysis.Analysis {
	a := &domains{b, make([][]significance.Rate, len(b.Parsers))}
	for i := range a.rates {
		a.rates[i] = make([]significance.Rate, len(b.Corpora))
	}
	return a
}

func (a *domains) Observe(d *study.Data) {
	for _, kind := range study.Kinds {
		for _, o := range d.Scored(kind) {
			rate, arcs := &a.rates[o.Parser.Index][d.Corpus.Index], o.Scores[compare.UAS]
			for i := range d.Corpus.Size[kind].Sentences {
				switch {
				case o.Failed(i):
				case kind == study.Trees:
					rate.Add(o.Errors(i), o.Brackets[i].Tags.Gold)
				default:
					rate.Add(o.Errors(i), arcs[i].Gold)
				}
			}
		}
	}
}

func (a *domains) Report(r *page.Report) {
	for _, profiler := range analysis.Others[profiles.Profiler](a.Build) {
		e := profiler.Profiles()
		if corpora := e.Covered(a.Corpora, a.Parsers...); len(corpora) > 1 && len(e.Types) > 0 {
			a.report(r, e, corpora)
		}
	}
	if p := r.Find(page.Domains, ""); p != nil {
		p.Lead = page.Plain("What changes from one corpus to the next? Errors are counted per word here, so that corpora with longer sentences do not look worse for that alone.")
	} else {
		r.Omit(page.Domains, page.Textf("two or more %v with the same kind of gold, and the %v or %v analysis",
			page.As(page.Code, "corpora"), page.As(page.Code, "errors"), page.As(page.Code, "dependencies")))
	}
}

func (a *domains) report(r *page.Report, e *profiles.Set, corpora []*study.Corpus) {
	const mostRows = 400 // past this, a parser's table is only on its own page
	ranked := e.Ranked(corpora)
	if len(ranked) == 0 {
		return
	}
	var tabs []page.Tab
	if len(ranked) > 1 {
		tabs = append(tabs, page.Tab{Title: "All parsers", Blocks: []page.Block{a.table("domains-"+e.Kind.String(), e, ranked...)}})
	}
	var links []page.Span
	for _, p := range ranked {
		if len(ranked) == 1 || len(ranked)*len(corpora) <= mostRows {
			tabs = append(tabs, page.Tab{Title: p.Name, Blocks: []page.Block{a.table("domains-of-"+p.ID, e, p)}})
		} else {
			links = append(links, page.To(page.Link{Page: page.Parser, Subject: p.ID, Anchor: "domains"}, p.Name))
		}
	}
	blocks := analysis.Choice("Parser", tabs)
	if len(links) > 0 {
		blocks = append(blocks, page.Textf("Each parser's page has the same table for that parser: %v.", page.Join(links, ", ")))
	}
	r.Page(page.Domains).Add(e.Kind.String(), e.Kind.Parsers(), blocks...)
	for _, p := range e.Having(a.Parsers, corpora) {
		analysis.ParserPage(r, p).Add("domains", "Errors across corpora", a.table("parser-"+p.ID+"-domains", e, p))
	}
	a.finding(r, e, ranked[0])
}

func unitOf(kind study.Kind) profiles.Unit {
	return [...]profiles.Unit{profiles.PerWord, profiles.PerHundred}[kind]
}

// table returns the errors of one parser, or of several pooled, on each corpus.
func (a *domains) table(id string, e *profiles.Set, parsers ...*study.Parser) *page.Table {
	unit, metric := unitOf(e.Kind), a.RankBy(e.Kind)
	title, leading := fmt.Sprintf("Errors on each corpus, %d parsers pooled", len(parsers)), []page.Column{analysis.CorpusColumn}
	if len(parsers) == 1 {
		title, leading = parsers[0].Name+": errors on each corpus", append(leading, analysis.PlainColumn(metric))
	}
	caption := [...]string{"Extra and missing brackets per scored word, by type of error.", "Words with a wrong head or relation per 100 scored words, by type of error."}[e.Kind]
	t := profiles.NewTable(id, title, caption, e.Types, unit, leading...)
	partial := false
	for _, c := range e.Covered(a.Corpora, parsers...) {
		q, cells := page.Query{Corpus: c.ID}, []page.Cell{analysis.CorpusCell(c)}
		if len(parsers) == 1 {
			q.Parser, cells = parsers[0].ID, append(cells, analysis.ScoreCell(parsers[0], metric, c))
		}
		partial = partial || len(e.Having(parsers, []*study.Corpus{c})) < len(parsers)
		t.AddProfile(e.Pooled([]*study.Corpus{c}, parsers...), q, "", cells...)
	}
	if partial {
		t.Notes = append(t.Notes, page.Plain("Some outputs are missing or invalid. Each row covers the parsers that have one on that corpus."))
	}
	return t.BoundedAs("Best", "Worst")
}

// finding compares a parser's easiest and hardest corpus, if they really differ.
func (a *domains) finding(r *page.Report, e *profiles.Set, p *study.Parser) {
	corpora, rates, unit := e.Covered(a.Tested(), p), a.rates[p.Index], unitOf(e.Kind)
	if len(corpora) < 2 {
		return
	}
	rate := func(c *study.Corpus) float64 {
		return unit.Rate(e.ByParser[p.Index][c.Index], e.ByParser[p.Index][c.Index].Total().Brackets)
	}
	byRate := func(x, y *study.Corpus) int { return cmp.Compare(rate(x), rate(y)) }
	easy, hard := slices.MinFunc(corpora, byRate), slices.MaxFunc(corpora, byRate)
	pairs := len(corpora) * (len(corpora) - 1) / 2
	if float64(pairs)*rates[easy.Index].Differs(rates[hard.Index]) >= significance.Level {
		return
	}
	growth := func(t profiles.Type) float64 {
		from, to := e.ByParser[p.Index][easy.Index], e.ByParser[p.Index][hard.Index]
		return unit.Rate(to, to.ByType[t.Key].Brackets) - unit.Rate(from, from.ByType[t.Key].Brackets)
	}
	most := slices.MaxFunc(e.Types, func(x, y profiles.Type) int { return cmp.Compare(growth(x), growth(y)) })
	r.Findings = append(r.Findings, page.Finding{
		Text: page.Textf("%v goes from %s %s on %v to %s on %v. The largest part of that rise comes from %v.", analysis.ParserName(p),
			unit.Format.Text(rate(easy)), unit.Name, analysis.CorpusName(easy), unit.Format.Text(rate(hard)), analysis.CorpusName(hard),
			most.Named(page.Query{Parser: p.ID, Corpus: hard.ID})),
		Evidence: page.At(page.Domains, e.Kind.String()), Weight: 55 - 5*int(e.Kind),
	})
}

// Package rankings ranks the parsers and tests their differences. Its standings
// feed three pages: Rankings, Compare and Overview.
package rankings

import (
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// Group is the analyses that share the rankings.
type Group struct {
	trials    *trials
	standings *standings // from Finish on
}

// New returns the analyses, for one study.
func New() *Group { return &Group{trials: newTrials()} }

// Significance returns the analysis that runs the bootstrap. Without it, parsers
// are ranked without intervals and tests.
func (g *Group) Significance() analysis.Analysis {
	return analysis.Analysis{Name: "significance", Page: page.Compare, Skippable: analysis.Always, Observe: g.trials.observe}
}

// Rankings returns the analysis that ranks the parsers on every metric. It must
// be listed before the other pages of the group.
func (g *Group) Rankings() analysis.Analysis {
	return analysis.Analysis{
		Page: page.Rankings, Needs: "a parser with an `output`, on a corpus with gold of its kind",
		Finish: func(s *study.Results) { g.standings = newStandings(s, g.trials) },
		Report: func(_ *study.Results, r *page.Report) { g.standings.report(r) },
	}
}

// standings are the parsers' ranks on every metric and scope, with their tests.
type standings struct {
	*study.Results
	contests []*contest
}

func newStandings(s *study.Results, t *trials) *standings {
	a := &standings{s, newContests(s)}
	for _, c := range a.contests {
		for _, m := range c.metrics {
			for _, st := range par.Map(s.Scopes(), func(scope study.Scope) *standing { return newStanding(t, c, scope, m) }) {
				if st != nil {
					c.standings[trialKey{st.ID, m}] = st
				}
			}
		}
	}
	*t = trials{} // the samples are large
	return a
}

// overall returns a contest's macro-average on a metric, or nil.
func (a *standings) overall(c *contest, m *compare.Metric) *standing { return c.on(a.Averages[0], m) }

// leagues returns the leagues that have a leaderboard.
func (a *standings) leagues() []league {
	var leagues []league
	for _, c := range a.contests {
		for _, l := range c.leagues {
			if len(a.overall(c, c.metrics[0]).in(l)) > 0 {
				leagues = append(leagues, l)
			}
		}
	}
	return leagues
}

func (a *standings) report(r *page.Report) {
	leagues := a.leagues()
	if len(leagues) == 0 {
		return
	}
	r.Page(page.Rankings).Lead = page.Plain("Who is ahead on each metric and each corpus, and which differences are significant?")
	for _, l := range leagues {
		for _, m := range l.metrics {
			a.reportMetric(r, l, m, len(leagues) > 1)
			for _, s := range a.Scopes() {
				if st := l.on(s, m); st != nil {
					st.addResults(r, l)
				}
			}
		}
		a.addToCorpora(r, l)
		a.addToParsers(r, l)
		r.Findings = append(r.Findings, a.findings(l, len(leagues) > 1)...)
	}
	r.Methods = append(r.Methods, method(a.Study))
}

// link leads to a league's board on a metric.
func (l league) link(m *compare.Metric) page.Link {
	link := page.At(page.Rankings, l.tableID("ranking", m, page.Average))
	if m != l.metrics[0] {
		link.Subject = m.Name
	}
	return link
}

// tableID names a table alike whether or not the study has parsers of the other kind.
func (l league) tableID(what string, m *compare.Metric, scope string) string {
	field := l.id
	if m.Common {
		field = jointID + strings.TrimPrefix(l.id, l.contest.id)
	}
	id := what + "-" + field + "-" + m.Name
	if scope != page.Average {
		id += "-" + scope[len(page.Average):]
	}
	return id
}

// reportMetric puts the ranking metric on the Rankings page, and any other on a page of its own.
func (a *standings) reportMetric(r *page.Report, l league, m *compare.Metric, several bool) {
	overall := a.overall(l.contest, m)
	if len(overall.in(l)) == 0 {
		return
	}
	p := r.PageAbout(page.Rankings, l.link(m).Subject, "By "+m.Title)
	if p.Subject != "" {
		p.Lead = page.Textf("%s. %v has the other metrics.", m.Meaning, page.To(page.At(page.Rankings, ""), "Rankings"))
	}
	// One league has a section for each table; of several, each has one section.
	add := func(id, title string, blocks ...page.Block) {
		if several {
			id, title = "", l.title
		}
		p.Add(l.id+id, title, blocks...)
	}
	add("", "Ranking", analysis.Choice("Corpora", a.boards(l, m))...)
	if p.Subject == "" && len(l.metrics) > 1 {
		add("-measures", "Every metric", l.ranksByMetric("ranks-"+l.id, a.Averages[0], overall))
	}
	if matrix := l.matrix(r, l.tableID("pairs", m, page.Average), overall); matrix != nil {
		add("-pairs", "Every pair", matrix)
	}
	if corpora := a.byDifficulty(l, m); len(corpora) > 1 {
		add("-corpora", "Every corpus", l.heatMap(overall, corpora))
		if p.Subject == "" && slices.ContainsFunc(corpora, func(c trialCorpus) bool { return len(c.scored) > 0 }) {
			add("-difficulty", "Corpora by difficulty", l.difficulty(a.Results, r, corpora))
		}
	}
}

// boards returns a tab for the macro-average and for each group.
func (a *standings) boards(l league, m *compare.Metric) []page.Tab {
	var tabs []page.Tab
	for _, s := range a.Averages {
		st, style := l.on(s, m), boardStyle{intervals: true}
		if len(st.in(l)) == 0 {
			continue
		}
		// Where a group has another winner, its board says by how much the order changes.
		if overall, here := a.overall(l.contest, m).ranked(l), st.ranked(l); len(overall) > 0 && len(here) > 0 {
			if overall[0].parser != here[0].parser {
				style.against = overall[0].parser
			}
		}
		tabs = append(tabs, page.Tab{Title: s.Name, Blocks: []page.Block{l.board(l.tableID("ranking", m, s.ID), st, style)}})
	}
	return tabs
}

// rankingFirst opens the section of rankings straight after a page's facts, if it has none yet.
func rankingFirst(p *page.Page) *page.Page {
	if !slices.ContainsFunc(p.Sections, func(s *page.Section) bool { return s.ID == "ranking" }) {
		p.Sections = slices.Insert(p.Sections, min(1, len(p.Sections)), &page.Section{ID: "ranking", Title: "Ranking"})
	}
	return p
}

func (a *standings) addToCorpora(r *page.Report, l league) {
	for _, c := range a.Corpora {
		st := l.on(c.Scope(), l.metrics[0])
		if len(st.in(l)) == 0 {
			continue
		}
		rankingFirst(analysis.CorpusPage(r, c)).Add("ranking", "Ranking", l.board(l.corpusTableID(c, "ranking"), st, boardStyle{}))
		if len(l.metrics) > 1 && len(st.ranked(l)) > 1 {
			ranks := l.ranksByMetric(l.corpusTableID(c, "ranks"), c.Scope(), st)
			analysis.CorpusPage(r, c).Add("ranking", "Ranking", page.Folded{Title: "Ranks on every metric", Blocks: []page.Block{ranks}})
		}
	}
}

func (l league) corpusTableID(c *study.Corpus, what string) string {
	return "corpus-" + c.ID + "-" + what + "-" + l.id
}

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

// rankings ranks the parsers on every metric, and tests their differences.
type rankings struct {
	*trials
	contests []*contest // from Finish on
}

// New returns the analysis.
func New(b *analysis.Build) analysis.Analysis { return &rankings{trials: newTrials(b.Study)} }

// rankingsOf returns the build's rankings, which no manifest can switch off.
func rankingsOf(b *analysis.Build) *rankings { return analysis.Others[*rankings](b)[0] }

func (a *rankings) Finish() {
	a.contests = newContests(a.Study)
	for _, c := range a.contests {
		for _, m := range c.metrics {
			for _, st := range par.Map(a.scopes(), func(s scope) *standing { return newStanding(a.trials, c, s, m) }) {
				if st != nil {
					c.standings[trialKey{st.id, m}] = st
				}
			}
		}
	}
	a.samples = nil
}

// scopes returns the averages, then each corpus.
func (a *rankings) scopes() []scope {
	scopes := slices.Clone(a.averages)
	for _, c := range a.Corpora {
		scopes = append(scopes, corpusScope(c))
	}
	return scopes
}

// overall returns a contest's macro-average on a metric, or nil.
func (a *rankings) overall(c *contest, m compare.Metric) *standing { return c.on(a.averages[0], m) }

// leagues returns the leagues that have a leaderboard.
func (a *rankings) leagues() []league {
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

func (a *rankings) Report(r *page.Report) {
	leagues := a.leagues()
	if len(leagues) == 0 {
		r.Omit(page.Rankings, page.Textf("a parser with an %v, on a corpus with gold of its kind", page.As(page.Code, "output")))
		return
	}
	r.Page(page.Rankings).Lead = page.Plain("Who is ahead on each measure and each corpus, and which differences are significant?")
	for _, l := range leagues {
		for _, m := range l.metrics {
			a.reportMetric(r, l, m, len(leagues) > 1)
			for _, s := range a.scopes() {
				if st := l.on(s, m); st != nil {
					st.addResults(r, l)
				}
			}
		}
		a.addToCorpora(r, l)
		a.addToParsers(r, l)
		r.Findings = append(r.Findings, a.findings(l, len(leagues) > 1)...)
	}
	r.Methods = append(r.Methods, a.method())
}

// link leads to a league's board on a metric.
func (l league) link(m compare.Metric) page.Link {
	link := page.At(page.Rankings, l.tableID("ranking", m, page.Average))
	if m != l.metrics[0] {
		link.Subject = string(m)
	}
	return link
}

// tableID names a table alike whether or not the study has parsers of the other kind.
func (l league) tableID(what string, m compare.Metric, scope string) string {
	field := l.id
	if m.Definition().Family == compare.OfBoth {
		field = jointID + strings.TrimPrefix(l.id, l.contest.id)
	}
	id := what + "-" + field + "-" + string(m)
	if scope != page.Average {
		id += "-" + scope[len(page.Average):]
	}
	return id
}

// reportMetric puts the ranking metric on the Rankings page, and any other on a page of its own.
func (a *rankings) reportMetric(r *page.Report, l league, m compare.Metric, several bool) {
	overall, definition := a.overall(l.contest, m), m.Definition()
	if len(overall.in(l)) == 0 {
		return
	}
	p := r.PageAbout(page.Rankings, l.link(m).Subject, "By "+definition.Title)
	if p.Subject != "" {
		p.Lead = page.Textf("%s. %v has the other measures.", definition.Meaning, page.To(page.At(page.Rankings, ""), "Rankings"))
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
		add("-measures", "Every measure", l.ranksByMetric("ranks-"+l.id, a.averages[0], overall))
	}
	if matrix := l.matrix(r, l.tableID("pairs", m, page.Average), overall); matrix != nil {
		add("-pairs", "Every pair", matrix)
	}
	if corpora := a.byDifficulty(l, m); len(corpora) > 1 {
		add("-corpora", "Every corpus", l.heatMap(overall, corpora))
		if p.Subject == "" && slices.ContainsFunc(corpora, func(c trialCorpus) bool { return len(c.scored) > 0 }) {
			add("-difficulty", "Corpora by difficulty", l.difficulty(r, corpora))
		}
	}
}

// boards returns a tab for the macro-average and for each group.
func (a *rankings) boards(l league, m compare.Metric) []page.Tab {
	var tabs []page.Tab
	for _, s := range a.averages {
		if st := l.on(s, m); len(st.in(l)) > 0 {
			tabs = append(tabs, page.Tab{Title: s.name, Blocks: []page.Block{l.board(l.tableID("ranking", m, s.id), st)}})
		}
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

func (a *rankings) addToCorpora(r *page.Report, l league) {
	for _, c := range a.Corpora {
		st, id := l.on(corpusScope(c), l.metrics[0]), "corpus-"+c.ID+"-"
		if len(st.in(l)) == 0 {
			continue
		}
		rankingFirst(analysis.CorpusPage(r, c)).Add("ranking", "Ranking", l.board(id+"ranking-"+l.id, st))
		if len(l.metrics) > 1 && len(st.ranked(l)) > 1 {
			ranks := l.ranksByMetric(id+"ranks-"+l.id, corpusScope(c), st)
			analysis.CorpusPage(r, c).Add("ranking", "Ranking", page.Folded{Title: "Ranks on every measure", Blocks: []page.Block{ranks}})
		}
	}
}

func (a *rankings) addToParsers(r *page.Report, l league) {
	m := l.metrics[0]
	for _, pl := range a.overall(l.contest, m).in(l) {
		p := pl.parser
		table := &page.Table{
			ID: "parser-" + p.ID + "-ranks-" + l.id, Title: p.Name + " among the " + l.noun(),
			Caption: intervalsText(pl),
			Columns: []page.Column{analysis.CorpusColumn, rankColumn, analysis.IntervalColumn(m), {Title: "Best"}, {Title: "Gap", Format: page.Signed}, analysis.AdjustedColumn},
		}
		for _, s := range a.scopes() {
			if st := l.on(s, m); st.of(p).parser != nil && (len(a.Corpora) > 1 || s.id != page.Average) {
				table.Rows = append(table.Rows, l.rankRow(st, p))
			}
		}
		if slices.ContainsFunc(table.Rows, func(row page.Row) bool { return row.Cells[4].IsNumber }) {
			table.Caption = page.Textf("%v Gap is the difference from the best parser: bold if it is significant and marked ≈ if not.", table.Caption)
		}
		var details page.Block = table.DropEmptyColumns()
		if len(table.Rows) > 12 {
			details = page.Folded{Title: "The rank on each corpus", Blocks: []page.Block{table}}
		}
		rankingFirst(analysis.ParserPage(r, p)).Add("ranking", "Ranking", a.placeText(l, pl), details)
	}
}

// rankRow returns a parser's line on one scope.
func (l league) rankRow(st *standing, p *study.Parser) page.Row {
	row := st.row(st.of(p).rankCell(), st.cell(p), page.Cell{}, page.Cell{}, page.Cell{})
	if ranked := st.ranked(l); len(ranked) > 0 && ranked[0].parser != p {
		best := ranked[0].parser
		row.Cells[3] = analysis.ParserCell(best)
		if d, tested := st.between(p, best); tested {
			row.Cells[4], row.Cells[5] = analysis.DifferenceCell(d).Linked(analysis.CompareLink(p, best)), analysis.AdjustedCell(d)
		}
	}
	return row
}

package rankings

import (
	"cmp"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// Overview returns the analysis behind the front page. It must be listed after all that have findings.
func (g *Group) Overview() analysis.Analysis {
	return analysis.Analysis{Report: func(s *study.Results, r *page.Report) { overview{s, g.standings}.report(r) }}
}

// overview is the front page: who won, by how much, and whether it is real.
type overview struct {
	*study.Results
	ranks *standings
}

func (a overview) report(r *page.Report) {
	p := r.Page(page.Overview)
	p.Add("about", "", a.facts())
	if a.Manifest.Intro.Path != "" {
		p.Add("about", "", analysis.Markdown(a.Study, a.Manifest.Intro))
	}
	// Who won stands on the first screen, with the leaderboard. The other findings follow.
	var winners, findings page.List
	for _, f := range headlines(r.Findings) {
		text := page.Textf("%v %v", f.Text, page.To(f.Evidence, "See "+f.Evidence.Page.String()+"."))
		if f.Weight == certain {
			winners = append(winners, text)
		} else {
			findings = append(findings, text)
		}
	}
	for _, text := range winners {
		p.Add("leaderboards", "Leaderboard", text)
	}
	if boards := a.leaderboards(r); len(boards) > 0 {
		p.Add("leaderboards", "Leaderboard", boards...)
	}
	if len(findings) > 0 {
		p.Add("findings", "Findings", findings)
	}
	r.Numbers = append(r.Numbers,
		page.Number{ID: "parsers", Meaning: "The number of parsers", Value: page.Num(len(a.listed())), Format: page.Count},
		page.Number{ID: "corpora", Meaning: "The number of corpora", Value: page.Num(len(a.Corpora)), Format: page.Count},
		page.Number{ID: "sentences", Meaning: "The sentences of all corpora", Value: page.Num(a.size().Sentences), Format: page.Count},
		page.Number{ID: "words", Meaning: "The words of all corpora", Value: page.Num(a.size().Words), Format: page.Count},
	)
}

// leaderboards returns each league's board, as tabs if they are long together, and adds its headline numbers.
func (a overview) leaderboards(r *page.Report) []page.Block {
	const mostRows = 20
	var boards []page.Block
	var tabs []page.Tab
	rows := 0
	for _, l := range a.ranks.leagues() {
		st := a.ranks.overall(l.contest, l.metrics[0])
		board := l.board("leaderboard-"+l.id, st, boardStyle{beside: list.Filter(l.metrics[1:], isHeadline)})
		board.Caption = board.Caption.Aside("%v has the full results.", page.To(l.link(st.metric), "Rankings"))
		boards, rows = append(boards, board), rows+len(board.Rows)
		tabs = append(tabs, page.Tab{Title: l.title, Blocks: []page.Block{board}})
		r.Numbers = append(r.Numbers, leagueNumbers(l, st)...)
	}
	if rows > mostRows {
		return analysis.Choice("Ranking", tabs)
	}
	return boards
}

func isHeadline(m *compare.Metric) bool { return m.Role == compare.Headline }

func (a overview) listed() []*study.Parser { return list.Filter(a.Parsers, (*study.Parser).Listed) }

func (a overview) size() (all structure.Size) {
	for _, c := range a.Corpora {
		all.Sentences += c.LargestSize().Sentences
		all.Words += c.LargestSize().Words
	}
	return all
}

func (a overview) facts() page.Facts {
	count := func(name string, n int, link page.Link) page.Fact {
		return page.Fact{Name: name, Value: page.Text{page.To(link, numeral.Of(n))}}
	}
	facts := page.Facts{
		count("Parsers", len(a.listed()), page.Link{}),
		count("Corpora", len(a.Corpora), page.Link{}),
		count("Sentences", a.size().Sentences, analysis.AllSentencesLink(a.Results)),
		count("Words", a.size().Words, page.Link{}),
	}
	var missing, invalid int
	for _, p := range a.listed() {
		for _, c := range a.Corpora {
			missing += len(p.On(c).With(study.Missing))
			invalid += len(p.On(c).With(study.Invalid))
		}
	}
	if missing > 0 {
		facts = append(facts, count("Missing outputs", missing, page.At(page.Methods, "warnings-list")))
	}
	if invalid > 0 {
		facts = append(facts, count("Invalid outputs", invalid, page.At(page.Methods, "warnings-list")))
	}
	return facts
}

// certain is the weight of a finding that says who won.
const certain = 100

// headlines returns a handful of findings, the heaviest first. So that they are
// varied, each finding counts for less if a heavier one is from the same page.
func headlines(findings []page.Finding) []page.Finding {
	const most, repeat = 8, 20
	heaviest := func(a, b page.Finding) int { return cmp.Compare(b.Weight, a.Weight) }
	findings = slices.SortedStableFunc(slices.Values(findings), heaviest)
	seen := map[page.Kind]int{}
	for i, f := range findings {
		if f.Weight < certain {
			findings[i].Weight -= repeat * seen[f.Evidence.Page]
			seen[f.Evidence.Page]++
		}
	}
	slices.SortStableFunc(findings, heaviest)
	findings = slices.DeleteFunc(findings, func(f page.Finding) bool { return f.Weight <= 0 })
	return findings[:min(most, len(findings))]
}

// leagueNumbers returns a league's headline numbers, such as trees-best-score.
func leagueNumbers(l league, st *standing) []page.Number {
	ranked := st.ranked(l)
	if len(ranked) == 0 {
		return nil
	}
	var numbers []page.Number
	add := func(id, meaning string, value page.Cell, format page.Format) {
		numbers = append(numbers, page.Number{ID: l.id + "-" + id, Meaning: l.title + ": " + meaning, Value: value, Format: format})
	}
	best, title := ranked[0], st.metric.Title
	add("best", "the first in rank", page.Str(best.parser.Name), page.Label)
	add("best-score", "the best "+title, page.Num(best.Value), page.Score)
	if best.tested {
		add("best-low", "the lower end of its 95% interval", page.Num(best.Low), page.Score)
		add("best-high", "the upper end of its 95% interval", page.Num(best.High), page.Score)
	}
	if d, next := st.lead(ranked); next != nil {
		add("runner-up", "the next tested parser", page.Str(next.Name), page.Label)
		add("lead", "the lead in "+title+" over that parser", page.Num(d.Value), page.Score)
		add("lead-p", "the adjusted p of that lead", page.AdjustedCell(d), page.PValue)
	}
	return numbers
}

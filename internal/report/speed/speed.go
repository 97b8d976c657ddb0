// Package speed sets speed against accuracy.
package speed

import (
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/view"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// New returns the analysis.
func New() analysis.Analysis {
	return analysis.Analysis{
		Name: "speed", Page: page.Speed, Needs: "parsers with `sentences_per_second` or `seconds`, or timed by `gen run`",
		Report: func(s *study.Results, r *page.Report) {
			a := &speed{Results: s}
			for _, p := range s.Parsers {
				a.paces = append(a.paces, PaceOf(s, p))
			}
			a.report(r)
		},
	}
}

// speed sets each parser's speed against its accuracy.
type speed struct {
	*study.Results
	paces []Pace // by Parser.Index
}

func (a *speed) report(r *page.Report) {
	for _, p := range a.Parsers {
		a.reportPace(r, p)
	}
	timed := a.timed()
	if len(timed) == 0 {
		return
	}
	p := r.Page(page.Speed)
	p.Lead = page.Plain("Which parser should I use, and what does its accuracy cost in time?")
	var races []race
	var tabs []page.Tab
	for _, metric := range []*compare.Metric{view.Basic, view.Collapsed} {
		both := a.race(strings.ToLower(metric.Name), "All parsers", metric, timed)
		if slices.ContainsFunc(both.runners, func(one runner) bool { return one.Kind != both.runners[0].Kind }) {
			races = append(races, both)
			tabs = append(tabs, page.Tab{Title: metric.Title, Blocks: []page.Block{a.tradeOff(both), a.pickTable(both)}})
		}
	}
	if len(tabs) > 0 {
		p.Add("both", "Both kinds on Stanford Dependencies", analysis.Choice("Metric", tabs)...)
	}
	common := len(races)
	for _, kind := range compare.Kinds {
		ofKind := list.Filter(timed, func(p *study.Parser) bool { return p.Kind == kind })
		if own := a.race(kind.ID, kind.Parsers, a.RankBy(kind), ofKind); len(own.runners) > 0 {
			races = append(races, own)
			p.Add(kind.ID, kind.Parsers, a.ownBlocks(own)...)
		}
	}
	p.Add("timings", "Timings", a.timings(timed))
	for i, one := range races {
		one.addResults(r)
		if i == 0 || common == 0 {
			one.addFinding(r, a.paces)
		}
	}
	r.Methods = append(r.Methods, method())
}

// timed returns the parsers with a speed. Of a grid in two
// parameters only the best is there; a sweep of one is there whole.
func (a *speed) timed() []*study.Parser {
	return list.Without(a.Parsers, func(p *study.Parser) bool {
		return a.paces[p.Index].rate == 0 || !p.Listed() && len(p.Grid.Varying) > 1
	})

}

// race returns those of the parsers that have earned a score on the metric: one
// without output would be the fastest of all. The trivial baselines take part only
// among themselves, since any would be the pick for speed.
func (a *speed) race(id, title string, metric *compare.Metric, parsers []*study.Parser) race {
	r := race{id: "speed-" + id, title: title, metric: metric}
	for _, p := range study.BestFirst(parsers, metric, a.Tested()) {
		if score := p.Score(metric, a.Tested()...); score.Value > 0 {
			r.runners = append(r.runners, runner{p, a.paces[p.Index].rate, score.Value})
		}
	}
	r.runners = list.Prefer(r.runners, func(one runner) bool { return !one.Run.IsFloor() })
	r.front = paretoFront(r.runners)
	return r
}

func (a *speed) ownBlocks(r race) []page.Block {
	if len(r.runners) == 1 {
		return []page.Block{a.tradeOff(r)}
	}
	return append(analysis.Choice("Chart", []page.Tab{
		{Title: "Trade-off", Blocks: []page.Block{a.tradeOff(r)}},
		{Title: "Accuracy", Blocks: []page.Block{a.accuracyBars(r)}},
		{Title: "Speed", Blocks: []page.Block{speedBars(r)}},
	}), a.pickTable(r))
}

// reportPace puts what is known of a parser's costs on its page and in the results.
func (a *speed) reportPace(r *page.Report, p *study.Parser) {
	pace := a.paces[p.Index]
	if pace.rate == 0 {
		return
	}
	r.Result("speed", page.Average, p.ID, page.None, "sentences_per_second", pace.rate)
	f := page.Facts{{Name: "Sentences per second", Value: page.Text{page.To(page.At(page.Speed, "timings"), page.Rate.Text(pace.rate))}}}
	if pace.startUp > 0 {
		r.Result("speed", page.Average, p.ID, page.None, "start_up_seconds", pace.startUp)
		f.Add("Start-up", page.Rate.Text(pace.startUp)+" s")
	}
	if pace.memory > 0 {
		r.Result("speed", page.Average, p.ID, page.None, "peak_memory_bytes", float64(pace.memory))
		f.Add("Peak memory", page.Rate.Text(float64(pace.memory)/1e6)+" MB")
	}
	f.Add("Tags", tagSource(pace))
	analysis.ParserPage(r, p).Add("speed", "Speed", f)
}

func (r race) addResults(report *page.Report) {
	item := strings.TrimPrefix(r.id, "speed-")
	for _, one := range r.front {
		report.Result("speed", page.Average, one.ID, item, "on_front", 1)
	}
	for _, pick := range r.picks() {
		report.Result("speed", page.Average, pick.ID, item, "pick_for_"+pick.need, 1)
	}
}

func (r race) addFinding(report *page.Report, paces []Pace) {
	if len(r.runners) < 2 {
		return
	}
	picks, metric := r.picks(), r.metric.Title
	best, fastest := picks[0], picks[2]
	text := page.Textf("%v is the fastest of the %d timed %s, at %s sentences a second, and none is more accurate (%s %s).", analysis.ParserName(best.Parser),
		len(r.runners), strings.TrimPrefix(strings.ToLower(r.title), "all "), page.Rate.Text(best.rate), metric, page.Score.Text(best.score))
	if fastest.Parser != best.Parser {
		if r.metric == view.Basic {
			metric = "F1 on Stanford Dependencies"
		}
		text = page.Textf("%v is the fastest, at %s sentences a second. "+
			"That is %s times the speed of the most accurate, %v, at a cost of %s points of %s.",
			analysis.ParserName(fastest.Parser), page.Rate.Text(fastest.rate), page.Rate.Text(fastest.rate/best.rate),
			analysis.ParserName(best.Parser), page.Score.Text(best.score-fastest.score), metric)
	}
	if paces[fastest.Index].measured != paces[best.Index].measured {
		text = page.Textf("%v The two were timed in different ways, so the ratio is rough.", text)
	}
	evidence := page.At(page.Speed, r.id+"-picks").Marking(best.Name, fastest.Name)
	report.Findings = append(report.Findings, page.Finding{Text: text, Evidence: evidence, Weight: 55})
}

func method() page.Method {
	return page.Method{
		ID: "speed", Title: "Speed",
		Paragraphs: []page.Text{
			page.Textf("A speed is the one that the manifest gives, or else all timed sentences divided by all their seconds. %v leaves start-up out, "+
				"and counts processor time, or the time on the clock if that is longer. Speeds are comparable only if they were measured on the same machine.",
				page.As(page.Code, "gen run")),
			page.Plain("A parser is on the Pareto front if no other is faster without being less accurate, or more accurate without being slower. " +
				pickRule + " Scores are averaged as in the rankings. Trivial baselines are left out of the charts and the picks."),
		},
		Citations: []page.Citation{analysis.Cer},
	}
}

package rankings

import (
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// findings says what the tests support about a league.
func (a *standings) findings(l league, several bool) []page.Finding {
	m := l.metrics[0]
	overall := a.overall(l.contest, m)
	ranked := overall.ranked(l)
	if len(ranked) == 0 || ranked[0].Value == 0 {
		return nil
	}
	evidence := l.link(m).Marking(ranked[0].parser.Name)
	findings := []page.Finding{{Text: winnerText(l, overall, ranked, several), Evidence: evidence, Weight: certain}}
	if l.joint() {
		findings[0].Weight = 45
		return findings
	}
	for _, group := range a.Averages[1:] {
		st := l.on(group, m)
		if places := st.ranked(l); len(places) > 0 {
			if d, tested := st.between(places[0].parser, ranked[0].parser); tested && d.Real() {
				findings = append(findings, page.Finding{
					Text: page.Textf("The order changes in the %s group, where %v is ahead of %v by %s.", group.Name,
						analysis.ParserName(places[0].parser), analysis.ParserName(ranked[0].parser), page.MarginText(d)),
					Evidence: page.At(page.Rankings, l.tableID("ranking", m, group.ID)).Marking(places[0].parser.Name, ranked[0].parser.Name),
					Weight:   62,
				})
			}
		}
	}
	return findings
}

// winnerText calls the first parser ahead only if it is so against every tested rival.
func winnerText(l league, st *standing, ranked []place, several bool) page.Text {
	first, title, among := ranked[0].parser, st.metric.Title, ""
	if several {
		among = " among the " + l.noun()
	}
	name, score := analysis.ParserName(first), page.Score.Text(ranked[0].Value)
	d, next := st.lead(ranked)
	switch rivals := st.closeTo(first, ranked); {
	case len(ranked) == 1 && several:
		return page.Textf("%v, alone in being ranked%s, scores %s %s.", name, among, score, title)
	case len(ranked) == 1:
		return page.Textf("%v scores %s %s, %s.", name, score, title, where(st.Scope))
	case st.pairs == nil:
		return page.Textf("%v has the highest %s%s, %s; its lead has not been tested.", name, title, among, score)
	case next == nil:
		return page.Textf("%v has the highest %s%s, %s; published scores cannot be tested.", name, title, among, score)
	case len(rivals) > 0:
		return page.Textf("%v has the highest %s%s, %s, but cannot be told apart from %v.", name, title, among, score, parserNames(rivals))
	}
	rival := page.Text{analysis.ParserName(next)}
	if places := st.in(l); places[0].parser != first || places[1].parser != next {
		rival = page.Textf("the next parser that is ranked and tested, %v,", rival)
	}
	text := page.Textf("%v comes first%s with %s %s, ahead of %v by %s.", name, among, score, title, rival, page.MarginText(d))
	if len(analysis.Absences(next, st.Corpora...)) > 0 {
		text = page.Textf("%v Some of the runner-up's outputs are missing or invalid, and count as 0.", text)
	}
	return text
}

// closeTo returns the parsers that were tested against p and cannot be told apart from it.
func (st *standing) closeTo(p *study.Parser, places []place) []*study.Parser {
	var rivals []*study.Parser
	for _, pl := range places {
		if d, tested := st.between(p, pl.parser); tested && !d.Real() {
			rivals = append(rivals, pl.parser)
		}
	}
	return rivals
}

// parserNames lists parsers after a negation: "A, B or C", "A, B or 5 others".
func parserNames(parsers []*study.Parser) page.Text {
	const most = 3
	var names page.Text
	for _, p := range parsers {
		names = append(names, analysis.ParserName(p))
	}
	if len(names) > most {
		names = append(names[:most-1], page.Span{Text: numeral.Of(len(parsers)-most+1) + " others"})
	}
	if last := len(names) - 1; last > 0 {
		return page.Textf("%v or %v", page.Join(names[:last], ", "), names[last])
	}
	return names
}

// placeText says where a parser stands, for its own page.
func (a *standings) placeText(l league, pl place) page.Text {
	st := a.overall(l.contest, l.metrics[0])
	board := page.To(l.link(st.metric).Marking(pl.parser.Name), l.noun())
	text := page.Textf("Rank %v of %d among the %v", page.As(page.Strong, numeral.Of(pl.rank)), len(st.ranked(l)), board)
	if pl.rank == 0 {
		text = page.Textf("Shown among the %v but not ranked", board)
	}
	text = page.Textf("%v, with %s %s %s.", text, page.Score.Text(pl.Value), st.metric.Title, where(st.Scope))
	absent := list.Filter(st.Corpora, func(c *study.Corpus) bool { return pl.parser.On(c).Status.CountsAsZero() })
	switch {
	case len(absent) == len(st.Corpora):
		text = page.Textf("%v It has no valid output.", text)
	case len(absent) == 1:
		text = page.Textf("%v It has no valid output on %v, which counts as 0.", text, analysis.CorpusName(absent[0]))
	case len(absent) > 1:
		text = page.Textf("%v It has no valid output on %d of the corpora, which count as 0.", text, len(absent))
	}
	if rivals := st.closeTo(pl.parser, st.in(l)); len(rivals) > 0 {
		text = page.Textf("%v It cannot be told apart from %v.", text, parserNames(rivals))
	}
	return text
}

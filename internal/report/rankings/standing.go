package rankings

import (
	"math"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// A standing is a contest's outcome on one scope and metric.
type standing struct {
	study.Scope // with only the corpora that measure the metric
	metric      *compare.Metric
	places      []place // the best first; none for a parser without the score
	pairs       *significance.Pairs
}

// A place is one parser's line in a standing.
type place struct {
	parser *study.Parser
	significance.Estimate
	rank   int  // in its track, from 1; 0 if it is unofficial
	tested bool // it has an interval
}

func newStanding(t *trials, c *contest, s study.Scope, m *compare.Metric) *standing {
	s.Corpora = c.measured(s.Corpora, m)
	if len(s.Corpora) == 0 {
		return nil
	}
	st := &standing{Scope: s, metric: m}
	bootstrap := t.on(s, m)
	var ranks analysis.Ranker
	var tested []*study.Parser
	for _, p := range study.BestFirst(c.entrants, m, s.Corpora) {
		score := p.Score(m, s.Corpora...)
		if !score.Known {
			break
		}
		estimate, resampled := bootstrap.estimate(p)
		pl := place{parser: p, Estimate: estimate}
		// The two differ if the sample has a corpus on which only the other kind of parser has the metric.
		pl.tested = resampled && !p.IsReported() && math.Abs(pl.Value-score.Value) < 1e-6
		if pl.tested {
			tested = append(tested, p)
		} else {
			pl.Estimate = significance.Estimate{}
		}
		pl.Value, pl.rank = score.Value, ranks.Next(p, score.Value)
		st.places = append(st.places, pl)
	}
	st.pairs = bootstrap.pairs(c.field, tested)
	return st
}

// of returns a parser's place, whose parser is nil if it has none.
func (st *standing) of(p *study.Parser) place {
	if st != nil {
		if i := slices.IndexFunc(st.places, func(pl place) bool { return pl.parser == p }); i >= 0 {
			return st.places[i]
		}
	}
	return place{}
}

// in returns the places of a league.
func (st *standing) in(l league) []place {
	if st == nil {
		return nil
	}
	return list.Filter(st.places, func(pl place) bool { return pl.parser.Track == l.track })
}

// ranked returns the places of a league's official parsers.
func (st *standing) ranked(l league) []place {
	return slices.DeleteFunc(st.in(l), func(pl place) bool { return pl.rank == 0 })
}

// between returns a's score less b's, if the two were tested.
func (st *standing) between(a, b *study.Parser) (significance.Difference, bool) {
	if st == nil {
		return significance.Difference{}, false
	}
	return st.pairs.Between(a.Index, b.Index)
}

// lead returns the first place's lead over the next of its rivals that was tested.
func (st *standing) lead(places []place) (d significance.Difference, over *study.Parser) {
	for _, next := range places[1:] {
		d, tested := st.between(places[0].parser, next.parser)
		if tested && analysis.MayLead(places[0].rank, next.rank) {
			return d, next.parser
		}
	}
	return d, nil
}

// compareLink opens the very comparison of two parsers that this standing makes.
func (st *standing) compareLink(a, b *study.Parser) page.Link {
	return analysis.CompareOn(a, b, st.metric, st.Scope)
}

func (pl place) rankCell() page.Cell {
	return page.Cell{Value: float64(pl.rank), IsNumber: pl.rank > 0}
}

// cell returns a parser's score with its interval and flags.
func (st *standing) cell(p *study.Parser) page.Cell {
	pl := st.of(p)
	if pl.parser == nil {
		return page.Cell{}
	}
	cell := analysis.ScoreCell(p, st.metric, st.Corpora...)
	cell.Low, cell.High = pl.Low, pl.High
	return cell
}

// addResults adds the standing's rows to results.tsv.
func (st *standing) addResults(r *page.Report, l league) {
	analysis, places := l.analysis("ranking"), st.in(l)
	for i, pl := range places {
		add := r.ResultsOf(analysis, st.ID, pl.parser.ID, st.metric.Name)
		add("score", pl.Value)
		if pl.rank > 0 {
			add("rank", float64(pl.rank))
		}
		if pl.tested {
			add("low", pl.Low)
			add("high", pl.High)
		}
		if d, over := st.lead(places[i:]); over != nil {
			add("lead", d.Value)
			add("lead_p_holm", d.Adjusted)
		}
	}
}

package slices

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// rows is the analysis column of results.tsv.
const rows = "slices"

// item returns the item column for a metric on a slice: "genre=news:LAS".
func item(slice string, m *compare.Metric) string { return slice + ":" + m.Name }

// addCounts adds the counts and scores of each slice on every metric to results.tsv,
// for each corpus and, if there are several, for the test corpora pooled.
func (s *slicing) addCounts(r *page.Report) {
	for i, c := range s.corpora {
		s.addCountsOn(r, c.ID, s.corpora[i:i+1])
	}
	tested := analysis.PreferTested(s.corpora)
	if len(tested) > 1 {
		s.addCountsOn(r, page.Average, tested)
	}
}

func (s *slicing) addCountsOn(r *page.Report, scope string, corpora []*study.Corpus) {
	for _, value := range s.values {
		name, parts := study.SliceName(s.Slicing, value), s.parts(value, corpora)
		if len(parts) == 0 {
			continue
		}
		r.Result(rows, scope, page.None, name, "sentences", float64(sizeOf(parts)))
		for _, p := range s.study.Parsers {
			for _, m := range s.study.Metrics(p.Kind) {
				measured := study.Measuring(corporaOf(parts), p.Kind, m)
				if len(measured) == 0 || !p.Score(m, measured...).Known {
					continue
				}
				result := p.OnSlice(name, m, measured...)
				analysis.AddResult(r.ResultsOf(rows, scope, p.ID, item(name, m)), m, result, result.Score(m))
			}
		}
	}
}

// addRanks adds the ranks, intervals and tests of each slice to results.tsv.
func (c *comparison) addRanks(r *page.Report) {
	name, m := c.league.Analysis(rows), c.league.Metric
	for _, slice := range c.slices {
		for i, pl := range slice.places {
			add := r.ResultsOf(name, c.scope(), pl.parser.ID, item(c.name(slice.value), m))
			add("score", pl.Value)
			if pl.rank > 0 {
				add("rank", float64(pl.rank))
			}
			if slice.pairs != nil {
				add("low", pl.low)
				add("high", pl.high)
			}
			lead, over := slice.lead(slice.places[i:])
			if over != nil {
				add("lead", lead.Value)
				add("lead_p_holm", lead.Adjusted)
			}
		}
	}
	for _, v := range c.reversals {
		add := r.ResultsOf(name, c.scope(), v.ahead.ID+">"+v.behind.ID, item(c.name(v.slice.value), m))
		analysis.AddDifference(add, v.here)
	}
}

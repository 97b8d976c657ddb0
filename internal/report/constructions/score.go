package constructions

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// A score is a parser's result on one construction, over some corpora pooled.
type score struct {
	compare.Rates
	runs []tally // each over all the corpora
}

// scoreOf returns false if the parser has no result on any of the corpora.
func (s *set) scoreOf(c *construction, p *study.Parser, corpora []*study.Corpus) (score, bool) {
	pool := s.tallies.Pool(corpora, p)
	most := 0
	for _, runs := range pool {
		most = max(most, len(runs))
	}
	result := score{
		Rates: pool.Rates(func(tallies []tally) compare.Counts { return tallies[c.index].Counts }),
		runs:  make([]tally, most),
	}
	for _, runs := range pool {
		for i := range result.runs {
			result.runs[i].merge(runs[i%len(runs)][c.index])
		}
	}
	return result, most > 0
}

func (s score) precision() page.Cell {
	return s.cell(s.Precision, s.Predicted, func(t tally) (low, high float64) { return t.precision.Interval() })
}

func (s score) recall() page.Cell {
	return s.cell(s.Recall, s.Gold, func(t tally) (low, high float64) { return t.recall.Interval() })
}

func (s score) f1() page.Cell {
	f1Of := func(overlap float64) float64 { return 200 * overlap / (100 + overlap) }
	cell := s.cell(s.F1, s.Gold+s.Predicted, func(t tally) (low, high float64) {
		low, high = t.overlap.Interval()
		return f1Of(low), f1Of(high)
	})
	cell.Spread = study.Deviation(list.Map(s.runs, tally.F1), s.F1)
	return cell
}

// cell returns a rate with the mean of its runs' intervals. A rate of no matches is absent.
func (s score) cell(rate, matches float64, interval func(tally) (low, high float64)) page.Cell {
	if matches == 0 {
		return page.Cell{}
	}
	var lows, highs, runs float64
	for _, run := range s.runs {
		low, high := interval(run)
		if high > 0 {
			lows, highs, runs = lows+low, highs+high, runs+1
		}
	}
	return page.Cell{IsNumber: true, Value: rate, Low: min(rate, lows/runs), High: max(rate, highs/runs)}
}

// addRows adds the rows of results.tsv for one corpus, or for several pooled.
func (s *set) addRows(r *page.Report, results *study.Results, id string, corpora []*study.Corpus) {
	for _, p := range results.OfKind(s.kind) {
		for _, c := range s.constructions {
			score, known := s.scoreOf(c, p, corpora)
			if !known || s.builtin && score.Gold+score.Predicted == 0 {
				continue
			}
			add := r.ResultsOf(name, id, p.ID, c.ID)
			analysis.AddCounts(add, "correct", score.Rates)
			add("precision", score.Precision)
			add("recall", score.Recall)
			add("f1", score.F1)
			f1 := score.f1()
			if f1.Spread > 0 {
				add("sd", f1.Spread)
			}
			if id == page.Average && f1.IsNumber {
				add("low", f1.Low)
				add("high", f1.High)
			}
		}
	}
}

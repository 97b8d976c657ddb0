package analysis

import (
	"cmp"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

// RowsOf returns the function that adds the rows of a metric, for a parser of the
// given kind, to results.tsv.
func RowsOf(r *page.Report, kind *compare.Kind, m *compare.Metric, corpus, parser string) func(metric string, value float64) {
	return r.ResultsOf(cmp.Or(m.Row.Analysis, kind.Rows), corpus, parser, cmp.Or(m.Row.Item, m.Name))
}

// MetricRows adds a parser's score and counts on each corpus that measures the
// metric, and its average over the given corpora.
func MetricRows(r *page.Report, s *study.Results, p *study.Parser, m *compare.Metric, averaged []*study.Corpus) {
	for _, c := range s.Corpora {
		AddResult(RowsOf(r, p.Kind, m, c.ID, p.ID), m, p.On(c), p.Score(m, c))
	}
	AddScore(RowsOf(r, p.Kind, m, page.Average, p.ID), m, p.Score(m, averaged...))
}

// AddResult adds the rows of a metric on one corpus: its counts, if there are any, and its score.
func AddResult(add func(metric string, value float64), m *compare.Metric, result *study.Result, score study.Score) {
	if result.Status == study.Scored && result.Has(m) && m.Sum != compare.Mean {
		rates := RatesOf(result, func(run study.Run) compare.Counts { return run.Totals[m] })
		AddCounts(add, cmp.Or(m.Row.Correct, "correct"), rates)
		if m.Row.Analysis == "" {
			add("precision", rates.Precision)
			add("recall", rates.Recall)
		}
	}
	AddScore(add, m, score)
}

// RatesOf returns the means of some counts over the runs of a result.
func RatesOf(result *study.Result, counts func(study.Run) compare.Counts) compare.Rates {
	rates := compare.Pool[study.Run]{result.With(study.Scored)}.Rates(counts)
	// An invalid run has no counts, but it does score 0.
	rates.Precision = result.Rate(func(run study.Run) float64 { return counts(run).Precision() })
	rates.Recall = result.Rate(func(run study.Run) float64 { return counts(run).Recall() })
	rates.F1 = result.Rate(func(run study.Run) float64 { return counts(run).F1() })
	return rates
}

// AddScore adds the row of a score that is known, and that of its spread over runs.
func AddScore(add func(metric string, value float64), m *compare.Metric, score study.Score) {
	if score.Known {
		add(cmp.Or(m.Row.Score, "f1"), score.Value)
	}
	if score.Spread > 0 {
		add("sd", score.Spread)
	}
}

// AddCounts adds the three rows of some counts, the first under the given name.
func AddCounts(add func(metric string, value float64), correct string, counts compare.Rates) {
	add(correct, counts.Correct)
	add("gold", counts.Gold)
	add("predicted", counts.Predicted)
}

// AddDifference adds the rows of a difference that was tested.
func AddDifference(add func(metric string, value float64), d significance.Difference) {
	add("difference", d.Value)
	add("low", d.Low)
	add("high", d.High)
	add("p", d.P)
	add("p_holm", d.Adjusted)
}

// OfOneRun returns the rates of counts that need no averaging.
func OfOneRun(c compare.Counts) compare.Rates {
	return compare.Rates{
		Correct: float64(c.Correct), Gold: float64(c.Gold), Predicted: float64(c.Predicted),
		Precision: c.Precision(), Recall: c.Recall(), F1: c.F1(),
	}
}

// Gold stands as the parser in results.tsv for converted gold trees. Where there
// are such rows, the manifest lets no parser have this id.
const Gold = "gold"

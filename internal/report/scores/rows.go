package scores

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// A detail is a row of results.tsv that goes with the bracket scores, for all
// sentences and for the short ones.
type detail struct {
	name   string
	metric *compare.Metric
	value  func(compare.Rates) float64
}

func correct(r compare.Rates) float64 { return r.Correct }

var details = []detail{
	{"evalb_f1", constituency.EvalbF1, func(r compare.Rates) float64 { return r.F1 }},
	{"sentences", constituency.Complete, func(r compare.Rates) float64 { return r.Gold }},
	{"failed", structure.Failed, correct},
	{"complete", constituency.Complete, correct},
	{"crossing", constituency.Crossing, correct},
}

// allSentences names the item of the bracket scores on a whole corpus.
const allSentences = "all"

// countsOn returns the function that takes a run's counts on a metric, in all
// sentences or in the slice with the given name.
func countsOn(slice string, m *compare.Metric) func(study.Run) compare.Counts {
	return func(run study.Run) compare.Counts {
		if slice == allSentences {
			return run.Totals[m]
		}
		return run.Slices[slice][m]
	}
}

// f1On returns the function that takes a run's score on a metric, likewise.
func f1On(slice string, m *compare.Metric) func(study.Run) float64 {
	return func(run study.Run) float64 { return countsOn(slice, m)(run).F1() }
}

// parserRows adds a parser's scores to results.tsv, on each corpus and on average.
func parserRows(r *page.Report, s *study.Results, p *study.Parser) {
	for _, m := range ownMetrics(s, p.Kind) {
		analysis.MetricRows(r, s, p, m, s.Tested())
	}
	for _, c := range analysis.WithGold(s.Corpora, p.Kind) {
		if result := p.On(c); result.Status != study.NotApplicable {
			measures := func(m *compare.Metric) bool { return c.Measures(p.Kind, m) }
			resultRows(r, p.Kind, c.ID, p.ID, result, measures)
		}
	}
	average := func(slice, name string, m *compare.Metric) {
		if score := p.Rate(m, s.Tested(), f1On(slice, m)); score.Known {
			r.Result(p.Kind.Rows, page.Average, p.ID, slice, name, score.Value)
		}
	}
	average(allSentences, "evalb_f1", constituency.EvalbF1)
	average(compare.Short, "f1", constituency.F1)
	average(compare.Short, "evalb_f1", constituency.EvalbF1)
}

// resultRows adds the rows of a result that are no metric's own: its details and its status.
func resultRows(r *page.Report, kind *compare.Kind, corpus, parser string, result *study.Result, measures func(*compare.Metric) bool) {
	switch {
	case result.Status == study.Reported:
	case measures(constituency.F1):
		add := r.ResultsOf(kind.Rows, corpus, parser, compare.Short)
		short := analysis.RatesOf(result, countsOn(compare.Short, constituency.F1))
		analysis.AddCounts(add, "matched", short)
		add("precision", short.Precision)
		add("recall", short.Recall)
		add("f1", short.F1)
		for _, slice := range []string{allSentences, compare.Short} {
			for _, d := range details {
				if measures(d.metric) {
					r.Result(kind.Rows, corpus, parser, slice, d.name, d.value(analysis.RatesOf(result, countsOn(slice, d.metric))))
				}
			}
		}
	case result.Status == study.Scored:
		r.Result(kind.Rows, corpus, parser, page.None, "failed", analysis.FailedParses(result))
	}
	status := func(name string, count int) {
		if count > 0 {
			r.Result("status", corpus, parser, page.None, name, float64(count))
		}
	}
	flag := func(name string, holds bool) { status(name, compare.Hit(holds).Correct) }
	status("missing", len(result.With(study.Missing)))
	status("invalid", len(result.With(study.Invalid)))
	flag("rejected", result.Any(func(run study.Run) bool { return run.Rejected }))
	flag("aligned", result.Any(func(run study.Run) bool { return run.Aligned }))
	flag("gold_tags", result.Any(func(run study.Run) bool { return run.GoldTags }))
	flag("reported", result.Status == study.Reported)
}

// ownMetrics returns the metrics of a kind without those that all kinds share.
func ownMetrics(s *study.Results, kind *compare.Kind) []*compare.Metric {
	return list.Without(s.Metrics(kind), func(m *compare.Metric) bool { return m.Common })
}

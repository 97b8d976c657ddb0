package scores

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// corpusRows adds the brackets and attachment rows of results.tsv for one corpus.
func corpusRows(r *page.Report, s *study.Study, c *study.Corpus) {
	for _, p := range s.Parsers {
		result := p.Results[c.Index]
		if result.Status == study.NotApplicable || !c.Has(p.Kind) {
			continue
		}
		rows := scoreRows{r, p, c.ID}
		rows.metrics(s, []*study.Corpus{c})
		if p.Kind == study.Trees && !p.IsReported() {
			rows.brackets("all", result.Brackets.All, result.Evalb.All)
			rows.brackets("short", result.Brackets.Short, result.Evalb.Short)
			rows.add("short", "f1", result.Brackets.Short.Labelled.F1())
		} else if result.Status == study.Scored {
			rows.add(page.None, "failed", float64(result.Failed))
		}
		flags := []struct {
			name  string
			count int
		}{
			{"missing", result.MissingRuns}, {"invalid", result.InvalidRuns}, {"rejected", compare.Hit(result.Rejected).Correct},
			{"aligned", compare.Hit(result.Aligned).Correct}, {"reported", compare.Hit(p.IsReported()).Correct},
		}
		for _, flag := range flags {
			if flag.count > 0 {
				r.Result("status", c.ID, p.ID, page.None, flag.name, float64(flag.count))
			}
		}
	}
}

// averageRows adds the same rows for the macro-average.
func averageRows(r *page.Report, s *study.Study) {
	for _, p := range s.Parsers {
		rows := scoreRows{r, p, page.Average}
		rows.metrics(s, s.Tested())
		if p.Kind != study.Trees || p.IsReported() {
			continue
		}
		if all, ok := meanOf(p, s.Tested(), func(r *study.Result) float64 { return r.Evalb.All.Labelled.F1() }); ok {
			short, _ := meanOf(p, s.Tested(), func(r *study.Result) float64 { return r.Brackets.Short.Labelled.F1() })
			shortEvalb, _ := meanOf(p, s.Tested(), func(r *study.Result) float64 { return r.Evalb.Short.Labelled.F1() })
			rows.add("all", "evalb_f1", all)
			rows.add("short", "f1", short)
			rows.add("short", "evalb_f1", shortEvalb)
		}
	}
}

// meanOf averages a figure of a parser's results over the corpora that have gold of its kind.
func meanOf(p *study.Parser, corpora []*study.Corpus, figure func(*study.Result) float64) (mean float64, ok bool) {
	n := 0
	for _, c := range corpora {
		if c.Has(p.Kind) {
			mean, n = mean+figure(p.Results[c.Index]), n+1
		}
	}
	return mean / float64(max(1, n)), n > 0 && !p.IsReported()
}

type scoreRows struct {
	report *page.Report
	parser *study.Parser
	corpus string
}

func (w scoreRows) of(item string) func(metric string, value float64) {
	return w.report.ResultsOf([...]string{"brackets", "attachment"}[w.parser.Kind], w.corpus, w.parser.ID, item)
}

func (w scoreRows) add(item, metric string, value float64) { w.of(item)(metric, value) }

func (w scoreRows) metrics(s *study.Study, corpora []*study.Corpus) {
	for _, m := range ownMetrics(s, w.parser.Kind) {
		score := w.parser.Score(m, corpora...)
		if !score.Known || m == compare.Dep {
			continue
		}
		item, correct := string(m), "correct"
		if m == compare.F1 {
			item, correct = "all", "matched"
		}
		if counts, ok := w.parser.Results[corpora[0].Index].Totals[m]; ok && w.corpus != page.Average && m != compare.SentenceF1 {
			w.counts(item, correct, counts)
		}
		analysis.AddScore(w.of(item), "f1", score)
	}
}

func (w scoreRows) counts(item, correct string, c compare.Counts) {
	analysis.AddCounts(w.of(item), correct, c)
	w.add(item, "precision", c.Precision())
	w.add(item, "recall", c.Recall())
}

func (w scoreRows) brackets(item string, own, evalb bracket.Summary) {
	if item != "all" {
		w.counts(item, "matched", own.Labelled)
	}
	w.add(item, "evalb_f1", evalb.Labelled.F1())
	w.add(item, "sentences", float64(own.Sentences))
	w.add(item, "failed", float64(own.Failed))
	w.add(item, "complete", float64(own.Complete))
	w.add(item, "crossing", float64(own.Crossing))
}

// ownMetrics returns the metrics of a kind without those that both kinds share.
func ownMetrics(s *study.Study, kind study.Kind) []compare.Metric {
	var own []compare.Metric
	for _, m := range s.Metrics(kind) {
		if m.Definition().Family != compare.OfBoth {
			own = append(own, m)
		}
	}
	return own
}

package analysis

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

// A ResultName says where a metric's score stands in results.tsv.
type ResultName struct{ Analysis, Item, Metric string }

// MetricRows adds a parser's score and counts on each corpus that measures the
// metric, and its average over the given corpora.
func MetricRows(r *page.Report, s *study.Study, p *study.Parser, m compare.Metric, name ResultName, averaged []*study.Corpus) {
	add := func(corpus string, score study.Score) {
		AddScore(r.ResultsOf(name.Analysis, corpus, p.ID, name.Item), name.Metric, score)
	}
	for _, c := range s.Corpora {
		add(c.ID, p.Score(m, c))
		if counts, ok := p.Results[c.Index].Totals[m]; ok {
			AddCounts(r.ResultsOf(name.Analysis, c.ID, p.ID, name.Item), "correct", counts)
		}
	}
	add(page.Average, p.Score(m, averaged...))
}

// AddScore adds the row of a score that is known, under the given name, and that of its spread over runs.
func AddScore(add func(metric string, value float64), metric string, score study.Score) {
	if score.Known {
		add(metric, score.Value)
	}
	if score.Spread > 0 {
		add("sd", score.Spread)
	}
}

// AddCounts adds the three rows of some counts, the first under the given name.
func AddCounts(add func(metric string, value float64), correct string, c compare.Counts) {
	add(correct, float64(c.Correct))
	add("gold", float64(c.Gold))
	add("predicted", float64(c.Predicted))
}

// Gold stands as the parser in results.tsv for converted gold trees. Where there
// are such rows, the manifest lets no parser have this id.
const Gold = "gold"

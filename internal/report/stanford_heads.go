package report

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

// headScores exports and explains Dep, which the tables of tree parsers show.
type headScores struct {
	unobservant
	*build
}

func newHeadScores(b *build) analysis { return headScores{build: b} }

func (a headScores) Report(r *page.Report) {
	if !slices.Contains(a.Metrics(study.Trees), compare.Dep) {
		return
	}
	for _, p := range a.Parsers {
		metricRows(r, a.Study, p, compare.Dep, resultName{"heads", "Dep", "accuracy"}, a.Tested())
	}
	rules := page.Plain("Collins's head rules")
	if file := a.Manifest.Scoring.HeadRules; file.Path != "" {
		rules = page.Textf("The head rules in %v", page.As(page.Code, file.Name))
	}
	r.Methods = append(r.Methods, page.Method{
		ID: "heads", Title: "Head dependencies",
		Paragraphs: []page.Text{page.Textf("%v pick a head child for each phrase, with the punctuation in place, and so turn a tree into unlabelled "+
			"dependencies between words. Dep is the share of words whose head is the same in the parse as in the gold tree. It leaves out the punctuation "+
			"that the bracket scores leave out, and every word of a failed parse is wrong.", rules)},
		Citations: []page.Citation{{
			Key: "collins1999head", Type: "phdthesis", Year: 1999, Authors: []string{"Collins, Michael"},
			Title: "Head-Driven Statistical Models for Natural Language Parsing", Venue: "University of Pennsylvania",
		}},
	})
}

// A resultName says where a metric's score stands in results.tsv.
type resultName struct{ analysis, item, metric string }

// metricRows adds a parser's score and counts on each corpus that measures the
// metric, and its average over the given corpora.
func metricRows(r *page.Report, s *study.Study, p *study.Parser, m compare.Metric, name resultName, averaged []*study.Corpus) {
	add := func(corpus string, score study.Score) {
		if score.Known {
			r.Result(name.analysis, corpus, p.ID, name.item, name.metric, score.Value)
		}
		if score.Spread > 0 {
			r.Result(name.analysis, corpus, p.ID, name.item, "sd", score.Spread)
		}
	}
	for _, c := range s.Corpora {
		add(c.ID, p.Score(m, c))
		if counts, ok := p.Results[c.Index].Totals[m]; ok {
			name.counts(r, c.ID, p.ID, counts)
		}
	}
	add(page.Average, p.Score(m, averaged...))
}

func (name resultName) counts(r *page.Report, corpus, parser string, c compare.Counts) {
	r.Result(name.analysis, corpus, parser, name.item, "correct", float64(c.Correct))
	r.Result(name.analysis, corpus, parser, name.item, "gold", float64(c.Gold))
	r.Result(name.analysis, corpus, parser, name.item, "predicted", float64(c.Predicted))
}

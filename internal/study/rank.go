package study

import (
	"cmp"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/problem"
)

// Tested returns the corpora that count in the averages: all but those with
// role: dev, or all if there are no others.
func (s *Study) Tested() []*Corpus {
	return list.Prefer(s.Corpora, func(c *Corpus) bool { return !c.Dev })
}

// Metrics returns the metrics that parsers of a kind have on some corpus, in
// the order of compare.Definitions. Call it after Each.
func (s *Study) Metrics(kind Kind) []compare.Metric {
	var metrics []compare.Metric
	for _, d := range compare.Definitions {
		if slices.ContainsFunc(s.Corpora, func(c *Corpus) bool { return c.Measures(kind, d.Metric) }) {
			metrics = append(metrics, d.Metric)
		}
	}
	return metrics
}

// RankChoices returns the metrics by which parsers of a kind may come to be
// ranked, the preferred first. Unlike RankBy, it is known before Each.
func (s *Study) RankChoices(kind Kind) []compare.Metric {
	var choices []compare.Metric
	for _, name := range s.settings.RankBy {
		if metric, ok := compare.MetricNamed(name); ok && kind.Takes(metric) {
			choices = append(choices, metric)
		}
	}
	switch {
	case kind == Dependencies:
		choices = append(choices, compare.LAS, compare.UAS)
	case s.Rules.NoTrivial:
		choices = append(choices, compare.SentenceF1)
	default:
		choices = append(choices, compare.F1)
	}
	return append(choices, compare.Basic, compare.Collapsed)
}

// RankBy returns the metric that ranks parsers of a kind: the first of
// RankChoices that is measured. Call it after Each.
func (s *Study) RankBy(kind Kind) compare.Metric {
	choices, measured := s.RankChoices(kind), s.Metrics(kind)
	return choices[max(0, slices.IndexFunc(choices, func(m compare.Metric) bool { return slices.Contains(measured, m) }))]
}

// checkRankBy warns of each metric under rank_by that no parser has.
func (s *Study) checkRankBy() {
	measured := slices.Concat(s.Metrics(Trees), s.Metrics(Dependencies))
	for _, name := range s.settings.RankBy {
		if !slices.Contains(measured, compare.Metric(name)) {
			s.Warn(problem.Problem{
				Severity: problem.Warning, File: s.Manifest.File, Cause: "no parser has " + name + " on this gold, so rank_by falls back on the default",
				Fix: "name a measure of the Scores page; those of CoNLL 2018 need CoNLL-U gold, or scheme: ud",
			})
		}
	}
}

// Listed reports whether the parser belongs on leaderboards and in tables of
// all parsers: it is no member of a grid, or the best one. Before Each has
// ended, no member is.
func (p *Parser) Listed() bool { return p.Grid == nil || p.Grid.Best == p }

// Ranked returns the listed parsers of a kind, the best first by their average
// on the ranking metric; ties keep the manifest's order. Call it after Each.
func (s *Study) Ranked(kind Kind) []*Parser {
	parsers := list.Filter(s.Parsers, func(p *Parser) bool { return p.Kind == kind && p.Listed() })
	return BestFirst(parsers, s.RankBy(kind), s.Tested())
}

// BestFirst returns the parsers ordered by their average on the corpora, those
// without a score last. Ties keep their order.
func BestFirst(parsers []*Parser, m compare.Metric, corpora []*Corpus) []*Parser {
	values := map[*Parser]float64{}
	for _, p := range parsers {
		if score := p.Score(m, corpora...); score.Known {
			values[p] = score.Value
		} else {
			values[p] = -1
		}
	}
	return slices.SortedStableFunc(slices.Values(parsers), func(a, b *Parser) int { return cmp.Compare(values[b], values[a]) })
}

package study

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/catalog"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/problem"
)

// Results are a study that has been run. They do not change.
type Results struct {
	*Study
	Corpora []*Corpus // in the manifest's order
	Parsers []*Parser // in the manifest's order, and so by Entry.Index
	Grids   []*Grid
	// Averages holds the overall average, and then that of each group.
	Averages []Scope
	Inputs   []Input      // by name
	Problems problem.List // warnings and notes

	metrics map[*compare.Kind][]*compare.Metric
	rankBy  map[*compare.Kind]*compare.Metric
	ranked  map[*compare.Kind][]*Parser
}

func newResults(s *Study, corpora []*Corpus, inputs []Input, problems problem.List) *Results {
	r := &Results{
		Study: s, Corpora: corpora, Problems: problems,
		metrics: map[*compare.Kind][]*compare.Metric{}, rankBy: map[*compare.Kind]*compare.Metric{}, ranked: map[*compare.Kind][]*Parser{},
	}
	slices.SortFunc(inputs, func(a, b Input) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), bytes.Compare(a.SHA256[:], b.SHA256[:]))
	})
	r.Inputs = slices.Compact(inputs)
	for _, c := range corpora {
		c.study = r
	}
	r.Averages = []Scope{r.average(Overall, "Average")}
	for _, group := range s.Manifest.Groups {
		r.Averages = append(r.Averages, r.average(Overall+group.Name, group.Name))
	}
	for _, e := range s.Entries {
		r.Parsers = append(r.Parsers, newParser(e, corpora))
	}
	for _, kind := range compare.Kinds {
		r.metrics[kind] = r.findMetrics(kind)
		r.rankBy[kind] = r.findRanking(kind)
	}
	r.findGrids()
	for _, kind := range compare.Kinds {
		r.ranked[kind] = BestFirst(list.Filter(r.OfKind(kind), (*Parser).Listed), r.rankBy[kind], r.Tested())
	}
	r.checkRankBy()
	return r
}

func (r *Results) average(id, name string) Scope {
	return Scope{id, name, list.Filter(r.Corpora, func(c *Corpus) bool { return slices.Contains(c.Averages, id) })}
}

func newParser(e *Entry, corpora []*Corpus) *Parser {
	p := &Parser{Entry: e, metrics: map[*compare.Metric]bool{}}
	for _, c := range corpora {
		result := p.On(c)
		p.scored = p.scored || result.Status >= Scored
		for _, m := range c.metrics[e.Kind] {
			if result.Has(m) {
				p.metrics[m] = true
			}
		}
	}
	return p
}

// Tested returns the corpora of the overall average: all but those with
// role: dev, or all if there are no others.
func (r *Results) Tested() []*Corpus { return r.Averages[0].Corpora }

// Scopes returns the averages, and then each corpus.
func (r *Results) Scopes() []Scope {
	all := slices.Clone(r.Averages)
	for _, c := range r.Corpora {
		all = append(all, c.Scope())
	}
	return all
}

// Parser returns the parser with the given id, or nil.
func (r *Results) Parser(id string) *Parser {
	for _, p := range r.Parsers {
		if p.ID == id {
			return p
		}
	}
	return nil
}

// OfKind returns the parsers of a kind, listed or not, in the manifest's order.
func (r *Results) OfKind(kind *compare.Kind) []*Parser {
	return list.Filter(r.Parsers, func(p *Parser) bool { return p.Kind == kind })
}

// Metrics returns the metrics that are worth showing for parsers of a kind, in the
// order of tables: those that some parser has or, if none has any, that one could have.
func (r *Results) Metrics(kind *compare.Kind) []*compare.Metric { return slices.Clone(r.metrics[kind]) }

func (r *Results) findMetrics(kind *compare.Kind) []*compare.Metric {
	parsers := list.Prefer(r.OfKind(kind), (*Parser).HasScores)
	return list.Filter(catalog.MetricsOf(kind), func(m *compare.Metric) bool {
		measured := len(Measuring(r.Corpora, kind, m)) > 0
		return measured && slices.ContainsFunc(parsers, func(p *Parser) bool { return !p.scored || p.metrics[m] })
	})
}

// RankBy returns the metric that ranks parsers of a kind.
func (r *Results) RankBy(kind *compare.Kind) *compare.Metric { return r.rankBy[kind] }

// findRanking takes the manifest's metric if any parser has it. Otherwise it takes
// the first of the choices that most parsers have, so that one entry with more
// annotation than the rest does not leave them unranked.
func (r *Results) findRanking(kind *compare.Kind) *compare.Metric {
	shown := func(m *compare.Metric) bool { return slices.Contains(r.metrics[kind], m) }
	if asked := list.Filter(r.askedRanking(kind), shown); len(asked) > 0 {
		return asked[0]
	}
	withGold := list.Filter(r.Corpora, func(c *Corpus) bool { return c.Has(kind) })
	choices := list.Prefer(r.RankChoices(kind, list.Prefer(withGold, (*Corpus).Tested)...), shown)
	parsers := list.Filter(r.OfKind(kind), (*Parser).HasScores)
	having := func(m *compare.Metric) int {
		n := len(list.Filter(parsers, func(p *Parser) bool { return p.metrics[m] }))
		return min(n, len(parsers)/2+1) // any majority is as good as another
	}
	return slices.MaxFunc(choices, func(a, b *compare.Metric) int { return having(a) - having(b) })
}

// checkRankBy warns of each metric under rank_by that no parser has.
func (r *Results) checkRankBy() {
	for _, name := range r.Manifest.Scoring.RankBy {
		ranks := func(kind *compare.Kind) bool { return r.rankBy[kind].Name == name && len(r.ranked[kind]) > 0 }
		if !slices.ContainsFunc(compare.Kinds, ranks) {
			r.Problems = append(r.Problems, problem.Problem{
				Severity: problem.Warning, File: r.Manifest.File,
				Cause: "no parser has " + name + " on this gold, so rank_by falls back on the default",
				Fix:   "name a metric of the Scores page; those of CoNLL 2018 need CoNLL-U gold, or scheme: ud",
			})
		}
	}
}

// Ranked returns the listed parsers of a kind, the best first by their average on
// the ranking metric. Ties keep the manifest's order.
func (r *Results) Ranked(kind *compare.Kind) []*Parser { return slices.Clone(r.ranked[kind]) }

// BestFirst returns the parsers ordered by their average on the corpora, those
// without a score last. Ties keep their order.
func BestFirst(parsers []*Parser, m *compare.Metric, corpora []*Corpus) []*Parser {
	values := map[*Parser]float64{}
	for _, p := range parsers {
		values[p] = -1
		if score := p.Score(m, corpora...); score.Known {
			values[p] = score.Value
		}
	}
	return slices.SortedStableFunc(slices.Values(parsers), func(a, b *Parser) int { return cmp.Compare(values[b], values[a]) })
}

package rankings

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/engine/pair"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// A pairStore is the standings and the packed corpora, in the form that package pair reads.
type pairStore struct {
	*standings
	catalog *pair.Catalog
	results []*pair.Results

	// These are in the catalog's order.
	parsers  []*study.Parser
	scopes   []study.Scope
	rankings []ranking

	near int // see nearRivals
}

// A ranking is one metric of one contest.
type ranking struct {
	contest *contest
	metric  *compare.Metric
}

func newPairStore(ranks *standings, corpora []packedCorpus) *pairStore {
	s := &pairStore{standings: ranks, catalog: &pair.Catalog{Seed: ranks.Manifest.Analyses.Significance.Seed}}
	s.near = nearRivals(corpora, ranks.HasHidden())
	for _, c := range corpora {
		s.catalog.Corpora = append(s.catalog.Corpora, c.Corpus)
	}
	s.addParsers()
	s.addScopes()
	for _, c := range s.contests {
		for _, m := range c.metrics {
			s.addRanking(ranking{c, m})
		}
	}
	s.results = par.Map(s.parsers, func(p *study.Parser) *pair.Results { return s.resultsOf(p, corpora) })
	s.countFamilies()
	return s
}

// nearRivals returns against how many of the parsers ranked next below it a parser's tests are stored.
// A browser resamples a small study in a moment, but a shared task would keep it busy for many seconds.
// Nor could it draw the same resamples of a hidden corpus, whose order is not stored.
func nearRivals(corpora []packedCorpus, hasHidden bool) int {
	const quickDraws, rivals = 20_000_000, 30
	draws := 0.0
	for _, c := range corpora {
		most := 0.0
		for _, s := range c.Samplings {
			most = max(most, float64(s.Units)*float64(s.Resamples))
		}
		draws += most
	}
	if draws <= quickDraws && !hasHidden {
		return 0
	}
	return rivals
}

func (s *pairStore) addParsers() {
	for _, kind := range compare.Kinds {
		s.parsers = append(s.parsers, s.Ranked(kind)...)
	}
	for _, kind := range compare.Kinds {
		others := list.Without(s.OfKind(kind), (*study.Parser).Listed)
		s.parsers = append(s.parsers, study.BestFirst(others, s.RankBy(kind), s.Tested())...)
	}
	for _, p := range s.parsers {
		s.catalog.Parsers = append(s.catalog.Parsers, pair.Parser{
			ID: p.ID, Name: p.Name, Kind: p.Kind.ID, Flags: analysis.ParserCell(p).Flags,
			Listed: p.Listed(), HasRuns: p.HasRuns, Reported: p.IsReported(),
		})
	}
}

func (s *pairStore) addScopes() {
	s.scopes = s.Scopes()
	for i, scope := range s.scopes {
		stored := pair.Scope{ID: scope.ID, Name: scope.Name, IsAverage: i < len(s.Averages), Selection: selectionOf(scope)}
		if !stored.IsAverage {
			stored.Flags = analysis.CorpusCell(scope.Corpora[0]).Flags
		}
		s.catalog.Scopes = append(s.catalog.Scopes, stored)
	}
}

func selectionOf(scope study.Scope) pair.Selection {
	selection := pair.Selection{Query: analysis.CorporaInQuery(scope.Corpora), Words: where(scope)}
	for _, c := range scope.Corpora {
		selection.Corpora = append(selection.Corpora, c.Index)
	}
	return selection
}

func (s *pairStore) addRanking(r ranking) {
	c, m := r.contest, r.metric
	stored := pair.Ranking{
		Metric: m.Name, Title: m.Title, Field: c.id, ErrorScale: c.kinds[0].ID, HeadScale: c.headScale(),
		Families: make([]pair.Family, len(s.scopes)),
	}
	if m.Common {
		stored.ErrorScale = query.Stanford
	}
	// A parser without labels can still be compared on UAS.
	preferred := append(c.metrics[:1:1], c.choices(s.Study, s.Corpora...)...)
	stored.Preference = slices.Index(preferred, m) + 1
	for i, scope := range s.scopes {
		st := c.on(scope, m)
		if st == nil {
			continue
		}
		stored.Families[i].Selection = selectionOf(st.Scope)
		if st.pairs != nil && len(c.entrants)-1 > s.near {
			stored.Families[i].Ranked = st.pairs.Adjustment()
		} else if st.pairs != nil {
			stored.Families[i].Ranked = significance.Adjustment{Tests: st.pairs.Len()} // Every test is stored.
		}
	}
	s.rankings, s.catalog.Rankings = append(s.rankings, r), append(s.catalog.Rankings, stored)
}

func (s *pairStore) resultsOf(p *study.Parser, corpora []packedCorpus) *pair.Results {
	results := &pair.Results{Scores: make([][]pair.Score, len(s.rankings))}
	for _, c := range corpora {
		results.Outputs = append(results.Outputs, c.outputs[p.Index])
	}
	for i, r := range s.rankings {
		if p.IsReported() || !slices.Contains(r.contest.kinds, p.Kind) {
			continue
		}
		for _, scope := range s.scopes {
			results.Scores[i] = append(results.Scores[i], scoreOf(p, r.contest.on(scope, r.metric)))
		}
		results.Tests = append(results.Tests, s.testsOf(p, i)...)
	}
	return results
}

func scoreOf(p *study.Parser, st *standing) pair.Score {
	if st == nil {
		return pair.Score{}
	}
	cell := analysis.ScoreCell(p, st.metric, st.Corpora...)
	return pair.Score{
		Value: cell.Value, Spread: cell.Spread, Flags: cell.Flags,
		Known: cell.IsNumber, Ranked: st.pairs != nil && st.of(p).tested,
	}
}

// testsOf returns a parser's tests on one ranking against its near rivals.
func (s *pairStore) testsOf(p *study.Parser, ranking int) (tests []pair.Test) {
	r := s.rankings[ranking]
	at := slices.Index(r.contest.entrants, p)
	if at < 0 {
		return nil
	}
	below := r.contest.entrants[at+1:]
	for _, rival := range below[:min(s.near, len(below))] {
		index := slices.Index(s.parsers, rival)
		for i, scope := range s.scopes {
			if d, tested := r.contest.on(scope, r.metric).between(p, rival); tested {
				tests = append(tests, pair.Test{Rival: index, Ranking: ranking, Scope: i, Difference: d})
			}
		}
	}
	return tests
}

// countFamilies counts the parsers that have a score on each ranking and scope.
func (s *pairStore) countFamilies() {
	for parser, results := range s.results {
		for ranking, scores := range results.Scores {
			for scope, score := range scores {
				family := &s.catalog.Rankings[ranking].Families[scope]
				if score.Known {
					family.All++
				}
				if score.Known && s.parsers[parser].Listed() {
					family.Listed++
				}
			}
		}
	}
}

package slices

import (
	"cmp"
	"slices"

	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/rankings"
	"github.com/corral/corral/internal/study"
)

// A comparison sets a league's ranking on each slice of some corpora beside its ranking on all their sentences.
type comparison struct {
	*slicing
	league  rankings.League
	corpora []*study.Corpus
	parsers []*study.Parser // those with a score on all sentences, the best first

	all       *ranking
	slices    []*ranking // in the order of tables
	reversals []reversal // those among the best parsers first
}

// A ranking is the outcome on one set of sentences.
type ranking struct {
	value     string // "" for all sentences
	corpora   []*study.Corpus
	sentences int
	units     int  // what a resample draws: sentences, or documents
	documents bool // some of the units are documents

	places []place // the best first; none for a parser without a score
	pairs  *significance.Pairs
}

// A place is one parser's line in a ranking.
type place struct {
	study.Score
	parser    *study.Parser
	rank      int // from 1; 0 if the parser is unofficial
	system    int // its number in the tests
	low, high float64
}

// A reversal is a parser that is significantly ahead of another on a slice, but behind it on all sentences.
type reversal struct {
	slice         *ranking
	ahead, behind *study.Parser
	here          significance.Difference // adjusted for the slices as well as the pairs
	overall       significance.Difference
}

// A tester resamples slices.
type tester struct {
	columns *analysis.Columns
	significance.Bootstrap
}

func (s *slicing) compare(tests tester, league rankings.League, corpora []*study.Corpus) *comparison {
	c := &comparison{slicing: s, league: league, corpora: corpora, parsers: league.Parsers}
	c.all = c.rank(tests, "", list.Map(corpora, func(corpus *study.Corpus) analysis.Part {
		return analysis.Whole(corpus, s.divisions[corpus].Sentences)
	}))
	// Ranks can only be compared if they are among the same parsers.
	c.parsers = list.Map(c.all.places, func(pl place) *study.Parser { return pl.parser })
	c.slices = par.Map(s.values, func(value string) *ranking { return c.rank(tests, value, s.parts(value, corpora)) })
	c.slices = list.Without(c.slices, func(slice *ranking) bool { return len(slice.places) == 0 })
	c.findReversals()
	return c
}

// rankings returns that of all sentences, and then those of the slices.
func (c *comparison) rankings() []*ranking { return slices.Concat([]*ranking{c.all}, c.slices) }

func (c *comparison) leagueID() string { return c.league.ID }

// isLike reports whether another comparison is of the same parsers on the same corpora.
func (c *comparison) isLike(other *comparison) bool {
	return c.league.ID == other.league.ID && slices.Equal(c.corpora, other.corpora)
}

// scope returns the corpus column of the comparison's rows in results.tsv.
func (c *comparison) scope() string {
	if len(c.corpora) == 1 {
		return c.corpora[0].ID
	}
	return page.Average
}

// name returns the name of the slice with a value, or "" for all sentences.
func (c *comparison) name(value string) string {
	if value == "" {
		return ""
	}
	return study.SliceName(c.Slicing, value)
}

func (c *comparison) rank(tests tester, value string, parts []analysis.Part) *ranking {
	r := &ranking{value: value, corpora: corporaOf(parts), sentences: sizeOf(parts)}
	if len(parts) == 0 || len(c.parsers) == 0 {
		return r
	}
	for _, part := range parts {
		r.units += len(part.Units())
		r.documents = r.documents || part.ByDocument()
	}
	var parsers []*study.Parser
	var results []*study.Result
	for _, p := range c.parsers {
		result := p.OnSlice(c.name(value), c.league.Metric, r.corpora...)
		score := result.Score(c.league.Metric)
		if score.Known {
			r.places = append(r.places, place{Score: score, parser: p, system: len(parsers)})
			parsers, results = append(parsers, p), append(results, result)
		}
	}
	// All sentences of a corpus thus get the resamples that the corpus has in the rankings.
	stream := c.scope() + c.name(value)
	sample := tests.columns.Resample(tests.Bootstrap, stream, parts, c.league.Metric, parsers, results)
	if sample != nil {
		for i := range r.places {
			estimate := sample.Score(i)
			r.places[i].low, r.places[i].high = estimate.Low, estimate.High
		}
		r.pairs = sample.Pairs(list.Map(r.places, func(pl place) int { return pl.system }))
	}
	slices.SortStableFunc(r.places, func(a, b place) int { return cmp.Compare(b.Value, a.Value) })
	var ranks analysis.Ranker
	for i, pl := range r.places {
		r.places[i].rank = ranks.Next(pl.parser, pl.Value)
	}
	return r
}

// of returns a parser's place, which is not Known if it has none.
func (r *ranking) of(p *study.Parser) place {
	at := slices.IndexFunc(r.places, func(pl place) bool { return pl.parser == p })
	if at < 0 {
		return place{}
	}
	return r.places[at]
}

// hasOutput reports whether a parser's place rests on parses, and is no 0 for want of them.
// On several corpora, a parser has a place only if it has parses on all.
func (r *ranking) hasOutput(p *study.Parser) bool { return p.On(r.corpora[0]).Status == study.Scored }

// ranked returns the places of the official parsers.
func (r *ranking) ranked() []place {
	return list.Filter(r.places, func(pl place) bool { return pl.rank > 0 })
}

// lead returns the first place's lead over the next of its rivals that was tested. The parser is nil if there is none.
func (r *ranking) lead(places []place) (d significance.Difference, over *study.Parser) {
	for _, next := range places[1:] {
		d, tested := r.pairs.Between(places[0].system, next.system)
		if tested && analysis.MayLead(places[0].rank, next.rank) {
			return d, next.parser
		}
	}
	return d, nil
}

// swaps returns the pairs of parsers whose order on a slice is the opposite of that
// on all sentences. Each has first the parser that is ahead on the slice.
func (c *comparison) swaps(slice *ranking) (pairs [][2]*study.Parser) {
	overall := c.all.ranked()
	here := list.Map(overall, func(pl place) place { return slice.of(pl.parser) })
	for j, worse := range overall {
		for i, better := range overall[:j] {
			if better.rank < worse.rank && here[j].Known && here[j].rank < here[i].rank {
				pairs = append(pairs, [2]*study.Parser{worse.parser, better.parser})
			}
		}
	}
	return pairs
}

// tested returns the slices that have tests.
func (c *comparison) tested() []*ranking {
	return list.Filter(c.slices, func(slice *ranking) bool { return slice.pairs != nil })
}

func (c *comparison) findReversals() {
	tested := c.tested()
	for _, slice := range tested {
		for _, pair := range c.swaps(slice) {
			v := reversal{slice: slice, ahead: pair[0], behind: pair[1]}
			v.here, _ = slice.pairs.Between(slice.of(v.ahead).system, slice.of(v.behind).system)
			v.here.Adjusted = min(1, v.here.Adjusted*float64(len(tested)))
			v.overall, _ = c.all.pairs.Between(c.all.of(v.ahead).system, c.all.of(v.behind).system)
			if v.here.Real() {
				c.reversals = append(c.reversals, v)
			}
		}
	}
	slices.SortStableFunc(c.reversals, func(a, b reversal) int {
		return cmp.Or(
			cmp.Compare(c.all.of(a.behind).rank, c.all.of(b.behind).rank),
			cmp.Compare(a.slice.of(a.ahead).rank, b.slice.of(b.ahead).rank),
			cmp.Compare(a.here.P, b.here.P))
	})
}

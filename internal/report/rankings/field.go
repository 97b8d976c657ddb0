package rankings

import (
	"slices"
	"strings"
	"unicode"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

// A field is the parsers that can be tested against each other: those of one
// kind or, on the metrics that they share, those of both.
type field struct {
	id, title string
	kinds     []study.Kind
}

const jointID = "both"

var fields = []*field{
	{study.Trees.String(), study.Trees.Parsers(), []study.Kind{study.Trees}},
	{study.Dependencies.String(), study.Dependencies.Parsers(), []study.Kind{study.Dependencies}},
	{jointID, "Parsers of both kinds", study.Kinds[:]},
}

func (f *field) joint() bool { return len(f.kinds) > 1 }

// analysis returns a name for results.tsv, where a parser may stand in two fields.
func (f *field) analysis(name string) string {
	if f.joint() {
		return "joint_" + name
	}
	return name
}

// parsers returns the field's parsers, listed or not, in the manifest's order.
func (f *field) parsers(s *study.Study) []*study.Parser {
	return list.Filter(s.Parsers, func(p *study.Parser) bool { return slices.Contains(f.kinds, p.Kind) })
}

// measures reports whether each of the field's kinds has the metric on the corpus.
func (f *field) measures(c *study.Corpus, m compare.Metric) bool {
	return !slices.ContainsFunc(f.kinds, func(kind study.Kind) bool { return !c.Measures(kind, m) })
}

// measured returns those of the corpora on which the field has the metric.
func (f *field) measured(corpora []*study.Corpus, m compare.Metric) []*study.Corpus {
	return list.Filter(corpora, func(c *study.Corpus) bool { return f.measures(c, m) })
}

// rankBy returns the metric that ranks the field on the corpora, or "" if they measure none.
func (f *field) rankBy(s *study.Study, corpora ...*study.Corpus) compare.Metric {
	for _, m := range s.RankChoices(f.kinds[0]) {
		if len(f.measured(corpora, m)) > 0 {
			return m
		}
	}
	return ""
}

// A contest is a field as it turned out, with all its standings.
type contest struct {
	*field
	entrants  []*study.Parser  // those that are listed, the best first
	metrics   []compare.Metric // the ranking metric first
	leagues   []league
	standings map[trialKey]*standing
}

// A league is the entrants that are ranked together: one track, or all.
type league struct {
	*contest
	id, title, track string
}

// newContests returns the fields that have something to rank. The metrics that
// both kinds share belong to the joint field if there is one.
func newContests(s *study.Study) []*contest {
	shared := fields[len(fields)-1].rankBy(s, s.Corpora...) != ""
	var contests []*contest
	for _, f := range fields {
		ranking := f.rankBy(s, s.Corpora...)
		belongs := func(m compare.Metric) bool { return !shared || f.joint() == (m.Definition().Family == compare.OfBoth) }
		metrics := slices.DeleteFunc(s.Metrics(f.kinds[0]), func(m compare.Metric) bool { return !belongs(m) })
		if ranking == "" || len(metrics) == 0 {
			continue
		}
		c := &contest{field: f, standings: map[trialKey]*standing{}}
		c.entrants = study.BestFirst(slices.DeleteFunc(f.parsers(s), func(p *study.Parser) bool { return !p.Listed() }), ranking, s.Tested())
		c.metrics = append([]compare.Metric{ranking}, slices.DeleteFunc(metrics, func(m compare.Metric) bool { return m == ranking || c.uncontested(s, m) })...)
		c.findLeagues(s)
		contests = append(contests, c)
	}
	return contests
}

// uncontested reports whether, of several parsers with scores, just one has the metric.
func (c *contest) uncontested(s *study.Study, m compare.Metric) bool {
	scored := list.Filter(c.entrants, func(p *study.Parser) bool {
		return slices.ContainsFunc(p.Results, func(r *study.Result) bool { return r.Status == study.Scored || r.Status == study.Reported })
	})

	return len(scored) > 1 && len(slices.DeleteFunc(scored, func(p *study.Parser) bool { return !p.Score(m, s.Corpora...).Known })) < 2
}

func (c *contest) findLeagues(s *study.Study) {
	var tracks []string
	for _, p := range c.parsers(s) {
		if p.Listed() && !slices.Contains(tracks, p.Track) {
			tracks = append(tracks, p.Track)
		}
	}
	for _, track := range tracks {
		l := league{c, withTrack(c.id, track), c.title, track}
		if len(tracks) > 1 {
			l.title += " " + inTrack(track)
		}
		if slices.ContainsFunc(c.leagues, func(other league) bool { return other.id == l.id }) {
			l.id += "-" + page.Whole(len(c.leagues)+1) // two tracks differ only in case or punctuation
		}
		c.leagues = append(c.leagues, l)
	}
}

// withTrack ends an id with a track, if there is one, in lower-case words.
func withTrack(id, track string) string {
	words := strings.FieldsFunc(strings.ToLower(track), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.Join(append([]string{id}, words...), "-")
}

func inTrack(track string) string {
	switch {
	case track == "":
		return "outside the tracks"
	case strings.Contains(strings.ToLower(track), "track"):
		return "in " + track
	}
	return "in the " + track + " track"
}

// noun names the league in running text.
func (l league) noun() string { return strings.ToLower(l.title[:1]) + l.title[1:] }

// on returns the standing on a scope and metric, or nil if nothing is measured there.
func (c *contest) on(s scope, m compare.Metric) *standing { return c.standings[trialKey{s.id, m}] }

package rankings

import (
	"slices"
	"strings"
	"unicode"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

// A field is the parsers that can be tested against each other: those of one
// kind or, on the metrics that they share, those of both.
type field struct {
	id, title string
	kinds     []*compare.Kind
}

const jointID = "both"

// fields holds one for each kind, and last the joint one.
var fields = func() (all []*field) {
	for _, kind := range compare.Kinds {
		all = append(all, &field{kind.ID, kind.Parsers, []*compare.Kind{kind}})
	}
	return append(all, &field{jointID, "Parsers of both kinds", compare.Kinds})
}()

func (f *field) joint() bool { return len(f.kinds) > 1 }

// analysis returns a name for results.tsv, where a parser may stand in two fields.
func (f *field) analysis(name string) string {
	if f.joint() {
		return "joint_" + name
	}
	return name
}

// parsers returns the field's parsers, listed or not, in the manifest's order.
func (f *field) parsers(s *study.Results) []*study.Parser {
	return list.Filter(s.Parsers, func(p *study.Parser) bool { return slices.Contains(f.kinds, p.Kind) })
}

// measures reports whether each of the field's kinds has the metric on the corpus.
func (f *field) measures(c *study.Corpus, m *compare.Metric) bool {
	return !slices.ContainsFunc(f.kinds, func(kind *compare.Kind) bool { return !c.Measures(kind, m) })
}

// measured returns those of the corpora on which the field has the metric.
func (f *field) measured(corpora []*study.Corpus, m *compare.Metric) []*study.Corpus {
	return list.Filter(corpora, func(c *study.Corpus) bool { return f.measures(c, m) })
}

// entered reports whether the study has parsers of each of the field's kinds.
func (f *field) entered(s *study.Study) bool {
	return !slices.ContainsFunc(f.kinds, func(kind *compare.Kind) bool {
		return !slices.ContainsFunc(s.Entries, func(e *study.Entry) bool { return e.Kind == kind })
	})
}

// choices returns the metrics that may rank the field on the corpora, the preferred first.
func (f *field) choices(s *study.Study, corpora ...*study.Corpus) []*compare.Metric {
	return list.Filter(s.RankChoices(f.kinds[0], corpora...), func(m *compare.Metric) bool { return len(f.measured(corpora, m)) > 0 })
}

// metrics returns those that parsers of each of the field's kinds have.
func (f *field) metrics(s *study.Results) []*compare.Metric {
	return list.Filter(s.Metrics(f.kinds[0]), func(m *compare.Metric) bool {
		lacks := func(kind *compare.Kind) bool { return !slices.Contains(s.Metrics(kind), m) }
		return len(f.measured(s.Corpora, m)) > 0 && !slices.ContainsFunc(f.kinds, lacks)
	})
}

// rankBy returns the metric that ranks the field, or nil if it has none.
func (f *field) rankBy(s *study.Results) *compare.Metric {
	metrics := f.metrics(s)
	for _, m := range append([]*compare.Metric{s.RankBy(f.kinds[0])}, f.choices(s.Study, s.Corpora...)...) {
		if slices.Contains(metrics, m) {
			return m
		}
	}
	return nil
}

// A contest is a field as it turned out, with all its standings.
type contest struct {
	*field
	entrants  []*study.Parser   // those that are listed, the best first
	metrics   []*compare.Metric // the ranking metric first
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
func newContests(s *study.Results) []*contest {
	shared := fields[len(fields)-1].rankBy(s) != nil
	var contests []*contest
	for _, f := range fields {
		ranking := f.rankBy(s)
		belongs := func(m *compare.Metric) bool { return !shared || f.joint() == m.Common }
		metrics := list.Filter(f.metrics(s), belongs)
		if ranking == nil || len(metrics) == 0 {
			continue
		}
		c := &contest{field: f, standings: map[trialKey]*standing{}}
		c.entrants = study.BestFirst(slices.DeleteFunc(f.parsers(s), func(p *study.Parser) bool { return !p.Listed() }), ranking, s.Tested())
		c.metrics = append([]*compare.Metric{ranking}, slices.DeleteFunc(metrics, func(m *compare.Metric) bool { return m == ranking || c.uncontested(s, m) })...)
		c.findLeagues(s)
		contests = append(contests, c)
	}
	return contests
}

// uncontested reports whether, of several parsers with scores, just one has the metric.
func (c *contest) uncontested(s *study.Results, m *compare.Metric) bool {
	scored := list.Filter(c.entrants, (*study.Parser).HasScores)
	return len(scored) > 1 && len(slices.DeleteFunc(scored, func(p *study.Parser) bool { return !p.Score(m, s.Corpora...).Known })) < 2
}

func (c *contest) findLeagues(s *study.Results) {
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
			l.id += "-" + numeral.Of(len(c.leagues)+1) // two tracks differ only in case or punctuation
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
func (l league) noun() string { return page.LowerFirst(l.title) }

// A League is parsers that are ranked together, for analyses that rank them on other sentences.
type League struct {
	ID, Title string
	Parsers   []*study.Parser // the best first
	Metric    *compare.Metric // ranks them

	field *field
}

// Leagues returns the leagues of a study: one for each kind of parser and track,
// and those in which both kinds meet.
func Leagues(s *study.Results) (leagues []League) {
	for _, c := range newContests(s) {
		for _, l := range c.leagues {
			parsers := list.Filter(c.entrants, func(p *study.Parser) bool { return p.Track == l.track })
			leagues = append(leagues, League{l.id, l.title, parsers, c.metrics[0], c.field})
		}
	}
	return leagues
}

// Noun names the league in running text.
func (l League) Noun() string { return page.LowerFirst(l.Title) }

// Joint reports whether parsers of both kinds meet in the league.
func (l League) Joint() bool { return l.field.joint() }

// Analysis returns what an analysis is called in the league's rows of results.tsv.
func (l League) Analysis(name string) string { return l.field.analysis(name) }

// on returns the standing on a scope and metric, or nil if nothing is measured there.
func (c *contest) on(s study.Scope, m *compare.Metric) *standing {
	return c.standings[trialKey{s.ID, m}]
}

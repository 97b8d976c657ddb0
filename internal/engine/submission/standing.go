package submission

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/catalog"
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
)

// A Standing is how the reader's parser does among the entries, on the files that count.
type Standing struct {
	Metrics []*compare.Metric // those that some file has
	Metric  *compare.Metric   // the chosen one of them
	Rivals  []*Entry          // those with output of the parser's kind
	Rival   *Entry            // the chosen one of them; nil if there are none

	of    *Submission
	kind  *compare.Kind
	files []*File
}

// Standing returns nil while files are being scored, and if none has a score.
func (s *Submission) Standing() *Standing {
	st := &Standing{of: s, kind: s.kind(), files: s.counted()}
	if st.kind == nil || !s.Scored() {
		return nil
	}
	st.Metrics = list.Filter(catalog.MetricsOf(st.kind), func(m *compare.Metric) bool {
		return slices.ContainsFunc(st.files, func(f *File) bool { return st.has(f, m) })
	})
	if len(st.Metrics) == 0 {
		return nil
	}
	st.chooseMetric()
	st.chooseRival()
	return st
}

func (st *Standing) chooseMetric() {
	names := []string{st.of.metric, st.of.catalog.RankBy[slices.Index(compare.Kinds, st.kind)]}
	for _, m := range st.of.gold(st.files[0].Corpus, st.kind).Facts().RankBy {
		names = append(names, m.Name)
	}
	st.Metric = st.Metrics[0]
	for _, name := range names {
		m := catalog.Metric(name)
		if slices.Contains(st.Metrics, m) {
			st.Metric = m
			return
		}
	}
}

// chooseRival takes the reader's choice, or else the ranked entry that is best on the same corpora.
func (st *Standing) chooseRival() {
	scores, best := st.entryScores(st.scopes()[0], st.Metric), float64(NoScore)
	for i := range st.of.catalog.Entries {
		e := &st.of.catalog.Entries[i]
		if e.Kind != st.kind.ID || e.Reported {
			continue
		}
		st.Rivals = append(st.Rivals, e)
		if st.Rival == nil || e.Ranked && scores[i] > best {
			st.Rival, best = e, scores[i]
		}
	}
	chosen := slices.IndexFunc(st.Rivals, func(e *Entry) bool { return e.ID == st.of.rival })
	if chosen >= 0 {
		st.Rival = st.Rivals[chosen]
	}
}

func (st *Standing) corpus(f *File) *Corpus { return &st.of.catalog.Corpora[f.Corpus] }

func (st *Standing) benchmark(f *File) *Benchmark {
	set := st.of.sets[f.Corpus]
	return set.benchmarks[set.of(st.kind)]
}

// has reports whether a file has a score on a metric that the study has on its corpus.
func (st *Standing) has(f *File, m *compare.Metric) bool {
	return !f.result.invalid && f.result.outcome.Totals.Has(m) && st.benchmark(f).scores(m.Name) != nil
}

// A scope is one file, or several that are averaged.
type scope []*File

// scopes returns the average if there is one, and then each file that counts on the chosen metric.
// As in the study, an average leaves out development corpora unless it has no others.
func (st *Standing) scopes() (scopes []scope) {
	files := list.Filter(st.files, func(f *File) bool {
		return st.has(f, st.Metric) || f.result.invalid && st.benchmark(f).scores(st.Metric.Name) != nil
	})
	averaged := list.Prefer(files, func(f *File) bool { return !st.corpus(f).Dev })
	if len(averaged) > 1 {
		scopes = append(scopes, averaged)
	}
	for _, f := range files {
		scopes = append(scopes, scope{f})
	}
	return scopes
}

// name returns what a table calls a scope.
func (st *Standing) name(files scope) string {
	if len(files) == 1 {
		return st.of.engine.Corpora[files[0].Corpus].Name
	}
	return "Average of " + numeral.Counted(len(files), "corpus", "corpora")
}

// mean returns the average of a value over the files' corpora.
func (st *Standing) mean(files scope, value func(*File) float64) float64 {
	groups := list.Map(files, func(f *File) string { return st.corpus(f).MeanGroup })
	return compare.Average(groups).Of(list.Map(files, value))
}

func (st *Standing) ownScore(files scope, m *compare.Metric) float64 {
	return st.mean(files, func(f *File) float64 {
		if f.result.invalid {
			return 0
		}
		return f.result.outcome.Totals[m].F1()
	})
}

// entryScores returns each entry's score on a scope, or NoScore.
func (st *Standing) entryScores(files scope, m *compare.Metric) []float64 {
	scores := make([]float64, len(st.of.catalog.Entries))
	for i, e := range st.of.catalog.Entries {
		known := 0
		scores[i] = st.mean(files, func(f *File) float64 {
			score := st.benchmark(f).scores(m.Name)[i]
			if score == NoScore {
				return 0
			}
			known++
			return score
		})
		if known == 0 || e.Reported && known < len(files) {
			scores[i] = NoScore
		}
	}
	return scores
}

// tracks returns those in which parsers of the kind are ranked. There is at least one.
func (st *Standing) tracks() []string {
	ranked := list.Filter(st.of.catalog.Entries, func(e Entry) bool { return e.Kind == st.kind.ID && e.Ranked })
	tracks := list.Distinct(list.Map(ranked, func(e Entry) string { return e.Track }))
	if tracks == nil {
		return []string{""}
	}
	return tracks
}

// A place is where the reader's parser would stand in a track.
type place struct {
	rank, of     int       // it counts itself
	above, below neighbour // an entry that shares its rank is below
}

// A neighbour has no entry if there is none.
type neighbour struct {
	*Entry
	score float64
}

// place ranks as the study does: scores that print alike share a rank.
func (st *Standing) place(files scope, m *compare.Metric, track string) place {
	p, own := place{rank: 1, of: 1}, st.ownScore(files, m)
	for i, score := range st.entryScores(files, m) {
		e := &st.of.catalog.Entries[i]
		if !e.Ranked || e.Track != track || score == NoScore {
			continue
		}
		p.of++
		if score > own && page.Score.Text(score) != page.Score.Text(own) {
			p.rank++
			if p.above.Entry == nil || score < p.above.score {
				p.above = neighbour{e, score}
			}
		} else if p.below.Entry == nil || score > p.below.score {
			p.below = neighbour{e, score}
		}
	}
	return p
}

// A testKey names the test against one entry on one metric.
type testKey struct {
	rival  string
	metric *compare.Metric
}

// testedRival returns the rival, or nil if there is no standing or the site has no counts to test it with.
func (st *Standing) testedRival() *Entry {
	if st == nil || !st.of.catalog.HasTests {
		return nil
	}
	return st.Rival
}

// nextTest returns the resampling of the next corpus, or nil.
func (st *Standing) nextTest() func() {
	rival := st.testedRival()
	if rival == nil || st.of.rivals[rival.ID] == nil {
		return nil
	}
	key, results := testKey{rival.ID, st.Metric}, st.of.rivals[rival.ID]
	for _, f := range slices.Concat(st.scopes()...) {
		_, done := f.result.samples[key]
		if !done {
			return func() {
				f.result.samples[key] = st.of.pairs.SampleBeside(st.system(f), rival.ID, results, f.Corpus, st.Metric.Name)
			}
		}
	}
	return nil
}

// system returns a file's counts on the chosen metric, for each unit that a resample draws.
func (st *Standing) system(f *File) significance.System {
	if f.result.invalid {
		return significance.System{ID: ID}
	}
	column := f.result.outcome.Table[st.Metric]
	documents := st.benchmark(f).Documents
	if len(documents) == len(column) {
		sentences := make([]int, len(column))
		for i := range sentences {
			sentences[i] = i
		}
		column = significance.UnitsOf(sentences, documents).Sum(column)
	}
	return significance.System{ID: ID, Runs: [][]compare.Counts{column}}
}

// test returns the parser's score less the rival's, once all corpora of the scope are resampled.
func (st *Standing) test(files scope) (d significance.Difference, tested bool) {
	var average significance.Average
	for _, f := range files {
		sample := f.result.samples[testKey{st.Rival.ID, st.Metric}]
		if sample == nil {
			return d, false
		}
		average.Add(st.corpus(f).MeanGroup, sample)
	}
	return average.Sample().Pairs([]int{0, 1}).Between(0, 1)
}

// parsed returns the files that have sentences to show.
func (st *Standing) parsed() []*File {
	return list.Filter(st.files, func(f *File) bool { return f.result.parses[st.kind.ID] != nil })
}

// admit hands the parses to the engine.
func (st *Standing) admit() {
	st.of.engine.Admit(store.Parser{ID: ID, Name: Name, Kind: st.kind.ID, Runs: 1})
	for _, f := range st.files {
		for scale, parses := range f.result.parses {
			st.of.engine.AddParses(f.Corpus, scale, ID, parses)
		}
	}
	for _, f := range st.parsed() {
		st.of.engine.AddNotes(f.Corpus, st.kind, ID, f.result.outcome)
	}
	st.of.admitted = true
}

// nextErrors returns the typing of the next output's errors, or nil.
func (st *Standing) nextErrors() func() {
	parsers := []string{ID}
	if st.Rival != nil {
		parsers = append(parsers, st.Rival.ID)
	}
	for _, f := range st.parsed() {
		for _, parser := range parsers {
			_, done := f.result.errors[parser]
			if !done {
				return func() { f.result.errors[parser] = st.of.engine.ErrorTypes(f.Corpus, st.kind.ID, parser) }
			}
		}
	}
	return nil
}

// Query selects all of the parser's sentences.
func (st *Standing) Query() query.Query { return st.query(st.parsed()) }

func (st *Standing) query(files []*File) query.Query {
	ids := list.Map(files, func(f *File) string { return st.of.engine.Corpora[f.Corpus].ID })
	return query.Query{Parser: ID, Corpus: query.List(ids...)}
}

package submission

import (
	"bytes"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/compare/view"
	"github.com/corral/corral/internal/convert/heads"
	"github.com/corral/corral/internal/engine"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/problem"
)

// A File is one that the reader has dropped.
type File struct {
	Name   string
	Corpus int // its index in the catalog, or NoCorpus

	data    []byte
	fault   string // why the browser could not read it
	matched bool   // Corpus is settled
	result  *result
}

// NoCorpus is the corpus of a file that is not scored.
const NoCorpus = -1

// A result is a file, scored on its corpus.
type result struct {
	outcome  *structure.Outcome // nil if the file got no score
	invalid  bool               // it scores 0
	kind     *compare.Kind      // nil unless there is an outcome
	problems problem.List
	parses   map[string]structure.Parses // by the id of the scale

	samples map[testKey]*significance.Sample
	errors  map[string]engine.ErrorCounts // by the id of the parser
}

// A testSet is the benchmarks of a corpus. Their golds are made when the first file is scored.
type testSet struct {
	benchmarks []*Benchmark
	golds      []structure.Gold
}

func readTestSet(data []byte) *testSet {
	set := new(testSet)
	for _, section := range store.ReadBenchmarks(data) {
		set.benchmarks = append(set.benchmarks, store.Decode(section, (*Benchmark).code))
	}
	set.golds = make([]structure.Gold, len(set.benchmarks))
	return set
}

// of returns the index of the benchmark of a kind, or -1.
func (set *testSet) of(kind *compare.Kind) int {
	return slices.IndexFunc(set.benchmarks, func(b *Benchmark) bool { return b.Kind == kind.ID })
}

// gold returns a loaded corpus's gold of a kind, or nil.
func (s *Submission) gold(corpus int, kind *compare.Kind) structure.Gold {
	set := s.sets[corpus]
	i := set.of(kind)
	if i < 0 {
		return nil
	}
	if set.golds[i] == nil {
		set.golds[i] = s.engine.Gold(corpus, kind.ID, set.benchmarks[i].Rest.Inflate())
	}
	return set.golds[i]
}

// score scores a file as a study scores an entry's.
func (s *Submission) score(f *File) *result {
	r := &result{samples: map[testKey]*significance.Sample{}, errors: map[string]engine.ErrorCounts{}}
	kind, outcome, err := s.lineUp(f)
	if err != nil {
		r.problems, r.invalid = structure.Refusal(err)
		return r
	}
	r.kind, r.outcome, r.parses = kind, outcome, map[string]structure.Parses{}
	r.keep(kind.ID, outcome.Parses)
	for _, v := range s.views(f.Corpus, kind) {
		seen := v.Score(f.Name, outcome.Parses)
		if seen == nil {
			continue
		}
		outcome.Include(seen)
		if v.scale == query.Stanford && outcome.GoldTags {
			outcome.Problems = append(outcome.Problems, view.GoldTagsNote(f.Name))
		}
		r.keep(v.scale, seen.Parses)
	}
	r.problems = outcome.Problems.Sorted()
	return r
}

// keep keeps parses for the Sentences page, unless they are only a collapsed graph.
func (r *result) keep(scale string, parses structure.Parses) {
	arcs, areArcs := parses.(*dependency.Parses)
	if !areArcs || !arcs.Collapsed {
		r.parses[scale] = parses
	}
}

// lineUp scores a file against the gold of its own kind. If the corpus has none, another gold refuses it.
func (s *Submission) lineUp(f *File) (kind *compare.Kind, outcome *structure.Outcome, err error) {
	for _, kind = range compare.Kinds {
		gold := s.gold(f.Corpus, kind)
		if gold == nil {
			continue
		}
		var reader *format.Reader
		options := format.Options{Role: format.Submission, Gold: gold.Facts().Info}
		reader, err = format.NewReader(bytes.NewReader(f.data), f.Name, options)
		if err != nil {
			continue
		}
		outcome, err = gold.Score(reader, structure.Options{})
		reader.Close()
		if structure.KindOf(reader.Format()) == kind {
			break
		}
	}
	return kind, outcome, err
}

// A scaledView is a view, with the id of the scale on which the store has its parses.
type scaledView struct {
	view.View
	scale string
}

// views returns the views through which parsers of a kind are scored on a corpus.
func (s *Submission) views(corpus int, kind *compare.Kind) (views []scaledView) {
	trees, hasTrees := s.gold(corpus, compare.Trees).(*constituency.Gold)
	arcs, _ := s.gold(corpus, compare.Dependencies).(*dependency.Gold)
	// The problems of the rules and the golds were told when the site was built.
	if kind == compare.Trees && hasTrees && s.catalog.HeadRules != "" {
		rules, _ := heads.Parse(s.catalog.HeadRules, "")
		byHeads, _ := view.NewHeads(rules, trees)
		views = append(views, scaledView{byHeads, query.Heads})
	}
	if !s.catalog.Corpora[corpus].Stanford {
		return views
	}
	stanford, _ := view.NewStanford(trees, arcs)
	return append(views, scaledView{stanford, query.Stanford})
}

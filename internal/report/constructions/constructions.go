// Package constructions scores every parser on patterns: those of the manifest,
// and those of a built-in suite where the gold's labels fit one.
//
// Patterns that share a kind of gold and a list of corpora form a set, which is
// one section of the page. This file makes the sets, count.go counts them on each
// corpus, example.go finds what to draw, and page.go writes the tables.
package constructions

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/pattern/search"
	"github.com/corral/corral/internal/compare/pattern/suite"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// name is that of the analysis in the manifest and in results.tsv.
const name = "constructions"

// New returns the analysis.
func New() analysis.Analysis {
	var sets []*set
	return analysis.Analysis{
		Name: name,
		Page: page.Constructions,
		Needs: "continuous trees or dependencies, and either patterns under `constructions` or the labels of " +
			"the Penn Treebank or of Universal Dependencies",
		Skippable: func(s *study.Study) bool { return len(s.Manifest.Constructions) == 0 },
		Start:     func(s *study.Study) { sets = setsOf(s.Manifest) },
		Observe: func(d *study.Data) {
			for _, s := range sets {
				s.observe(d)
			}
		},
		Quote: func(text study.Text) {
			for _, s := range sets {
				s.findExamples(text)
			}
		},
		Report: func(results *study.Results, r *page.Report) { report(sets, results, r) },
	}
}

// A set is the manifest's constructions for one kind of gold, or a built-in suite.
type set struct {
	kind          *compare.Kind
	builtin       bool
	constructions []*construction
	patterns      []*search.Pattern // of each construction

	corpora []*study.Corpus            // those that it was counted on
	gold    map[*study.Corpus][]int    // the gold's matches, by construction
	tallies analysis.ByOutput[[]tally] // by construction
	failed  bool                       // a pattern went past its budget, which stops the build
}

type construction struct {
	manifest.Construction
	index   int // in its set
	example *example
}

// setsOf returns the manifest's own sets, and then the suites.
func setsOf(m *manifest.Manifest) []*set {
	var own, builtin []*set
	for _, kind := range compare.Kinds {
		s := &set{kind: kind}
		for _, c := range m.Constructions {
			s.add(c)
		}
		own = append(own, s)
		if m.Analyses.Constructions.Builtin {
			builtin = append(builtin, suiteOf(kind, s))
		}
	}
	return slices.DeleteFunc(append(own, builtin...), func(s *set) bool { return s.constructions == nil })
}

// suiteOf returns the suite for a kind of gold, less the ids that the manifest has taken.
func suiteOf(kind *compare.Kind, own *set) *set {
	s := &set{kind: kind, builtin: true}
	for _, c := range suite.For[kind].Constructions() {
		if !slices.ContainsFunc(own.constructions, func(other *construction) bool { return other.ID == c.ID }) {
			s.add(manifest.Construction{ID: c.ID, Name: c.Name, Pattern: c.Pattern})
			s.constructions[len(s.constructions)-1].example = builtinExample(c, s.patterns[len(s.patterns)-1])
		}
	}
	return s
}

// add adds a construction if it is of the set's kind.
func (s *set) add(c manifest.Construction) {
	p, err := search.Compile(c.Pattern)
	if err != nil {
		panic(err) // The manifest's were checked on loading, and the suites are tested.
	}
	if p.Kind == s.kind {
		s.constructions = append(s.constructions, &construction{Construction: c, index: len(s.constructions)})
		s.patterns = append(s.patterns, p)
	}
}

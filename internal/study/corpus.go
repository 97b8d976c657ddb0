package study

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/catalog"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/compare/view"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/manifest"
)

// A Corpus is a test set that has been read: what its gold holds, and how each
// parser did on it. It has none of the sentences.
type Corpus struct {
	manifest.Corpus
	Index int // in the manifest

	// Averages holds the ids of the averages that it counts in; see Scope.
	Averages []string
	// MeanGroup is the same for the corpora that an average takes together first; see Mean.
	MeanGroup string
	// Divisions holds its slices, for each of the manifest's slicings that finds any.
	Divisions []Division
	// Documents numbers the document of each sentence of its gold dependencies. It is
	// nil unless documents are to be resampled and the gold marks several.
	Documents []int
	// Ceiling scores its gold trees, converted to Stanford Dependencies, against its
	// gold dependencies. It is nil unless the corpus has both.
	Ceiling compare.Totals

	facts   map[*compare.Kind]*structure.Facts
	metrics map[*compare.Kind][]*compare.Metric
	study   *Results  // nil until the study has been run
	results []*Result // by Entry.Index
}

// Has reports whether the corpus has gold of the given kind.
func (c *Corpus) Has(kind *compare.Kind) bool { return c.facts[kind] != nil }

// Size returns how much its gold of the given kind holds, if it has any.
func (c *Corpus) Size(kind *compare.Kind) structure.Size {
	if !c.Has(kind) {
		return structure.Size{}
	}
	return c.facts[kind].Size
}

// LargestSize returns the size of the corpus, whatever the kind of gold.
func (c *Corpus) LargestSize() (largest structure.Size) {
	for _, facts := range c.facts {
		largest.Sentences = max(largest.Sentences, facts.Sentences)
		largest.Words = max(largest.Words, facts.Words)
	}
	return largest
}

// Layers returns the layers of annotation in its gold of the given kind, which it must have.
func (c *Corpus) Layers(kind *compare.Kind) structure.Layers { return c.facts[kind].Layers }

// Measures reports whether parsers of a kind can have a metric on the corpus.
// That follows from its gold and the manifest alone, so no entry can move
// another's average.
func (c *Corpus) Measures(kind *compare.Kind, m *compare.Metric) bool {
	return slices.Contains(c.metrics[kind], m)
}

// Tested reports whether the corpus counts in the overall average.
func (c *Corpus) Tested() bool { return slices.Contains(c.Averages, Overall) }

// Result returns how a parser did on the corpus.
func (c *Corpus) Result(e *Entry) *Result { return c.results[e.Index] }

// RankChoices returns the metrics by which parsers of a kind may be ranked on
// some corpora, the preferred first: the manifest's, then those that most of the
// golds prefer, and then those that all kinds have in common.
func (s *Study) RankChoices(kind *compare.Kind, corpora ...*Corpus) []*compare.Metric {
	choices := s.askedRanking(kind)
	votes := map[*compare.Metric]int{}
	var preferred []*compare.Metric
	for _, c := range corpora {
		if c.Has(kind) {
			own := c.facts[kind].RankBy
			votes[own[0]]++
			if preferred == nil || votes[own[0]] > votes[preferred[0]] {
				preferred = own
			}
		}
	}
	return slices.Concat(choices, preferred, []*compare.Metric{view.Basic, view.Collapsed})
}

// askedRanking returns the manifest's rank_by for parsers of a kind: one metric, or none.
func (s *Study) askedRanking(kind *compare.Kind) []*compare.Metric {
	return list.Filter(catalog.MetricsOf(kind), func(m *compare.Metric) bool {
		return slices.Contains(s.Manifest.Scoring.RankBy, m.Name)
	})
}

package pair

import (
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/page"
)

// Results are what is stored of one parser.
type Results struct {
	Scores  [][]Score // by ranking and scope; nil for a ranking of other kinds
	Outputs []Output  // by corpus
	// Tests are some of those that Rankings has made of this parser. They only
	// save time: a comparison runs any test that it does not find here.
	Tests []Test
}

// A Score is a parser's score on one ranking and scope.
type Score struct {
	Value, Spread float64
	Flags         []page.Flag
	Known         bool
	Ranked        bool // Rankings has tested it against the other listed parsers
}

// score returns the zero Score for a ranking of other kinds.
func (r *Results) score(at place) Score {
	if r.Scores[at.ranking] == nil {
		return Score{}
	}
	return r.Scores[at.ranking][at.scope]
}

// An Output is what a parser made of a corpus. Its sections are absent if it has no valid file there.
type Output struct {
	Counts   store.Section // of all runs; see WriteCounts
	Errors   []Scaled      // of the first run; see WriteErrors
	Mistakes []Scaled      // of the first run; see WriteRecord
	Tagged   bool          // its words have tags
}

// A Test is the parser's score less that of a rival.
type Test struct {
	Rival, Ranking, Scope int // indexes in the catalog
	significance.Difference
}

// Bytes returns the content of a ResultsFile.
func (r *Results) Bytes() []byte { return store.Encode(r.code) }

// ReadResults reads a ResultsFile. The results share the memory of data.
func ReadResults(data []byte) *Results { return store.Decode(data, (*Results).code) }

func (r *Results) code(c store.Coder) {
	store.Each(c, &r.Scores, func(scores *[]Score) {
		store.Each(c, scores, func(s *Score) {
			c.Floats(&s.Value, &s.Spread)
			CodeFlags(c, &s.Flags)
			c.Flag(&s.Known)
			c.Flag(&s.Ranked)
		})
	})
	store.Each(c, &r.Outputs, func(o *Output) {
		c.Section(&o.Counts)
		codeScaled(c, &o.Errors)
		codeScaled(c, &o.Mistakes)
		c.Flag(&o.Tagged)
	})
	store.Each(c, &r.Tests, func(t *Test) {
		c.Number(&t.Rival)
		c.Number(&t.Ranking)
		c.Number(&t.Scope)
		c.Floats(&t.Value, &t.Low, &t.High, &t.P, &t.Adjusted)
	})
}

package evalb

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bracket"
)

// A summary is the sum of the scores of a set of sentences.
type summary struct {
	bracket.Score
	Sentences  int // those scored, failed parses included
	Failed     int
	Complete   int
	NoCrossing int // the sentences without a crossing bracket
	TwoOrLess  int // those with at most two
}

// Add counts one sentence.
func (t *summary) Add(s bracket.Score, failed bool) {
	one := summary{Score: s, Sentences: 1}
	if failed {
		one.Failed = 1
	} else {
		one.Complete = compare.One(s.Complete())
		one.NoCrossing = compare.One(s.Crossing == 0)
		one.TwoOrLess = compare.One(s.Crossing <= 2)
	}
	t.Merge(one)
}

// Merge adds another summary.
func (t *summary) Merge(u summary) {
	t.Labelled.Add(u.Labelled)
	t.Unlabelled.Add(u.Unlabelled)
	t.Tags.Add(u.Tags)
	t.Crossing += u.Crossing
	t.Sentences += u.Sentences
	t.Failed += u.Failed
	t.Complete += u.Complete
	t.NoCrossing += u.NoCrossing
	t.TwoOrLess += u.TwoOrLess
}

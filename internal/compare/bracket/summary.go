package bracket

import (
	"math"

	"github.com/corral/corral/internal/compare"
)

// Complete reports whether the parse has exactly the gold's brackets.
func (s Score) Complete() bool { return s.Labelled.Errors() == 0 }

// SentenceF1 returns the sentence's own F1 out of compare.MeanScale. Without
// brackets on either side it is perfect.
func (s Score) SentenceF1() compare.Counts {
	if s.Complete() {
		return compare.Of(compare.MeanScale, compare.MeanScale)
	}
	return compare.Of(int(math.Round(s.Labelled.F1()/100*compare.MeanScale)), compare.MeanScale)
}

// A Summary is the sum of the scores of a set of sentences.
type Summary struct {
	Score
	Sentences  int // those scored, failed parses included
	Failed     int
	Complete   int
	NoCrossing int // the sentences without a crossing bracket
	TwoOrLess  int // those with at most two
}

// Add counts one sentence.
func (t *Summary) Add(s Score, failed bool) {
	one := Summary{Score: s, Sentences: 1}
	if failed {
		one.Failed = 1
	} else {
		one.Complete = compare.Hit(s.Complete()).Correct
		one.NoCrossing = compare.Hit(s.Crossing == 0).Correct
		one.TwoOrLess = compare.Hit(s.Crossing <= 2).Correct
	}
	t.Merge(one)
}

// Merge adds another summary.
func (t *Summary) Merge(u Summary) {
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

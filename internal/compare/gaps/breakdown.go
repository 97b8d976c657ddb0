package gaps

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bracket"
)

// Ranges are the ranges of the number of gaps in a bracket.
var Ranges = compare.Buckets{0, 1, 2, 3}

// A Breakdown sums brackets by label, by length and by their number of gaps. The zero value is ready to use.
type Breakdown struct {
	bracket.Breakdown
	ByGaps []compare.Counts // by Ranges
}

// Add counts a sentence of the given length.
func (b *Breakdown) Add(d Diff, length int) {
	b.Breakdown.Add(d.Diff, length)
	if b.ByGaps == nil {
		b.ByGaps = make([]compare.Counts, len(Ranges))
	}
	for i, state := range d.GoldStates {
		if state != bracket.Ignored {
			found := compare.One(state == bracket.Matched)
			b.ByGaps[Ranges.Of(int(d.GoldGaps[i]))].Add(compare.Counts{Correct: found, Gold: 1})
		}
	}
	for i, state := range d.ParseStates {
		if state != bracket.Ignored {
			b.ByGaps[Ranges.Of(int(d.ParseGaps[i]))].Predicted++
		}
	}
}

package significance

import (
	"math"
	"testing"
)

func TestShareCountsTrialsThatFallTogetherAsOne(t *testing.T) {
	for _, hits := range []int{0, 7, 20} {
		for _, perSentence := range []int{1, 5} {
			var share Share
			for sentence := range 20 {
				if sentence < hits {
					share.Add(perSentence, perSentence)
				} else {
					share.Add(0, perSentence)
				}
			}
			low, high := share.Interval()
			wantLow, wantHigh := Proportion(hits, 20)
			if math.Abs(low-wantLow)+math.Abs(high-wantHigh) > 1e-9 {
				t.Errorf("%d of 20 sentences with %d trials each: %v to %v, want %v to %v",
					hits, perSentence, low, high, wantLow, wantHigh)
			}
		}
	}
}

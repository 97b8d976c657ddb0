package speed

import (
	"slices"
	"testing"

	"github.com/corral/corral/internal/study"
	"pgregory.net/rapid"
)

func TestParetoFrontHoldsJustTheUnbeaten(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		runners := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) runner {
			return runner{&study.Parser{}, float64(rapid.IntRange(1, 5).Draw(t, "rate")), float64(rapid.IntRange(96, 100).Draw(t, "score"))}
		}), 1, 8).Draw(t, "runners")
		front := paretoFront(runners)
		for _, r := range runners {
			beaten := slices.ContainsFunc(runners, func(o runner) bool {
				return o.rate >= r.rate && o.score >= r.score && (o.rate > r.rate || o.score > r.score)
			})
			if slices.Contains(front, r) == beaten {
				t.Fatalf("%v is beaten: %t; the front is %v", r, beaten, front)
			}
		}
	})
}

func TestBalanceTradesTenfoldSpeedForHalfAsManyErrorsAgain(t *testing.T) {
	for score, wantRate := range map[float64]float64{85.1: 100, 84.9: 10} {
		r := race{front: []runner{{rate: 10, score: 90}, {rate: 100, score: score}}}
		if got := r.picks()[1]; got.rate != wantRate {
			t.Errorf("against %g at ten times the speed, the pick is %v", score, got)
		}
	}
}

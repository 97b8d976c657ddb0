package significance

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

func TestAdjustmentGivesHolmToThreeDecimals(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pairs := newPairs(make([]int, 300))
	for i := range pairs.differences {
		pairs.differences[i].P = math.Pow(10, -9*random.Float64())
	}
	adjustment := pairs.adjust().Adjustment()
	if len(adjustment.Steps) > 1002 {
		t.Errorf("%d tests have %d steps", adjustment.Tests, len(adjustment.Steps))
	}
	printed := func(p float64) string { return fmt.Sprintf("%.3f %v %v", max(p, 0.001), p < 0.001, p < Level) }
	for _, d := range pairs.differences {
		got := adjustment.Adjust(d.P * (1 + 1e-13))
		if printed(got) != printed(d.Adjusted) {
			t.Fatalf("p = %g is adjusted to %g, and by Holm's method to %g", d.P, got, d.Adjusted)
		}
	}
}

func TestAdjustmentWithoutStepsIsBonferronis(t *testing.T) {
	adjustment := Adjustment{Tests: 4}
	if adjustment.Adjust(0.01) != 0.04 || adjustment.Adjust(0.3) != 1 {
		t.Errorf("got %g and %g", adjustment.Adjust(0.01), adjustment.Adjust(0.3))
	}
}

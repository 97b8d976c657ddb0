package significance

import (
	"math"
	"slices"
	"testing"
)

// near reports whether got is want to three significant digits.
func near(got, want float64) bool { return math.Abs(got-want) <= 0.002*math.Abs(want)+1e-12 }

func TestTestsOfCounts(t *testing.T) {
	for _, c := range []struct {
		name string
		test func(a, b int) float64
		a, b int
		want float64
	}{
		{"McNemar", McNemar, 20, 1, 8.57e-5},
		{"McNemar", McNemar, 14, 0, 5.12e-4},
		{"McNemar", McNemar, 0, 11, 2.57e-3},
		{"McNemar", McNemar, 0, 0, 1},
		{"McNemar", McNemar, 4, 5, 1},
		{"SignTest", SignTest, 10, 0, 2.0 / 1024},
		{"SignTest", SignTest, 2, 8, 2 * 56.0 / 1024},
		{"SignTest", SignTest, 0, 1, 1},
		{"SignTest", SignTest, 0, 0, 1},
		{"SignTest", SignTest, 50310, 49690, 0.0503},
	} {
		if got := c.test(c.a, c.b); !near(got, c.want) {
			t.Errorf("%s(%d, %d) = %g, want %g", c.name, c.a, c.b, got, c.want)
		}
	}
}

func TestProportion(t *testing.T) {
	for _, c := range []struct {
		hits, trials int
		low, high    float64
	}{{81, 263, 25.53, 36.62}, {0, 20, 0, 16.11}, {20, 20, 83.89, 100}, {0, 0, 0, 0}} {
		if low, high := Proportion(c.hits, c.trials); !near(low, c.low) || !near(high, c.high) {
			t.Errorf("%d of %d: %g to %g, want %g to %g", c.hits, c.trials, low, high, c.low, c.high)
		}
	}
}

func TestAdjustments(t *testing.T) {
	p := []float64{0.04, 0.01, 0.03, 0.005, 0.6}
	if got, want := Holm(p), []float64{0.09, 0.04, 0.09, 0.025, 0.6}; !slices.EqualFunc(got, want, near) {
		t.Errorf("Holm = %v, want %v", got, want)
	}
	if got, want := BenjaminiHochberg(p), []float64{0.05, 0.025, 0.05, 0.025, 0.6}; !slices.EqualFunc(got, want, near) {
		t.Errorf("BenjaminiHochberg = %v, want %v", got, want)
	}
}

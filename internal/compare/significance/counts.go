// Package significance says how far a difference can be trusted: tests and
// intervals for counts, corrections for many tests, and the paired bootstrap.
package significance

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// Level is the p-value below which a difference counts as real.
const Level = 0.05

// z95 is the normal quantile that leaves Level/2 above it.
const z95 = 1.959963984540054

// Proportion returns Wilson's 95% interval, from 0 to 100, for hits out of
// trials. Without trials both ends are 0.
func Proportion(hits, trials int) (low, high float64) {
	if trials == 0 {
		return 0, 0
	}
	return wilson(float64(hits), float64(trials))
}

func wilson(k, n float64) (low, high float64) {
	centre := k + z95*z95/2
	reach := z95 * math.Sqrt(k*(n-k)/n+z95*z95/4)
	scale := 100 / (n + z95*z95)
	return max(0, scale*(centre-reach)), min(100, scale*(centre+reach))
}

// SignTest returns the exact two-sided p-value of a wins against b, where each
// side is as likely to win. Ties are left out by the caller.
func SignTest(a, b int) float64 {
	if a == b {
		return 1
	}
	return min(1, 2*mathext.RegIncBeta(float64(max(a, b)), float64(min(a, b)+1), 0.5))
}

// McNemar returns the p-value of McNemar's test with continuity correction,
// from the numbers of cases that only the first and only the second side has.
func McNemar(a, b int) float64 {
	if a == b {
		return 1
	}
	return twoSided((math.Abs(float64(a-b)) - 1) / math.Sqrt(float64(a+b)))
}

// twoSided returns the chance that a normal variable lies over z deviations from its mean.
func twoSided(z float64) float64 { return math.Erfc(z / math.Sqrt2) }

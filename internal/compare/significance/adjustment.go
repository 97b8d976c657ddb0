package significance

import (
	"cmp"
	"math"
	"slices"
)

// An Adjustment turns the p of one test of a family into its adjusted p, without the other tests.
//
// Holm's adjusted p never falls as p grows, so it is a staircase. Of a large family, only
// the steps that show in three decimals are kept, which makes at most about a thousand.
// Without steps, the adjustment is Bonferroni's, which is never below Holm's.
type Adjustment struct {
	Tests int
	Steps []Step // by P
}

// A Step says that a test whose p is at most P has an adjusted p of at most Adjusted.
type Step struct{ P, Adjusted float64 }

// Adjust returns the adjusted p of a test of the family.
func (a Adjustment) Adjust(p float64) float64 {
	const slack = 1e-9 // Another processor may have rounded the last digits of the same p otherwise.
	adjusted := min(1, p*float64(a.Tests))
	at, _ := slices.BinarySearchFunc(a.Steps, p*(1-slack), func(s Step, p float64) int { return cmp.Compare(s.P, p) })
	if at < len(a.Steps) {
		return min(adjusted, a.Steps[at].Adjusted)
	}
	return adjusted
}

// Adjustment returns the adjustment that gives the adjusted p of each of the pairs.
func (p *Pairs) Adjustment() Adjustment {
	steps := make([]Step, len(p.differences))
	for i, d := range p.differences {
		steps[i] = Step{d.P, d.Adjusted}
	}
	slices.SortFunc(steps, func(a, b Step) int { return cmp.Compare(a.P, b.P) })
	a := Adjustment{Tests: len(steps)}
	keepAll := len(steps) <= 1000
	for i, step := range steps {
		if keepAll || i == len(steps)-1 || !readAlike(step.Adjusted, steps[i+1].Adjusted) {
			a.Steps = append(a.Steps, step)
		}
	}
	return a
}

// readAlike reports whether two p-values print alike, and lie on the same side of Level and of 0.001.
func readAlike(a, b float64) bool {
	const least = 0.001
	if a < least || b < least {
		return a < least && b < least
	}
	return math.Round(a/least) == math.Round(b/least) && a < Level == (b < Level)
}

package significance

import (
	"math"
	"slices"
)

// A spread is the mean and the unbiased variance of some scores.
type spread struct{ mean, variance float64 }

func spreadOf(scores []fixed) spread {
	if len(scores) == 0 {
		return spread{}
	}
	var sum fixed
	var squares float64
	for _, score := range scores {
		d := score - scores[0] // keeps the squares small, and 0 if all scores are equal
		sum, squares = sum+d, squares+float64(float64(d)*float64(d))
	}
	n := float64(len(scores))
	shift := float64(sum) / n
	return spread{float64(scores[0]) + shift, max(0, squares-n*shift*shift) / max(1, n-1)}
}

// percentiles returns the scores that cut off Level/2 at either end. It sorts
// only the tails, and looks further in if they prove too thin.
func percentiles(scores []fixed, sp spread) (low, high fixed) {
	if sp.variance == 0 {
		return scores[0], scores[0]
	}
	k := max(1, int(float64(len(scores)+1)*Level/2))
	tails := make([]fixed, 0, 4*k)
	for _, deviations := range []float64{1.8, 1.2} {
		reach := deviations * math.Sqrt(sp.variance)
		from, to := fixed(sp.mean-reach), fixed(sp.mean+reach)
		tails = tails[:0]
		for _, score := range scores {
			if uint64(score-from) > uint64(to-from) {
				tails = append(tails, score)
			}
		}
		slices.Sort(tails)
		if len(tails) >= k && tails[k-1] < from && tails[len(tails)-k] > to {
			return tails[k-1], tails[len(tails)-k]
		}
	}
	tails = append(tails[:0], scores...)
	slices.Sort(tails)
	return tails[k-1], tails[len(tails)-k]
}

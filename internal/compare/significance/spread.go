package significance

import (
	"math"
	"slices"
	"sync"
)

// A spread is the mean and the unbiased variance of some scores.
type spread struct{ mean, variance float64 }

func spreadOf(scores []fixed) spread {
	if len(scores) == 0 {
		return spread{}
	}
	var sum fixed
	var squares float64
	first := scores[0]
	for _, score := range scores {
		d := score - first // keeps the squares small, and 0 if all scores are equal
		sum, squares = sum+d, squares+float64(float64(d)*float64(d))
	}
	n := float64(len(scores))
	shift := float64(sum) / n
	return spread{float64(scores[0]) + shift, max(0, squares-n*shift*shift) / max(1, n-1)}
}

// percentiles returns the scores that cut off Level/2 at either end. It looks only
// at the tails, and further in if they prove too thin.
func percentiles(scores []fixed, sp spread) (low, high fixed) {
	if sp.variance == 0 {
		return scores[0], scores[0]
	}
	k := max(1, int(float64(len(scores)+1)*Level/2))
	memory := scratchScores.Get().(*[]fixed)
	defer scratchScores.Put(memory)
	*memory = slices.Grow((*memory)[:0], len(scores))
	for _, deviations := range []float64{1.8, 1.2} {
		reach := deviations * math.Sqrt(sp.variance)
		from, to := fixed(sp.mean-reach), fixed(sp.mean+reach)
		tails := outside(*memory, scores, from, to)
		if len(tails) < k {
			continue
		}
		low, high = nth(tails, k-1), nth(tails, len(tails)-k)
		if low < from && high > to {
			return low, high
		}
	}
	all := append((*memory)[:0], scores...)
	return nth(all, k-1), nth(all, len(all)-k)
}

// outside returns the scores that lie outside a range, in the given memory.
func outside(memory, scores []fixed, from, to fixed) []fixed {
	memory = memory[:len(scores)]
	n := 0
	for _, score := range scores {
		memory[n] = score
		n += isNegative((score - from) | (to - score))
	}
	return memory[:n]
}

var scratchScores = sync.Pool{New: func() any { return new([]fixed) }}

// isNegative returns 1 or 0. Loops over resamples count with it, where a branch would be a toss-up.
func isNegative(d fixed) int { return int(uint64(d) >> 63) }

// nth returns the score that sorting would put at index n, by quickselect. It reorders the scores.
func nth(scores []fixed, n int) fixed {
	for {
		pivot := scores[len(scores)/2]
		below := moveToFront(scores, pivot)
		if n < below {
			scores = scores[:below]
			continue
		}
		upTo := below + moveToFront(scores[below:], pivot+1)
		if n < upTo {
			return pivot
		}
		scores, n = scores[upTo:], n-upTo
	}
}

// moveToFront puts the scores that are under a limit first, and returns their number.
func moveToFront(scores []fixed, limit fixed) (moved int) {
	for i, score := range scores {
		scores[i], scores[moved] = scores[moved], score
		moved += isNegative(score - limit)
	}
	return moved
}

package significance

import "math"

// A Rate holds the sums over sentences that give errors per word, and its variance.
type Rate struct{ sentences, errors, words, errors2, product, words2 float64 }

// Add takes in one sentence.
func (r *Rate) Add(errors, words int) {
	e, w := float64(errors), float64(words)
	*r = Rate{r.sentences + 1, r.errors + e, r.words + w, r.errors2 + e*e, r.product + e*w, r.words2 + w*w}
}

func (r Rate) value() float64 { return r.errors / max(1, r.words) }

func (r Rate) variance() float64 {
	v := r.value()
	return (r.errors2 - 2*v*r.product + v*v*r.words2) / (r.words * r.words)
}

// Differs returns the p-value of the difference between two independent rates.
func (r Rate) Differs(other Rate) float64 {
	const fewest = 30 // sentences, for the normal approximation
	variance := r.variance() + other.variance()
	if min(r.sentences, other.sentences) < fewest || !(variance > 0) {
		return 1
	}
	return twoSided(math.Abs(r.value()-other.value()) / math.Sqrt(variance))
}

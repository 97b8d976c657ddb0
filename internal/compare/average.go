package compare

import "slices"

// An Average is a mean over groups of the means over their corpora.
// It holds the name of each corpus's group, in the order of the corpora.
type Average []string

// Groups returns the number of groups.
func (a Average) Groups() int { return len(a.sizes()) }

// Weights returns what each corpus weighs, relative to the others.
func (a Average) Weights() []float64 {
	weights, sizes := slices.Repeat([]float64{1}, len(a)), a.sizes()
	if len(sizes) == 1 {
		return weights
	}
	for i, group := range a {
		weights[i] /= float64(sizes[group])
	}
	return weights
}

// Of returns the average of one value for each corpus, or 0 if there is no corpus.
func (a Average) Of(values []float64) float64 {
	if len(a) == 0 {
		return 0
	}
	var sum, total float64
	for i, weight := range a.Weights() {
		sum += weight * values[i]
		total += weight
	}
	return sum / total
}

func (a Average) sizes() map[string]int {
	sizes := map[string]int{}
	for _, group := range a {
		sizes[group]++
	}
	return sizes
}

package significance

import (
	"cmp"
	"slices"
)

// Holm returns p-values adjusted by Holm's step-down method, in the order
// given. Those below Level hold together: the chance that any is false is at
// most Level.
func Holm(p []float64) []float64 {
	adjusted, floor := make([]float64, len(p)), 0.0
	for rank, i := range ascending(p) {
		floor = max(floor, min(1, p[i]*float64(len(p)-rank)))
		adjusted[i] = floor
	}
	return adjusted
}

// BenjaminiHochberg returns p-values adjusted for the false discovery rate, in
// the order given. Of those below Level, at most that share is expected to be false.
func BenjaminiHochberg(p []float64) []float64 {
	adjusted, ceiling := make([]float64, len(p)), 1.0
	for rank, i := range slices.Backward(ascending(p)) {
		ceiling = min(ceiling, p[i]*float64(len(p))/float64(rank+1))
		adjusted[i] = ceiling
	}
	return adjusted
}

// ascending returns the indexes of p from its least value to its greatest.
func ascending(p []float64) []int {
	order := make([]int, len(p))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(p[a], p[b]) })
	return order
}

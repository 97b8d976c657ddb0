// Package oracle measures how good a reranker could be: the oracle at K takes,
// for each sentence, the best of the first K candidates.
package oracle

import (
	"slices"

	"github.com/corral/corral/internal/compare"
)

// Cutoffs are the values of K. The last stands for the whole list.
var Cutoffs = [...]int{1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 1 << 30}

// Depths returns the K of the first cutoffs, up to the length of the longest list.
func Depths(longest int) []int {
	n, _ := slices.BinarySearch(Cutoffs[:], longest)
	return append(slices.Clone(Cutoffs[:n]), max(1, longest))
}

// Better reports whether a has a higher F1 than b. Without brackets on either side, a sentence is perfect.
func Better(a, b compare.Counts) bool {
	if a.Errors() == 0 || b.Errors() == 0 {
		return b.Errors() > 0
	}
	return a.Correct*(b.Gold+b.Predicted) > b.Correct*(a.Gold+a.Predicted)
}

// Picks returns, for each cutoff, the index of the best of so many candidates:
// the earliest on a tie. There must be at least one.
func Picks(candidates []compare.Counts) (picks [len(Cutoffs)]int) {
	best, next := 0, 1
	for k, cutoff := range Cutoffs {
		for ; next < min(cutoff, len(candidates)); next++ {
			if Better(candidates[next], candidates[best]) {
				best = next
			}
		}
		picks[k] = best
	}
	return picks
}

// ShareWon returns the percentage of the oracle's gain over the first candidate
// that the reranker won, from three scores. There is none if the oracle gains nothing.
func ShareWon(first, reranker, oracle float64) (share float64, ok bool) {
	if oracle <= first {
		return 0, false
	}
	return (reranker - first) / (oracle - first) * 100, true
}

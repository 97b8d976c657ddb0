package combine

import (
	"slices"

	"github.com/corral/corral/internal/tree"
)

// heaviestTree returns the heaviest set of motions of which no two cross. They
// come in pre-order and have positive weights.
func heaviestTree(motions []motion) []tree.Node {
	// after[i] is the first motion that starts where i has ended, and whole[i] the
	// weight of i with the best set inside it.
	after, whole := make([]int, len(motions)), make([]int64, len(motions))
	// plan returns, for each place from first on, the weight of the best set that
	// starts there and ends by the given word.
	plan := func(first, last int, end int32) []int64 {
		from := make([]int64, last-first+1)
		for i := last - 1; i >= first; i-- {
			from[i-first] = from[i-first+1]
			if motions[i].End <= end {
				from[i-first] = max(from[i-first], whole[i]+from[after[i]-first])
			}
		}
		return from
	}
	for i, m := range slices.Backward(motions) {
		for after[i] = i + 1; after[i] < len(motions) && motions[after[i]].Start < m.End; {
			after[i]++
		}
		whole[i] = m.weight + plan(i+1, after[i], m.End)[0]
	}
	var nodes []tree.Node
	var follow func(first, last int, end int32)
	follow = func(first, last int, end int32) {
		from := plan(first, last, end)
		for i := first; i < last; {
			if from[i-first] == from[i-first+1] {
				i++
				continue
			}
			nodes = append(nodes, motions[i].Node)
			follow(i+1, after[i], motions[i].End)
			i = after[i]
		}
	}
	follow(0, len(motions), MaxWords)
	return nodes
}

package speed

import (
	"cmp"
	"math"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/study"
)

// tenfoldWorth is the factor by which errors may grow for ten times the speed, in the pick for balance.
const tenfoldWorth = 1.5

// A runner is a parser with its speed and its score on one metric.
type runner struct {
	*study.Parser
	rate, score float64
}

// A race is the parsers that can be set against each other on one metric.
type race struct {
	id, title string
	metric    *compare.Metric
	runners   []runner
	front     []runner // the Pareto front, the most accurate first
}

// paretoFront returns the runners that no other beats in speed or score without losing in the other.
func paretoFront(runners []runner) []runner {
	sorted := slices.SortedStableFunc(slices.Values(runners), func(a, b runner) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.rate, a.rate))
	})
	var front []runner
	for _, r := range sorted {
		if last := len(front) - 1; last < 0 || r.rate > front[last].rate || r.rate == front[last].rate && r.score == front[last].score {
			front = append(front, r)
		}
	}
	return front
}

// A pick is the parser to choose for one need.
type pick struct {
	need string
	runner
}

// picks returns the picks for accuracy, balance and speed. All lie on the front.
func (r race) picks() [3]pick {
	cost := func(r runner) float64 { return (100 - r.score) / math.Pow(tenfoldWorth, math.Log10(r.rate)) }
	return [3]pick{
		{"accuracy", r.front[0]},
		{"balance", slices.MinFunc(r.front, func(a, b runner) int { return cmp.Compare(cost(a), cost(b)) })},
		{"speed", slices.MaxFunc(r.front, func(a, b runner) int { return cmp.Compare(a.rate, b.rate) })},
	}
}

package combine

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/par"
)

const (
	// MaxWords is the longest sentence that is voted on. A longer one keeps the leader's parse.
	MaxWords = 500
	// Seats is the most parsers that a weighted vote listens to.
	Seats = 10

	fullVote = 1 << 30
)

// A jury is the parsers that vote, with their weights. The first is the leader.
type jury struct {
	members []int
	weights []int64
	needed  float64 // the share of all the weight that a bracket must exceed
}

// A Verdict is the outcome of one way of voting. P is the parse of one sentence.
type Verdict[P any] struct {
	Parses []P
	Voted  int // the sentences that were voted on; the rest keep the leader's parse
}

// A half is every other sentence of a corpus. Each half is decided by a jury
// that was chosen on the other one alone.
type half struct{ first, sentences int }

func (h half) each(yield func(int) bool) {
	for i := h.first; i < h.sentences && yield(i); i += 2 {
	}
}

// juries returns, by the parity of the sentences that they decide, the juries of
// equal votes and those that tune picks from the candidates. Of the parsers with
// the same series, unless that is "", only the best gets a seat.
func juries(series []string, sentences int, counts func(parser, sentence int) compare.Counts, tune func(half, []jury) jury) (equal, weighted [2]jury) {
	par.For(2, func(parity int) {
		other := half{1 - parity, sentences}
		order, errors := make([]int, len(series)), make([]float64, len(series))
		for p := range order {
			var sum compare.Counts
			for i := range other.each {
				sum.Add(counts(p, i))
			}
			order[p], errors[p] = p, max(0.01, 100-sum.F1())
		}
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(errors[a], errors[b]) })
		seated := map[string]bool{}
		order = slices.DeleteFunc(order, func(p int) bool {
			taken := seated[series[p]]
			seated[series[p]] = series[p] != ""
			return taken
		})
		equal[parity] = weigh(order, errors, 0)
		var candidates []jury
		for seats := min(Seats, len(order)); seats > 0; seats-- {
			for _, sharpness := range []float64{1, 2, 4, 8} {
				candidates = append(candidates, weigh(order[:seats], errors, sharpness))
			}
		}
		weighted[parity] = tune(other, candidates)
	})
	return equal, weighted
}

// weigh gives each member the leader's error rate over its own, to a power.
// A trifle more for the better members breaks ties.
func weigh(members []int, errors []float64, sharpness float64) jury {
	j := jury{members: members, needed: 0.5}
	for rank, p := range members {
		j.weights = append(j.weights, int64(fullVote*math.Pow(errors[members[0]]/errors[p], sharpness))+int64(len(members)-rank))
	}
	return j
}

// A bloc is a set of seats, the leader's being the lowest bit.
type bloc uint16

// blocWeights returns the weight of every bloc; seats that the jury lacks have none.
func (j jury) blocWeights() *[1 << Seats]int64 {
	var weights [1 << Seats]int64
	for b := 1; b < len(weights); b++ {
		weights[b] = weights[b&(b-1)]
		if seat := bits.TrailingZeros(uint(b)); seat < len(j.weights) {
			weights[b] += j.weights[seat]
		}
	}
	return &weights
}

// best returns the candidate with the highest score, the earliest on a tie.
func best(candidates []jury, score func(jury) float64) jury {
	scores := make([]float64, len(candidates))
	for i, j := range candidates {
		scores[i] = score(j)
	}
	return candidates[slices.Index(scores, slices.Max(scores))]
}

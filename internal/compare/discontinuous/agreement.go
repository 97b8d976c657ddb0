package discontinuous

import (
	"github.com/corral/corral/internal/compare/agreement"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/gaps"
)

// Lister implements agreement.Output. The parts of a tree are its brackets, as they
// are scored. A set of words is known by the sum of a 64-bit hash of each one's place.
func (p *Parses) Lister() agreement.Lister {
	scorer := gaps.NewScorer(p.Gold.Rules)
	var sums []uint64 // of the words before each of the parse's
	return func(parts []agreement.Part, i int) ([]agreement.Part, agreement.Status) {
		d := scorer.Compare(p.Gold.Trees[i], p.Sentences[i].Tree)
		switch {
		case !p.Gold.Scoring.Rules.InMean(len(d.Gold.Words)):
			return parts, agreement.NotInMean
		case p.Failed(i):
			return parts, agreement.Failed
		}
		sums = append(sums[:0], 0)
		for word, place := range d.ParsePlaces {
			sums = append(sums, sums[word]+hash(place))
		}
		for k, node := range d.Parse.Nodes {
			if d.ParseStates[k] != bracket.Ignored {
				parts = append(parts, agreement.Part{Place: sums[node.End] - sums[node.Start], Label: node.Label})
			}
		}
		return parts, agreement.Parsed
	}
}

// hash is the output function of the SplitMix64 generator.
func hash(place int32) uint64 {
	x := uint64(place+1) * 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

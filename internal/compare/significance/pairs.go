package significance

import (
	"slices"

	"github.com/corral/corral/internal/par"
)

// Pairs holds the differences between every two of some systems.
type Pairs struct {
	systems     []int
	differences []Difference // the later of systems less the earlier, by pairIndex
}

// Pairs tests every two of the given systems, and adjusts for their number.
func (s *Sample) Pairs(systems []int) *Pairs {
	p := &Pairs{systems, make([]Difference, len(systems)*(len(systems)-1)/2)}
	raw := make([]float64, len(p.differences))
	par.For(len(systems), func(i int) {
		scratch := make([]fixed, len(s.systems[systems[i]].resampled))
		for j := range i {
			at := pairIndex(i, j)
			p.differences[at] = s.difference(systems[i], systems[j], scratch)
			raw[at] = p.differences[at].P
		}
	})
	for at, adjusted := range Holm(raw) {
		p.differences[at].Adjusted = adjusted
	}
	return p
}

// Len returns the number of pairs.
func (p *Pairs) Len() int { return len(p.differences) }

// Between returns system a's score less system b's, if that pair was tested.
// A nil Pairs has tested none.
func (p *Pairs) Between(a, b int) (d Difference, tested bool) {
	if p == nil {
		return d, false
	}
	i, j := slices.Index(p.systems, a), slices.Index(p.systems, b)
	if i < 0 || j < 0 || i == j {
		return d, false
	}
	if d = p.differences[pairIndex(i, j)]; i < j {
		d.Estimate = Estimate{0 - d.Value, 0 - d.High, 0 - d.Low} // 0 - 0 is not -0
	}
	return d, true
}

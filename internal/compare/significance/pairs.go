package significance

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/scratch"
)

// Pairs holds the differences between every two of some systems.
type Pairs struct {
	systems     []int
	differences []Difference // the later of systems less the earlier, by compare.PairIndex
}

// Pairs tests every two of the given systems, and adjusts for their number.
func (s *Sample) Pairs(systems []int) *Pairs {
	return s.SomePairs(systems, func(_, _ int) bool { return true }).adjust()
}

// SomePairs tests only the pairs that are wanted, and adjusts none. Its result is
// for Among, with systems of which every two were wanted.
func (s *Sample) SomePairs(systems []int, wanted func(a, b int) bool) *Pairs {
	p := newPairs(systems)
	par.For(len(systems), func(i int) {
		memory := spareMemory.Get().(*resampling)
		defer spareMemory.Put(memory)
		memory.differences = scratch.Sized(memory.differences, len(s.systems[systems[i]].resampled))
		for j := range i {
			if wanted(systems[i], systems[j]) {
				p.differences[compare.PairIndex(i, j)] = s.difference(systems[i], systems[j], memory.differences)
			}
		}
	})
	return p
}

// Among returns the pairs of some of the tested systems, adjusted for their own number.
func (p *Pairs) Among(systems []int) *Pairs {
	some := newPairs(systems)
	for i, a := range systems {
		for j, b := range systems[:i] {
			some.differences[compare.PairIndex(i, j)], _ = p.Between(a, b)
		}
	}
	return some.adjust()
}

func newPairs(systems []int) *Pairs {
	return &Pairs{systems, make([]Difference, len(systems)*(len(systems)-1)/2)}
}

func (p *Pairs) adjust() *Pairs {
	raw := make([]float64, len(p.differences))
	for i, d := range p.differences {
		raw[i] = d.P
	}
	for i, adjusted := range Holm(raw) {
		p.differences[i].Adjusted = adjusted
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
	d = p.differences[compare.PairIndex(i, j)]
	if i < j {
		return d.Reversed(), true
	}
	return d, true
}

// Reversed returns the second system's score less the first's.
func (d Difference) Reversed() Difference {
	d.Estimate = Estimate{0 - d.Value, 0 - d.High, 0 - d.Low} // 0 - 0 is not -0
	return d
}

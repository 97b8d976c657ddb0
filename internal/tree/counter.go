package tree

import (
	"cmp"
	"slices"
)

// A Counter counts symbols. It is quickest where few are distinct, as with
// labels. The zero value is ready to use.
type Counter struct {
	recent [256]struct {
		sym Sym
		at  int32 // the index in counts, plus one
	}
	index   map[Sym]int32
	symbols []Sym
	counts  []int
}

// Add counts s n more times.
func (c *Counter) Add(s Sym, n int) {
	slot := &c.recent[uint32(s)*2654435761>>24]
	if slot.sym != s || slot.at == 0 {
		slot.sym, slot.at = s, c.place(s)
	}
	c.counts[slot.at-1] += n
}

// AddAll adds the counts of another counter.
func (c *Counter) AddAll(other *Counter) {
	for i, s := range other.symbols {
		c.Add(s, other.counts[i])
	}
}

func (c *Counter) place(s Sym) int32 {
	if c.index == nil {
		c.index = map[Sym]int32{}
	}
	if c.index[s] == 0 {
		c.symbols, c.counts = append(c.symbols, s), append(c.counts, 0)
		c.index[s] = int32(len(c.counts))
	}
	return c.index[s]
}

// Of returns the count of s.
func (c *Counter) Of(s Sym) int {
	if at := c.index[s]; at > 0 {
		return c.counts[at-1]
	}
	return 0
}

// Commonest returns the counted symbols, the commonest first and ties by their text.
func (c *Counter) Commonest() []Sym {
	return slices.SortedFunc(slices.Values(c.symbols), func(a, b Sym) int {
		return cmp.Or(cmp.Compare(c.Of(b), c.Of(a)), cmp.Compare(a.String(), b.String()))
	})
}

// Mapped returns the counts of the symbols that f maps the counted ones to.
func (c *Counter) Mapped(f func(Sym) Sym) *Counter {
	mapped := new(Counter)
	for i, s := range c.symbols {
		mapped.Add(f(s), c.counts[i])
	}
	return mapped
}

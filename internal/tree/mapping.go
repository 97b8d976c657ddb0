package tree

import (
	"slices"
	"strings"
	"sync/atomic"
)

// A Mapping is a function on strings, computed once per symbol. It is safe for
// concurrent use.
type Mapping struct {
	f func(string) string
	// known holds each symbol's result plus one, or 0. A result that is stored
	// while another goroutine grows it is lost, and only computed again.
	known atomic.Pointer[[]atomic.Uint32]
}

// NewMapping memoises f, which must be pure.
func NewMapping(f func(string) string) *Mapping {
	m := &Mapping{f: f}
	m.known.Store(new([]atomic.Uint32))
	return m
}

// Of applies the mapping.
func (m *Mapping) Of(s Sym) Sym {
	if known := *m.known.Load(); int(s) < len(known) {
		if result := known[s].Load(); result != 0 {
			return Sym(result - 1)
		}
	}
	return m.compute(s)
}

// apply maps the labels of nodes in place, without a call for each.
func (m *Mapping) apply(nodes []Node) {
	known := *m.known.Load()
	for i := range nodes {
		label := &nodes[i].Label
		if int(*label) < len(known) {
			if result := known[*label].Load(); result != 0 {
				*label = Sym(result - 1)
				continue
			}
		}
		*label = m.Of(*label)
	}
}

func (m *Mapping) compute(s Sym) Sym {
	result := s
	if text := m.f(s.String()); text != s.String() {
		result = Intern(text)
	}
	known := m.known.Load()
	if int(s) >= len(*known) {
		larger := newCells(2 * (int(s) + 1))
		for i := range *known {
			if result := (*known)[i].Load(); result != 0 {
				larger[i].Store(result)
			}
		}
		m.known.CompareAndSwap(known, &larger)
		known = &larger
	}
	(*known)[s].Store(uint32(result) + 1)
	return result
}

// Lower maps a word to lower case.
var Lower = NewMapping(strings.ToLower)

// A Set is a fixed set of symbols, such as the tags of punctuation. The zero
// Set is empty.
type Set struct{ bits []uint64 }

// NewSet returns the set of the given strings.
func NewSet(members ...string) Set {
	var set Set
	for _, member := range members {
		set.Add(Intern(member))
	}
	return set
}

// Add puts s in a set that is still being built.
func (set *Set) Add(s Sym) {
	for int(s/64) >= len(set.bits) {
		set.bits = append(set.bits, 0)
	}
	set.bits[s/64] |= 1 << (s % 64)
}

// SetOf returns the set of the space-separated strings in members.
func SetOf(members string) Set { return NewSet(strings.Fields(members)...) }

// Has reports whether s is in the set.
func (set Set) Has(s Sym) bool {
	return int(s/64) < len(set.bits) && set.bits[s/64]&(1<<(s%64)) != 0
}

// Members returns the set's strings, sorted.
func (set Set) Members() []string {
	var members []string
	for s := range Sym(64 * len(set.bits)) {
		if set.Has(s) {
			members = append(members, s.String())
		}
	}
	slices.Sort(members)
	return members
}

// Empty reports whether the set has no member.
func (set Set) Empty() bool { return len(set.bits) == 0 }

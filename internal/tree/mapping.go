package tree

import (
	"strings"
	"sync/atomic"
)

// A Mapping is a function on strings, computed once per symbol. It is safe for
// concurrent use.
type Mapping struct {
	f     func(string) string
	cache paged[atomic.Uint32] // the result plus one; 0 until computed
}

// NewMapping memoises f, which must be pure.
func NewMapping(f func(string) string) *Mapping { return &Mapping{f: f} }

// Of applies the mapping.
func (m *Mapping) Of(s Sym) Sym {
	if page := m.cache.pages[s>>pageBits].Load(); page != nil {
		if known := page[s%pageSize].Load(); known != 0 {
			return Sym(known - 1)
		}
	}
	return m.compute(s)
}

func (m *Mapping) compute(s Sym) Sym {
	result := s
	if text := m.f(s.String()); text != s.String() {
		result = Intern(text)
	}
	m.cache.at(s).Store(uint32(result) + 1)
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
		s := Intern(member)
		for int(s/64) >= len(set.bits) {
			set.bits = append(set.bits, 0)
		}
		set.bits[s/64] |= 1 << (s % 64)
	}
	return set
}

// SetOf returns the set of the space-separated strings in members.
func SetOf(members string) Set { return NewSet(strings.Fields(members)...) }

// Has reports whether s is in the set.
func (set Set) Has(s Sym) bool {
	return int(s/64) < len(set.bits) && set.bits[s/64]&(1<<(s%64)) != 0
}

// Empty reports whether the set has no member.
func (set Set) Empty() bool { return len(set.bits) == 0 }

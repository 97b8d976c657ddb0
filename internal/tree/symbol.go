// Package tree holds parsed sentences: compact phrase-structure trees and
// dependency sentences over interned symbols. Values are not changed once they
// are built, so they may be shared between goroutines.
package tree

import "sync/atomic"

// Sym is an interned string; the zero Sym is "". Two symbols are equal exactly
// when their strings are. Their numbers depend on the order in which files were
// read, so nothing that reaches an output may be sorted, hashed or seeded by them.
type Sym uint32

const (
	pageBits = 14
	pageSize = 1 << pageBits
)

// paged is an array indexed by symbol that grows without moving its elements.
type paged[T any] struct {
	pages [pageSize]atomic.Pointer[[pageSize]T]
}

func (p *paged[T]) at(s Sym) *T {
	page := p.pages[s>>pageBits].Load()
	if page == nil {
		page = p.grow(s)
	}
	return &page[s%pageSize]
}

func (p *paged[T]) grow(s Sym) *[pageSize]T {
	p.pages[s>>pageBits].CompareAndSwap(nil, new([pageSize]T))
	return p.pages[s>>pageBits].Load()
}

var texts paged[string]

func (s Sym) String() string { return *texts.at(s) }

// Strings returns the text of each symbol.
func Strings(symbols []Sym) []string {
	out := make([]string, len(symbols))
	for i, s := range symbols {
		out[i] = s.String()
	}
	return out
}

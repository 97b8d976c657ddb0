// Package tree holds parsed sentences: compact phrase-structure trees and
// dependency sentences over interned symbols. Values are not changed once they
// are built, so they may be shared between goroutines.
package tree

// Sym is an interned string; the zero Sym is "". Two symbols are equal exactly
// when their strings are. Their numbers depend on the order in which files were
// read, so nothing that reaches an output may be sorted, hashed or seeded by them.
type Sym uint32

func (s Sym) String() string { return current.Load().texts[s] }

// Strings returns the text of each symbol.
func Strings(symbols []Sym) []string {
	out := make([]string, len(symbols))
	for i, s := range symbols {
		out[i] = s.String()
	}
	return out
}

package bias

import (
	"cmp"
	"slices"

	"github.com/corral/corral/internal/compare/significance"
)

// A Count is how often a pattern occurs in the validation sentences.
type Count struct {
	Gold, Parsed int
	// The sentences in which the parser has more matches than the gold, and fewer.
	More, Fewer []int32
}

// Over reports whether the parser leans towards the pattern.
func (c Count) Over() bool { return len(c.More) > len(c.Fewer) }

// Evidence returns the sentences that speak for the way that the parser leans.
func (c Count) Evidence() []int32 {
	if c.Over() {
		return c.More
	}
	return c.Fewer
}

// A Finding is a pattern with its count and test.
type Finding struct {
	Pattern Tree
	Count
	P, Adjusted float64 // of the sign test; after Benjamini-Hochberg correction
	Folded      int     // how many related findings it stands for
}

// Holds reports whether the finding is significant.
func (f Finding) Holds() bool { return f.Adjusted <= significance.Level }

func test(patterns []Tree, counts []Count) []Finding {
	p := make([]float64, len(counts))
	for i, c := range counts {
		p[i] = significance.SignTest(len(c.More), len(c.Fewer))
	}
	findings := make([]Finding, len(counts))
	for i, adjusted := range significance.BenjaminiHochberg(p) {
		findings[i] = Finding{Pattern: patterns[i], Count: counts[i], P: p[i], Adjusted: adjusted}
	}
	return findings
}

// fold ranks the findings that hold, and folds each into a kept one above it
// that says much the same.
func fold(all []Finding) []Finding {
	slices.SortStableFunc(all, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.P, b.P), len(b.Evidence())-len(a.Evidence()), len(a.Pattern)-len(b.Pattern))
	})
	var kept []Finding
	for _, f := range all {
		if !f.Holds() {
			break
		}
		if at := slices.IndexFunc(kept, f.Repeats); at < 0 {
			kept = append(kept, f)
		} else {
			kept[at].Folded++
		}
	}
	return kept
}

// Repeats reports whether f says much the same as another finding that holds:
// they lean the same way, one pattern contains the other, and at least half of
// the sentences that speak for f speak for both.
func (f Finding) Repeats(other Finding) bool {
	return other.Holds() && other.Over() == f.Over() && other.Pattern.related(f.Pattern) &&
		2*shared(other.Evidence(), f.Evidence()) >= len(f.Evidence())
}

// shared counts the members of both sorted lists.
func shared(a, b []int32) (n int) {
	for _, member := range a {
		if _, ok := slices.BinarySearch(b, member); ok {
			n++
		}
	}
	return n
}

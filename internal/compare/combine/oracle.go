// Package combine says what parsers reach together: by an oracle that knows
// which of them to believe, and by real voting (Sagae and Lavie 2006).
package combine

import (
	"math/bits"
	"slices"

	"github.com/corral/corral/internal/compare"
	"gonum.org/v1/gonum/stat/combin"
)

// A Record says which words or gold brackets of a corpus a parser has right,
// and which whole sentences. The zero Record has none right.
type Record struct{ Items, Sentences Bits }

// Bits is a list of yes and no.
type Bits struct {
	words []uint64
	n     int
}

// Add appends one answer.
func (b *Bits) Add(yes bool) {
	if b.n%64 == 0 {
		b.words = append(b.words, 0)
	}
	if yes {
		b.words[b.n/64] |= 1 << (b.n % 64)
	}
	b.n++
}

// Len returns the number of answers.
func (b *Bits) Len() int { return b.n }

// An Oracle holds the records of one corpus, by parser.
type Oracle []Record

// Reach returns the items that some parser of the set has right, and the
// sentences that one of them has wholly right.
func (o Oracle) Reach(set []int) (items, sentences compare.Counts) {
	return o.union(set, func(r *Record) *Bits { return &r.Items }), o.union(set, func(r *Record) *Bits { return &r.Sentences })
}

func (o Oracle) union(set []int, of func(*Record) *Bits) compare.Counts {
	total := 0
	for i := range o {
		total = max(total, of(&o[i]).n)
	}
	words := make([]uint64, (total+63)/64)
	for _, parser := range set {
		for i, word := range of(&o[parser]).words {
			words[i] |= word
		}
	}
	right := 0
	for _, word := range words {
		right += bits.OnesCount64(word)
	}
	return compare.Of(right, total)
}

// Average returns the weighted means of Reach over corpora, from 0 to 100.
func Average(corpora []Oracle, weights []float64, set []int) (items, sentences float64) {
	total := 0.0
	for i, o := range corpora {
		a, b := o.Reach(set)
		items += weights[i] * a.Recall()
		sentences += weights[i] * b.Recall()
		total += weights[i]
	}
	return items / total, sentences / total
}

// Subsets returns every set of so many of the parsers, each in the parsers' order.
// There must be that many.
func Subsets(parsers []int, size int) [][]int {
	sets := combin.Combinations(len(parsers), size)
	for _, set := range sets {
		for i, place := range set {
			set[i] = parsers[place]
		}
	}
	return sets
}

// Grow adds candidates to a set until it has the given size, each time the one
// that raises the average most; on a tie, the earliest. It returns the set in
// the order of joining.
func Grow(corpora []Oracle, weights []float64, set, candidates []int, size int) []int {
	set = slices.Clone(set)
	for len(set) < size {
		best, most := -1, -1.0
		for _, c := range candidates {
			if slices.Contains(set, c) {
				continue
			}
			if items, _ := Average(corpora, weights, append(set, c)); items > most {
				best, most = c, items
			}
		}
		if best < 0 {
			break
		}
		set = append(set, best)
	}
	return set
}

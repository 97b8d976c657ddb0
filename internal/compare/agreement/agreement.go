// Package agreement scores outputs against each other, with one of each pair in the place of the gold.
//
// A parse is taken as a bag of parts, such as its brackets or its arcs, and two parses match in the parts that both
// have. F1 is the same whichever of the two stands for the gold, so each pair is counted once.
//
// There are many more pairs than outputs. So each distinct part of a sentence gets a number, each parse becomes a set
// of bits, and a pair costs a few machine words for each sentence, however long it took to find the parts.
package agreement

import (
	"math/bits"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/scratch"
	"github.com/corral/corral/internal/tree"
)

// A Part is one claim of a parse. Its structure decides what Place stands for: the words of a bracket, say.
type Part struct {
	Place uint64
	Label tree.Sym
}

// A Status says how a sentence of one output counts in a mean over sentences.
type Status int

const (
	Parsed    Status = iota
	Failed           // it scores 0 against any other parse
	NotInMean        // it has no score, which depends on the gold alone
)

// A Lister appends the parts of one output's parse of a sentence. It need not be safe for concurrent use.
type Lister func(parts []Part, sentence int) ([]Part, Status)

// An Output is the parses of a corpus. The Parses of each structure implement it.
type Output interface{ Lister() Lister }

// Options say how outputs are compared.
type Options struct {
	Unlabelled bool // parts match by their place alone
	Mean       bool // the score is the mean of the sentences' own F1, and not the F1 of their sums
}

// A Matrix holds the score of every pair of some outputs.
type Matrix struct{ counts []compare.Counts }

// Between returns the counts of two different outputs. Their F1 is the agreement.
func (m Matrix) Between(a, b int) compare.Counts { return m.counts[compare.PairIndex(a, b)] }

// Compare scores every pair of the outputs, which are of the same sentences.
func Compare(outputs []Output, sentences int, o Options) Matrix {
	const pieces = 4 // each has a matrix of its own
	pairs := compare.PairIndex(len(outputs), 0)
	sums := make([][]compare.Counts, pieces)
	par.For(pieces, func(piece int) {
		sums[piece] = make([]compare.Counts, pairs)
		c := comparer{Options: o, parses: make([]parse, len(outputs))}
		for i, output := range outputs {
			c.parses[i].list = output.Lister()
		}
		for sentence := piece * sentences / pieces; sentence < (piece+1)*sentences/pieces; sentence++ {
			c.read(sentence)
			c.count(sums[piece])
		}
	})
	for _, sum := range sums[1:] {
		for i, counts := range sum {
			sums[0][i].Add(counts)
		}
	}
	return Matrix{sums[0]}
}

// A parse is one output's parse of the sentence in hand.
type parse struct {
	list    Lister
	status  Status
	parts   []Part
	numbers []int32  // of its parts
	set     []uint64 // the same, as bits
}

// A comparer compares the parses of one sentence at a time, and reuses its memory.
type comparer struct {
	Options
	parses    []parse
	numbering numbering
}

// read turns the parses of a sentence into sets of bits.
func (c *comparer) read(sentence int) {
	parts := 0
	for i := range c.parses {
		p := &c.parses[i]
		p.parts, p.status = p.list(p.parts[:0], sentence)
		parts += len(p.parts)
	}
	c.numbering.reset(parts)
	for i := range c.parses {
		p := &c.parses[i]
		p.numbers = p.numbers[:0]
		for _, part := range p.parts {
			if c.Unlabelled {
				part.Label = 0
			}
			p.numbers = append(p.numbers, c.numbering.number(part, int32(i)))
		}
	}
	width := (len(c.numbering.entries) + 63) / 64
	for i := range c.parses {
		p := &c.parses[i]
		p.set = scratch.Zeroed(p.set, width)
		for _, number := range p.numbers {
			p.set[number/64] |= 1 << (number % 64)
		}
	}
}

// count adds the sentence in hand to the counts of every pair.
func (c *comparer) count(sums []compare.Counts) {
	for a := range c.parses {
		first, row := &c.parses[a], sums[compare.PairIndex(a, 0):]
		for b := range a {
			second := &c.parses[b]
			counts := compare.Counts{Gold: len(first.parts), Predicted: len(second.parts)}
			for i, word := range first.set {
				counts.Correct += bits.OnesCount64(word & second.set[i])
			}
			if c.Mean {
				counts = sentenceScore(counts, max(first.status, second.status))
			}
			row[b].Add(counts)
		}
	}
}

// sentenceScore returns what a sentence adds to a mean.
func sentenceScore(counts compare.Counts, status Status) compare.Counts {
	switch status {
	case NotInMean:
		return compare.Counts{}
	case Failed:
		return compare.Fraction(0)
	}
	return compare.Fraction(counts.SentenceF1())
}

// A numbering gives the distinct parts of a sentence the numbers from 0. It is a hash table with open addressing,
// since it is filled and emptied for every sentence, which a map does several times as slowly.
type numbering struct {
	slots   []int32 // an index in entries, plus one; 0 is free
	shift   int     // turns a hash into an index in slots
	entries []entry
}

type entry struct {
	place  uint64
	label  tree.Sym
	output int32 // the last that had this part
}

// reset empties the numbering, and makes room for the given number of parts.
func (n *numbering) reset(parts int) {
	size := bits.Len(uint(2*parts + 1))
	n.slots = scratch.Zeroed(n.slots, 1<<size)
	n.shift, n.entries = 64-size, n.entries[:0]
}

// number returns the number of a part. The parts of an output must come together. An output that has the same part
// twice gets two numbers, of which the second is shared only with others that have it twice.
func (n *numbering) number(part Part, output int32) int32 {
	hash := (part.Place ^ uint64(part.Label)<<16) * 0x9E3779B97F4A7C15
	for at := int(hash >> n.shift); ; at = (at + 1) & (len(n.slots) - 1) {
		if n.slots[at] == 0 {
			n.entries = append(n.entries, entry{part.Place, part.Label, output})
			n.slots[at] = int32(len(n.entries))
			return n.slots[at] - 1
		}
		e := &n.entries[n.slots[at]-1]
		if e.place == part.Place && e.label == part.Label && e.output != output {
			e.output = output
			return n.slots[at] - 1
		}
	}
}

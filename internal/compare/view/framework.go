package view

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/convert/learned"
	"github.com/corral/corral/internal/tree"
)

// Direction is the way that a converter goes.
type Direction int

const (
	FromFramework Direction = iota // to the gold's kind of tree
	ToFramework
)

// Directions lists both directions.
var Directions = [...]Direction{FromFramework, ToFramework}

// A Framework is another way of bracketing, with converters from and to the
// gold's. They are learned from a parallel treebank.
type Framework struct {
	Sentences int            // in the parallel treebank
	InUse     learned.Method // the one that converts the parsers' outputs

	converters [len(Directions)]map[learned.Method]func() *learned.Converter
	texts      map[string]bool // of the parallel treebank's sentences
}

// NewFramework takes the same sentences in the framework and in the gold's own
// bracketing. The error, a problem.Problem, says where they differ.
func NewFramework(own, gold *constituency.Gold, inUse learned.Method) (*Framework, error) {
	if err := CheckParallel(own, gold); err != nil {
		return nil, err
	}
	f := &Framework{Sentences: len(own.Trees), InUse: inUse, texts: map[string]bool{}}
	for _, t := range gold.Trees {
		f.texts[textOf(t.Words)] = true
	}
	for direction, sides := range [...][2]*constituency.Gold{FromFramework: {own, gold}, ToFramework: {gold, own}} {
		f.converters[direction] = map[learned.Method]func() *learned.Converter{}
		for _, method := range learned.Methods {
			f.converters[direction][method] = sync.OnceValue(func() *learned.Converter {
				return learned.Learn(method, sides[0].Trees, sides[1].Trees)
			})
		}
	}
	return f, nil
}

// Converter returns one of the framework's converters. The first call learns it.
func (f *Framework) Converter(direction Direction, method learned.Method) *learned.Converter {
	return f.converters[direction][method]()
}

// Score converts parses in the framework to the gold's bracketing, and scores them.
func (f *Framework) Score(name string, own *constituency.Parses) (*structure.Outcome, learned.BackOff) {
	trees, backOff := f.Converter(FromFramework, f.InUse).ConvertAll(own.Trees())
	return own.Gold.Count(name, own.With(trees)), backOff
}

// Overlap returns the test sentences that the converters were trained on, the
// clearest case first. A few short ones, such as "Thank you .", count as none.
func (f *Framework) Overlap(test *constituency.Gold) []int {
	const noAccident = 8 // words
	var shared []int
	for i, t := range test.Trees {
		if f.texts[textOf(t.Words)] {
			shared = append(shared, i)
		}
	}
	long := slices.IndexFunc(shared, func(i int) bool { return len(test.Trees[i].Words) >= noAccident })
	if long >= 0 {
		shared[0], shared[long] = shared[long], shared[0]
	} else if 2*len(shared) <= len(test.Trees) {
		return nil
	}
	return shared
}

func textOf(words []tree.Sym) string {
	var text strings.Builder
	for _, word := range words {
		text.WriteString(align.Characters.Of(word).String())
	}
	return text.String()
}

// CheckParallel returns a problem.Problem unless both treebanks have the same
// sentences in the same words. It names the first difference, with both lines.
func CheckParallel(own, gold *constituency.Gold) error {
	const fix = "give both sides the same sentences, in the same order and the same tokens"
	same := func(a, b tree.Sym) bool { return align.Characters.Of(a) == align.Characters.Of(b) }
	both := min(len(own.Trees), len(gold.Trees))
	for i := range both {
		a, b := own.Trees[i].Words, gold.Trees[i].Words
		if slices.EqualFunc(a, b, same) {
			continue
		}
		at := 0
		for at < min(len(a), len(b)) && same(a[at], b[at]) {
			at++
		}
		fault := own.FaultAt(i)
		fault.Cause = fmt.Sprintf("from word %d on, the words differ from those of the parallel tree at %s", at+1, gold.FaultAt(i).Place())
		if len(own.Trees) != len(gold.Trees) {
			fault.Cause += fmt.Sprintf(", and the numbers of trees differ too: %d and %d", len(own.Trees), len(gold.Trees))
		}
		fault.Quote, fault.Fix = fmt.Sprintf("here: %s, there: %s", wordsAround(a, at), wordsAround(b, at)), fix
		return fault
	}
	if len(own.Trees) == len(gold.Trees) {
		return nil
	}
	longer, shorter := own, gold
	if len(own.Trees) == both {
		longer, shorter = gold, own
	}
	fault := longer.FaultAt(both)
	fault.Cause = fmt.Sprintf("this tree has no parallel one: the other side has only %d of this side's %d, and ends at %s",
		both, len(longer.Trees), shorter.FaultAt(both-1).Place())
	fault.Fix = fix
	return fault
}

func wordsAround(words []tree.Sym, at int) string {
	return fmt.Sprintf("“%.120s”", strings.Join(tree.Strings(words[max(0, at-2):min(len(words), at+3)]), " "))
}

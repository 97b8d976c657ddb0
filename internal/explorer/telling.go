package explorer

import (
	"container/heap"
	"math/bits"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

// A trait is something that a table may count in one parser's output.
type trait struct {
	sort        traitSort
	gold, parse tree.Sym // labels, relations or tags
	length      int32    // the bucket
}

type traitSort int32

const (
	wrongLabel traitSort = iota // a relation alone, or an extra or missing bracket
	wrongHead
	wrongTag
	ofLength
	flawless
	failed
)

// weights say how much it matters that a trait is on show. A sentence has one
// length but many errors, so the length must count for more.
var weights = [...]int{wrongLabel: 1, wrongHead: 1, wrongTag: 1, ofLength: 6, flawless: 3, failed: 100}

// lengthCost is added to a sentence's words to give its cost, so that neither
// the shortest sentences nor the longest take all places.
const lengthCost = 15

// traits are those of one output, numbered as they are met.
type traits struct {
	numbers map[trait]int32
	list    []int32 // of each sentence in turn, without repeats
	starts  []int   // where each sentence's begin in list, and the last end
	worth   []int   // by number
	shown   []int   // by number: the picked sentences that have it
}

func (t *traits) add(one trait) {
	n, known := t.numbers[one]
	if !known {
		n = int32(len(t.numbers))
		t.numbers[one] = n
	}
	if !slices.Contains(t.list[t.starts[len(t.starts)-1]:], n) {
		t.list = append(t.list, n)
	}
}

func (t *traits) of(sentence int) []int32 { return t.list[t.starts[sentence]:t.starts[sentence+1]] }

func traitsOf(o *study.Output) *traits {
	t := &traits{numbers: map[trait]int32{}, starts: []int{0}}
	trees, areTrees := o.Parses.(*constituency.Parses)
	var scorer *bracket.Scorer
	if areTrees {
		scorer = bracket.NewScorer(trees.Gold.Rules)
	}
	for i := range o.Parses.Len() {
		t.add(trait{sort: ofLength, length: int32(compare.SentenceLengths.Of(o.Parses.Length(i)))})
		switch {
		case o.Parses.Failed(i):
			t.add(trait{sort: failed})
		case o.Parses.Errors(i) == 0:
			t.add(trait{sort: flawless})
		case areTrees:
			t.addBrackets(scorer.Compare(trees.Gold.Trees[i], trees.Sentences[i].Tree))
		default:
			t.addArcs(&o.Arcs.Pairs[i], o.Arcs.Rules)
		}
		t.starts = append(t.starts, len(t.list))
	}
	// The tables show the commonest errors, so those are worth a little more.
	t.worth, t.shown = make([]int, len(t.numbers)), make([]int, len(t.numbers))
	for _, n := range t.list {
		t.worth[n]++
	}
	for one, n := range t.numbers {
		t.worth[n] = weights[one.sort] * bits.Len(uint(t.worth[n])) << 10
	}
	return t
}

func (t *traits) addBrackets(diff bracket.Diff) {
	for i, state := range diff.GoldStates {
		if state <= bracket.Crossing {
			t.add(trait{gold: diff.Gold.Nodes[i].Label})
		}
	}
	for i, state := range diff.ParseStates {
		if state <= bracket.Crossing {
			t.add(trait{parse: diff.Parse.Nodes[i].Label})
		}
	}
}

func (t *traits) addArcs(pair *attach.Pair, rules attach.Rules) {
	for i, gold := range pair.Gold {
		if tag := pair.Parse[i].AnyTag(); tag != gold.AnyTag() && tag != 0 {
			t.add(trait{sort: wrongTag, gold: gold.AnyTag(), parse: tag})
		}
		if pair.Right(i) || !rules.Scored(gold) {
			continue
		}
		one := trait{gold: pair.GoldRelation(i), parse: pair.ParseRelation(i)}
		if !pair.RightHead(i) {
			one.sort = wrongHead
		}
		t.add(one)
	}
}

// mostTelling returns n sentences of a corpus, the most telling first: each shows
// the most traits, for its length, that those before it have shown least.
func mostTelling(outputs []*study.Output, n int) []int {
	if n == 0 {
		return nil
	}
	all := par.Map(outputs, traitsOf)
	gain := func(sentence int) (sum int) {
		for _, t := range all {
			for _, n := range t.of(sentence) {
				sum += t.worth[n] >> min(3*t.shown[n], 10)
			}
		}
		return sum / (outputs[0].Parses.Length(sentence) + lengthCost)
	}
	queue := make(candidates, outputs[0].Parses.Len())
	for i := range queue {
		queue[i] = candidate{i, gain(i)}
	}
	heap.Init(&queue)
	// Gains only fall, so a candidate that is still first with a fresh one is the best.
	picked := make([]int, 0, n)
	for len(picked) < n {
		best := queue[0].sentence
		queue[0].gain = gain(best)
		if heap.Fix(&queue, 0); queue[0].sentence != best {
			continue
		}
		heap.Pop(&queue)
		picked = append(picked, best)
		for _, t := range all {
			for _, n := range t.of(best) {
				t.shown[n]++
			}
		}
	}
	return picked
}

type candidate struct{ sentence, gain int }

// candidates is a heap with the greatest gain first, and of equals the earliest sentence.
type candidates []candidate

func (c candidates) Len() int      { return len(c) }
func (c candidates) Swap(i, j int) { c[i], c[j] = c[j], c[i] }
func (c *candidates) Push(x any)   { *c = append(*c, x.(candidate)) }

func (c candidates) Less(i, j int) bool {
	return c[i].gain > c[j].gain || c[i].gain == c[j].gain && c[i].sentence < c[j].sentence
}

func (c *candidates) Pop() any {
	last := (*c)[len(*c)-1]
	*c = (*c)[:len(*c)-1]
	return last
}

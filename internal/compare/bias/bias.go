// Package bias finds the subtrees that a parser produces more or less often
// than the gold has them, after Goldberg and Elhadad (2010). Boosting over all
// small subtrees picks candidates on a third of the sentences; the rest recount
// and test them.
package bias

import (
	"github.com/corral/corral/internal/compare/significance"
)

// Settings are the caps under which the search is exact.
type Settings struct {
	Rounds     int // of boosting
	MaxNodes   int // in a pattern, leaves included
	MinSupport int // the searched trees that must contain a pattern
}

// A Pair is two trees of one sentence. Gold may be another parser's. If either
// is nil, the sentence is left out.
type Pair struct{ Gold, Parsed Tree }

func (p Pair) leftOut() bool { return p.Gold == nil || p.Parsed == nil }

// Trains reports whether a sentence is searched; the others validate. The split
// goes by position alone, so it is the same for every parser.
func Trains(sentence int) bool { return sentence%3 == 0 }

// A Result is what mining found.
type Result struct {
	LeftOut           int // sentences
	Train, Validation Accuracy
	Chosen            int       // the distinct patterns that boosting picked
	Findings          []Finding // those that hold, the surest first
}

// Accuracy counts sentences by how many of their two trees the boosted
// classifier puts on the right side.
type Accuracy struct {
	Right     [3]int
	Identical int // sentences with the same tree on both sides; they are among Right[1]
}

// Sentences returns the number of sentences.
func (a Accuracy) Sentences() int { return a.Right[0] + a.Right[1] + a.Right[2] }

// Percent returns the share of trees put on the right side, and its 95%
// interval over sentences. Chance is 50.
func (a Accuracy) Percent() (mean, low, high float64) {
	return significance.Mean(a.Right[:])
}

// Mine searches, recounts and tests.
func Mine(pairs []Pair, settings Settings) Result {
	var searched []Tree
	for i, p := range pairs {
		if Trains(i) && !p.leftOut() && !p.Gold.Equal(p.Parsed) {
			searched = append(searched, p.Gold, p.Parsed)
		}
	}
	space := newSpace(searched, settings.MaxNodes, settings.MinSupport)
	var c classifier
	places := map[int32]int{}
	for _, s := range newBooster(space).run(settings.Rounds) {
		if _, ok := places[s.pattern]; !ok {
			places[s.pattern] = len(c.patterns)
			c.patterns, c.votes = append(c.patterns, space.pattern(s.pattern)), append(c.votes, 0)
		}
		c.votes[places[s.pattern]] += 2 * s.vote
		c.threshold += s.vote
	}
	result, counts := c.evaluate(pairs)
	result.Chosen, result.Findings = len(c.patterns), fold(test(c.patterns, counts))
	return result
}

// Recount counts and tests given patterns in the validation sentences, in order.
func Recount(pairs []Pair, patterns []Tree) []Finding {
	t := newTally(patterns)
	for i, p := range pairs {
		if !Trains(i) && !p.leftOut() {
			t.read(p)
			t.add(i)
		}
	}
	return test(patterns, t.counts)
}

// A classifier calls a tree parsed if the votes of its patterns pass the threshold.
type classifier struct {
	patterns  []Tree
	votes     []float64
	threshold float64
}

func (c *classifier) callsParsed(found []int32) bool {
	sum := 0.0
	for _, p := range found {
		sum += c.votes[p]
	}
	return sum > c.threshold
}

// evaluate classifies all trees, and counts the patterns in the validation sentences.
func (c *classifier) evaluate(pairs []Pair) (Result, []Count) {
	var result Result
	t := newTally(c.patterns)
	for i, p := range pairs {
		if p.leftOut() {
			result.LeftOut++
			continue
		}
		t.read(p)
		accuracy, right := &result.Train, 0
		if !Trains(i) {
			accuracy = &result.Validation
			t.add(i)
		}
		if !c.callsParsed(t.gold.found) {
			right++
		}
		if c.callsParsed(t.parsed.found) {
			right++
		}
		accuracy.Right[right]++
		if t.parsed == t.gold {
			accuracy.Identical++
		}
	}
	return result, t.counts
}

// A tally counts patterns on both sides of one sentence after another.
type tally struct {
	gold, parsed *counter // the same one if the trees are
	spare        *counter
	counts       []Count
}

func newTally(patterns []Tree) *tally {
	return &tally{gold: newCounter(patterns), spare: newCounter(patterns), counts: make([]Count, len(patterns))}
}

func (t *tally) read(p Pair) {
	t.gold.count(p.Gold)
	t.parsed = t.gold
	if !p.Gold.Equal(p.Parsed) {
		t.parsed = t.spare
		t.parsed.count(p.Parsed)
	}
}

// add adds the sentence that was last read to the counts.
func (t *tally) add(sentence int) {
	for _, p := range t.gold.found {
		c := &t.counts[p]
		c.Gold += int(t.gold.counts[p])
		if t.gold.counts[p] > t.parsed.counts[p] {
			c.Fewer = append(c.Fewer, int32(sentence))
		}
	}
	for _, p := range t.parsed.found {
		c := &t.counts[p]
		c.Parsed += int(t.parsed.counts[p])
		if t.parsed.counts[p] > t.gold.counts[p] {
			c.More = append(c.More, int32(sentence))
		}
	}
}

package easyfirst

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/corral/corral/internal/perceptron"
	"github.com/corral/corral/internal/tree"
)

// MaxTraining is the most words in a sentence that attachments are learned from.
const MaxTraining = 500

const (
	margin      = 100 // by how much a right action must beat every wrong one
	dropout     = 50  // of 256 features, how many are hidden in each sentence
	exploration = 0.9 // how often a mistake is followed
)

// A table holds a weight for every feature. Features may share one.
type table[W any] []W

func (t table[W]) at(f feature) *W { return &t[f&feature(len(t)-1)] }

// A learner trains the weights of the two actions, left and right.
type learner struct {
	state
	sums   table[[2]perceptron.Weight]
	step   int64
	random *rand.Rand
	gold   []tree.Word
	owed   []int  // by word: its gold children that are still pending
	hidden uint64 // picks the features that are hidden
}

func learnArcs(sentences []tree.Sentence, passes int) table[[2]int16] {
	words := 0
	for _, s := range sentences {
		words += len(s.Words)
	}
	if passes == 0 {
		passes = perceptron.Passes(20, words)
	}
	size := 1 << min(max(bits.Len(uint(words))+5, 16), 23)
	l := learner{sums: make(table[[2]perceptron.Weight], size), step: 1, random: rand.New(rand.NewPCG(1, 1))}
	for pass := range passes {
		for _, i := range l.random.Perm(len(sentences)) {
			if len(sentences[i].Words) <= MaxTraining {
				l.learn(sentences[i].Words, pass > 0)
			}
		}
	}
	// Weights are kept in sixteenths, as a small table is a quick one.
	weights := make(table[[2]int16], size)
	for i, sums := range l.sums {
		for side, sum := range sums {
			weights[i][side] = int16(min(max(16*sum.Mean(l.step), math.MinInt16), math.MaxInt16))
		}
	}
	return weights
}

// learn parses a sentence and corrects each choice that was wrong or close. When
// it explores, it goes on from its own mistakes, to learn how to make the best of
// them (Goldberg and Nivre 2013).
func (l *learner) learn(gold []tree.Word, explore bool) {
	l.start(gold)
	l.gold, l.owed, l.hidden = gold, make([]int, len(gold)+1), l.random.Uint64()
	for _, w := range gold {
		l.owed[w.Head]++
	}
	l.rescore(0, len(gold), l.score)
	for ; len(l.pending) > 1; l.step++ {
		least := len(gold)
		for at := range len(l.pending) - 1 {
			least = min(least, l.cost(action{at, 0}), l.cost(action{at, 1}))
		}
		chosen, _ := l.best(func(a action) bool { return l.cost(a) == least })
		wrong, found := l.best(func(a action) bool { return l.cost(a) > least })
		lead := l.scores[chosen.at].all[chosen.side] - l.scores[wrong.at].all[wrong.side]
		if found && lead < margin {
			l.update(chosen, 1)
			l.update(wrong, -1)
			if explore && lead < 0 && l.random.Float64() < exploration {
				chosen = wrong
			}
		}
		_, dependent := l.ends(chosen)
		l.owed[gold[dependent.index-1].Head]--
		l.attach(chosen)
		if found && lead < margin {
			l.rescore(0, len(gold), l.score)
		} else {
			l.rescoreAround(chosen, l.score)
		}
	}
}

// cost returns how many gold arcs an action puts out of reach. With crossing
// arcs, or after a mistake, every action may have a cost.
func (l *learner) cost(a action) int {
	head, dependent := l.ends(a)
	cost := l.owed[dependent.index]
	if gold := int(l.gold[dependent.index-1].Head); gold != head.index && l.tokens[gold].head == 0 {
		cost++
	}
	return cost
}

// drops reports whether a feature is hidden for the length of this sentence.
func (l *learner) drops(f feature) bool {
	return uint8((uint64(f)^l.hidden)>>56) < dropout
}

func (l *learner) score(features []feature) [2]int32 {
	var sum [2]int32
	for _, f := range features {
		if w := l.sums.at(f); !l.drops(f) {
			sum[0] += int32(w[0].Now)
			sum[1] += int32(w[1].Now)
		}
	}
	return sum
}

func (l *learner) update(a action, change int64) {
	for _, describe := range [...]func(int) []feature{l.near, l.far} {
		for _, f := range describe(a.at) {
			if !l.drops(f) {
				l.sums.at(f)[a.side].Add(change, l.step)
			}
		}
	}
}

package bias

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/tree"
)

// randomTree returns a tree over three labels, one of which also spells a word.
func randomTree(random *rand.Rand, size int) Tree {
	var b builder
	var grow func(size int)
	grow = func(size int) {
		at := b.open(Phrase, tree.Intern(string(rune('a'+random.IntN(3)))), 0)
		if random.IntN(4) == 0 {
			b.open(Form, tree.Intern("a"), 0)
		}
		for size--; size > 0; {
			part := 1 + random.IntN(size)
			grow(part)
			size -= part
		}
		b.close(at)
	}
	grow(size)
	return b.out
}

// written is a pattern as text, with its number of nodes.
type written struct {
	text string
	size int
}

func opening(n Node) string { return "(" + string(rune('0'+n.Kind)) + n.Text.String() }

// subtrees lists, by brute force, every pattern whose top is node n of t.
func subtrees(t Tree, n, most int) []written {
	if most == 0 {
		return nil
	}
	all := []written{{opening(t[n]), 1}}
	for kid := range t.Children(n) {
		for _, start := range slices.Clone(all) {
			for _, part := range subtrees(t, kid, most-start.size) {
				all = append(all, written{start.text + part.text, start.size + part.size})
			}
		}
	}
	for i := range all {
		all[i].text += ")"
	}
	return all
}

func write(t Tree) written {
	all := subtrees(t, 0, len(t))
	return all[slices.IndexFunc(all, func(w written) bool { return w.size == len(t) })]
}

// occurrences returns, for every pattern and tree, at how many nodes it matches.
func occurrences(trees []Tree, most int) map[written][]int {
	counts := map[written][]int{}
	for i, t := range trees {
		for n := range t {
			all := subtrees(t, n, most)
			slices.SortFunc(all, func(a, b written) int { return strings.Compare(a.text, b.text) })
			for _, w := range slices.Compact(all) {
				if t[n].Kind.IsLeaf() {
					break
				}
				if counts[w] == nil {
					counts[w] = make([]int, len(trees))
				}
				counts[w][i]++
			}
		}
	}
	return counts
}

// agreement is +1 if the stump "contains the pattern, so parsed" is right about tree i, and otherwise -1.
func agreement(counts []int, i int) float64 {
	if counts[i] > 0 == (i%2 == parsedSide) {
		return 1
	}
	return -1
}

func TestPrunedSearchEqualsExhaustiveSearch(t *testing.T) {
	pruned := 0
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		trees := make([]Tree, 2*(4+random.IntN(20)))
		for i := range trees {
			trees[i] = randomTree(random, 2+random.IntN(9))
		}
		maxNodes, minSupport := 2+random.IntN(4), 1+random.IntN(4)
		all := occurrences(trees, maxNodes)
		for w, counts := range all {
			if len(slices.DeleteFunc(slices.Clone(counts), func(n int) bool { return n == 0 })) < minSupport {
				delete(all, w)
			}
		}
		s := newSpace(trees, maxNodes, minSupport)
		stumps := newBooster(s).run(40)
		if len(stumps) == 0 {
			t.Fatalf("seed %d: no round was played", seed)
		}
		checkRounds(t, s, stumps, all)
		if len(s.patterns) < len(all) {
			pruned++
		}
	}
	if pruned < 15 { // or the test would not test the bound
		t.Errorf("the bound spared work in only %d of 60 forests", pruned)
	}
}

// checkRounds replays AdaBoost in the plain way, over all patterns.
func checkRounds(t *testing.T, s *space, stumps []stump, all map[written][]int) {
	t.Helper()
	weights := slices.Repeat([]float64{1 / float64(len(s.within))}, len(s.within))
	edge := func(counts []int) (sum float64) {
		for i, weight := range weights {
			sum += weight * agreement(counts, i)
		}
		return sum
	}
	for round, chosen := range stumps {
		winner := write(s.pattern(chosen.pattern))
		if all[winner] == nil {
			t.Fatalf("round %d: %s is outside the caps", round, winner.text)
		}
		g := edge(all[winner])
		for w, counts := range all {
			if lead := math.Abs(edge(counts)) - math.Abs(g); lead > 1e-9 || lead > -1e-12 && w.size < winner.size {
				t.Fatalf("round %d: %s was chosen, but %s leads by %g", round, winner.text, w.text, lead)
			}
		}
		if want := math.Log((1+g)/(1-g)) / 2; math.Abs(g) < 0.999 && math.Abs(chosen.vote-want) > 1e-8 {
			t.Fatalf("round %d: the vote is %g, want %g", round, chosen.vote, want)
		}
		total := 0.0
		for i := range weights {
			weights[i] *= math.Exp(-chosen.vote * agreement(all[winner], i))
			total += weights[i]
		}
		for i := range weights {
			weights[i] /= total
		}
	}
}

func TestCountsEqualBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 0))
	var trees, patterns []Tree
	for range 60 {
		trees, patterns = append(trees, randomTree(random, 14)), append(patterns, randomTree(random, 1+random.IntN(3)))
	}
	all, c := occurrences(trees, 6), newCounter(patterns)
	for i, sentence := range trees {
		c.count(sentence)
		for p, pattern := range patterns {
			want, matches := 0, sentence.tops(pattern)
			if counts := all[write(pattern)]; counts != nil {
				want = counts[i]
			}
			if int(c.counts[p]) != want || len(matches) != want {
				t.Fatalf("%v in %v: counted %d, matched %d, want %d", pattern, sentence, c.counts[p], len(matches), want)
			}
			match := sentence.Surplus(pattern, nil)
			if want > 0 != slices.EqualFunc(match, pattern, func(a, b Node) bool { return a.Label == b.Label }) {
				t.Fatalf("%v in %v: the match is %v", pattern, sentence, match)
			}
		}
	}
}

func TestPerfectStumpEndsBoostingWithFiniteVote(t *testing.T) {
	gold, parsed := Tree{{Label: Label{tree.Intern("a"), Phrase}, End: 1}}, Tree{{Label: Label{tree.Intern("b"), Phrase}, End: 1}}
	stumps := newBooster(newSpace(slices.Repeat([]Tree{gold, parsed}, 5), 4, 5)).run(300)
	if len(stumps) != 1 || math.IsInf(stumps[0].vote, 0) || stumps[0].vote >= 0 {
		t.Errorf("got %v, want one finite vote for the gold", stumps)
	}
}

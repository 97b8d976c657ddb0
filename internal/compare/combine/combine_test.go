package combine

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/tree"
)

// treeWeight returns the weight of heads, or -1 if they are no tree with one root.
func treeWeight(heads []int32, arcs []arc) int64 {
	roots := 0
	for w := range heads {
		roots += compare.One(heads[w] == 0)
		for at, steps := heads[w], 0; at != 0; at, steps = heads[at-1], steps+1 {
			if steps > len(heads) {
				return -1
			}
		}
	}
	if roots != 1 {
		return -1
	}
	weight := int64(0)
	for _, a := range arcs {
		if heads[a.dependent-1] == a.head {
			weight += a.weight
		}
	}
	return weight
}

func bruteForce(heads []int32, from int, arcs []arc) int64 {
	if from == len(heads) {
		return treeWeight(heads, arcs)
	}
	most := int64(-1)
	for heads[from] = range int32(len(heads) + 1) {
		most = max(most, bruteForce(heads, from+1, arcs))
	}
	return most
}

func TestChuLiuEdmondsEqualsBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 1500 {
		words, density := int32(1+trial%5), random.Float64()
		if trial%100 == 0 {
			words = 6
		}
		var arcs []arc
		for dependent := int32(1); dependent <= words; dependent++ {
			for head := range words + 1 {
				if head != dependent && random.Float64() < density {
					arcs = append(arcs, arc{head, dependent, random.Int64N(9)})
				}
			}
		}
		heads := spanningTree(int(words), arcs)
		if got, want := treeWeight(heads, arcs), bruteForce(make([]int32, words), 0, arcs); got != want {
			t.Fatalf("arcs %v: heads %v weigh %d, want %d", arcs, heads, got, want)
		}
	}
}

func TestHeaviestTreeEqualsBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		motions := make([]motion, random.IntN(9))
		for i := range motions {
			start := random.Int32N(6)
			motions[i] = motion{Node: tree.Node{Label: tree.Sym(i), Start: start, End: start + 1 + random.Int32N(7-start)}, weight: 1 + random.Int64N(5)}
		}
		slices.SortStableFunc(motions, func(a, b motion) int { return tree.InPreorder(a.Node, b.Node) })
		weigh := func(has func(i int) bool) (sum int64) {
			for i, m := range motions {
				for j := range i {
					if has(i) && has(j) && m.Crosses(motions[j].Node) {
						return -1
					}
				}
				if has(i) {
					sum += m.weight
				}
			}
			return sum
		}
		want, nodes := int64(0), heaviestTree(motions)
		for set := range 1 << len(motions) {
			want = max(want, weigh(func(i int) bool { return set>>i&1 == 1 }))
		}
		if got := weigh(func(i int) bool { return slices.Contains(nodes, motions[i].Node) }); got != want || !slices.IsSortedFunc(nodes, tree.InPreorder) {
			t.Fatalf("motions %v: %v weigh %d, want %d", motions, nodes, got, want)
		}
	}
}

// parses returns a parser's pairs, given the heads of each sentence. The gold is always 2 0 2 3.
func parses(sentences ...[]int32) []attach.Pair {
	var pairs []attach.Pair
	for _, heads := range sentences {
		pair := attach.Pair{SameSplit: true}
		for w, gold := range []int32{2, 0, 2, 3} {
			pair.Gold, pair.Parse = append(pair.Gold, tree.Word{Head: gold}), append(pair.Parse, tree.Word{Head: heads[w]})
		}
		pairs = append(pairs, pair)
	}
	return pairs
}

var right, first, third, last = []int32{2, 0, 2, 3}, []int32{3, 0, 2, 3}, []int32{2, 0, 1, 3}, []int32{2, 0, 2, 2}

func uas(pairs []attach.Pair) (counts []compare.Counts) {
	for i := range pairs {
		counts = append(counts, attach.Rules{}.Attached(&pairs[i], false))
	}
	return counts
}

func vote(all ...[]attach.Pair) (equal, weighted []compare.Counts) {
	var counts [][]compare.Counts
	for _, pairs := range all {
		counts = append(counts, uas(pairs))
	}
	a, b := Arcs{Parses: all, Counts: counts}.Vote(make([]string, len(all)))
	return uas(a.Parses), uas(b.Parses)
}

func TestVotesMendWhatOneParserGetsWrong(t *testing.T) {
	equal, weighted := vote(parses(first, first), parses(third, third), parses(last, last))
	if compare.Sum(equal).Correct != 8 || compare.Sum(weighted).Correct != 8 {
		t.Errorf("equal votes: %v, weighted: %v; want all right", equal, weighted)
	}
}

func TestASeriesHasOneVote(t *testing.T) {
	a := Arcs{Parses: [][]attach.Pair{parses(first), parses(first), parses(first), parses(third), parses(last)}, Counts: slices.Repeat([][]compare.Counts{{{}}}, 5)}
	if equal, _ := a.Vote([]string{"s", "s", "s", "", ""}); uas(equal.Parses)[0].Correct != 4 {
		t.Errorf("got %v, want the series outvoted", uas(equal.Parses))
	}
}

func TestWeightsComeFromOtherSentences(t *testing.T) {
	// Each parser is right on just the sentences that do not choose it.
	equal, weighted := vote(parses(right, first, right, first), parses(first, right, first, right))
	if compare.Sum(equal).Correct != 12 || compare.Sum(weighted).Correct != 12 {
		t.Errorf("equal votes: %v, weighted: %v; want one error in each sentence", equal, weighted)
	}
}

func TestVotingGetsNoGoldSegmentation(t *testing.T) {
	leader := parses([]int32{2, 0, 2, tree.Unaligned}, right)
	leader[0].SameSplit = false
	equal, _ := vote(leader, parses(right, first), parses(right, third))
	if want := (compare.Counts{Correct: 3, Gold: 4, Predicted: 3}); equal[0] != want {
		t.Errorf("got %v, want the leader's own %v", equal[0], want)
	}
}

func TestOracle(t *testing.T) {
	a := Arcs{Parses: [][]attach.Pair{parses(first, first), parses(first, right), parses(third, third)}}
	o := Oracle{a.Record(0), a.Record(1), a.Record(2), {}}
	for _, c := range []struct {
		set             []int
		words, complete int
	}{{[]int{0, 1}, 7, 1}, {[]int{0, 2}, 8, 0}, {[]int{3}, 0, 0}} {
		if words, complete := o.Reach(c.set); words != compare.Of(c.words, 8) || complete != compare.Of(c.complete, 2) {
			t.Errorf("%v: %v and %v, want %d and %d", c.set, words, complete, c.words, c.complete)
		}
	}
	if got := Grow([]Oracle{o}, []float64{1}, []int{0}, []int{3, 1, 2}, 9); !slices.Equal(got, []int{0, 2, 3, 1}) {
		t.Errorf("Grow = %v", got)
	}
	if got := Subsets([]int{1, 4, 7}, 2); !reflect.DeepEqual(got, [][]int{{1, 4}, {1, 7}, {4, 7}}) {
		t.Errorf("Subsets = %v", got)
	}
}

func TestBracketVotes(t *testing.T) {
	twice := func(text string) []tree.Tree { return []tree.Tree{fixture.Tree(t, text), fixture.Tree(t, text)} }
	gold := twice("(S (NP (NP (D a) (N b))) (VP (V c) (NP (N d))) (. .))")
	b := NewBrackets(bracket.Preset(""), gold, [][]tree.Tree{
		twice("(S (NP (D a) (N b)) (VP (V c) (NP (N d))) (. .))"),
		twice("(S (NP (NP (D a) (N b))) (VP (V c) (PP (N d)) (. .)))"),
		twice("(S (X (NP (NP (D a) (N b))) (V c)) (NP (N d)) (. .))"),
		{{}, {}}, {{}, {}}, {{}, {}}, // failed parses abstain
	})
	equal, _ := b.Vote(make([]string, 6))
	for i, voted := range equal.Parses {
		if got := bracket.NewScorer(bracket.Preset("")).Compare(gold[i], voted).Labelled; got != compare.Of(5, 5) {
			t.Errorf("equal votes: %v, want all five brackets", got)
		}
	}
	if found, complete := (Oracle{b.Record(0), b.Record(1)}).Reach([]int{0, 1}); found != compare.Of(10, 10) || complete.Correct != 0 {
		t.Errorf("the oracle finds %v, with %v complete", found, complete)
	}
}

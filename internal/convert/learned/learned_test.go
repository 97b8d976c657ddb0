package learned

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/tree"
)

func goldTrees(t testing.TB, name string) []tree.Tree {
	return fixture.Trees(t, fixture.Path(t, "example/gold/"+name+".mrg"))
}

func TestAccuracyOnTheExample(t *testing.T) {
	for _, c := range []struct {
		method   Method
		from, to string
		least    float64
	}{{Spans, ".xbar", "", 99}, {Spans, "", ".xbar", 98.5}, {Grammar, ".xbar", "", 98.3}, {Grammar, "", ".xbar", 94.5}} {
		converter, scorer := Learn(c.method, goldTrees(t, "train"+c.from), goldTrees(t, "train"+c.to)), bracket.NewScorer(bracket.Preset("collins"))
		for _, corpus := range []string{"news", "fiction", "web"} {
			converted, backOff := converter.ConvertAll(goldTrees(t, corpus+c.from))
			var counts compare.Counts
			for i, gold := range goldTrees(t, corpus+c.to) {
				counts.Add(scorer.Compare(gold, converted[i]).Labelled)
			}
			if counts.F1() < c.least || backOff.Unseen == 0 || backOff.Rate() > 25 {
				t.Errorf("%+v on %s: F1 %.2f, back-off %.1f", c, corpus, counts.F1(), backOff.Rate())
			}
		}
	}
}

func trees(t *testing.T, texts ...string) (all []tree.Tree) {
	for _, text := range texts {
		all = append(all, fixture.Tree(t, text))
	}
	return all
}

// Each pair is learned and then applied to other words, in both directions.
func TestLearnsEachKindOfChange(t *testing.T) {
	for name, sides := range map[string][2]string{
		"crossing brackets":   {"(S (A (X w) (Y w)) (Z w))", "(T (X w) (B (Y w) (Z w)))"},
		"unary chains":        {"(S (A (B (X w))) (Y w))", "(T (U (X w) (C (Y w))))"},
		"flat to binary":      {"(NP (D w) (J w) (K w) (N w))", "(DP (D w) (N1 (J w) (N1 (K w) (N w))))"},
		"several top phrases": {"(ROOT (A (X w) (Y w)) (B (Z w)))", "(S (X w) (Y w) (Z w))"},
		"one word":            {"(ROOT (X w))", "(FRAG (NP (X w)))"},
	} {
		for _, method := range Methods {
			for from := range sides {
				source, target := trees(t, sides[from]), trees(t, sides[1-from])
				converter := Learn(method, slices.Repeat(source, 20), slices.Repeat(target, 20))
				got, backOff := converter.Convert(fixture.Tree(t, strings.ReplaceAll(sides[from], " w", " new")))
				if want := strings.ReplaceAll(target[0].String(), " w", " new"); got.String() != want || backOff.Unseen != 0 {
					t.Errorf("%s by %s: got %s with %+v, want %s", name, method, got, backOff, want)
				}
			}
		}
	}
}

func TestBacksOffOnUnseenPhrases(t *testing.T) {
	source, target := trees(t, "(S (A (X w) (M (Y w) (Y w))) (Z w))"), trees(t, "(T (B (X w) (Y w) (Y w)) (Z w))")
	for method, want := range map[Method]BackOff{Spans: {1, 3}, Grammar: {2, 3}} {
		got, backOff := Learn(method, slices.Repeat(source, 20), slices.Repeat(target, 20)).
			Convert(fixture.Tree(t, "(S (A (X w) (M (Y w) (Y w) (Y w))) (Z w))"))
		if got.String() != "(ROOT (T (B (X w) (Y w) (Y w) (Y w)) (Z w)))" || backOff != want {
			t.Errorf("%s: got %s with %+v", method, got, backOff)
		}
	}
}

func TestGrammarTakesTheLikelierProduction(t *testing.T) {
	const flat, left, right = "(S (X w) (Y w) (Z w))", "(S (L (X w) (Y w)) (Z w))", "(S (X w) (R (Y w) (Z w)))"
	got, _ := Learn(Grammar, trees(t, flat, flat, flat), trees(t, left, right, right)).Convert(fixture.Tree(t, flat))
	if want := fixture.Tree(t, right); got.String() != want.String() {
		t.Errorf("got %s, want %s", got, want)
	}
}

func randomTree(random *rand.Rand, tags []tree.Sym) tree.Tree {
	t := tree.Tree{Words: tags, Tags: tags, Nodes: []tree.Node{{Label: tree.Root, End: int32(len(tags))}}}
	var grow func(start, end int32)
	grow = func(start, end int32) {
		for range random.IntN(3) {
			t.Nodes = append(t.Nodes, tree.Node{Label: tree.Intern(string(rune('A' + random.IntN(3)))), Start: start, End: end})
		}
		if end-start > 1 {
			split := start + 1 + random.Int32N(end-start-1)
			grow(start, split)
			grow(split, end)
		}
	}
	grow(0, int32(len(tags)))
	return t
}

func randomTreebank(random *rand.Rand) (source, target []tree.Tree) {
	for range 40 {
		tags := make([]tree.Sym, 1+random.IntN(9))
		for i := range tags {
			tags[i] = tree.Intern(string(rune('x' + random.IntN(2))))
		}
		source, target = append(source, randomTree(random, tags)), append(target, randomTree(random, tags))
	}
	return source, target
}

func TestEveryInputGetsTheSameTreeOverItsWords(t *testing.T) {
	for seed := range uint64(10) {
		random := rand.New(rand.NewPCG(seed, 0))
		source, target := randomTreebank(random)
		inputs, _ := randomTreebank(random)
		inputs = append(inputs, source...)
		inputs = append(inputs, trees(t, "(A "+strings.Repeat("(x x)", 3*MaxChildren)+")", strings.Repeat("(A (x x)", 300)+strings.Repeat(")", 300))...)
		for _, method := range Methods {
			converted, _ := Learn(method, source, target).ConvertAll(inputs)
			again, _ := Learn(method, source, target).ConvertAll(inputs)
			for i, got := range converted {
				rebuilt := got.Branches().Tree() // differs if brackets cross or are out of order
				if !slices.Equal(got.Nodes, rebuilt.Nodes) || !slices.Equal(rebuilt.Words, inputs[i].Words) || got.Nodes[0] != inputs[i].Nodes[0] {
					t.Fatalf("seed %d, %s: %s became %v", seed, method, inputs[i], got.Nodes)
				}
				if !slices.Equal(got.Nodes, again[i].Nodes) {
					t.Fatalf("seed %d, %s: learning twice gives %s and %s", seed, method, got, again[i])
				}
			}
		}
	}
}

func TestFailedParseStaysFailed(t *testing.T) {
	for _, method := range Methods {
		if got, _ := Learn(method, nil, nil).Convert(tree.Tree{}); !got.Failed() {
			t.Errorf("%s: got %s", method, got)
		}
	}
}

func BenchmarkLearn(b *testing.B) {
	source, target := goldTrees(b, "train"), goldTrees(b, "train.xbar")
	for _, method := range Methods {
		b.Run(string(method), func(b *testing.B) {
			for b.Loop() {
				Learn(method, source, target)
			}
		})
	}
}

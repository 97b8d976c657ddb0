package pcfg

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/corral/corral/internal/convert/heads"
	"github.com/corral/corral/internal/tree"
)

// randomTree returns a small clean tree, with unary chains and flat phrases.
func randomTree(r *rand.Rand) tree.Tree {
	pick := func(names ...string) tree.Sym { return tree.Intern(names[r.IntN(len(names))]) }
	var grow func(depth int) *tree.Branch
	grow = func(depth int) *tree.Branch {
		if depth == 0 || r.IntN(3) == 0 {
			return &tree.Branch{Label: pick("NN", "VB"), Word: pick("a", "b", "is")}
		}
		b := &tree.Branch{Label: pick("NP", "VP")}
		for range 1 + r.IntN(3) {
			b.Kids = append(b.Kids, grow(depth-1))
		}
		return b
	}
	return (&tree.Branch{Label: tree.Root, Kids: []*tree.Branch{grow(3)}}).Tree()
}

func TestAnnotationIsUndone(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var trees []tree.Tree
	for range 100 {
		trees = append(trees, randomTree(r))
	}
	trees = append(trees, exampleTrees(t)[:30]...)
	for _, v := range []Order{{N: 1}, {2, true}, {N: 2}, {3, true}} {
		for _, h := range []Order{{N: 0}, {N: 1}, {2, true}, {N: Unlimited}} {
			s := Settings{Vertical: v, Horizontal: h, Splits: AllSplits, Lexicalised: h.N == 1}
			for i, n := range annotate(trees, s, heads.Collins()) {
				if got := n.restore(); got.String() != trees[i].String() {
					t.Fatalf("%+v turned %s into %s", s, trees[i], got)
				}
				n.walk(func(n *node) {
					if want := map[kind]int{tag: 0, phrase: 1, state: 2}[n.kind]; len(n.kids) != want {
						t.Fatalf("%+v has %d children, want %d", n.symbol, len(n.kids), want)
					}
				})
			}
		}
	}
}

// A reading is a derivation that brute force found.
type reading struct {
	score    score
	brackets []tree.Node
}

// enumerate returns every derivation of a symbol over a span, straight from the
// treebank's rules. above holds the phrases over the same span.
func enumerate(g *grammar, leaves [][]leaf, symbol, start, end int32, above []int32) (all []reading) {
	for _, l := range leaves[start] {
		if l.tag == symbol && end == start+1 {
			all = append(all, reading{score: l.score})
		}
	}
	if g.symbols[symbol].kind != state && (slices.Contains(above, symbol) || len(above) > maxChain) {
		return nil
	}
	for _, r := range g.rules {
		if r.parent != symbol {
			continue
		}
		if r.right == none {
			bracket := tree.Node{Label: g.symbols[symbol].label, Start: start, End: end}
			for _, kid := range enumerate(g, leaves, r.left, start, end, append(slices.Clip(above), symbol)) {
				all = append(all, reading{r.score + kid.score, append(slices.Clip(kid.brackets), bracket)})
			}
			continue
		}
		for split := start + 1; split < end; split++ {
			rights := enumerate(g, leaves, r.right, split, end, nil)
			for _, left := range enumerate(g, leaves, r.left, start, split, nil) {
				for _, right := range rights {
					all = append(all, reading{r.score + left.score + right.score, slices.Concat(left.brackets, right.brackets)})
				}
			}
		}
	}
	return all
}

func TestEqualsBruteForce(t *testing.T) {
	r, ambiguous := rand.New(rand.NewPCG(3, 4)), 0
	for range 200 {
		trees := []tree.Tree{randomTree(r), randomTree(r), randomTree(r)}
		s := Settings{Vertical: Order{N: 1 + r.IntN(2)}, Horizontal: Order{N: r.IntN(3)}, Splits: Splits(r.IntN(2))}
		p := Train(trees, s, heads.Collins())
		words := trees[0].Words[:min(len(trees[0].Words), 4)]
		leaves, c := p.lexicon.leaves(words, nil, math.Inf(1)), newChart(p.grammar)
		c.fill(leaves, nil)
		all := enumerate(p.grammar, leaves, c.root, 0, int32(len(words)), nil)
		var want []score
		for _, d := range all {
			want = append(want, d.score)
		}
		slices.Sort(want)
		slices.Reverse(want)
		if got, best := c.at(c.root, 0, int32(len(words))), append(want, impossible)[0]; got != best {
			t.Fatalf("%v: CKY gives %d, brute force %d", trees, got, best)
		}
		if len(all) == 0 {
			continue
		}
		if len(all) > 30 {
			ambiguous++
		}
		var got []score
		for _, d := range c.best(30) {
			got = append(got, d.score)
		}
		if want = want[:min(30, len(want))]; !slices.Equal(got, want) {
			t.Fatalf("%v: k-best gives %v, brute force %v", trees, got, want)
		}
		checkBeliefs(t, c.beliefs(c.forest(c.whole(), 1000*nat)), all)
	}
	if ambiguous < 20 {
		t.Errorf("only %d sentences had more derivations than were asked for", ambiguous)
	}
}

func checkBeliefs(t *testing.T, got beliefs, all []reading) {
	sums, total := map[tree.Node]float64{}, 0.0
	for _, d := range all {
		weight := math.Exp(float64(d.score) * sharpness / nat)
		total += weight
		for _, bracket := range d.brackets {
			sums[bracket] += weight
		}
	}
	for bracket, sum := range sums {
		if p := got[belief{Node: bracket}]; math.Abs(p-sum/total) > 1e-9 {
			t.Fatalf("%v has probability %v, by brute force %v", bracket, p, sum/total)
		}
	}
}

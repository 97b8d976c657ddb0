package pcfg

import (
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/convert/heads"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/tree"
)

func exampleTrees(t testing.TB) []tree.Tree {
	return fixture.Trees(t, fixture.Path(t, "example/gold/train.mrg"))
}

func treesOf(t *testing.T, texts ...string) (trees []tree.Tree) {
	for _, text := range texts {
		trees = append(trees, fixture.Tree(t, text))
	}
	return trees
}

func TestSelectiveOrdersLieBetween(t *testing.T) {
	trees := exampleTrees(t)
	size := func(v, h Order) int {
		return newGrammar(annotate(trees, Settings{Vertical: v, Horizontal: h}, heads.Collins())).size
	}
	one, upToTwo, two := Order{N: 1}, Order{2, true}, Order{N: 2}
	for name, sizes := range map[string][3]int{
		"v": {size(one, one), size(upToTwo, one), size(two, one)},
		"h": {size(one, one), size(one, upToTwo), size(one, two)},
	} {
		if sizes[0] >= sizes[1] || sizes[1] >= sizes[2] {
			t.Errorf("%s = 1, ≤ 2 and 2 give %v symbols", name, sizes)
		}
	}
}

func TestWordsDecideAttachment(t *testing.T) {
	trees := treesOf(t,
		"(S (VP (VB eat) (NP (NN fish)) (PP (IN at) (NP (NN home)))))",
		"(S (VP (VB eat) (NP (NP (NN fish)) (PP (IN of) (NP (NN home))))))")
	right := func(lexicalised bool) (n int) {
		s := Plain()
		s.Lexicalised = lexicalised
		p := Train(slices.Repeat(trees, 20), s, heads.Collins())
		for _, gold := range trees {
			if p.Parse(gold.Words, gold.Tags, 0).Tree.String() == gold.String() {
				n++
			}
		}
		return n
	}
	if plain, lexicalised := right(false), right(true); plain != 1 || lexicalised != 2 {
		t.Errorf("of 2 attachments the plain grammar gets %d, the lexicalised %d; want 1 and 2", plain, lexicalised)
	}
}

func TestListHoldsTheChoice(t *testing.T) {
	trees := exampleTrees(t)
	p := Train(trees[10:100], Default(), heads.Collins())
	for _, gold := range trees[:10] {
		r := p.Parse(gold.Words, nil, 10)
		var texts []string
		for i, c := range r.Candidates {
			if slices.Contains(texts, c.Tree.String()) || i > 0 && c.Score > r.Candidates[i-1].Score {
				t.Errorf("candidate %d is a repeat or out of order: %v", i, r.Candidates)
			}
			texts = append(texts, c.Tree.String())
		}
		if len(texts) > 10 || !slices.Contains(texts, r.Tree.String()) {
			t.Errorf("%s was chosen from %v", r.Tree, texts)
		}
	}
}

func TestPieces(t *testing.T) {
	trees := treesOf(t, "(IP (NP (N 猫)) (VP (V 吃) (NP (N 鱼))) (PU 。))")
	p, words := Train(trees, Plain(), heads.Collins()), trees[0].Words
	r := p.Parse(slices.Concat(words, words[:1]), slices.Concat(trees[0].Tags, trees[0].Tags[:1]), 5)
	if want := "(ROOT (IP (IP (NP (N 猫)) (VP (V 吃) (NP (N 鱼))) (PU 。)) (N 猫)))"; !r.Pieces || r.Tree.String() != want || len(r.Candidates) != 1 {
		t.Errorf("without a derivation: got %+v, want %s", r, want)
	}
	long := slices.Repeat(words, 100)
	r = p.Parse(long, nil, 0)
	if !r.Pieces || !slices.Equal(r.Tree.Words, long) || strings.Count(r.Tree.String(), "(VP") != 100 {
		t.Errorf("past the limit: got %s", r.Tree)
	}
}

// Every bracketing ties here, so the whole chart is within any beam.
func TestForestIsBounded(t *testing.T) {
	p := Train(treesOf(t, "(X (X (X (N a)) (X (N a))) (X (N a)))"), Plain(), heads.Collins())
	c := newChart(p.grammar)
	p.fill(c, slices.Repeat([]tree.Sym{tree.Intern("a")}, MaxWords), nil)
	edges := 0
	for _, v := range c.forest(c.whole(), forestBeam) {
		edges += len(v.edges)
	}
	if edges < maxEdges/2 || edges > 2*maxEdges {
		t.Errorf("the forest has %d edges", edges)
	}
}

func BenchmarkParse(b *testing.B) {
	p, test := Train(exampleTrees(b), Default(), heads.Collins()), fixture.Trees(b, fixture.Path(b, "example/gold/news.mrg"))
	for i := 0; b.Loop(); i++ {
		p.Parse(test[i%len(test)].Words, nil, 0)
	}
}

package bias

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/pattern/grew"
	"github.com/corral/corral/internal/compare/pattern/tregex"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/tree"
)

// randomSubtree returns a connected part of t with up to five nodes.
func randomSubtree(random *rand.Rand, t Tree) Tree {
	top := random.IntN(len(t))
	for t[top].Kind.IsLeaf() {
		top--
	}
	var part Tree
	var take func(n int)
	take = func(n int) {
		at := len(part)
		part = append(part, t[n])
		for kid := range t.Children(n) {
			if len(part) < 5 && random.IntN(2) == 0 {
				take(kid)
			}
		}
		part[at].End = int32(len(part))
	}
	take(top)
	return part
}

// testQueries holds the patterns of random subtrees to the places that mining
// counts. For a subtree, compile gives the number of matches in each sentence.
func testQueries(t *testing.T, mined []Tree, compile func(Tree) (string, func(sentence int) int)) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 400 {
		subtree := randomSubtree(random, mined[random.IntN(len(mined))])
		text, matches := compile(subtree)
		for i, sentence := range mined {
			got, want := matches(i), len(sentence.tops(subtree))
			if got != want {
				t.Fatalf("%s as %s has %d matches in %s, want %d", subtree, text, got, sentence, want)
			}
		}
	}
}

func TestTregexMatchesTheSamePlaces(t *testing.T) {
	trees := fixture.Trees(t, fixture.Path(t, "example/gold/web.mrg"))[:60]
	trees = append(trees, fixture.Tree(t, `(S (NP (-LRB- -LRB-) (PRP$ Its) (CD 1\/2) (SYM |) (NN NP)) (PRT (RP up)))`))
	words := WordCounts{}
	for _, word := range slices.Concat(trees[0].Words, trees[1].Words, trees[60].Words) {
		words.Add(word)
	}
	var mined []Tree
	scorer := bracket.NewScorer(bracket.Preset("collins"))
	for _, gold := range trees {
		prepared, _ := scorer.Prepare(gold, tree.Tree{})
		mined = append(mined, words.Commonest(100).Phrases(prepared, prepared.Nodes))
	}
	sources := func(merged tree.Sym) []string {
		if merged.String() == "ADVP" {
			return []string{"ADVP", "PRT"}
		}
		return []string{merged.String()}
	}
	compile := func(subtree Tree) (string, func(int) int) {
		text := subtree.Tregex(sources)
		p, err := tregex.Compile(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		scorer := tregex.NewScorer([]*tregex.Pattern{p}, tregex.Options{})
		return text, func(i int) int {
			matches, _ := scorer.Find(0, trees[i])
			return len(matches)
		}
	}
	testQueries(t, mined, compile)
	trees = trees[60:]
	testQueries(t, mined[60:], compile)
}

func TestGrewMatchesTheSamePlaces(t *testing.T) {
	sentences := fixture.Read(t, fixture.Path(t, "example/gold/fiction.conll")).Sentences[:60]
	words := WordCounts{}
	for _, s := range sentences {
		for _, w := range s.Words {
			words.Add(w.Form)
		}
	}
	vocabulary := words.Commonest(100)
	var mined []Tree
	for _, s := range sentences {
		var heads []int32
		for _, w := range s.Words {
			heads = append(heads, w.Head)
		}
		mined = append(mined, vocabulary.Dependencies(s.Words, heads))
	}
	testQueries(t, mined, func(subtree Tree) (string, func(int) int) {
		text := subtree.Grew("upos")
		p, err := grew.Compile(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		scorer := grew.NewScorer([]*grew.Pattern{p})
		return text, func(i int) int {
			matches, _ := scorer.Find(0, sentences[i].Words)
			return len(matches)
		}
	})
}

package bias

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/tree"
)

var defaults = Settings{Rounds: 300, MaxNodes: 4, MinSupport: 5}

var corpora = []string{"news", "fiction", "web"}

func goldSentences(t testing.TB) (all []tree.Sentence, v Vocabulary) {
	counts := WordCounts{}
	for _, corpus := range corpora {
		all = append(all, fixture.Read(t, fixture.Path(t, "example/gold/"+corpus+".conll")).Sentences...)
	}
	for _, s := range all {
		for _, w := range s.Words {
			counts.Add(w.Form)
		}
	}
	return all, counts.Commonest(100)
}

// raised returns the sentence's tree with each word that pick chooses moved to its head's head.
func raised(v Vocabulary, s tree.Sentence, pick func(w, head tree.Word) bool) Tree {
	heads := make([]int32, len(s.Words))
	for i, w := range s.Words {
		if heads[i] = w.Head; w.Head > 0 && s.Words[w.Head-1].Head > 0 && pick(w, s.Words[w.Head-1]) {
			heads[i] = s.Words[w.Head-1].Head
		}
	}
	return v.Dependencies(s.Words, heads)
}

func never(_, _ tree.Word) bool { return false }

func noise(random *rand.Rand, share float64) func(_, _ tree.Word) bool {
	return func(_, _ tree.Word) bool { return random.Float64() < share }
}

func TestPlantedBiasComesOutOnTop(t *testing.T) {
	sentences, v := goldSentences(t)
	random := rand.New(rand.NewPCG(1, 0))
	var pairs []Pair
	for _, s := range sentences {
		pairs = append(pairs, Pair{raised(v, s, never), raised(v, s, func(w, head tree.Word) bool {
			nounPP := w.Relation.String() == "prep" && head.Tag.String() == "NOUN"
			return nounPP && random.Float64() < 0.6 || random.Float64() < 0.02
		})})
	}
	result := Mine(pairs, defaults)
	if len(result.Findings) == 0 {
		t.Fatal("nothing was found")
	}
	top := result.Findings[0]
	if text := top.Pattern.String(); !strings.Contains(text, "ADP←") || top.Over() || top.Parsed >= top.Gold {
		t.Errorf("the top finding is %s, %d for the gold's %d; want too few prepositions near their noun", text, top.Parsed, top.Gold)
	}
	if _, low, _ := result.Validation.Percent(); low <= 50 {
		t.Errorf("validation accuracy may be as low as %.1f", low)
	}
	again := Recount(pairs, []Tree{top.Pattern})[0]
	if again.Gold != top.Gold || again.Parsed != top.Parsed || again.P != top.P {
		t.Errorf("recounting gives %+v, mining %+v", again, top)
	}
}

func TestPlantedBiasInPhraseStructure(t *testing.T) {
	random, pp := rand.New(rand.NewPCG(1, 0)), tree.Intern("PP")
	var pairs []Pair
	for _, corpus := range corpora {
		for _, gold := range fixture.Trees(t, fixture.Path(t, "example/gold/"+corpus+".mrg")) {
			var lift func(b *tree.Branch)
			lift = func(b *tree.Branch) { // a last PP leaves its NP for the phrase above
				for i, kid := range slices.Backward(b.Kids) {
					lift(kid)
					if last := len(kid.Kids) - 1; kid.Label.String() == "NP" && last > 0 && kid.Kids[last].Label == pp && random.IntN(2) == 0 {
						b.Kids = slices.Replace(slices.Clone(b.Kids), i, i+1, kid.Kids...)
					}
				}
			}
			top := gold.Branches()
			lift(top)
			pairs = append(pairs, Pair{(Vocabulary{}).Phrases(gold, gold.Nodes), (Vocabulary{}).Phrases(gold, top.Tree().Nodes)})
		}
	}
	findings := Mine(pairs, defaults).Findings
	if len(findings) == 0 || findings[0].Over() || !strings.Contains(findings[0].Pattern.String(), "NP [") {
		t.Fatalf("got %v, want too few complex NPs on top", findings)
	}
}

func TestGoldAgainstGoldLeavesNothingToSearch(t *testing.T) {
	sentences, v := goldSentences(t)
	pairs := []Pair{{Gold: raised(v, sentences[0], never)}}
	for _, s := range sentences {
		pairs = append(pairs, Pair{raised(v, s, never), raised(v, s, never)})
	}
	r := Mine(pairs, defaults)
	mean, low, high := r.Validation.Percent()
	if r.Chosen != 0 || r.Findings != nil || mean != 50 || low != 50 || high != 50 {
		t.Errorf("got %+v", r)
	}
	if r.LeftOut != 1 || r.Train.Identical != len(sentences)/3 || r.Validation.Identical != len(sentences)*2/3 {
		t.Errorf("got %+v for %d sentences", r, len(sentences))
	}
}

func TestEqualNoiseIsNoBias(t *testing.T) {
	const seeds = 20
	sentences, v := goldSentences(t)
	withFinding, sum := 0, 0.0
	for seed := range uint64(seeds) {
		pick := noise(rand.New(rand.NewPCG(seed, 0)), 0.15)
		var pairs []Pair
		for _, s := range sentences {
			pairs = append(pairs, Pair{raised(v, s, pick), raised(v, s, pick)})
		}
		r := Mine(pairs, defaults)
		if r.Chosen == 0 {
			t.Fatalf("seed %d: nothing was searched", seed)
		}
		mean, _, _ := r.Validation.Percent()
		sum, withFinding = sum+mean, withFinding+min(1, len(r.Findings))
	}
	if withFinding > 1 || math.Abs(sum/seeds-50) > 1 {
		t.Errorf("%d of %d seeds have a finding, and the mean accuracy is %.1f", withFinding, seeds, sum/seeds)
	}
}

func TestFoldKeepsWhatSaysSomethingElse(t *testing.T) {
	pattern := func(text string) Tree {
		parsed := fixture.Tree(t, text)
		return (Vocabulary{}).Phrases(parsed, parsed.Nodes[1:])
	}
	small, large, other := pattern("(NP (NN a))"), pattern("(NP (DT a) (NN b))"), pattern("(VP (VB a))")
	kept := fold([]Finding{
		{Pattern: large, Count: Count{More: []int32{3, 4, 8, 9}}, P: 0.002},  // folded: half its sentences are shared
		{Pattern: small, Count: Count{More: []int32{1, 2, 3, 4}}, P: 0.001},  // the first
		{Pattern: large, Count: Count{More: []int32{4, 8, 9}}, P: 0.003},     // in other sentences
		{Pattern: large, Count: Count{Fewer: []int32{1, 2, 3, 4}}, P: 0.004}, // leans the other way
		{Pattern: other, Count: Count{More: []int32{1, 2, 3, 4}}, P: 0.005},  // not related
		{Pattern: other, Count: Count{More: []int32{7}}, P: 0.04, Adjusted: 0.06},
	})
	var got []float64
	for _, f := range kept {
		got = append(got, f.P)
	}
	if !slices.Equal(got, []float64{0.001, 0.003, 0.004, 0.005}) || kept[0].Folded != 1 {
		t.Errorf("kept %+v", kept)
	}
}

// BenchmarkMine mines noisy copies of the example's gold, at two sizes.
func BenchmarkMine(b *testing.B) {
	sentences, v := goldSentences(b)
	for _, copies := range []int{10, 100} {
		pick := noise(rand.New(rand.NewPCG(1, 0)), 0.15)
		var pairs []Pair
		for _, s := range slices.Repeat(sentences, copies) {
			pairs = append(pairs, Pair{raised(v, s, never), raised(v, s, pick)})
		}
		b.Run(fmt.Sprint(len(pairs), "-sentences"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Mine(pairs, defaults)
			}
		})
	}
}

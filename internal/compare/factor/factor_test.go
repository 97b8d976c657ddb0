package factor_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/factor"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/tree"
)

// sentences reads words written form/tag/head/relation; a bar ends a sentence.
func sentences(t *testing.T, text string) []tree.Sentence {
	var conll strings.Builder
	for sentence := range strings.SplitSeq(text, "|") {
		for i, word := range strings.Fields(sentence) {
			f := strings.Split(word, "/")
			fmt.Fprintf(&conll, "%d\t%s\t_\t%s\t_\t_\t%s\t%s\t_\t_\n", i+1, f[0], f[1], f[2], f[3])
		}
		conll.WriteString("\n")
	}
	return fixture.Parse(t, conll.String()).Sentences
}

func score(t testing.TB, gold, parse []tree.Sentence, rules attach.Rules) []attach.Pair {
	golds, parses := align.Dependencies("gold", tree.SliceStream(gold)), align.Dependencies("parse", tree.SliceStream(parse))
	pairs, _, err := attach.PairAll(golds, parses, align.Options{}, rules)
	if err != nil {
		t.Fatal(err)
	}
	return pairs
}

func TestKinds(t *testing.T) {
	const ud = "saw/VERB/0/root stars/NOUN/1/obj in/ADP/4/case May/PROPN/1/obl"
	for _, c := range []struct{ name, gold, parse, want string }{
		{"case-marked", ud, "saw/VERB/0/root stars/NOUN/1/obj in/ADP/4/case May/PROPN/2/nmod", "May:prepositional"},
		{"label", ud, "saw/VERB/0/root stars/NOUN/1/nsubj in/ADP/4/case May/PROPN/1/obl:tmod", "stars:label-only"},
		{"root", ud, "saw/VERB/2/amod stars/NOUN/0/root in/ADP/4/case May/PROPN/1/obl", "saw:root stars:root"},
		{"made a conjunct", ud, "saw/VERB/0/root stars/NOUN/1/obj in/ADP/4/case May/PROPN/2/conj", "May:coordination"},
		{"own tokens", ud, "saw/VERB/0/root stars/NOUN/1/obj in/ADP/4/case Ma/PROPN/1/obl y/X/4/flat", "in:tokenisation May:tokenisation"},
		{"own sentences", ud, "saw/VERB/0/root stars/NOUN/1/obj | in/ADP/2/case May/PROPN/0/root", "May:tokenisation"},
		{
			"Stanford", "saw/VBD/0/root stars/NNS/1/dobj in/IN/1/prep May/NNP/3/pobj falling/VBG/2/vmod",
			"saw/VBD/0/root stars/NNS/1/dobj in/IN/2/prep May/NNP/3/pobj falling/VBG/4/vmod", "in:prepositional falling:clause",
		},
		{
			"by tag", "sah/VVFIN/0/ROOT Sterne/NN/1/X1 im/APPRART/1/MO Mai/NN/3/NK",
			"sah/VVFIN/0/ROOT Sterne/NN/3/X1 im/APPRART/4/MO Mai/NN/1/NK", "Sterne:other im:prepositional Mai:other",
		},
	} {
		pairs := score(t, sentences(t, c.gold), sentences(t, c.parse), attach.Rules{Universal: true})
		var got []string
		for _, f := range factor.Explain(&pairs[0], attach.Rules{Universal: true}, true) {
			got = append(got, fmt.Sprintf("%s:%s", pairs[0].Gold[f.Word].Form, factor.Descriptions[f.Kind].Key))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}

// plainPlace measures an arc straight from the definitions.
func plainPlace(heads []int, word int) factor.Place {
	head, depth, siblings, degree := heads[word], 0, -1, 0
	for at := word; at != 0; at = heads[at] {
		depth++
	}
	low, high := min(head, word), max(head, word)
	for other := 1; other < len(heads); other++ {
		if heads[other] == head {
			siblings++
		}
		above := other
		for above != 0 && above != head {
			above = heads[above]
		}
		if low < other && other < high && above != head && (heads[other] < low || heads[other] > high) {
			degree++
		}
	}
	var place factor.Place
	for f, n := range []int{len(heads) - 1, high - low, depth, siblings, degree} {
		place[f] = uint8(factor.Buckets[f].Of(n))
	}
	if head == 0 {
		place[factor.ArcLength] = factor.NoBucket
	}
	return place
}

func TestPlacesFollowTheDefinitions(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		order := r.Perm(1 + r.IntN(70))
		heads, words := make([]int, len(order)+1), make([]tree.Word, len(order))
		for i := 1; i < len(order); i++ {
			heads[order[i]+1] = order[r.IntN(i)] + 1
		}
		for i := range words {
			words[i].Head = int32(heads[i+1])
		}
		relabelled := slices.Clone(words)
		for i := range relabelled {
			relabelled[i].Relation = tree.Intern("dep")
		}
		faults := factor.Explain(&attach.Pair{Gold: words, Parse: relabelled, SameSplit: true}, attach.Rules{}, true)
		for i := range words {
			if want := plainPlace(heads, i+1); faults[i].Gold != want || faults[i].Parse != want {
				t.Fatalf("heads %v, word %d: got %+v, want %v", heads, i+1, faults[i], want)
			}
		}
	}
}

func checkSums(t *testing.T, gold, parse string, rules attach.Rules) {
	golds := fixture.Read(t, gold).Sentences
	pairs := score(t, golds, fixture.Read(t, parse).Sentences, rules)
	var b factor.Breakdown
	errors := b.Add(factor.NewGold(golds, rules), pairs, true)
	var las compare.Counts
	for i := range pairs {
		las.Add(rules.Attached(&pairs[i], true))
	}
	want, wrong := factor.Cell{Gold: las.Gold, Found: las.Correct, Predicted: las.Predicted, Right: las.Correct}, 0
	for _, n := range errors.ByKind {
		wrong += n
	}
	if wrong != las.Gold-las.Correct || errors.Words != las.Gold {
		t.Errorf("%d errors in %d words for a LAS of %v", wrong, errors.Words, las)
	}
	var sums [factor.Factors + 1]factor.Cell
	add := func(sum *factor.Cell, c factor.Cell) {
		sum.Gold, sum.Found, sum.Predicted, sum.Right = sum.Gold+c.Gold, sum.Found+c.Found, sum.Predicted+c.Predicted, sum.Right+c.Right
	}
	for f, cells := range b.ByFactor {
		for _, cell := range cells {
			add(&sums[f], cell)
		}
	}
	for _, relation := range b.Relations() {
		add(&sums[factor.Factors], b.Relation(relation))
	}
	for f, sum := range sums {
		if sum != want {
			t.Errorf("breakdown %d adds up to %v, want %v", f, sum, want)
		}
	}
}

func TestCountsAddUpToLAS(t *testing.T) {
	checkSums(t, fixture.Path(t, "example/gold/web.conll"), fixture.Path(t, "example/outputs/malt-eager/web.conll"), attach.Rules{SkipForms: true})
}

func TestReferenceCountsAddUpWithOwnTokens(t *testing.T) {
	gold, parse := fixture.Reference(t, "studies/conll18/gold/zh_gsd.conllu.gz"), fixture.Reference(t, "studies/conll18/systems/Stanford-18/zh_gsd.conllu.gz")
	checkSums(t, gold, parse, attach.Rules{Universal: true})
}

func TestMissingOutputFindsNothing(t *testing.T) {
	var b factor.Breakdown
	b.AddMissing(factor.NewGold(sentences(t, "a/DET/2/det b/NOUN/0/root"), attach.Rules{}))
	if got := b.Relation(tree.Intern("det")); got != (factor.Cell{Gold: 1}) {
		t.Errorf("got %+v", got)
	}
}

func BenchmarkAdd(b *testing.B) {
	read := func(name string) []tree.Sentence { return fixture.Read(b, fixture.Path(b, name)).Sentences }
	golds := read("example/gold/news.conll")
	pairs := score(b, golds, read("example/outputs/malt-eager/news.conll"), attach.Rules{})
	gold, words := factor.NewGold(golds, attach.Rules{}), 0
	var breakdown factor.Breakdown
	for b.Loop() {
		words += breakdown.Add(gold, pairs, true).Words
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(words), "ns/word")
}

func TestACycleHasNoDepth(t *testing.T) {
	gold := sentences(t, "a/DET/2/det b/NOUN/3/nsubj c/VERB/0/root")[0].Words
	cycle := slices.Clone(gold)
	cycle[1].Head = 1
	faults := factor.Explain(&attach.Pair{Gold: gold, Parse: cycle, SameSplit: true, ParseBroken: true}, attach.Rules{}, true)
	if len(faults) != 1 || faults[0].Parse[factor.Depth] != factor.NoBucket || faults[0].Gold[factor.Depth] == factor.NoBucket {
		t.Errorf("got %+v", faults)
	}
}

package gaps_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/gaps"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/tree"
)

const question = "(S (VP (WP 0=What) (VB 4=eat)) (VBD 1=did) (NP (DT 2=the) (NN 3=dog)) (. 5=?))"

func TestScores(t *testing.T) {
	for _, c := range []struct {
		name, gold, parse string
		all, gapped       compare.Counts
		leafAncestor      float64
	}{
		{"the same", question, question, compare.Of(3, 3), compare.Of(1, 1), 1},
		{
			"a continuous parse", question, "(S (WP What) (VBD did) (NP (DT the) (NN dog)) (VP (VB eat)) (. ?))",
			compare.Of(2, 3), compare.Counts{Gold: 1}, (1 - 2.0/6 + 3 + 1 - 1.0/8) / 5,
		},
		{
			"a comma is no gap", "(ROOT (NP (NN 0=a) (NN 2=b)) ($, 1=,))", "(NP (NN a) (XY ,) (NN b))",
			compare.Of(1, 1), compare.Counts{}, 1,
		},
		{
			"a mark by its form", "(S (NN 0=a) (NP (XY 1=&)) (NN 2=b))", "(NOPARSE (NN 0=a) (XY 1=&) (NN 2=b))",
			compare.Counts{Gold: 1}, compare.Counts{}, 0,
		},
		{"a failed parse", question, "(())", compare.Counts{Gold: 3}, compare.Counts{Gold: 1}, 0},
	} {
		scorer := gaps.NewScorer(gaps.Proper())
		d := scorer.Compare(fixture.Discontinuous(t, c.gold)[0], fixture.Discontinuous(t, c.parse)[0])
		if got := scorer.LeafAncestor(); d.Labelled != c.all || d.Gapped != c.gapped || math.Abs(got-c.leafAncestor) > 1e-9 {
			t.Errorf("%s: got %v, %v and %f, want %f", c.name, d.Labelled, d.Gapped, got, c.leafAncestor)
		}
	}
}

func TestOnlyGapped(t *testing.T) {
	rules := gaps.Proper()
	rules.OnlyGapped = true
	gold := fixture.Discontinuous(t, question)[0]
	if d := gaps.NewScorer(rules).Compare(gold, gold); d.Labelled != compare.Of(1, 1) {
		t.Errorf("got %v", d.Labelled)
	}
}

// randomTree hangs words and phrases from phrases at random. Every fourth word is a comma.
func randomTree(r *rand.Rand, words int) tree.Discontinuous {
	var n tree.Nester
	n.Start()
	phrases := []int32{tree.Top}
	for range r.IntN(2 * words) {
		phrase := n.Phrase(tree.Intern([]string{"A", "B"}[r.IntN(2)]))
		n.Attach(phrase, phrases[r.IntN(len(phrases))])
		phrases = append(phrases, phrase)
	}
	for i := range words {
		word := tree.Intern([]string{"w", "w", "w", ","}[i%4])
		n.Attach(n.Word(word, word), phrases[r.IntN(len(phrases))])
	}
	t, _ := n.Tree(0)
	return t
}

type wordSet struct {
	label string
	words uint // a bit for each scored word
}

// gapsIn counts the runs of zeros between the ones.
func (s wordSet) gapsIn() (count int) {
	for bit := range 30 {
		if s.words>>bit&3 == 1 && s.words>>(bit+1) != 0 {
			count++
		}
	}
	return count
}

// wordSets returns the brackets of a randomTree by their definition.
func wordSets(t tree.Discontinuous, labelled bool) map[wordSet]int {
	sets := map[wordSet]int{}
	for _, n := range t.Nested.Nodes[1:] {
		var set wordSet
		if labelled {
			set.label = n.Label.String()
		}
		for _, place := range t.Places[n.Start:n.End] {
			if place%4 != 3 {
				set.words |= 1 << (place - place/4)
			}
		}
		if set.words != 0 {
			sets[set]++
		}
	}
	return sets
}

func countByGaps(gold, parse map[wordSet]int) []compare.Counts {
	counts := make([]compare.Counts, len(gaps.Ranges))
	all := maps.Clone(gold)
	maps.Copy(all, parse)
	for set := range all {
		counts[gaps.Ranges.Of(set.gapsIn())].Add(compare.Counts{Correct: min(gold[set], parse[set]), Gold: gold[set], Predicted: parse[set]})
	}
	return counts
}

func TestCountsAreThoseOfSetsOfWords(t *testing.T) {
	r, scorer := rand.New(rand.NewPCG(1, 2)), gaps.NewScorer(gaps.Proper())
	matchedWithGaps := 0
	for range 5000 {
		words := 1 + r.IntN(10)
		gold, parse := randomTree(r, words), randomTree(r, words)
		d := scorer.Compare(gold, parse)
		var breakdown gaps.Breakdown
		breakdown.Add(d, words)
		want := countByGaps(wordSets(gold, true), wordSets(parse, true))
		unlabelled := compare.Sum(countByGaps(wordSets(gold, false), wordSets(parse, false)))
		if !slices.Equal(breakdown.ByGaps, want) || d.Labelled != compare.Sum(want) || d.Gapped != compare.Sum(want[1:]) || d.Unlabelled != unlabelled {
			t.Fatalf("%v against %v: got %+v and %v, want %v and %v", parse, gold, d.Score, breakdown.ByGaps, want, unlabelled)
		}
		matchedWithGaps += d.Gapped.Correct
	}
	if matchedWithGaps < 50 {
		t.Errorf("only %d brackets with gaps matched", matchedWithGaps)
	}
}

func TestParsesOfOtherWordsAreProjected(t *testing.T) {
	const twoSentences = question + "\n(S (NP (PRP 0=It)) (VP (VBD 1=ate)) (. 2=.))\n"
	for _, c := range []struct{ name, parses, want string }{
		{
			"no punctuation", "(S (VP (WP 0=What) (VB 4=eat)) (VBD 1=did) (NP (DT 2=the) (NN 3=dog)))\n(S (NP (PRP 0=It)) (VP (VBD 1=ate)))",
			"[{3 3 3} {3 3 3}]",
		},
		{
			"a word in two, and a phrase that ends inside it",
			"(S (VP (WP 0=What) (VB 5=eat)) (VBD 1=did) (NP (X (DT 2=the) (NN 3=do)) (NN 4=g)) (. 6=?))\n(S (PRP 0=It) (VBD 1=ate) (. 2=.))",
			"[{3 3 4} {1 3 1}]",
		},
		{
			"two sentences as one",
			"(S (S (VP (WP 0=What) (VB 4=eat)) (VBD 1=did) (NP (DT 2=the) (NN 3=dog))) (NP (. 5=?) (PRP 6=It)) (VP (VBD 7=ate)) (. 8=.))",
			"[{3 3 4} {2 3 2}]",
		},
		{
			"a dropped word", "(S (VP (WP 0=What) (VB 3=eat)) (VBD 1=did) (NN 2=dog) (. 4=?))\n(S (PRP 0=It) (VBD 1=ate) (. 2=.))",
			"[{0 3 0} {1 3 1}]",
		},
	} {
		gold, scorer := fixture.Discontinuous(t, twoSentences), gaps.NewScorer(gaps.Proper())
		batch, _, err := align.All(scorer.Side("gold", tree.SliceStream(gold)),
			scorer.Side("parses", tree.SliceStream(fixture.Discontinuous(t, c.parses))), scorer.Options())
		if err != nil {
			t.Fatal(err)
		}
		projector, projections := gaps.Projector{Scorer: scorer}, make([]gaps.Projection, len(gold))
		for _, link := range batch.Links {
			projector.Project(batch, link, projections)
		}
		var counts []compare.Counts
		for i, p := range projections {
			counts = append(counts, scorer.Compare(gold[i], p.Tree).Labelled)
			counts[i].Predicted += p.Stray
		}
		if got := fmt.Sprint(counts); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

// splitAtRandom cuts a text into sentences and words, and brackets the words without gaps.
func splitAtRandom(r *rand.Rand, text string) string {
	var out strings.Builder
	open := 0
	for i, letter := range text {
		if open == 0 {
			out.WriteString("(ROOT (S (T ")
			open = 2
		}
		out.WriteRune(letter)
		switch last := i+1 == len(text); {
		case last || r.IntN(12) == 0:
			out.WriteString(strings.Repeat(")", open+1) + "\n")
			open = 0
		case r.IntN(4) > 0:
			closed, opened := r.IntN(open-1), r.IntN(2)
			out.WriteString(strings.Repeat(")", closed+1) + strings.Repeat(" (A", opened) + " (T ")
			open += opened - closed
		}
	}
	return out.String()
}

func TestContinuousParsesAreProjectedAsByPackageAlign(t *testing.T) {
	r, scorer := rand.New(rand.NewPCG(3, 4)), gaps.NewScorer(gaps.Proper())
	continuous := bracket.NewScorer(bracket.Preset("collins"))
	nested := func(trees []tree.Discontinuous) tree.Stream[tree.Tree] {
		var all []tree.Tree
		for _, t := range trees {
			all = append(all, t.Nested)
		}
		return tree.SliceStream(all)
	}
	for range 500 {
		const text = "abcdefghijklmnopqrstuvwxyz"
		goldText, parseText := splitAtRandom(r, text), splitAtRandom(r, text)
		gold, parses := fixture.Discontinuous(t, goldText), fixture.Discontinuous(t, parseText)
		batch, _, err := align.All(scorer.Side("gold", tree.SliceStream(gold)), scorer.Side("parses", tree.SliceStream(parses)), align.Options{})
		plain, _, plainErr := align.All(align.Trees("gold", nested(gold)), align.Trees("parses", nested(parses)), align.Options{})
		if err != nil || plainErr != nil {
			t.Fatal(err, plainErr)
		}
		got, want := make([]gaps.Projection, len(gold)), make([]align.Projection, len(gold))
		for i, link := range batch.Links {
			(&gaps.Projector{Scorer: scorer}).Project(batch, link, got)
			new(align.Projector).Project(plain, plain.Links[i], want)
		}
		for i := range gold {
			score, wanted := scorer.Compare(gold[i], got[i].Tree).Score, continuous.Compare(gold[i].Nested, want[i].Tree).Score
			if score.Labelled != wanted.Labelled || score.Tags != wanted.Tags || got[i].Stray != want[i].Stray {
				t.Fatalf("sentence %d of\n%s\n%s: got %v and %d stray, want %v and %d",
					i+1, goldText, parseText, score, got[i].Stray, wanted, want[i].Stray)
			}
		}
	}
}

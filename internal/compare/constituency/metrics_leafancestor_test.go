package constituency

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/tree"
)

func TestLeafAncestor(t *testing.T) {
	// The lineages are: a: S ( NP; b: S ) NP; c: ) S VP (.
	const gold = "(S (NP (D a) (N b)) (VP (V c)) (. .))"
	for parse, want := range map[string]float64{
		"(S (NP (D a) (N b)) (VP (V c) (. .)))": 1,
		"(S (PP (D a) (N b)) (VP (V c)) (. .))": (5.0/6 + 5.0/6 + 1) / 3,
		// a: S ( ) NP; b: S VP (; c: ) S VP.
		"(S (NP (D a)) (VP (N b) (V c)) (. .))": (6.0/7 + 4.0/6 + 6.0/7) / 3,
		// a: S (; b: S; c: ) S.
		"(S (D a) (N b) (V c) (. .))": (4.0/5 + 2.0/4 + 4.0/6) / 3,
	} {
		diff := bracket.NewScorer(bracket.Preset("")).Compare(fixture.Tree(t, gold), fixture.Tree(t, parse))
		if got := leafAncestor(&diff); math.Abs(got-want) > 1e-12 {
			t.Errorf("%s scores %v, want %v", parse, got, want)
		}
	}
}

// plainLineage follows the definition word for word.
func plainLineage(t tree.Tree, word int32) (items []tree.Sym) {
	started, ended := false, false
	for _, phrase := range t.Nodes[1:] {
		if word < phrase.Start || word >= phrase.End {
			continue
		}
		if !ended && phrase.End == word+1 {
			items, ended = append(items, bracket.PhraseEnd), true
		}
		items = append(items, phrase.Label)
		if !started && phrase.Start == word {
			items, started = append(items, bracket.PhraseStart), true
		}
	}
	return items
}

// randomPhrases returns phrases over so many words, often with long chains over one span.
func randomPhrases(random *rand.Rand, words int) string {
	switch {
	case random.IntN(2) == 0:
		return "(" + string(rune('A'+random.IntN(2))) + " " + randomPhrases(random, words) + ")"
	case words == 1:
		return "(T w)"
	}
	left := 1 + random.IntN(words-1)
	return randomPhrases(random, left) + " " + randomPhrases(random, words-left)
}

func TestLeafAncestorFollowsItsDefinition(t *testing.T) {
	random, scorer := rand.New(rand.NewPCG(1, 2)), bracket.NewScorer(bracket.Preset(""))
	for range 1000 {
		words := 1 + random.IntN(9)
		gold := fixture.Tree(t, "(TOP "+randomPhrases(random, words)+")")
		parse := fixture.Tree(t, "(TOP "+randomPhrases(random, words)+")")
		want := 0.0
		for word := range int32(words) {
			want += bracket.Similarity(plainLineage(gold, word), plainLineage(parse, word)) / float64(words)
		}
		diff := scorer.Compare(gold, parse)
		if got := leafAncestor(&diff); math.Abs(got-want) > 1e-12 {
			t.Fatalf("%s scores %v against %s, want %v", parse, got, gold, want)
		}
	}
}

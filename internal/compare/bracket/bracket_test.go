package bracket_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/tree"
)

var labels = []tree.Sym{tree.Intern("A"), tree.Intern("B")}

func randomNodes(random *rand.Rand, start, end int32) []tree.Node {
	var nodes []tree.Node
	for random.IntN(2) == 0 {
		nodes = append(nodes, tree.Node{Label: labels[random.IntN(2)], Start: start, End: end})
	}
	if end-start > 1 {
		middle := start + 1 + random.Int32N(end-start-1)
		nodes = slices.Concat(nodes, randomNodes(random, start, middle), randomNodes(random, middle, end))
	}
	return nodes
}

func TestMatchEqualsTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var matcher bracket.Matcher
	for range 3000 {
		words := 1 + random.Int32N(9)
		gold, parse := randomNodes(random, 0, words), randomNodes(random, 0, words)
		free, matched, crossing := slices.Clone(gold), 0, 0
		for _, n := range parse {
			if i := slices.Index(free, n); i >= 0 {
				free, matched = slices.Delete(free, i, i+1), matched+1
			}
			if slices.ContainsFunc(gold, n.Crosses) {
				crossing++
			}
		}
		got := matcher.Match(gold, parse, int(words))
		if got.Labelled.Correct != matched || got.Crossing != crossing || got.Labelled.Gold != len(gold) || got.Labelled.Predicted != len(parse) {
			t.Fatalf("%v against %v: %+v, want %d matched and %d crossing", parse, gold, got, matched, crossing)
		}
	}
}

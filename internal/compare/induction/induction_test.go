package induction_test

import (
	"maps"
	"testing"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/induction"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/tree"
)

var rules = bracket.Preset("unlabelled")

func TestRecall(t *testing.T) {
	// The spans that count are "the goat" (twice an NP), "eats old hay" (an S and a VP) and "old hay".
	gold := induction.NewGold(rules, []tree.Tree{
		fixture.Tree(t, "(S (NP (NP (D the) (N goat))) (, ,) (S (VP (V eats) (NP (ADJP (A old)) (N hay)))) (. .))"),
	})
	parse := fixture.Tree(t, "(X (X (X (T the) (T goat) (T ,)) (T eats)) (X (T old) (T hay) (T .)))")
	cases := []struct {
		name   string
		parses []tree.Tree
		np, vp int
	}{
		{"a parse", []tree.Tree{parse}, 2, 0},
		{"a failed parse", make([]tree.Tree, 1), 0, 0},
		{"left-branching", gold.LeftBranching(), 1, 0},
		{"right-branching", gold.RightBranching(), 1, 1},
	}
	for _, c := range cases {
		want := induction.Recall{"NP": compare.Of(c.np, 2), "VP": compare.Of(c.vp, 1), "S": compare.Of(c.vp, 1)}
		if got := gold.Recall(c.parses); !maps.Equal(got, want) {
			t.Errorf("%s has %v, want %v", c.name, got, want)
		}
	}
}

func TestBinarisedTreesAreBinaryAndHoldTheGold(t *testing.T) {
	trees := append(fixture.Trees(t, fixture.Path(t, "example/gold/web.mrg")), fixture.Tree(t, "(S (. !))"))
	scorer := bracket.NewScorer(rules)
	for i, binary := range induction.NewGold(rules, trees).Binarised() {
		d := scorer.Compare(trees[i], binary)
		want := compare.Counts{Correct: d.Labelled.Gold, Gold: d.Labelled.Gold, Predicted: max(0, len(d.Gold.Words)-2)}
		if d.Labelled != want {
			t.Fatalf("%v has the counts %v, want %v", binary, d.Labelled, want)
		}
	}
}

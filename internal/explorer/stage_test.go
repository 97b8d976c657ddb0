package explorer

import (
	"slices"
	"testing"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/tree"
)

func TestStagesGetTheirPunctuationBack(t *testing.T) {
	gold := fixture.Tree(t, "(S (`` ``) (VP (VB give) (PRT (RP up)) (, ,) (NP (NN now))) (. .))")
	parse := fixture.Tree(t, "(S (`` ``) (VP (VB give) (PRT (RP up))) (, ,) (NN now) (. .))")
	scorer := bracket.NewScorer(bracket.Preset("collins"))
	r := newRestorer(gold, parse, scorer)
	g, _ := scorer.Prepare(gold, parse)
	whole, places := r.restore(Stage{g, diagram.Places{Words: []int{0, 2}}})
	if whole.String() != gold.String() || !slices.Equal(places.Words, []int{1, 4}) {
		t.Errorf("restored as %s, with the words %v", whole, places.Words)
	}
}

// Every stage of real repairs is restored to a proper tree that scores as the stage does.
func TestRestoredStagesAreTheSameTrees(t *testing.T) {
	parses := fixture.Trees(t, fixture.Path(t, "example/outputs/stanford-pcfg/fiction.mrg"))
	labels, err := repair.NewLabels(repair.Penn, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, preset := range []string{"collins", "unlabelled"} {
		scorer, checker, checked := bracket.NewScorer(bracket.Preset(preset)), bracket.NewScorer(bracket.Preset(preset)), 0
		for i, gold := range fixture.Trees(t, fixture.Path(t, "example/gold/fiction.mrg")) {
			r := newRestorer(gold, parses[i], scorer)
			g, p := scorer.Prepare(gold, parses[i])
			_, stages := repair.New(labels).Trace(g, p, 100)
			for _, stage := range stages {
				whole, _ := r.restore(Stage{Tree: stage})
				crosses := func(n tree.Node) bool { return slices.ContainsFunc(whole.Nodes, n.Crosses) }
				if _, again := checker.Prepare(gold, whole); !slices.Equal(again.Nodes, stage.Nodes) ||
					slices.ContainsFunc(whole.Nodes, crosses) || !slices.Equal(whole.Branches().Tree().Nodes, whole.Nodes) {
					t.Fatalf("%s, sentence %d: %s became %s", preset, i+1, stage, whole)
				}
				checked++
			}
		}
		if checked < 300 {
			t.Errorf("%s: only %d stages", preset, checked)
		}
	}
}

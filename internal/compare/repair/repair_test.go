package repair_test

import (
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/tree"
)

const (
	germanGold  = "(S (VVFIN traf) (NP (ART den) (NN Maler)) (MPN (NE Max) (NE Ernst)) (AVP (ADV dort)))"
	germanParse = "(S (VVFIN traf) (NP (ART den) (NN Maler) (MPN (NE Max) (NE Ernst))) (AVP (ADV dort)))"
	chineseGold = "(IP (NP (PN 他)) (VP (VV 说) (IP (NP (PN 我)) (VP (VV 来)))))"
)

func TestSteps(t *testing.T) {
	for _, c := range []struct {
		name, preset string
		overrides    map[string][]string
		gold, parse  string
		steps, text  string
	}{
		{
			name: "a PP too low", preset: repair.Penn,
			gold:  "(VP (VBN named) (S (NP (NP (JJ chief) (NN executive) (NN officer)) (PP (IN of) (NP (NNP Google))))) (PP (IN in) (NP (CD 1999))))",
			parse: "(VP (VBN named) (S (NP (NP (JJ chief) (NN executive) (NN officer)) (PP (IN of) (NP (NP (NNP Google)) (PP (IN in) (NP (CD 1999))))))))",
			steps: "pp:7", text: "Move the PP “in 1999” up from NP to VP.",
		},
		{
			name: "ADVP for PP", preset: repair.Penn,
			gold:  "(VP (VB get) (PP (IN out) (PP (IN of) (NP (PRP$ their) (NNS positions)))) (PP (IN at) (NP (DT any) (NN cost))) (NP (NNP Monday) (NN morning)))",
			parse: "(VP (VB get) (ADVP (IN out) (PP (IN of) (NP (PRP$ their) (NNS positions)))) (PP (IN at) (NP (DT any) (NN cost))) (NP (NNP Monday) (NN morning)))",
			steps: "label:2", text: "Relabel “out of their positions” from ADVP to PP.",
		},
		{
			name: "a missing NP", preset: repair.Penn,
			gold:  "(VP (VBD saw) (NP (NP (NNS stars)) (PP (IN with) (NP (NNS rings)))))",
			parse: "(VP (VBD saw) (NP (NNS stars)) (PP (IN with) (NP (NNS rings))))",
			steps: "pp:1", text: "Add the missing NP over “stars with rings”.",
		},
		{
			name: "a repeated bracket", preset: repair.Penn,
			gold: "(S (NP (DT a) (NN b)) (VBD c) (. .))", parse: "(S (NP (NP (DT a) (NN b))) (VBD c) (. .))",
			steps: "unary:1", text: "Remove the extra NP over “a b”.",
		},
		{
			name: "another treebank", preset: repair.Generic, gold: germanGold, parse: germanParse,
			steps: "MPN attachment:2", text: "Move the MPN “Max Ernst” up from NP to S.",
		},
		{
			name: "the manifest's sets", preset: repair.Generic, overrides: map[string][]string{"np": {"NP", "MPN"}},
			gold: germanGold, parse: germanParse, steps: "np:2", text: "Move the MPN “Max Ernst” up from NP to S.",
		},
		{
			name: "Chinese", preset: repair.Chinese, gold: chineseGold,
			parse: "(IP (NP (PN 他)) (VP (VV 说)) (IP (NP (PN 我)) (VP (VV 来))))",
			steps: "clause:2", text: "Move the IP “我 来” down from IP to VP.",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			gold, parse := bracket.NewScorer(bracket.Preset("collins")).Prepare(fixture.Tree(t, c.gold), fixture.Tree(t, c.parse))
			steps := repair.New(labels(t, c.preset, c.overrides)).Repair(gold, parse)
			if got := summary(steps); got != c.steps {
				t.Fatalf("got the steps %q, want %q", got, c.steps)
			}
			if got := steps[0].Describe(gold.Words); got != c.text {
				t.Errorf("got %q, want %q", got, c.text)
			}
		})
	}
}

func TestFailedParseHasNoSteps(t *testing.T) {
	if steps := repair.New(labels(t, repair.Penn, nil)).Repair(fixture.Tree(t, germanGold), tree.Tree{}); steps != nil {
		t.Errorf("got %v", steps)
	}
}

func TestPresetFor(t *testing.T) {
	for want, gold := range map[string][]tree.Tree{
		repair.Penn:    fixture.Trees(t, fixture.Path(t, "example/gold/web.mrg")),
		repair.Chinese: {fixture.Tree(t, chineseGold)},
		repair.Generic: {fixture.Tree(t, germanGold)},
	} {
		if got := repair.PresetFor(gold); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestUnknownSet(t *testing.T) {
	_, err := repair.NewLabels(repair.Penn, map[string][]string{"nouns": {"NP"}})
	if err == nil || !strings.Contains(err.Error(), "nominal") {
		t.Errorf("got %v, want the names of the sets", err)
	}
}

package diagram

import (
	"fmt"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare/gaps"
	"github.com/corral/corral/internal/fixture"
)

func TestGappedTreesAreMarkedAndFolded(t *testing.T) {
	trees := fixture.Discontinuous(t,
		"(ROOT (S (VP (VB 5=eat) (WP 0=What)) (VBD 1=did) (NP (DT 2=the) (NN 4=dog))) (, 3=,) (. 6=?))\n"+
			"(ROOT (S (WP 0=What) (VB 1=did) (NP (DT 2=the) (, 3=,) (NN 4=dog)) (VP (VB 5=eat))) (. 6=?))")
	scorer := gaps.NewScorer(gaps.Proper())
	panels := Versus(MarkGappedGold(scorer, trees[0], trees[1]), MarkGappedParse(scorer, trees[0], trees[1]), "P")
	expect(t, strings.Join(panels[0].Words(), " "), "What did the , dog eat ?")
	if phrases := panels[0].Tree.Kids[0].Kids; !phrases[0].Gapped() || phrases[2].Gapped() {
		t.Error("the verb phrase, and only that, should have a gap")
	}
	folded := Fold(panels)
	expect(t, brackets(folded[0].Tree), "(ROOT (S (VP:missing (WP What) (VB eat)) (VBD did) (NP ^ the , dog)) (. ?))")
	expect(t, brackets(folded[1].Tree), "(ROOT (S (WP What) (VB:mislabel did) (NP ^ the , dog) (VP:extra (VB eat))) (. ?))")
}

func TestTreeOfTooManyGapsSaysSo(t *testing.T) {
	const words = 1000
	var text strings.Builder
	for i := range words {
		fmt.Fprintf(&text, "(A (T %d=w) ", i*7%words)
	}
	tangle := fixture.Discontinuous(t, text.String()+strings.Repeat(")", words))[0]
	expect(t, brackets(MarkGappedParse(gaps.NewScorer(gaps.Proper()), tangle, tangle)), "(too many gaps to draw:faint)")
}

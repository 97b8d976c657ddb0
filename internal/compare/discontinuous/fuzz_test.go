package discontinuous_test

import (
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/discontinuous"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/svg"
)

// FuzzScore scores and draws any output. Whatever that holds, every bracket of the gold is counted.
func FuzzScore(f *testing.F) {
	const goldText = "(S (VP (N 0=Dogs) (V 2=bark)) (A 1=do) (. 3=.))\n(S (NP (D 0=The) (N 2=cat)) (, 1=,) (VP (V 3=purrs)))\n"
	f.Add(goldText, false)
	f.Add("(S (VP (N 0=Dogs) (V 3=ark)) (A 1=do) (V 2=b) (NP (. 4=.) (D 5=The)))\n(S (N 1=cat) (, 0=,) (V 2=purrs))\n", true)
	f.Add("(S (N Dogs) (VP (V bark)))\n(S (D The) (N cat) (N cat) (V purrs))\n", true)
	readGold := func(read func(*format.Reader) error) error {
		reader, _ := format.NewReader(strings.NewReader(goldText), "gold", format.Options{})
		return read(reader)
	}
	source := structure.Source{Files: []structure.File{readGold}}
	gold, problems := discontinuous.Structure{}.Load(structure.NewScoring(structure.Settings{}), source)
	if len(problems) > 0 {
		f.Fatal(problems)
	}
	f.Fuzz(func(t *testing.T, text string, mend bool) {
		output, err := format.NewReader(strings.NewReader(text), "output", format.Options{Role: format.Submission, Mend: mend})
		if err != nil {
			return
		}
		outcome, err := gold.Score(output, structure.Options{Mend: mend})
		if err != nil {
			return
		}
		all, gapped := outcome.Totals[constituency.F1], outcome.Totals[discontinuous.DiscF1]
		if all.Gold != 5 || gapped.Gold != 1 || all.Correct > min(all.Gold, all.Predicted) {
			t.Errorf("the counts are %v, and %v with gaps", all, gapped)
		}
		for i := range outcome.Parses.Len() {
			panels := outcome.Parses.Draw(i, "Parse")
			svg.Document("", diagram.Fold(panels))
			svg.LaTeX("", diagram.FocusPanels(panels))
		}
	})
}

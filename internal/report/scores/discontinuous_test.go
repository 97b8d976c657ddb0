package scores_test

import (
	"testing"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/analysis/analysistest"
	"github.com/corral/corral/internal/report/scores"
	"github.com/corral/corral/internal/report/sentences"
)

// A study may have a corpus of each structure. Each count of brackets with gaps then opens just the sentences that have them.
func TestGapsAreCountedAndLinkedBesideContinuousTrees(t *testing.T) {
	const (
		question = "(S (VP (WP 0=What) (VB 3=eat)) (VBD 1=did) (NP (PRP 2=you)) (. 4=?))\n"
		twoGaps  = "(S (VP (A 0=a) (A 2=c) (A 4=e)) (B 1=b) (B 3=d))\n"
		plain    = "(S (NP (PRP We)) (VP (VBD ate)) (. .))\n"
	)
	r := analysistest.Report(t, []analysis.Analysis{scores.New(), sentences.New()}, map[string]string{
		"experiments.yaml": "title: T\ncorpora: [{id: gapped, trees: gold.dbr}, {id: plain, trees: gold.mrg}]\n" +
			"parsers: [{id: p, output: 'p/{corpus}'}]\n",
		"gold.dbr": question + twoGaps + question,
		"p/gapped": question + "(S (VP (A 0=a) (A 2=c)) (B 1=b) (B 3=d) (A 4=e))\n(())\n",
		"gold.mrg": plain,
		"p/plain":  plain,
	})
	if counts := analysistest.FollowLinks(t, r, analysistest.Every); counts == 0 {
		t.Error("no count is linked")
	}
	want := map[string]float64{"0": 100 * 2 * 3.0 / (5 + 3), "1": 50, "2": 0}
	for _, row := range r.Results {
		if row.Analysis != "brackets-by-gaps" {
			continue
		}
		if f1, due := want[row.Item]; !due || row.Corpus != page.Average || row.Value != f1 {
			t.Errorf("got %+v", row)
		}
		delete(want, row.Item)
	}
	if len(want) > 0 {
		t.Errorf("there is no row for %v", want)
	}
}

package induction_test

import (
	"testing"

	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/agreement"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/analysis/analysistest"
	"github.com/corral/corral/internal/report/induction"
	"github.com/corral/corral/internal/report/sentences"
)

func TestRecallLeadsToTheMissedSpans(t *testing.T) {
	r := analysistest.Report(t, []analysis.Analysis{induction.New(new(agreement.Scores)), sentences.New()}, map[string]string{
		"experiments.yaml": "corpora: [{id: c, trees: gold}]\nparsers: [{id: p, output: parses}]\nscoring: {preset: unlabelled}",
		"gold": "(S (`` ``) (NP (NP (D The) (N goat))) (VP (V eats) (NP (A old) (N hay))) (. .))\n" +
			"(S (N Cats) (VP (V chase) (NP (A grey) (N mice))) (. .))\n",
		"parses": "(X (T the) (X (T goat) (X (T eats) (X (T old) (T hay)))))\n(X (T cats) (X (T chase) (X (T grey) (T mice))))\n",
	})
	table := r.Find(page.Scores, "").Sections[0].Blocks[0].(*page.Table)
	cells := map[string]page.Cell{}
	for i, column := range table.Columns {
		cells[column.Title] = table.Rows[2].Cells[i]
	}
	if np, vp := cells["NP"], cells["VP"]; int(np.Value) != 66 || vp.Value != 100 || vp.Link != (page.Link{}) {
		t.Fatalf("NP is %+v and VP %+v", np, vp)
	}
	search := analysistest.Search(analysistest.Engine(r), query.Parse(cells["NP"].Link.State))
	if search.Total.Mean.Count != 1 || search.Total.Sentences != 1 {
		t.Errorf("the recall of NP opens %q, want one span in one sentence", search.Summary())
	}
}

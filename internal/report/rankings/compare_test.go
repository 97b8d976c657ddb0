package rankings

import (
	"fmt"
	"slices"
	"testing"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/analysis/analysistest"
)

func TestALongTableOfCorporaComesLast(t *testing.T) {
	const arcs = "We\tPRP\t2\tnsubj\neat\tVBP\t0\troot\nfish\tNN\t%d\tdobj\n"
	for corpora, isLast := range map[int]bool{3: false, 25: true} {
		files := map[string]string{
			"experiments.yaml": "corpora: [{dependencies: 'gold/{corpus}'}]\nparsers: [{output: 'out/{parser}/{corpus}'}]\n",
		}
		for i := range corpora {
			files[fmt.Sprint("gold/c", i)] = fmt.Sprintf(arcs, 2)
			files[fmt.Sprint("out/a/c", i)] = fmt.Sprintf(arcs, 2)
			files[fmt.Sprint("out/b/c", i)] = fmt.Sprintf(arcs, 1)
		}
		g := New()
		r := analysistest.Report(t, []analysis.Analysis{g.Significance(), g.Rankings(), g.Compare()}, files)
		var ids []string
		r.Find(page.Compare, "").Walk(func(block page.Block) {
			if table, ok := block.(*page.Table); ok {
				ids = append(ids, table.ID)
			}
		})
		if at := slices.Index(ids, "compare-dependencies-corpora"); at < 0 || (at == len(ids)-1) != isLast {
			t.Errorf("with %d corpora, the tables are %v", corpora, ids)
		}
	}
}

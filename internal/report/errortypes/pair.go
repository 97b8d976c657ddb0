package errortypes

import (
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/profiles"
	"github.com/corral/corral/internal/study"
)

// Pair returns the errors of a study of one pair, and adds their rows of results.tsv to r.
func Pair(r *page.Report, d *study.Data) []page.Block {
	a := newBracketErrors(d.Study)
	if a.Observe(d); a.labels[0] == nil {
		return []page.Block{page.Plain("Errors have no types where labels are ignored.")}
	}
	a.rows(r)
	blocks := profiles.PairBlocks(a.costTable("", "", a.ByParser[0][0], page.Query{}), a.ByParser[0][0])
	if n := a.details[0].untyped; n > 0 {
		blocks = append(blocks, page.Textf("%s no type, for fitting no span of the gold's words or standing in too large a tree.",
			page.Counted(n, "wrong bracket has", "wrong brackets have")))
	}
	return blocks
}

package report

import (
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

// PairErrors returns the errors of a study of one pair by type, for the
// terminal, and adds their rows of results.tsv to r.
func PairErrors(r *page.Report, d *study.Data) []page.Block {
	parser := d.Outputs[0].Parser
	if parser.Kind == study.Dependencies {
		a := newDependencyErrors(d.Study)
		a.Observe(d)
		a.rows(r)
		return pairErrorBlocks(a.kindTable("", parser, d.Study.Corpora), a.byParser[0][0])
	}
	a := newBracketErrors(d.Study)
	if a.Observe(d); a.labels[0] == nil {
		return []page.Block{page.Plain("Errors have no types where labels are ignored.")}
	}
	a.rows(r)
	blocks := pairErrorBlocks(a.costTable("", "", a.byParser[0][0], page.Query{}), a.byParser[0][0])
	if n := a.details[0].untyped; n > 0 {
		blocks = append(blocks, page.Textf("%s no type, for fitting no span of the gold's words or standing in too large a tree.",
			page.Counted(n, "wrong bracket has", "wrong brackets have")))
	}
	return blocks
}

func pairErrorBlocks(table *page.Table, profile errorProfile) []page.Block {
	table.Title, table.Caption = "", nil
	if profile.failed == 0 {
		return []page.Block{table}
	}
	return []page.Block{table, page.Textf("%s left out of this table.", page.Counted(profile.failed, "failed parse is", "failed parses are"))}
}

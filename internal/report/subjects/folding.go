package subjects

import (
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// mostOpenRows is the longest table that a parser's page shows unfolded.
const mostOpenRows = 15

// NewFolding returns the analysis that folds the long tables of each parser's page, so that
// the page reads as a summary. It must be listed after all that add to those pages.
func NewFolding() analysis.Analysis {
	return analysis.Analysis{Report: func(s *study.Results, r *page.Report) {
		for _, p := range s.Parsers {
			for _, section := range analysis.ParserPage(r, p).Sections {
				for i, block := range section.Blocks {
					section.Blocks[i] = foldIfLong(block)
				}
			}
		}
	}}
}

// foldIfLong folds a long table, or tabs that open on one, under that table's title.
func foldIfLong(block page.Block) page.Block {
	first := block
	if tabs, ok := block.(page.Tabs); ok && len(tabs.Tabs[0].Blocks) > 0 {
		first = tabs.Tabs[0].Blocks[0]
	}
	if table, ok := first.(*page.Table); ok && len(table.Rows) > mostOpenRows {
		return page.Folded{Title: table.Title, Blocks: []page.Block{block}}
	}
	return block
}

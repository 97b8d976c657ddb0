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
			fold(analysis.ParserPage(r, p))
		}
	}}
}

// fold folds a page's long tables. The sections that hold nothing else would be bare headings,
// so they become the folds of one last section.
func fold(p *page.Page) {
	sections := p.Sections
	p.Sections = nil
	var folds []page.Block
	for _, section := range sections {
		if len(section.Blocks) == 1 && longTable(section.Blocks[0]) != nil {
			folds = append(folds, page.Folded{ID: section.ID, Title: section.Title, Blocks: section.Blocks})
			continue
		}
		for i, block := range section.Blocks {
			if table := longTable(block); table != nil {
				section.Blocks[i] = page.Folded{Title: table.Title, Blocks: []page.Block{block}}
			}
		}
		p.Sections = append(p.Sections, section)
	}
	if folds != nil {
		p.Add("tables", "Full tables", folds...)
	}
}

// longTable returns the long table that a block is or, for tabs, opens on. Otherwise it returns nil.
func longTable(block page.Block) *page.Table {
	if tabs, ok := block.(page.Tabs); ok && len(tabs.Tabs[0].Blocks) > 0 {
		block = tabs.Tabs[0].Blocks[0]
	}
	if table, ok := block.(*page.Table); ok && len(table.Rows) > mostOpenRows {
		return table
	}
	return nil
}

package analysis

import (
	"slices"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

// Choice returns the tabs as one block, or the blocks of the only tab.
func Choice(label string, tabs []page.Tab) []page.Block {
	switch len(tabs) {
	case 0:
		return nil
	case 1:
		return tabs[0].Blocks
	}
	return []page.Block{page.Tabs{Label: label, Tabs: tabs}}
}

// CorpusTabs offers a view of the pooled corpora and, if there are a few, of each one.
func CorpusTabs(pooled, all []*study.Corpus, view func(idSuffix string, corpora []*study.Corpus) []page.Block) []page.Block {
	const mostTabs = 8
	tabs := []page.Tab{{Title: "All", Blocks: view("", pooled)}}
	for i := 0; len(all) > 1 && len(all) <= mostTabs && i < len(all); i++ {
		tabs = append(tabs, page.Tab{Title: all[i].Name, Blocks: view("-on-"+all[i].ID, all[i:i+1])})
	}
	return Choice("Corpus", tabs)
}

// WithoutEmptyColumns drops the columns in which no cell has anything to show.
func WithoutEmptyColumns(table *page.Table) *page.Table {
	for i := len(table.Columns) - 1; i >= 0; i-- {
		if slices.ContainsFunc(table.Rows, func(row page.Row) bool { return row.Cells[i].IsNumber || row.Cells[i].Text != "" }) {
			continue
		}
		table.Columns = slices.Delete(table.Columns, i, i+1)
		for r := range table.Rows {
			table.Rows[r].Cells = slices.Delete(table.Rows[r].Cells, i, i+1)
		}
	}
	return table
}

// AddKnown adds a column to a table unless all its cells would be empty.
func AddKnown(table *page.Table, column page.Column, cell func(row int) page.Cell) {
	known := false
	for i := range table.Rows {
		known = known || cell(i).IsNumber || cell(i).Text != ""
	}
	if known {
		table.Columns = append(table.Columns, column)
		for i := range table.Rows {
			table.Rows[i].Cells = append(table.Rows[i].Cells, cell(i))
		}
	}
}

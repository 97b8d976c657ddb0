package analysis

import (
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

// MostTabs is the most corpora that get a tab each.
const MostTabs = 8

// CorpusTabs offers a view of some corpora together, under the title, and then,
// if they are few, of each of all.
func CorpusTabs(title string, together, all []*study.Corpus, view func(idSuffix string, corpora []*study.Corpus) []page.Block) []page.Block {
	tabs := []page.Tab{{Title: title, Blocks: view("", together)}}
	for i := 0; len(all) > 1 && len(all) <= MostTabs && i < len(all); i++ {
		tabs = append(tabs, page.Tab{Title: all[i].Name, Blocks: view("-on-"+all[i].ID, all[i:i+1])})
	}
	return Choice("Corpus", tabs)
}

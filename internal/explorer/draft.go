package explorer

import (
	"slices"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/tree"
)

// A draft gathers the panels of a sentence, which are laid out together.
// Parsers agree often, and their repairs meet, so it takes each tree once.
type draft struct {
	scorer *bracket.Scorer
	panels []diagram.Panel
	trees  []draftTree
}

type draftTree struct {
	tree.Tree
	panel int
}

// A cue is a panel of a draft with the places to light up in it.
type cue struct {
	panel  int
	places diagram.Places
}

func (d *draft) add(panel diagram.Panel) int {
	d.panels = append(d.panels, panel)
	return len(d.panels) - 1
}

// addParse returns the panel of a tree, marked against the gold.
func (d *draft) addParse(gold, parse tree.Tree) int {
	for _, t := range d.trees {
		if slices.Equal(t.Nodes, parse.Nodes) && slices.Equal(t.Tags, parse.Tags) {
			return t.panel
		}
	}
	panel := d.add(diagram.Panel{Tree: diagram.MarkParse(d.scorer, gold, parse)})
	d.trees = append(d.trees, draftTree{parse, panel})
	return panel
}

// A draftCase is a case with its panels, and a cue before and after each step.
type draftCase struct {
	Notes
	panels []int
	stages []cue
}

func (d *draft) addCase(c Case, notes Notes) draftCase {
	added := draftCase{Notes: notes}
	if c.Pair != nil {
		added.panels = []int{d.add(arcs(c))}
		return added
	}
	added.panels = []int{d.add(diagram.Panel{Tree: diagram.MarkGold(d.scorer, c.Gold, c.Parse)}), d.addParse(c.Gold, c.Parse)}
	if len(notes.Steps) == 0 {
		return added
	}
	r := newRestorer(c.Gold, c.Parse, d.scorer)
	for _, step := range notes.Steps {
		for _, stage := range [...]Stage{step.Before, step.After} {
			whole, places := r.restore(stage)
			added.stages = append(added.stages, cue{d.addParse(c.Gold, whole), places})
		}
	}
	return added
}

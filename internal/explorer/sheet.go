package explorer

import (
	"slices"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/svg"
	"github.com/corral/corral/internal/tree"
)

// A file is the sheets of some sentences.
type file struct {
	Shapes []string `json:"shapes"`
	Sheets []sheet  `json:"sheets"`
}

// A sheet is all drawings of one sentence.
type sheet struct {
	Parts    svg.Parts     `json:"parts"`
	Drawings []svg.Drawing `json:"drawings"` // without repeats
	Views    []view        `json:"views"`    // in the order of the sentence's parses
}

// A view is one parse. Drawings are given by their index in the sheet, and
// spots are the parts to put behind each drawing.
type view struct {
	Drawings []int      `json:"drawings"` // as from Panels
	Spots    [][][]int  `json:"spots"`    // for each of the parse's marks in the index
	Steps    []stepView `json:"steps,omitempty"`
}

type stepView struct {
	Mark     int      `json:"mark"` // among the parse's marks
	Text     string   `json:"text"`
	Drawings [2]int   `json:"drawings"` // before and after
	Spots    [2][]int `json:"spots"`
}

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

// addCase returns the panels of a case, and a cue before and after each step.
func (d *draft) addCase(c study.Case, steps []Step) (panels []int, stages []cue) {
	if c.Pair != nil {
		return []int{d.add(arcs(c))}, nil
	}
	panels = []int{d.add(diagram.Panel{Tree: diagram.MarkGold(d.scorer, c.Gold, c.Parse)}), d.addParse(c.Gold, c.Parse)}
	if len(steps) == 0 {
		return panels, nil
	}
	r := newRestorer(c.Gold, c.Parse, d.scorer)
	for _, step := range steps {
		for _, stage := range [...]Stage{step.Before, step.After} {
			whole, places := r.restore(stage)
			stages = append(stages, cue{d.addParse(c.Gold, whole), places})
		}
	}
	return panels, stages
}

// draw draws a sentence's parses, which have the given notes.
func (s *sentence) draw(notes []Notes, scorer *bracket.Scorer, shapes *svg.Shapes) sheet {
	d := draft{scorer: scorer}
	panels, stages := make([][]int, len(s.cases)), make([][]cue, len(s.cases))
	for i, c := range s.cases {
		panels[i], stages[i] = d.addCase(c, notes[i].Steps)
	}
	out, laidOut, drawings := sheet{Views: make([]view, len(s.cases))}, svg.NewSheet(d.panels, shapes), make([]int, len(d.panels))
	for panel := range d.panels {
		drawings[panel] = out.add(laidOut.Draw(panel))
	}
	for i := range out.Views {
		v, marks := &out.Views[i], distinct(notes[i].Marks)
		for _, panel := range panels[i] {
			v.Drawings = append(v.Drawings, drawings[panel])
		}
		v.Spots = make([][][]int, len(marks))
		for _, mark := range notes[i].Marks {
			light(&v.Spots[find(marks, mark.Key)], mark, laidOut, panels[i])
		}
		for n, step := range notes[i].Steps {
			shown := stepView{Mark: find(marks, step.Mark), Text: step.Text}
			for side, c := range stages[i][2*n : 2*n+2] {
				shown.Drawings[side], shown.Spots[side] = drawings[c.panel], laidOut.Spots(c.panel, c.places)
			}
			v.Steps = append(v.Steps, shown)
		}
	}
	out.Parts = laidOut.Parts
	return out
}

// add returns the index of a drawing, adding it if it is new.
func (s *sheet) add(d svg.Drawing) int {
	at := slices.IndexFunc(s.Drawings, func(e svg.Drawing) bool { return slices.Equal(d.Runs, e.Runs) })
	if at < 0 {
		at, s.Drawings = len(s.Drawings), append(s.Drawings, d)
	}
	return at
}

// light adds the spots of a mark to those of the panels of a case.
func light(spots *[][]int, mark Mark, laidOut *svg.Sheet, panels []int) {
	at := len(panels) - 1
	if mark.InGold {
		at = 0
	}
	if parts := laidOut.Spots(panels[at], diagram.Places{Nodes: mark.Nodes, Words: mark.Words}); parts != nil {
		if *spots == nil {
			*spots = make([][]int, len(panels))
		}
		(*spots)[at] = append((*spots)[at], parts...)
	}
}

// distinct returns the first mark with each key.
func distinct(marks []Mark) (firsts []Mark) {
	for _, mark := range marks {
		if find(firsts, mark.Key) < 0 {
			firsts = append(firsts, Mark{Key: mark.Key, Group: mark.Group, Title: mark.Title})
		}
	}
	return firsts
}

func find(marks []Mark, key string) int {
	for i := range marks {
		if marks[i].Key == key {
			return i
		}
	}
	return -1
}

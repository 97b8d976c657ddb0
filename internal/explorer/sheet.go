package explorer

import (
	"slices"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/svg"
)

// A sheet is all drawings of one sentence.
type sheet struct {
	Parts    []string      `json:"parts"`
	Drawings []svg.Drawing `json:"drawings"` // without repeats
	Views    []view        `json:"views"`    // in the order of the sentence's parses
}

// A view is one parse. Drawings are given by their index in the sheet.
type view struct {
	Drawings []int `json:"drawings"` // of Panels
	// Spots holds, by a mark's key, the parts to put behind each of the drawings.
	Spots map[string][][]int `json:"spots,omitempty"`
	Steps []stepView         `json:"steps,omitempty"`
}

type stepView struct {
	Mark     string `json:"mark"`
	Text     string `json:"text"`
	Drawings []int  `json:"drawings"` // before and after
}

// draw draws a sentence's parses, which have the given notes.
func (s *sentence) draw(notes []Notes, rules bracket.Rules) sheet {
	var panels []diagram.Panel
	ends := make([]int, len(s.cases)) // of each case's own panels, which its steps' follow
	for i, c := range s.cases {
		panels = append(panels, Panels(c, rules)...)
		ends[i] = len(panels)
		for _, step := range notes[i].Steps {
			panels = append(panels, step.Before, step.After)
		}
	}
	out, laidOut, next := sheet{Views: make([]view, len(s.cases))}, svg.NewSheet(panels), 0
	drawUpTo := func(end int) (drawings []int) {
		for ; next < end; next++ {
			drawings = append(drawings, out.add(laidOut.Draw(next)))
		}
		return drawings
	}
	for i := range out.Views {
		v, first := &out.Views[i], next
		v.Drawings = drawUpTo(ends[i])
		for _, mark := range notes[i].Marks {
			v.light(mark, laidOut, first)
		}
		for _, step := range notes[i].Steps {
			v.Steps = append(v.Steps, stepView{step.Mark, step.Text, drawUpTo(next + 2)})
		}
	}
	out.Parts = laidOut.Parts()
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

// light adds the spots of a mark to a view whose panels start at first.
func (v *view) light(mark Mark, laidOut *svg.Sheet, first int) {
	panel := len(v.Drawings) - 1
	if mark.InGold {
		panel = 0
	}
	spots := laidOut.Spots(first+panel, diagram.Places{Nodes: mark.Nodes, Words: mark.Words})
	if len(spots) == 0 {
		return
	}
	if v.Spots == nil {
		v.Spots = map[string][][]int{}
	}
	if v.Spots[mark.Key] == nil {
		v.Spots[mark.Key] = make([][]int, len(v.Drawings))
	}
	v.Spots[mark.Key][panel] = append(v.Spots[mark.Key][panel], spots...)
}

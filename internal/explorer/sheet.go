package explorer

import (
	"slices"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/svg"
)

// A file is the sheets of some sentences.
type file struct {
	Shapes []string `json:"shapes"`
	Sheets []sheet  `json:"sheets"`

	marks markTable
}

// A sheet is all drawings of one sentence.
type sheet struct {
	Parts    svg.Parts     `json:"parts"`
	Spots    svg.Parts     `json:"spots"`
	Drawings []svg.Drawing `json:"drawings"` // without repeats
	Views    []view        `json:"views"`    // in the order of the sentence's parses
}

// A view is one parse. Drawings and spots are given by their index in the sheet.
type view struct {
	Drawings []int `json:"drawings"` // as from Panels
	// Lit holds the spots of each of the parse's marks. One that belongs behind
	// the gold tree is given as -1 minus its index.
	Lit   [][]int    `json:"lit"`
	Steps []stepView `json:"steps,omitempty"`

	marks []int // in the file's table
}

type stepView struct {
	Mark     int      `json:"mark"` // among the parse's marks
	Text     string   `json:"text"`
	Drawings [2]int   `json:"drawings"` // before and after
	Lit      [2][]int `json:"lit"`
}

// drawFile draws sentences with what annotate says of each parse.
func drawFile(sentences []*sentence, rules bracket.Rules, annotate func(Case) Notes) *file {
	f, scorer, shapes := &file{}, bracket.NewScorer(rules), svg.NewShapes()
	for _, s := range sentences {
		d, cases := draft{scorer: scorer}, make([]draftCase, len(s.cases))
		for i, c := range s.cases {
			cases[i] = d.addCase(c, annotate(c))
		}
		f.addSheet(svg.NewSheet(d.panels, shapes), len(d.panels), cases)
	}
	f.Shapes = shapes.Elements
	return f
}

func (f *file) addSheet(laidOut *svg.Sheet, panels int, cases []draftCase) {
	var out sheet
	drawings := make([]int, panels)
	for panel := range drawings {
		drawings[panel] = out.add(laidOut.Draw(panel))
	}
	for _, c := range cases {
		v := view{Lit: make([][]int, 0, len(c.Marks)), marks: make([]int, 0, len(c.Marks))}
		for _, panel := range c.panels {
			v.Drawings = append(v.Drawings, drawings[panel])
		}
		for _, mark := range c.Marks {
			v.addMark(f.marks.number(markEntry{mark.Key, mark.Group, mark.Title}), mark, laidOut, c.panels)
		}
		for n, step := range c.Steps {
			shown := stepView{Mark: slices.Index(v.marks, f.marks.numbers[step.Mark]), Text: step.Text}
			for side, at := range c.stages[2*n : 2*n+2] {
				shown.Drawings[side], shown.Lit[side] = drawings[at.panel], laidOut.AppendSpots(nil, at.panel, at.places)
			}
			v.Steps = append(v.Steps, shown)
		}
		out.Views = append(out.Views, v)
	}
	out.Parts, out.Spots = laidOut.Parts, laidOut.Spots
	f.Sheets = append(f.Sheets, out)
}

// add returns the index of a drawing, adding it if it is new.
func (s *sheet) add(d svg.Drawing) int {
	at := slices.IndexFunc(s.Drawings, func(e svg.Drawing) bool { return slices.Equal(d.Runs, e.Runs) })
	if at < 0 {
		at, s.Drawings = len(s.Drawings), append(s.Drawings, d)
	}
	return at
}

// addMark adds the mark with the given number, or more spots to it.
func (v *view) addMark(number int, mark Mark, laidOut *svg.Sheet, panels []int) {
	at := slices.Index(v.marks, number)
	if at < 0 {
		at, v.marks = len(v.marks), append(v.marks, number)
		v.Lit = append(v.Lit, make([]int, 0, len(mark.Words)+len(mark.Nodes)))
	}
	panel, first := len(panels)-1, len(v.Lit[at])
	inGold := mark.InGold && panel > 0
	if inGold {
		panel = 0
	}
	v.Lit[at] = laidOut.AppendSpots(v.Lit[at], panels[panel], diagram.Places{Nodes: mark.Nodes, Words: mark.Words})
	for i := first; inGold && i < len(v.Lit[at]); i++ {
		v.Lit[at][i] = -1 - v.Lit[at][i]
	}
}

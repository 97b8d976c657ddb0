package svg

import (
	"slices"
	"strings"

	"github.com/corral/corral/internal/diagram"
)

// A Sheet is many drawings of one sentence. Their words stand in the same
// places, and each element that they have in common is stored once.
type Sheet struct {
	layouts []layout
	painter *painter
	scene   scene
}

// A Drawing is an svg element of class "tree", as a recipe.
type Drawing struct {
	ViewBox [4]int `json:"box"`
	// Runs give its content: pairs of an index into Sheet.Parts and the number of
	// parts to take from there.
	Runs []int `json:"runs"`
}

// Content returns what stands inside the drawing's svg element.
func (d Drawing) Content(parts []string) string {
	var content []string
	for run := range slices.Chunk(d.Runs, 2) {
		content = append(content, parts[run[0]:run[0]+run[1]]...)
	}
	return strings.Join(content, "")
}

// sheetParts is about how many labels, and how many lines, a sheet has.
const sheetParts = 256

// NewSheet lays out the panels.
func NewSheet(panels []diagram.Panel) *Sheet {
	return &Sheet{layouts: layOut(panels), painter: newPainter(sheetParts)}
}

// Draw draws the panel with the given index.
func (s *Sheet) Draw(panel int) Drawing {
	s.layouts[panel].into(&s.scene)
	b := s.scene.bounds()
	return Drawing{[4]int{b.left, b.top, b.width(), b.height()}, slices.Clone(s.painter.paint(&s.scene))}
}

// Spots returns parts that light up places of a panel when they are put before
// its own. The panel has been drawn.
func (s *Sheet) Spots(panel int, places diagram.Places) []int {
	if len(places.Nodes)+len(places.Words) == 0 {
		return nil
	}
	var parts []int
	for _, l := range s.layouts[panel].labelsAt(places) {
		if l.text != "" {
			parts = append(parts, s.painter.spot(l))
		}
	}
	return parts
}

// Parts returns the elements of all that was drawn.
func (s *Sheet) Parts() []string { return s.painter.parts }

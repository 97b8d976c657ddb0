package svg

import "github.com/corral/corral/internal/diagram"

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
	Parts   []int  `json:"parts"` // its content, as indices into Sheet.Parts
}

// NewSheet lays out the panels.
func NewSheet(panels []diagram.Panel) *Sheet {
	return &Sheet{layouts: layOut(panels), painter: newPainter()}
}

// Draw draws the panel with the given index.
func (s *Sheet) Draw(panel int) Drawing {
	s.layouts[panel].into(&s.scene)
	b := s.scene.bounds()
	return Drawing{[4]int{b.left, b.top, b.width(), b.height()}, s.painter.paint(&s.scene)}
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

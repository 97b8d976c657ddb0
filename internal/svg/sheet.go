package svg

import (
	"encoding/binary"

	"github.com/corral/corral/internal/diagram"
)

// Shapes are the distinct labels and lines of some sheets, each drawn once, at the origin.
type Shapes struct {
	Elements []string // as SVG

	painter *painter
	labels  map[label]int32
	spots   map[int]int32
	strokes map[string]int32
	key     []byte
}

// NewShapes returns an empty set of shapes.
func NewShapes() *Shapes {
	return &Shapes{painter: newPainter(), labels: map[label]int32{}, spots: map[int]int32{}, strokes: map[string]int32{}}
}

// keep makes a shape of what was painted.
func (s *Shapes) keep() int32 {
	s.Elements = append(s.Elements, s.painter.take())
	return int32(len(s.Elements) - 1)
}

// A part is a shape in a place.
type part struct{ shape, x, y int32 }

func (s *Shapes) label(l label) part {
	at := l.at
	l.at = point{}
	shape, known := s.labels[l]
	if !known {
		s.painter.label(l)
		shape = s.keep()
		s.labels[l] = shape
	}
	return part{shape, int32(at.x), int32(at.y)}
}

func (s *Shapes) spot(l *label) part {
	size := l.half*len(roles) + int(l.role)
	shape, known := s.spots[size]
	if !known {
		s.painter.spot(label{half: l.half, role: l.role}.box())
		shape = s.keep()
		s.spots[size] = shape
	}
	return part{shape, int32(l.at.x), int32(l.at.y)}
}

func (s *Shapes) stroke(one stroke) part {
	origin := one.vertices[0].point
	s.key = append(s.key[:0], byte(one.mark))
	for _, v := range one.vertices {
		s.key = binary.LittleEndian.AppendUint64(s.key, uint64(v.x-origin.x)<<32|uint64(uint32(v.y-origin.y)))
	}
	shape, known := s.strokes[string(s.key)]
	if !known {
		s.painter.stroke(one, origin)
		shape = s.keep()
		s.strokes[string(s.key)] = shape
	}
	return part{shape, int32(origin.x), int32(origin.y)}
}

// A Sheet is many drawings of one sentence. Their words stand in the same
// places, so they have most parts in common, and each part is stored once.
type Sheet struct {
	Parts Parts // of the drawings
	Spots Parts // patches that light up a label when they are put behind it

	shapes  *Shapes
	layouts []layout
	scene   scene
	lit     []*label
}

// Parts lists shapes, by their index in Shapes.Elements, with the places that
// they are moved to. Three lists compress better than one.
type Parts struct {
	Shape []int32 `json:"shape"`
	X     []int32 `json:"x"`
	Y     []int32 `json:"y"`

	numbers map[part]int
}

// A Drawing is an svg element of class "tree", as a recipe.
type Drawing struct {
	ViewBox [4]int `json:"box"`
	// Runs give its content: pairs of an index into the sheet's Parts and the
	// number of parts to take from there.
	Runs []int `json:"runs"`
}

// NewSheet lays out the panels, to be drawn with the given shapes.
func NewSheet(panels []diagram.Panel, shapes *Shapes) *Sheet {
	const usualParts = 400
	return &Sheet{shapes: shapes, layouts: layOut(panels), Parts: Parts{numbers: make(map[part]int, usualParts)}, Spots: Parts{numbers: map[part]int{}}}
}

// number returns the index of a part, adding it if it is new.
func (l *Parts) number(p part) int {
	n, known := l.numbers[p]
	if !known {
		n, l.numbers[p] = len(l.Shape), len(l.Shape)
		l.Shape, l.X, l.Y = append(l.Shape, p.shape), append(l.X, p.x), append(l.Y, p.y)
	}
	return n
}

// Draw draws the panel with the given index. Marked lines lie over the rest.
func (s *Sheet) Draw(panel int) Drawing {
	s.layouts[panel].into(&s.scene)
	runs := make([]int, 0, 32)
	use := func(p part) {
		if n, end := s.Parts.number(p), len(runs); end > 0 && runs[end-2]+runs[end-1] == n {
			runs[end-1]++
		} else {
			runs = append(runs, n, 1)
		}
	}
	for _, notable := range []bool{false, true} {
		for _, one := range s.scene.strokes {
			if one.mark.Notable() == notable {
				use(s.shapes.stroke(one))
			}
		}
	}
	for _, l := range s.scene.labels {
		use(s.shapes.label(l))
	}
	b := s.scene.bounds()
	return Drawing{[4]int{b.left, b.top, b.width(), b.height()}, runs}
}

// AppendSpots appends the indices in Spots for places of a panel, which has been drawn.
func (s *Sheet) AppendSpots(spots []int, panel int, places diagram.Places) []int {
	if len(places.Nodes)+len(places.Words) == 0 {
		return spots
	}
	s.lit = s.layouts[panel].appendLabels(s.lit[:0], places)
	for _, l := range s.lit {
		if l.text != "" {
			spots = append(spots, s.Spots.number(s.shapes.spot(l)))
		}
	}
	return spots
}

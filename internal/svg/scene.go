package svg

import "github.com/corral/corral/internal/diagram"

// Coordinates are whole pixels. The row of words is at y = 0, and y grows
// downwards, so the same phrase or arc has the same numbers in every parse.
type point struct{ x, y int }

type box struct{ left, top, right, bottom int }

func (b box) grown(by int) box { return box{b.left - by, b.top - by, b.right + by, b.bottom + by} }

func (b box) union(c box) box {
	return box{min(b.left, c.left), min(b.top, c.top), max(b.right, c.right), max(b.bottom, c.bottom)}
}

func (b box) width() int  { return b.right - b.left }
func (b box) height() int { return b.bottom - b.top }

const (
	padding = 4 // between text and its frame
	margin  = 4 // around a drawing
)

// A label is text, centred on a point, in the frame that its mark gives it.
type label struct {
	at   point
	half int // half the width of the frame, whether or not it is drawn
	text string
	role role
	mark diagram.Mark

	highlighted bool
	rightToLeft bool
}

func newLabel(text string, r role, mark diagram.Mark) label {
	if text == "" {
		return label{role: r}
	}
	text = Clip(text)
	return label{half: (r.width(text)+1)/2 + padding, text: text, role: r, mark: mark}
}

func (l label) box() box {
	half := roles[l.role].height / 2
	return box{l.at.x - l.half, l.at.y - half, l.at.x + l.half, l.at.y + half}
}

// A stroke is lines that are drawn as one path, with their right angles rounded.
type stroke struct {
	vertices    []vertex
	mark        diagram.Mark
	tip         bool // a filled arrowhead
	highlighted bool
}

type vertex struct {
	point
	first bool // of a line
}

// A scene is a panel laid out.
type scene struct {
	labels   []label
	strokes  []stroke
	vertices []vertex // of all strokes
	finished int      // the vertices before it belong to strokes
}

// put places a label, unless it is empty.
func (s *scene) put(l *label, x, y int) {
	l.at = point{x, y}
	if l.text != "" {
		s.labels = append(s.labels, *l)
	}
}

// line adds a line to the stroke that is being made.
func (s *scene) line(points ...point) {
	for i, p := range points {
		s.vertices = append(s.vertices, vertex{p, i == 0})
	}
}

// stroke ends the stroke that is being made, in the given style.
func (s *scene) stroke(style stroke) {
	style.vertices = s.vertices[s.finished:]
	s.strokes = append(s.strokes, style)
	s.finished = len(s.vertices)
}

// bounds returns the box around everything, with a margin.
func (s *scene) bounds() box {
	var all box
	if len(s.labels) > 0 {
		all = s.labels[0].box()
	}
	for _, l := range s.labels {
		all = all.union(l.box())
	}
	for _, v := range s.vertices {
		all = all.union(box{v.x, v.y, v.x, v.y})
	}
	return all.grown(margin)
}

package chart

import "github.com/corral/corral/internal/svg"

// A scene is a laid-out figure, in pixels from its top left corner. Its parts
// are painted in the order of the fields.
type scene struct {
	width, height float64
	boxes         []boxes
	strokes       []stroke
	dots          []dots
	texts         []text
}

type point struct{ x, y float64 }

type rect struct{ left, top, right, bottom float64 }

func around(centre point, width, height float64) rect {
	return rect{centre.x - width/2, centre.y - height/2, centre.x + width/2, centre.y + height/2}
}

func (r rect) overlaps(o rect) bool {
	return r.left < o.right && o.left < r.right && r.top < o.bottom && o.top < r.bottom
}

// nearest returns the point of r that is nearest to p.
func (r rect) nearest(p point) point {
	return point{max(r.left, min(r.right, p.x)), max(r.top, min(r.bottom, p.y))}
}

// boxes are filled rectangles of one colour.
type boxes struct {
	ink   ink
	rects []rect
}

// A stroke is lines of one style.
type stroke struct {
	ink   ink
	width float64
	dash  []float64
	lines [][]point
}

// dots are markers of one style.
type dots struct {
	ink    ink
	marker marker
	radius float64
	at     []point
}

// A text is one line. at is on its middle height, at its start, centre or end.
type text struct {
	string
	at     point
	anchor anchor
	angle  float64 // degrees anticlockwise around at
	ink    ink
}

// An anchor is the share of a text's width that lies before its position.
type anchor float64

const (
	start  anchor = 0
	centre anchor = 0.5
	end    anchor = 1
)

const (
	fontSize   = 12
	lineHeight = 14
	baseline   = 4.2 // below a text's middle
)

func widthOf(text string) float64 { return svg.TextWidth(text, fontSize) }

func widest(texts []string) (width float64) {
	for _, t := range texts {
		width = max(width, widthOf(t))
	}
	return width
}

func (s *scene) write(words string, at point, anchor anchor, ink ink) {
	s.slant(words, at, anchor, ink, 0)
}

func (s *scene) slant(words string, at point, anchor anchor, ink ink, angle float64) {
	if words != "" {
		s.texts = append(s.texts, text{words, at, anchor, angle, ink})
	}
}

func (s *scene) draw(ink ink, width float64, dash []float64, lines ...[]point) {
	if len(lines) > 0 {
		s.strokes = append(s.strokes, stroke{ink, width, dash, lines})
	}
}

// An ink is a colour: one of seriesInks for the series, or a named one.
type ink int

const seriesInks = 8

const (
	plain ink = seriesInks + iota
	muted
	rule
)

// inks gives each ink's custom property on a page, and its colour on white
// paper. The series' colours are mostly Okabe and Ito's, and match the site's light theme.
var inks = [...]struct {
	property string
	rgb      int
}{
	{"--series-1", 0x0072b2}, {"--series-2", 0xd55e00}, {"--series-3", 0x009e73}, {"--series-4", 0xcc79a7},
	{"--series-5", 0xe69f00}, {"--series-6", 0x56b4e9}, {"--series-7", 0x6b4c9a}, {"--series-8", 0x4d4d4d},
	plain: {"--ink", 0x1a1a1a}, muted: {"--muted", 0x5c5c5c}, rule: {"--rule", 0xdedede},
}

// A marker is an index into outlines.
type marker int

const circle marker = 0

// outlines holds each marker's corners, for a radius of 1 and about equal areas.
var outlines = [...][]point{
	circle: nil,
	{{-.9, -.9}, {.9, -.9}, {.9, .9}, {-.9, .9}},
	{{0, -1.3}, {1.25, .9}, {-1.25, .9}},
	{{0, -1.3}, {1.3, 0}, {0, 1.3}, {-1.3, 0}},
	{{0, 1.3}, {1.25, -.9}, {-1.25, -.9}},
	{{-.4, -1.2}, {.4, -1.2}, {.4, -.4}, {1.2, -.4}, {1.2, .4}, {.4, .4}, {.4, 1.2}, {-.4, 1.2}, {-.4, .4}, {-1.2, .4}, {-1.2, -.4}, {-.4, -.4}},
	{{0, -.55}, {.6, -1.15}, {1.15, -.6}, {.55, 0}, {1.15, .6}, {.6, 1.15}, {0, .55}, {-.6, 1.15}, {-1.15, .6}, {-.55, 0}, {-1.15, -.6}, {-.6, -1.15}},
	{{0, -1.45}, {.4, -.5}, {1.4, -.45}, {.6, .2}, {.85, 1.2}, {0, .65}, {-.85, 1.2}, {-.6, .2}, {-1.4, -.45}, {-.4, -.5}},
}

package svg

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"strconv"
	"strings"

	svgo "github.com/ajstarks/svgo"

	"github.com/corral/corral/internal/diagram"
)

// A painter turns scenes into SVG elements. It writes each distinct element once,
// since the parses of a sentence have most of theirs in common.
type painter struct {
	parts  []string
	labels map[label]int // each with its frame
	paths  map[string]int
	spots  map[box]int

	out    bytes.Buffer
	canvas *svgo.SVG
	path   []byte
	runs   []int
}

func newPainter(size int) *painter {
	p := &painter{labels: make(map[label]int, size), paths: make(map[string]int, size), spots: map[box]int{}}
	p.canvas = svgo.New(&p.out)
	return p
}

// paint returns the scene as Drawing.Runs, good until the next call. Marked lines lie over the rest.
func (p *painter) paint(s *scene) []int {
	p.runs = p.runs[:0]
	for _, notable := range []bool{false, true} {
		for _, stroke := range s.strokes {
			if stroke.mark.Notable() == notable {
				p.use(p.stroke(stroke))
			}
		}
	}
	for _, l := range s.labels {
		p.use(p.label(l))
	}
	return p.runs
}

func (p *painter) use(part int) {
	if n := len(p.runs); n > 0 && p.runs[n-2]+p.runs[n-1] == part {
		p.runs[n-1]++
	} else {
		p.runs = append(p.runs, part, 1)
	}
}

// content returns the scene's elements.
func content(s *scene) string {
	p := newPainter(len(s.labels))
	drawing := Drawing{Runs: p.paint(s)}
	return drawing.Content(p.parts)
}

// keep makes a part of what was written to the canvas.
func (p *painter) keep() int {
	p.parts = append(p.parts, string(bytes.TrimSpace(p.out.Bytes())))
	p.out.Reset()
	return len(p.parts) - 1
}

// class returns the attribute for the names that are not empty, as svgo takes it.
func class(names ...string) []string {
	if list := strings.TrimSpace(strings.Join(names, " ")); list != "" {
		return []string{`class="` + list + `"`}
	}
	return nil
}

func (p *painter) label(l label) int {
	part, known := p.labels[l]
	if !known {
		p.frame(l)
		baseline := l.at.y + (roles[l.role].size*35+50)/100
		p.canvas.Text(l.at.x, baseline, l.text, class(roles[l.role].class, l.mark.String())...)
		part = p.keep()
		p.labels[l] = part
	}
	return part
}

// frame draws the shape that tells a label's mark without its colour.
func (p *painter) frame(l label) {
	b, name := l.box(), l.mark.String()
	switch l.mark {
	case diagram.Extra:
		p.canvas.Rect(b.left, b.top, b.width(), b.height(), class("box", name)...)
	case diagram.Missing:
		p.canvas.Roundrect(b.left, b.top, b.width(), b.height(), 6, 6, class("box", name)...)
	case diagram.Highlight:
		p.canvas.Roundrect(b.left, b.top, b.width(), b.height(), 3, 3, class("box", name)...)
	case diagram.Crossing: // pointed at both ends
		p.path = appendCommand(p.path[:0], 'M', b.left-1, l.at.y, b.left+3, b.top, b.right-3, b.top,
			b.right+1, l.at.y, b.right-3, b.bottom, b.left+3, b.bottom)
		p.canvas.Path(string(p.path)+"z", class("box", name)...)
	case diagram.Mislabel: // a zigzag underline
		teeth := (b.width() - padding) / 4
		p.path = appendCommand(p.path[:0], 'M', l.at.x-2*teeth, b.bottom+1)
		p.canvas.Path(string(p.path)+strings.Repeat("l2-2 2 2", teeth), class(name)...)
	}
}

// spot draws a patch to lie behind a label.
func (p *painter) spot(l label) int {
	b := l.box().grown(gutter)
	part, known := p.spots[b]
	if !known {
		p.canvas.Roundrect(b.left, b.top, b.width(), b.height(), 4, 4, class("spot")...)
		part = p.keep()
		p.spots[b] = part
	}
	return part
}

func (p *painter) stroke(s stroke) int {
	p.path = append(p.path[:0], byte(s.mark))
	for _, v := range s.vertices { // far quicker to make than the path's text
		p.path = binary.LittleEndian.AppendUint64(p.path, uint64(v.x)<<32|uint64(uint32(v.y)))
	}
	part, known := p.paths[string(p.path)]
	if !known {
		key, kind := string(p.path), ""
		p.path = appendLines(p.path[:0], s.vertices)
		if s.tip {
			kind = "tip"
		}
		p.canvas.Path(string(p.path), class(kind, s.mark.String())...)
		part = p.keep()
		p.paths[key] = part
	}
	return part
}

// cornerRadius rounds the right angles of lines.
const cornerRadius = 4

// appendLines appends path data. All but the start of each line is relative, which compresses well.
func appendLines(d []byte, vertices []vertex) []byte {
	var pen point
	for i, v := range vertices {
		if v.first {
			d, pen = appendCommand(d, 'M', v.x, v.y), v.point
			continue
		}
		var in, out point // the halves of a rounded corner at v
		if i+1 < len(vertices) && !vertices[i+1].first {
			in, out = corner(pen, v.point, vertices[i+1].point)
		}
		switch dx, dy := v.x-in.x-pen.x, v.y-in.y-pen.y; {
		case dx == 0:
			d = appendCommand(d, 'v', dy)
		case dy == 0:
			d = appendCommand(d, 'h', dx)
		default:
			d = appendCommand(d, 'l', dx, dy)
		}
		if in != (point{}) {
			d = appendCommand(d, 'q', in.x, in.y, in.x+out.x, in.y+out.y)
		}
		pen = point{v.x + out.x, v.y + out.y}
	}
	return d
}

// corner returns the steps into and out of a right angle at b, and zeros for any other turn.
func corner(a, b, c point) (in, out point) {
	if !(a.x == b.x && b.y == c.y || a.y == b.y && b.x == c.x) {
		return in, out
	}
	r := min(cornerRadius, abs(b.x-a.x+b.y-a.y), abs(c.x-b.x+c.y-b.y))
	return point{r * cmp.Compare(b.x, a.x), r * cmp.Compare(b.y, a.y)}, point{r * cmp.Compare(c.x, b.x), r * cmp.Compare(c.y, b.y)}
}

func appendCommand(d []byte, command byte, numbers ...int) []byte {
	d = append(d, command)
	for i, n := range numbers {
		if i > 0 && n >= 0 {
			d = append(d, ' ')
		}
		d = strconv.AppendInt(d, int64(n), 10)
	}
	return d
}

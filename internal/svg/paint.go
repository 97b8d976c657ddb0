package svg

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	svgo "github.com/ajstarks/svgo"

	"github.com/corral/corral/internal/diagram"
)

// A painter writes labels and lines as SVG elements.
type painter struct {
	out    bytes.Buffer
	canvas *svgo.SVG
	path   []byte
}

func newPainter() *painter {
	p := &painter{}
	p.canvas = svgo.New(&p.out)
	return p
}

// take returns what was painted since the last call.
func (p *painter) take() string {
	defer p.out.Reset()
	return string(bytes.TrimSpace(p.out.Bytes()))
}

// content returns the scene's elements. The lines of each mark are one path, and
// marked lines lie over the rest. Highlights lie behind everything.
func content(s *scene) string {
	p := newPainter()
	for _, one := range s.strokes {
		if one.highlighted {
			p.path = appendLines(p.path[:0], one.vertices, point{})
			p.canvas.Path(string(p.path), class("halo")...)
		}
	}
	for _, l := range s.labels {
		if l.highlighted {
			p.spot(l.box())
		}
	}
	for _, mark := range [...]diagram.Mark{
		diagram.Faint, diagram.Unmarked, diagram.Mislabel, diagram.Missing, diagram.Extra, diagram.Crossing,
	} {
		for _, tip := range [...]bool{false, true} {
			joined := stroke{mark: mark, tip: tip}
			for _, one := range s.strokes {
				if one.mark == mark && one.tip == tip {
					joined.vertices = append(joined.vertices, one.vertices...)
				}
			}
			if joined.vertices != nil {
				p.stroke(joined, point{})
			}
		}
	}
	for _, l := range s.labels {
		p.label(l)
	}
	return p.take()
}

// class returns the attribute for the names that are not empty, as svgo takes it.
func class(names ...string) []string {
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	if len(names) == 0 {
		return nil
	}
	return []string{`class="` + strings.Join(names, " ") + `"`}
}

func (p *painter) label(l label) {
	p.frame(l)
	baseline := l.at.y + (roles[l.role].size*35+50)/100
	direction := ""
	if l.rightToLeft {
		direction = "rtl"
	}
	p.canvas.Text(l.at.x, baseline, l.text, class(roles[l.role].class, l.mark.String(), direction)...)
}

// frame draws the shape that tells a label's mark without its colour.
func (p *painter) frame(l label) {
	b, name := l.box(), l.mark.String()
	switch l.mark {
	case diagram.Extra:
		p.canvas.Rect(b.left, b.top, b.width(), b.height(), class("box", name)...)
	case diagram.Missing:
		p.canvas.Roundrect(b.left, b.top, b.width(), b.height(), 6, 6, class("box", name)...)
	case diagram.Crossing: // pointed at both ends
		p.path = AppendCommand(p.path[:0], 'M', b.left-1, l.at.y, b.left+3, b.top, b.right-3, b.top,
			b.right+1, l.at.y, b.right-3, b.bottom, b.left+3, b.bottom)
		p.canvas.Path(string(p.path)+"z", class("box", name)...)
	case diagram.Mislabel: // a zigzag underline
		teeth := (b.width() - padding) / 4
		p.path = AppendCommand(p.path[:0], 'M', l.at.x-2*teeth, b.bottom+1)
		p.canvas.Path(string(p.path)+strings.Repeat("l2-2 2 2", teeth), class(name)...)
	}
}

// spot draws a patch to lie behind a label with the given box.
func (p *painter) spot(b box) {
	b = b.grown(gutter)
	p.canvas.Roundrect(b.left, b.top, b.width(), b.height(), 4, 4, class("spot")...)
}

// stroke draws lines, measured from the given origin.
func (p *painter) stroke(s stroke, origin point) {
	kind := ""
	if s.tip {
		kind = "tip"
	}
	p.path = appendLines(p.path[:0], s.vertices, origin)
	p.canvas.Path(string(p.path), class(kind, s.mark.String())...)
}

// cornerRadius rounds the right angles of lines.
const cornerRadius = 4

// appendLines appends path data. All but the start of each line is relative, which compresses well.
func appendLines(d []byte, vertices []vertex, origin point) []byte {
	var pen point
	for i, v := range vertices {
		if v.first {
			d, pen = AppendCommand(d, 'M', v.x-origin.x, v.y-origin.y), v.point
			continue
		}
		var in, out point // the halves of a rounded corner at v
		if i+1 < len(vertices) && !vertices[i+1].first {
			in, out = corner(pen, v.point, vertices[i+1].point)
		}
		switch dx, dy := v.x-in.x-pen.x, v.y-in.y-pen.y; {
		case dx == 0:
			d = AppendCommand(d, 'v', dy)
		case dy == 0:
			d = AppendCommand(d, 'h', dx)
		default:
			d = AppendCommand(d, 'l', dx, dy)
		}
		if in != (point{}) {
			d = AppendCommand(d, 'q', in.x, in.y, in.x+out.x, in.y+out.y)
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

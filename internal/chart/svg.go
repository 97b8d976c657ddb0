package chart

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"
	"strings"

	svgo "github.com/ajstarks/svgo"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/svg"
)

// SVG returns a figure as a stand-alone file, dark on white.
func SVG(f *page.Figure) []byte {
	l := layOut(f)
	var out bytes.Buffer
	out.WriteString(xml.Header)
	l.openSVG(&out, `xmlns="http://www.w3.org/2000/svg"`)
	canvas := svgo.New(&out)
	canvas.Title(f.Title)
	canvas.Rect(0, 0, int(math.Ceil(l.width)), int(l.height), `fill="#fff"`)
	l.paintSVG(canvas, func(i ink) string { return fmt.Sprintf("#%06x", inks[i].rgb) })
	return out.Bytes()
}

// Inline returns a figure as an element for a page, in the page's colours.
func Inline(f *page.Figure) []byte {
	l := layOut(f)
	var out bytes.Buffer
	l.openSVG(&out, `role="img" aria-label="`+escaped(f.Title)+`"`)
	l.paintSVG(svgo.New(&out), func(i ink) string { return "var(" + inks[i].property + ")" })
	return out.Bytes()
}

func (s *scene) openSVG(out *bytes.Buffer, attributes string) {
	fmt.Fprintf(out, `<svg %s width="%.0f" height="%.0f" viewBox="0 0 %.0[2]f %.0[3]f" font-size="%d" font-family="Arial,Helvetica,'Liberation Sans',sans-serif">`+"\n",
		attributes, math.Ceil(s.width), s.height, fontSize)
}

func (s *scene) paintSVG(canvas *svgo.SVG, colour func(ink) string) {
	paintStrokes := func(behind bool) {
		for _, st := range s.strokes {
			if (st.ink == rule) == behind {
				canvas.Path(st.path(), st.attributes(colour(st.ink)))
			}
		}
	}
	paintStrokes(true)
	for _, b := range s.boxes {
		var path []byte
		for _, r := range b.rects {
			path = appendCommand(path, 'M', r.left, r.top, r.right, r.top, r.right, r.bottom, r.left, r.bottom)
			path = append(path, 'z')
		}
		canvas.Path(string(path), `fill="`+colour(b.ink)+`"`)
	}
	paintStrokes(false)
	for _, d := range s.dots {
		var path []byte
		outline := d.marker.path(d.radius)
		for _, at := range d.at {
			path = append(appendCommand(path, 'M', at.x, at.y), outline...)
		}
		canvas.Path(string(path), `fill="`+colour(d.ink)+`"`)
	}
	for _, i := range []ink{muted, plain} {
		canvas.Group(`fill="` + colour(i) + `"`)
		for _, t := range s.texts {
			if t.ink == i {
				canvas.Text(int(math.Round(t.at.x)), int(math.Round(t.at.y+baseline)), t.string, t.attributes()...)
			}
		}
		canvas.Gend()
	}
	canvas.End()
}

func (s stroke) path() string {
	var path []byte
	for _, line := range s.lines {
		command := byte('M')
		for _, p := range line {
			path, command = appendCommand(path, command, p.x, p.y), ' '
		}
	}
	return string(path)
}

func (s stroke) attributes(colour string) string {
	attributes := fmt.Sprintf(`fill="none" stroke="%s" stroke-width="%g" stroke-linejoin="round"`, colour, s.width)
	if s.dash != nil {
		attributes += ` stroke-dasharray="` + strings.Trim(fmt.Sprint(s.dash), "[]") + `"`
	}
	return attributes
}

func (t text) attributes() (attributes []string) {
	switch t.anchor {
	case centre:
		attributes = append(attributes, `text-anchor="middle"`)
	case end:
		attributes = append(attributes, `text-anchor="end"`)
	}
	if t.angle != 0 {
		attributes = append(attributes, fmt.Sprintf(`transform="rotate(%g %g %g)"`, -t.angle, tenths(t.at.x), tenths(t.at.y)))
	}
	return attributes
}

// path returns a marker's outline as SVG path data, relative to its centre.
func (m marker) path(radius float64) string {
	if m == circle {
		r := tenths(radius)
		path := appendCommand(nil, 'm', -r, 0)
		return string(appendCommand(path, 'a', r, r, 0, 1, 0, 2*r, 0, r, r, 0, 1, 0, -2*r, 0)) + "z"
	}
	var path []byte
	last, command := point{}, byte('m')
	for _, corner := range outlines[m] {
		next := point{tenths(corner.x * radius), tenths(corner.y * radius)}
		path = appendCommand(path, command, next.x-last.x, next.y-last.y)
		last, command = next, ' '
	}
	return string(path) + "z"
}

func tenths(value float64) float64 { return math.Round(value*10) / 10 }

// appendCommand appends path data, rounded to tenths.
func appendCommand(path []byte, command byte, numbers ...float64) []byte {
	for i := range numbers {
		numbers[i] = tenths(numbers[i])
	}
	return svg.AppendCommand(path, command, numbers...)
}

func escaped(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // a strings.Builder cannot fail
	return out.String()
}

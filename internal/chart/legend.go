package chart

import (
	"fmt"
)

// legend names the series in rows from left, and returns where the plot may start.
func (l *layout) legend(left float64) float64 {
	const sample, row = 26, 19
	if len(l.all) < 2 {
		return 2 * edge
	}
	if l.width < usualWidth {
		left = edge
	}
	at := point{left, edge + row/2}
	makeRoom := func(width float64) {
		if at.x > left && at.x+width > l.width-edge {
			at = point{left, at.y + row}
		}
	}
	var names []string
	for _, s := range l.shown {
		names = append(names, s.Name)
	}
	names = shorten(names, min(longestName, l.width-left-sample-3*edge))
	for i, s := range l.shown {
		if name := names[i]; name != "" {
			width := 10.0
			if s.Joined || s.Guide {
				width = sample
			}
			makeRoom(width + 5 + widthOf(name))
			if s.Joined || s.Guide {
				l.draw(s.ink, lineWidth, s.dash, []point{at, {at.x + width, at.y}})
			}
			if !s.Guide {
				l.dots = append(l.dots, dots{s.ink, s.marker, 4, []point{{at.x + width/2, at.y}}})
			}
			l.write(name, point{at.x + width + 5, at.y}, start, plain)
			at.x += width + 5 + widthOf(name) + 2*gap
		}
	}
	if more := len(l.all) - len(l.shown); more > 0 {
		note := fmt.Sprintf("(%d more not shown)", more)
		makeRoom(widthOf(note))
		l.write(note, at, start, muted)
	}
	return at.y + row
}

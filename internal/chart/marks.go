package chart

import (
	"slices"

	"github.com/corral/corral/internal/page"
)

// Measures, in pixels.
const (
	lineWidth  = 1.6
	dotRadius  = 4
	widestBar  = 44
	barShare   = 0.8 // of a category's band
	mostMarked = 60  // a line of more points has no markers
)

// position returns where a pair of values lies, moved along the axis of X by shift.
func (l *layout) position(x, y, shift float64) point {
	if l.figure.Chart == page.Ranked {
		return point{l.y.at(y), l.x.at(x) + shift}
	}
	return point{l.x.at(x) + shift, l.y.at(y)}
}

func (l *layout) positions(s series, shift float64) []point {
	at := make([]point, len(s.Points))
	for i, p := range s.Points {
		at[i] = l.position(p.X, p.Y, shift)
	}
	return at
}

// pitch returns how far apart the series stand within a category.
func (l *layout) pitch() float64 {
	switch l.figure.Chart {
	case page.Bars:
		return min(widestBar, l.band()*barShare/float64(l.count()))
	case page.Ranked:
		return l.rowDodge()
	}
	return 0
}

func (l *layout) band() float64 {
	if len(l.figure.X.Categories) == 0 {
		return widestBar
	}
	return l.x.band()
}

// drawSeries draws the guides and then the series, the most important on top.
func (l *layout) drawSeries() {
	for _, s := range l.shown {
		if s.isLevel() {
			y := s.Points[0].Y
			l.draw(s.ink, 1.2, s.dash, []point{l.position(l.x.low, y, 0), l.position(l.x.high, y, 0)})
		} else if s.Guide {
			l.draw(s.ink, 1.2, s.dash, l.positions(s, 0))
		}
	}
	slot := float64(l.count()-1) / 2
	for _, s := range slices.Backward(l.shown) {
		if !s.Guide {
			l.drawOne(s, slot*l.pitch())
			slot--
		}
	}
	if l.figure.Chart == page.Scatter {
		l.labelPoints()
	}
}

func (l *layout) drawOne(s series, shift float64) {
	at, radius, whisker := l.positions(s, shift), float64(dotRadius), s.ink
	switch l.figure.Chart {
	case page.Bars:
		l.drawBars(s, at)
		radius, whisker = min(3, l.pitch()*0.35), plain
		at = l.barTops(s, shift, radius)
	case page.Lines:
		radius = 3
		if len(at) > mostMarked {
			at = nil
		}
	case page.Ranked:
		if l.count() == 1 {
			for i, p := range s.Points {
				l.write(printed(l.figure.Y, p.Y), point{l.width - edge, at[i].y}, end, plain)
			}
		}
	}
	if s.Joined {
		l.draw(s.ink, lineWidth, s.dash, l.positions(s, shift))
	}
	l.draw(whisker, 1.1, nil, l.whiskers(s, shift)...)
	if len(at) > 0 {
		l.dots = append(l.dots, dots{s.ink, s.marker, radius, at})
	}
}

func (l *layout) whiskers(s series, shift float64) (lines [][]point) {
	serif := 2.5
	if l.figure.Chart == page.Bars {
		serif = min(serif, l.pitch()/4)
	}
	for _, p := range s.Points {
		if hasInterval(p) {
			lines = append(lines,
				[]point{l.position(p.X, p.Low, shift), l.position(p.X, p.High, shift)},
				[]point{l.position(p.X, p.Low, shift-serif), l.position(p.X, p.Low, shift+serif)},
				[]point{l.position(p.X, p.High, shift-serif), l.position(p.X, p.High, shift+serif)})
		}
	}
	return lines
}

func (l *layout) drawBars(s series, ends []point) {
	foot, half := l.y.at(max(0, l.y.low)), l.pitch()*0.45
	bars := boxes{ink: s.ink}
	for _, at := range ends {
		bars.rects = append(bars.rects, rect{at.x - half, min(at.y, foot), at.x + half, max(at.y, foot)})
	}
	l.boxes = append(l.boxes, bars)
}

// barTops returns where the markers go that tell the bars of several series
// apart. The bars of a single series get their values instead, if those fit.
func (l *layout) barTops(s series, shift, radius float64) []point {
	beyond := func(p page.Point, distance float64) point {
		if p.Y < 0 {
			at := l.position(p.X, min(p.Y, p.Low), shift)
			return point{at.x, at.y + distance}
		}
		at := l.position(p.X, max(p.Y, p.High), shift)
		return point{at.x, at.y - distance}
	}
	var tops []point
	var values []string
	for _, p := range s.Points {
		tops, values = append(tops, beyond(p, radius+3)), append(values, printed(l.figure.Y, p.Y))
	}
	if l.count() > 1 {
		return tops
	}
	if widest(values) < l.band() {
		for i, p := range s.Points {
			l.write(values[i], beyond(p, lineHeight*0.6), centre, plain)
		}
	}
	return nil
}

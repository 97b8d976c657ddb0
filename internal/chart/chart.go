// Package chart turns a page.Figure into an interactive chart, an SVG drawing
// and a PDF. The two static forms paint one scene, so they look the same.
// Every function is safe for concurrent use.
package chart

import (
	"math"
	"slices"

	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
)

// A series is a page.Series with only the points that can be drawn, and its look.
type series struct {
	page.Series
	look
	hidden bool // left out of the static forms, and off at first in the interactive one
}

// A look tells a series from the others without relying on colour alone.
type look struct {
	ink    ink
	marker marker
	dash   []float64
}

var (
	dashes    = [...][]float64{nil, {7, 3}, {2, 2.5}, {9, 3, 2, 3}}
	guideLook = look{ink: muted, dash: []float64{5, 4}}
)

// lookOf returns the look of the nth series. Once the colours repeat, each meets a new marker.
func lookOf(n int) look {
	round := n / seriesInks
	return look{ink(n % seriesInks), marker((n + round) % len(outlines)), dashes[(n+round)%len(dashes)]}
}

// prepare returns the series that have something to draw.
func prepare(f *page.Figure) []series {
	var all []series
	count := 0
	for _, s := range f.Series {
		s.Points = list.Without(s.Points, func(p page.Point) bool { return !fits(f.X, p.X) || !fits(f.Y, p.Y) })
		for i, p := range s.Points {
			if !fits(f.Y, p.Low) || !fits(f.Y, p.High) {
				s.Points[i].Low, s.Points[i].High = 0, 0
			}
		}
		switch {
		case len(s.Points) == 0:
		case s.Guide:
			all = append(all, series{Series: s, look: guideLook})
		default:
			s.Joined = f.Chart == page.Lines || f.Chart == page.Scatter && s.Joined
			look := lookOf(count)
			if f.Chart == page.Scatter {
				look.dash = nil // dashes are the guides', and each point has a label
			}
			all = append(all, series{Series: s, look: look, hidden: count >= room(f)})
			count++
		}
	}
	return all
}

// room returns how many series a figure can show and still be read.
func room(f *page.Figure) int {
	const mostBars = 72
	switch f.Chart {
	case page.Bars:
		return max(2, min(seriesInks, mostBars/max(1, len(f.X.Categories))))
	case page.Ranked:
		return 4
	case page.Lines:
		return seriesInks
	}
	return math.MaxInt
}

// fits reports whether a value has a place on an axis.
func fits(axis page.Axis, value float64) bool {
	if len(axis.Categories) > 0 {
		return value >= 0 && value <= float64(len(axis.Categories)-1)
	}
	return !math.IsNaN(value) && !math.IsInf(value, 0) && (!axis.Log || value > 0)
}

func hasInterval(p page.Point) bool { return p.Low != 0 || p.High != 0 }

// isLevel reports whether a series is a guide at one value, which spans the whole plot.
func (s series) isLevel() bool {
	return s.Guide && !slices.ContainsFunc(s.Points, func(p page.Point) bool { return p.Y != s.Points[0].Y })
}

package chart

import (
	"math"
	"slices"
	"strings"

	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
)

// Measures, in pixels.
const (
	usualWidth  = 680
	narrowWidth = 350 // for one column of a paper
	phoneWidth  = 328
	middleWidth = 520
	longestName = 260
	widestWidth = 1400 // for a figure of very many categories
	edge        = 6    // around the whole figure
	gap         = 7    // between the plot and its labels
	slantAngle  = 45
)

// A layout is a scene under construction.
type layout struct {
	scene
	figure *page.Figure
	all    []series
	shown  []series
	x, y   scale // of Point.X and Point.Y; in a Ranked chart, x runs down and y across
	plot   rect
	placed map[[2]int]placement // point labels, by index into shown and its points
}

// layOut lays a figure out for a screen, where it grows wider if it has very many categories.
func layOut(f *page.Figure) *layout { return layOutAt(f, usualWidth) }

// layOutOnPaper keeps to the width. If the categories have no room side by side, each gets a row.
func layOutOnPaper(f *page.Figure, width float64) *layout {
	l := layOutAt(f, width)
	const thinnestBar = 2.5
	if f.Chart == page.Ranked || l.width == width && (f.Chart != page.Bars || l.pitch() >= thinnestBar) {
		return l
	}
	inRows := *f
	inRows.Chart = page.Ranked
	for i := range l.all {
		l.all[i].Joined = false
	}
	return layOutSeries(&inRows, l.all, width)
}

func layOutAt(f *page.Figure, width float64) *layout { return layOutSeries(f, prepare(f), width) }

func layOutSeries(f *page.Figure, all []series, width float64) *layout {
	l := &layout{figure: f, all: all}
	l.shown = list.Without(l.all, func(s series) bool { return s.hidden })
	l.chooseScales()
	l.width = width
	if len(f.X.Categories) > 0 {
		l.x.labels = shorten(l.x.labels, nameWidth(l.width))
	}
	if f.Chart == page.Ranked {
		l.frameRows()
	} else {
		l.frame()
	}
	l.drawSeries()
	return l
}

func (l *layout) chooseScales() {
	var xs, ys []float64
	for _, s := range l.shown {
		for _, p := range s.Points {
			xs, ys = append(xs, p.X), append(ys, p.Y)
			if hasInterval(p) {
				ys = append(ys, p.Low, p.High)
			}
		}
	}
	xMargin, yMargin := 0.03, 0.05
	switch {
	case l.figure.Chart == page.Scatter:
		xMargin, yMargin = 0.1, 0.09
	case l.figure.Chart == page.Bars && l.figure.Y.Log:
		yMargin = 0.1
	case l.figure.Chart == page.Bars:
		ys, yMargin = append(ys, 0), 0.12
	}
	l.x, l.y = newScale(l.figure.X, xs, xMargin), newScale(l.figure.Y, ys, yMargin)
}

// nameWidth returns the room for the name of a category or a point, in a figure of the given width.
func nameWidth(width float64) float64 { return min(longestName, 0.42*width) }

// rowDodge returns how far apart the series stand in a row of a Ranked chart. In a tall chart they stand closer.
func (l *layout) rowDodge() float64 {
	const usual, tallestPlot = 8, 760
	room := tallestPlot/float64(max(1, len(l.x.ticks))) - fontSize
	return max(0, min(usual, room/float64(max(1, l.count()))))
}

// count returns how many series are shown, guides apart.
func (l *layout) count() (n int) {
	for _, s := range l.shown {
		if !s.Guide {
			n++
		}
	}
	return n
}

func (l *layout) plotHeight() float64 {
	if l.figure.Chart != page.Scatter {
		return 250
	}
	points := 0
	for _, s := range l.shown {
		points += len(s.Points)
	}
	if l.width < middleWidth { // The labels need in height what they lack in width.
		return min(240+9*float64(points), 560)
	}
	return min(260+5*float64(points), 480)
}

// frame draws the legend and the axes of a chart whose Y runs up.
func (l *layout) frame() {
	f := l.figure
	left := edge + widest(l.y.labels) + gap
	if f.Y.Title != "" {
		left += lineHeight + gap
	}
	l.width = max(l.width, min(left+float64(len(f.X.Categories))*lineHeight, widestWidth))
	top := l.legend(left)
	l.plot = rect{left, top, l.width - 2*edge, top + l.plotHeight()}
	l.x.from, l.x.to = l.plot.left, l.plot.right
	l.y.from, l.y.to = l.plot.bottom, l.plot.top

	l.height = l.plot.bottom + gap
	if len(f.X.Categories) > 0 {
		l.labelCategories()
	} else {
		l.labelAcross(&l.x)
	}
	var grid [][]point
	for i, tick := range l.y.ticks {
		y := l.y.at(tick)
		grid = append(grid, []point{{l.plot.left, y}, {l.plot.right, y}})
		l.write(l.y.labels[i], point{l.plot.left - gap, y}, end, muted)
	}
	l.draw(rule, 0.8, nil, grid...)
	l.slant(f.Y.Title, point{edge + lineHeight/2, (l.plot.top + l.plot.bottom) / 2}, centre, plain, 90)
	l.closeBelow(f.X.Title)
}

// frameRows draws the legend and the axes of a Ranked chart.
func (l *layout) frameRows() {
	left := edge + widest(l.x.labels) + gap
	top := l.legend(left)
	right := l.width - 3*edge
	if l.count() == 1 { // there is a column of values
		right -= widest([]string{printed(l.figure.Y, l.y.low), printed(l.figure.Y, l.y.high)})
	}
	l.plot = rect{left, top, right, top + float64(max(1, len(l.x.ticks)))*(fontSize+l.rowDodge()*float64(max(1, l.count())))}
	l.x.from, l.x.to = l.plot.top, l.plot.bottom
	l.y.from, l.y.to = l.plot.left, l.plot.right

	var rows [][]point
	for i, tick := range l.x.ticks {
		y := l.x.at(tick)
		rows = append(rows, []point{{l.plot.left, y}, {l.plot.right, y}})
		l.write(l.x.labels[i], point{l.plot.left - gap, y}, end, plain)
	}
	l.draw(rule, 0.8, []float64{1, 3}, rows...)
	l.height = l.plot.bottom + gap
	l.labelAcross(&l.y)
	l.closeBelow(l.figure.Y.Title)
}

// labelAcross labels a numeric axis below the plot, with a grid line at each tick.
func (l *layout) labelAcross(s *scale) {
	var grid [][]point
	free := 0.0
	for i, tick := range s.ticks {
		x, half := s.at(tick), widthOf(s.labels[i])/2
		grid = append(grid, []point{{x, l.plot.top}, {x, l.plot.bottom}})
		if x-half >= free && x+half <= l.width {
			l.write(s.labels[i], point{x, l.height + lineHeight/2}, centre, muted)
			free = x + half + gap
		}
	}
	l.draw(rule, 0.8, nil, grid...)
	l.height += lineHeight
}

// labelCategories sets the names below the plot: level if each fits its band
// in three lines, and otherwise slanted, leaving some out if even then they would touch.
func (l *layout) labelCategories() {
	wrapped, lines := make([][]string, len(l.x.labels)), 0
	for i, name := range l.x.labels {
		wrapped[i] = wrap(name, l.x.band()-gap)
		lines = max(lines, len(wrapped[i]))
	}
	if lines <= 3 && widest(slices.Concat(wrapped...)) <= l.x.band()-gap/2 {
		for i, name := range wrapped {
			for j, line := range name {
				l.write(line, point{l.x.at(float64(i)), l.height + (float64(j)+0.5)*lineHeight}, centre, muted)
			}
		}
		l.height += float64(lines) * lineHeight
		return
	}
	angle, reach := float64(slantAngle), math.Sqrt2/2
	if l.x.band() < lineHeight*math.Sqrt2 {
		angle, reach = 90, 1
	} else {
		for i, name := range l.x.labels { // make room for those that lean out to the left
			l.plot.left += max(0, edge+widthOf(name)*reach-l.x.at(float64(i)))
			l.x.from = l.plot.left
		}
	}
	every := int(math.Ceil(fontSize / l.x.band()))
	for i := 0; i < len(l.x.labels); i += every {
		l.slant(l.x.labels[i], point{l.x.at(float64(i)), l.height + 2}, end, muted, angle)
	}
	l.height += widest(l.x.labels)*reach + gap
}

// wrap breaks text at spaces into lines of at most the given width, where its words allow.
func wrap(text string, width float64) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && widthOf(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// closeBelow draws the line and the title of the lower axis, and ends the figure.
func (l *layout) closeBelow(title string) {
	l.draw(muted, 1, nil, []point{{l.plot.left, l.plot.bottom}, {l.plot.right, l.plot.bottom}})
	if title != "" {
		l.height += gap
		for _, line := range wrap(title, l.width-2*edge) {
			middle := min((l.plot.left+l.plot.right)/2, l.width-edge-widthOf(line)/2)
			l.write(line, point{middle, l.height + lineHeight/2}, centre, plain)
			l.height += lineHeight
		}
	}
	l.height = math.Ceil(l.height + edge)
}

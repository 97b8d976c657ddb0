package chart

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
)

// interactive is what assets/charts.js reads: an ECharts option, and what the
// script needs to dress it for the page's theme and width.
type interactive struct {
	Kind   string          `json:"kind"`
	Option json.RawMessage `json:"option"`
	Looks  []seriesLook    `json:"looks"`  // one for each series of the option
	Height float64         `json:"height"` // of the plot, in pixels
	Ticks  [2][]tick       `json:"ticks"`  // for the option's X and Y axes; null leaves them to ECharts

	// The categories' names for a wide chart and for a narrow one, if any must be shortened.
	Names [][]string `json:"names,omitempty"`

	// A chart with labelled points is drawn in the widest of these frames that fits, as its labels were placed for them.
	Frames []frame `json:"frames,omitempty"`
}

// A frame is the width of a chart and the place of its plot, in pixels.
type frame struct {
	Width  float64 `json:"width"`
	Left   float64 `json:"left"`
	Right  float64 `json:"right"`
	Height float64 `json:"height"`
}

type seriesLook struct {
	Ink    string    `json:"ink"`              // a custom property
	Marker string    `json:"marker,omitempty"` // SVG path data around the origin; none for a guide
	Dash   []float64 `json:"dash,omitempty"`
	Level  bool      `json:"level,omitempty"` // a guide that spans the plot
	Hidden bool      `json:"hidden,omitempty"`
}

type tick struct {
	Value float64 `json:"value"`
	Label string  `json:"label"`
}

// A datum is one point of a series.
type datum struct {
	Value [2]float64 `json:"value"`           // across and up
	Range []float64  `json:"range,omitempty"` // the interval
	Tip   string     `json:"tip,omitempty"`   // the value as printed, with its interval and count
	Where string     `json:"where,omitempty"` // the value of a numeric X, as printed
	Name  string     `json:"name,omitempty"`  // the label
	Spots []*spot    `json:"spots,omitempty"` // of the label, for each of interactive.Frames; null where it has none
	Href  string     `json:"href,omitempty"`
}

// A spot is the place of a label, relative to its point.
type spot struct {
	Text   string    `json:"text"`
	Centre []float64 `json:"centre"`
	Leader []float64 `json:"leader,omitempty"` // the end of the line that leads to it
}

func (p placement) spot() *spot {
	if !p.placed {
		return nil
	}
	from := func(to point) []float64 { return []float64{tenths(to.x - p.point.x), tenths(to.y - p.point.y)} }
	s := &spot{Text: p.text, Centre: from(p.centre())}
	if p.leader {
		s.Leader = from(p.box.nearest(p.point))
	}
	return s
}

// Options returns the JSON from which assets/charts.js starts a figure's
// interactive chart. href gives a link's address, or "" for none.
func Options(f *page.Figure, href func(page.Link) string) ([]byte, error) {
	l := layOut(f)
	out := interactive{Kind: [...]string{"lines", "bars", "ranked", "scatter"}[f.Chart], Height: l.plot.bottom - l.plot.top}
	var labelled []*layout
	if len(l.placed) > 0 {
		labelled = []*layout{l, layOutAt(f, middleWidth), layOutAt(f, phoneWidth)}
	}
	for _, other := range labelled {
		plot := other.plot
		out.Frames = append(out.Frames, frame{other.width, tenths(plot.left), other.width - plot.right, plot.bottom - plot.top})
	}
	if narrow := shorten(f.X.Categories, nameWidth(phoneWidth)); !slices.Equal(narrow, f.X.Categories) {
		out.Names = [][]string{l.x.labels, narrow}
	}
	c := charts.NewScatter()
	for i, s := range l.all {
		c.MultiSeries = append(c.MultiSeries, charts.SingleSeries{Name: s.Name, Type: seriesType(f, s), Data: l.data(i, labelled, href)})
		look := seriesLook{Ink: inks[s.ink].property, Dash: s.dash, Level: s.isLevel(), Hidden: s.hidden}
		if !s.Guide {
			look.Marker = "M0 0" + s.marker.path(dotRadius)
		}
		out.Looks = append(out.Looks, look)
	}

	// An axis keeps the static figure's range, unless showing other series may change it.
	across, up := axisOption(f.X, &l.x, true), axisOption(f.Y, &l.y, f.Chart == page.Scatter)
	if len(l.shown) < len(l.all) {
		across = axisOption(f.X, &l.x, false)
	}
	if f.Chart == page.Ranked {
		across, up = up, across
	}
	out.Ticks = [2][]tick{across.ticks, up.ticks}
	c.SetGlobalOptions(
		charts.WithXAxisOpts(opts.XAxis{Type: across.kind, Name: across.Title, Min: across.min, Max: across.max}),
		charts.WithYAxisOpts(opts.YAxis{Type: up.kind, Name: up.Title, Min: up.min, Max: up.max, Data: up.Categories}),
		charts.WithAnimation(false),
	)
	c.SetXAxis(across.Categories)
	c.Validate()
	var err error
	if out.Option, err = json.Marshal(c.JSON()); err != nil {
		return nil, err
	}
	return json.Marshal(out)
}

func seriesType(f *page.Figure, s series) string {
	switch {
	case s.Joined || s.Guide:
		return "line"
	case f.Chart == page.Bars:
		return "bar"
	}
	return "scatter"
}

type axis struct {
	page.Axis
	kind     string
	min, max *float64
	ticks    []tick
}

func axisOption(a page.Axis, s *scale, fixed bool) axis {
	out := axis{Axis: a, kind: "value"}
	if len(a.Categories) > 0 {
		return axis{Axis: a, kind: "category"}
	}
	if a.Log {
		out.kind = "log"
	}
	if fixed {
		out.min, out.max = &s.low, &s.high
		for i, value := range s.ticks {
			out.ticks = append(out.ticks, tick{value, s.labels[i]})
		}
	}
	return out
}

// data returns the points of the ith series, with their labels' places in each of the labelled layouts.
func (l *layout) data(i int, labelled []*layout, href func(page.Link) string) []datum {
	f, s := l.figure, l.all[i]
	data := make([]datum, len(s.Points))
	for j, p := range s.Points {
		d := &data[j]
		d.Value = [2]float64{rounded(p.X), rounded(p.Y)}
		if f.Chart == page.Ranked {
			d.Value = [2]float64{d.Value[1], d.Value[0]}
		}
		if s.Guide {
			continue
		}
		d.Name, d.Tip = p.Label, printed(f.Y, p.Y)
		if hasInterval(p) {
			d.Range = []float64{rounded(p.Low), rounded(p.High)}
			d.Tip += fmt.Sprintf(" (95%% interval %s to %s)", printed(f.Y, p.Low), printed(f.Y, p.High))
		}
		if p.Count > 0 {
			d.Tip += ", n = " + numeral.Of(p.Count)
		}
		if len(f.X.Categories) == 0 {
			d.Where = printed(f.X, p.X)
		}
		if p.Link != (page.Link{}) {
			d.Href = href(p.Link)
		}
		for _, other := range labelled { // a Scatter hides no series, so i indexes shown too
			d.Spots = append(d.Spots, other.placed[[2]int{i, j}].spot())
		}
	}
	return data
}

// rounded keeps the digits of a value that a drawing can show.
func rounded(value float64) float64 {
	if math.Abs(value) < 1 {
		return value
	}
	return math.Round(value*1e3) / 1e3
}

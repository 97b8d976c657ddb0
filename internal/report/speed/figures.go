package speed

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/view"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
)

var rateAxis = page.Axis{Title: "Sentences per second (log scale)", Log: true, Format: page.Rate}

// tradeOff plots score against speed, with each series as a line.
func (a *speed) tradeOff(r race) *page.Figure {
	metric := r.metric.Title
	figure := &page.Figure{
		ID: r.id, Title: fmt.Sprintf("%s: %s against speed", r.title, metric), Chart: page.Scatter,
		X: rateAxis, Y: page.Axis{Title: metric, Format: page.Score},
	}
	caption := "Higher is more accurate, and further right is faster."
	var lines []page.Series
	for _, kind := range compare.Kinds {
		singles := page.Series{Name: kind.Parsers}
		for _, one := range r.runners {
			switch family := r.seriesOf(one); {
			case one.Kind != kind:
			case len(family) < 2:
				singles.Points = append(singles.Points, one.point(one.Name))
			case family[0] == one:
				lines = append(lines, seriesLine(family))
			}
		}
		figure.Series = append(figure.Series, singles)
	}
	figure.Series = append(figure.Series, lines...)
	if len(lines) > 0 {
		caption += " A coloured line joins the settings of one parser."
	}
	if len(r.front) > 1 {
		figure.Series = append(figure.Series, frontSteps(r.front))
		caption += " The grey steps are the Pareto front: no parser lies above and to the right of them."
	}
	figure.Caption = page.Plain(caption)
	return figure
}

func (r runner) point(label string) page.Point {
	return page.Point{X: r.rate, Y: r.score, Label: label, Link: analysis.ParserLink(r.Parser)}
}

// seriesOf returns the runners of one's series, the most accurate first.
func (r race) seriesOf(one runner) []runner {
	return list.Without(r.runners, func(other runner) bool {
		return one.Series == "" || other.Series != one.Series || other.Kind != one.Kind
	})

}

// seriesLine joins a series along its parameter. Its most accurate member
// carries the series' name; the others need only their settings.
func seriesLine(family []runner) page.Series {
	varying := func(one runner) []manifest.Param {
		return list.Filter(one.Params, func(param manifest.Param) bool {
			return slices.ContainsFunc(family, func(other runner) bool { return !slices.Contains(other.Params, param) })
		})

	}
	first := func(one runner) string {
		if params := varying(one); len(params) > 0 {
			return params[0].Value
		}
		return ""
	}
	ordered := slices.SortedFunc(slices.Values(family), func(a, b runner) int { return cmp.Compare(a.Index, b.Index) })
	numeral.SortIfNumbers(ordered, first)
	line := page.Series{Name: family[0].Series, Joined: true}
	for _, one := range ordered {
		label := manifest.Setting(varying(one))
		if label == "" {
			label = one.Name
		} else if one == family[0] {
			label = one.Series + ", " + label
		}
		line.Points = append(line.Points, one.point(label))
	}
	return line
}

// frontSteps bounds the region that the front's parsers match or beat.
func frontSteps(front []runner) page.Series {
	steps := page.Series{Name: "Pareto front", Guide: true}
	for i, one := range front {
		if i > 0 {
			steps.Points = append(steps.Points, page.Point{X: front[i-1].rate, Y: one.score})
		}
		steps.Points = append(steps.Points, page.Point{X: one.rate, Y: one.score})
	}
	return steps
}

// runnerBars returns a bar chart without series, over the runners of a race.
func runnerBars(r race, id, title, caption string, y page.Axis) *page.Figure {
	figure := &page.Figure{ID: r.id + "-" + id, Title: r.title + ": " + title, Caption: page.Plain(caption), Chart: page.Bars, Y: y}
	for _, one := range r.runners {
		figure.X.Categories = append(figure.X.Categories, one.Name)
	}
	return figure
}

func (a *speed) accuracyBars(r race) *page.Figure {
	figure := runnerBars(r, "accuracy", "accuracy", "The most accurate first. Scores are averaged as in the rankings.",
		page.Axis{Title: "Score", Format: page.Score})
	for i, metric := range []*compare.Metric{r.metric, view.Basic, view.Collapsed} {
		bars := page.Series{Name: metric.Title}
		for j, one := range r.runners {
			if score := one.Score(metric, a.Tested()...); score.Known {
				bars.Points = append(bars.Points, page.Point{X: float64(j), Y: score.Value, Link: analysis.ParserLink(one.Parser)})
			}
		}
		if len(bars.Points) > 0 && (i == 0 || metric != r.metric) {
			figure.Series = append(figure.Series, bars)
		}
	}
	if len(figure.Series) == 1 {
		figure.Y.Title = figure.Series[0].Name
	}
	return figure
}

func speedBars(r race) *page.Figure {
	const widestRatio = 100 // past it, the slowest bars would vanish from a linear axis
	bars := page.Series{Name: "Speed"}
	slowest := r.runners[0].rate
	for i, one := range r.runners {
		bars.Points = append(bars.Points, page.Point{X: float64(i), Y: one.rate, Link: analysis.ParserLink(one.Parser)})
		slowest = min(slowest, one.rate)
	}
	axis := page.Axis{Title: "Sentences per second", Format: page.Rate}
	if r.picks()[2].rate > widestRatio*slowest {
		axis = rateAxis
	}
	figure := runnerBars(r, "rates", "speed", "Taller is faster. The parsers are in order of accuracy, the most accurate first.", axis)
	figure.Series = []page.Series{bars}
	return figure
}

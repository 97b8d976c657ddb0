package chart

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/corral/corral/internal/page"
)

const hostile = `</script><b a="1">&__f__ {a} $%`

func names(prefix string, n int) []string {
	all := make([]string, n)
	for i := range all {
		all[i] = fmt.Sprint(prefix, i+1)
	}
	return all
}

// overCategories returns a figure with a point of each series in each category.
func overCategories(kind page.Chart, series, categories []string, intervals bool) *page.Figure {
	random := rand.New(rand.NewPCG(1, 2))
	f := &page.Figure{
		Title: "A figure", Chart: kind,
		X: page.Axis{Title: "Category", Categories: categories},
		Y: page.Axis{Title: "F1", Format: page.Score},
	}
	for i, name := range series {
		s := page.Series{Name: name}
		for j := range categories {
			p := page.Point{X: float64(j), Y: 92 - float64(i+j/2) - 3*random.Float64(), Count: 1200, Link: page.At(page.Scores, "a")}
			if intervals {
				p.Low, p.High = p.Y-1.5, p.Y+1
			}
			s.Points = append(s.Points, p)
		}
		f.Series = append(f.Series, s)
	}
	return f
}

// cloud returns a Scatter of labelled points on a log axis.
func cloud(seed uint64, n int) *page.Figure {
	random := rand.New(rand.NewPCG(seed, 2))
	f := &page.Figure{
		Title: "A cloud", Chart: page.Scatter,
		X:      page.Axis{Title: "Sentences per second", Log: true, Format: page.Rate},
		Y:      page.Axis{Title: "LAS", Format: page.Score},
		Series: []page.Series{{Name: "Points"}, {Name: "A series", Joined: true}, {Name: "Front", Guide: true}},
	}
	for i, name := range names("Parser number ", n) {
		p := page.Point{X: math.Pow(10, 2+random.NormFloat64()/2), Y: 80 + 3*random.NormFloat64(), Label: name}
		s := &f.Series[0]
		if i < 3 {
			s = &f.Series[1]
		}
		s.Points = append(s.Points, p)
	}
	f.Series[2].Points = []page.Point{{X: 10, Y: 88}, {X: 900, Y: 84}, {X: 2000, Y: 75}}
	return f
}

// samples returns figures of every kind, ordinary and awkward.
func samples() []*page.Figure {
	odd := []string{hostile, "Łódź ≤ Ωμέγα Москва", "שלום עולם", "中文 parser"}
	level := overCategories(page.Ranked, []string{"LAS"}, names("System ", 26), true)
	level.Series = append(level.Series, page.Series{Name: "Baseline", Guide: true, Points: []page.Point{{Y: 80}}})
	signed := overCategories(page.Bars, []string{"Change"}, names("A rather long name ", 6), false)
	signed.Series[0].Points[1].Y = -40
	broken := cloud(1, 5)
	broken.Title = hostile
	broken.Series[0].Points = []page.Point{{X: 0, Y: 1}, {X: 1, Y: math.NaN()}, {X: 5, Y: 80, Low: math.Inf(-1), Label: hostile}}
	return []*page.Figure{
		overCategories(page.Lines, names("Parser ", 26), names("", 9), false),
		overCategories(page.Lines, odd, odd, true),
		overCategories(page.Bars, names("Parser ", 5), names("LABEL", 18), false),
		overCategories(page.Bars, names("Parser ", 2), names("Corpus ", 3), true),
		signed,
		level,
		overCategories(page.Ranked, names("Metric ", 2), odd, true),
		cloud(1, 26),
		overCategories(page.Lines, names("Parser ", 2), names("treebank_", 82), false),
		broken,
		{Chart: page.Bars, Series: []page.Series{{Points: []page.Point{{}}}}},
		{Chart: page.Ranked},
	}
}

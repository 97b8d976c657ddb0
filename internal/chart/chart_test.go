package chart

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/corral/corral/internal/page"
)

func href(link page.Link) string { return "#" + link.Anchor }

func TestEveryFormIsWellFormedAndRepeatable(t *testing.T) {
	for i, f := range samples() {
		for _, drawing := range [][]byte{SVG(f), Inline(f)} {
			if err := xml.Unmarshal(drawing, new(struct{})); err != nil {
				t.Errorf("figure %d: %v", i, err)
			}
			for _, bad := range []string{"NaN", "Inf", "%!", "</script", "<b "} {
				if bytes.Contains(drawing, []byte(bad)) {
					t.Errorf("figure %d holds %s", i, bad)
				}
			}
		}
		if options, err := Options(f, href); err != nil || bytes.ContainsAny(options, "<>") {
			t.Errorf("figure %d: %v: %s", i, err, options)
		}
		first, err := PDF(f, ColumnWidth)
		if second, _ := PDF(f, ColumnWidth); err != nil || !bytes.Equal(first, second) || !bytes.Contains(first, []byte("/FontFile2")) {
			t.Errorf("figure %d: the PDF differs between runs or lacks its font: %v", i, err)
		}
	}
}

// extent returns the box of a level text.
func extent(t text) rect {
	width := widthOf(t.string)
	return around(point{t.at.x + (0.5-float64(t.anchor))*width, t.at.y}, width, fontSize)
}

func TestNoTextOverlapsOrLeavesTheFigure(t *testing.T) {
	figures := samples()[:10]
	for seed := range uint64(30) {
		figures = append(figures, cloud(seed, 2+int(seed)*2))
	}
	var layouts []*layout
	for _, f := range figures {
		layouts = append(layouts, layOut(f), layOutOnPaper(f, narrowWidth))
	}
	for i, l := range layouts {
		level := slices.DeleteFunc(l.texts, func(t text) bool { return t.angle != 0 })
		for j, one := range level {
			box := extent(one)
			if box.left < 0 || box.top < 0 || box.right > l.width || box.bottom > l.height {
				t.Errorf("figure %d: %q leaves the figure", i, one.string)
			}
			for _, other := range level[:j] {
				if box.overlaps(extent(other)) {
					t.Errorf("figure %d: %q overlaps %q", i, one.string, other.string)
				}
			}
		}
	}
}

func TestEveryPointOfASharedTaskIsLabelled(t *testing.T) {
	for seed := range uint64(30) {
		if l := layOut(cloud(seed, 26)); len(l.placed) != 26 {
			t.Errorf("seed %d: %d of 26 labels have a place", seed, len(l.placed))
		}
	}
}

func TestNoLabelSeemsToNameAnotherPoint(t *testing.T) {
	for seed := range uint64(20) {
		for _, width := range []float64{usualWidth, narrowWidth} {
			l := layOutAt(cloud(seed, 16), width)
			for _, label := range l.placed {
				distance := func(to point) float64 {
					near := label.box.nearest(to)
					return math.Hypot(near.x-to.x, near.y-to.y)
				}
				for _, other := range l.placed {
					if !label.leader && distance(other.point) < distance(label.point)+2 && other.point != label.point {
						t.Errorf("seed %d at %g: %q has no line, and is as near to %q", seed, width, label.text, other.text)
					}
				}
			}
		}
	}
}

func TestAFigureOnPaperKeepsItsWidthAndEveryCategory(t *testing.T) {
	for _, kind := range []page.Chart{page.Lines, page.Bars} {
		f := overCategories(kind, names("Parser ", 8), names("relation ", 37), false)
		l := layOutOnPaper(f, narrowWidth)
		for _, name := range f.X.Categories {
			if !slices.ContainsFunc(l.texts, func(t text) bool { return t.string == name }) {
				t.Errorf("%q is left out", name)
			}
		}
		if l.width != narrowWidth || l.height > 1000 {
			t.Errorf("the figure is %g by %g", l.width, l.height)
		}
	}
}

func TestLongNamesStayDistinct(t *testing.T) {
	const stem = "A biaffine parser with a very large multilingual encoder, "
	long := []string{
		stem + "seed 1", stem + "seed 2", stem + "frozen, and then trained for much longer on all data", stem, "Short",
		strings.Repeat("ä", 70) + "1", strings.Repeat("ä", 70) + "2", "x" + stem,
	}
	for _, width := range []float64{140, 260} {
		short := shorten(long, width)
		if len(slices.Compact(slices.Sorted(slices.Values(short)))) != len(long) || widest(short) > width+2 {
			t.Errorf("at %g: %q", width, short)
		}
		if !strings.HasPrefix(short[0], "A biaffine") || !strings.HasSuffix(short[0], "1") || !utf8.ValidString(strings.Join(short, "")) {
			t.Errorf("at %g: %q", width, short)
		}
	}
}

func TestTicks(t *testing.T) {
	for _, c := range []struct {
		axis      page.Axis
		low, high float64
		want      string
	}{
		{page.Axis{Format: page.Score}, 71.3, 99.9, "70 75 80 85 90 95 100"},
		{page.Axis{Format: page.Signed}, -0.3, 0.2, "−0.3 −0.2 −0.1 0.0 0.1 0.2"},
		{page.Axis{Format: page.Count}, 0, 2, "0 1 2"},
		{page.Axis{Format: page.Score}, 100, 100, "99.0 99.5 100.0"},
		{page.Axis{Log: true}, 4.3, 320, "5 10 20 50 100 200"},
		{page.Axis{Log: true}, 0.5, 2e4, "1 10 100 1,000 10,000"},
	} {
		if got := strings.Join(newScale(c.axis, []float64{c.low, c.high}, 0.05).labels, " "); got != c.want {
			t.Errorf("from %g to %g: got %s, want %s", c.low, c.high, got, c.want)
		}
	}
}

func TestLogScaleSpacesRatiosEvenly(t *testing.T) {
	s := newScale(page.Axis{Log: true}, []float64{1, 100}, 0)
	s.from, s.to = 0, 200
	if got := s.at(10); math.Abs(got-100) > 1e-9 {
		t.Errorf("10 lies at %g", got)
	}
}

func TestLooksDifferWithoutColourAndAmongMany(t *testing.T) {
	for i := range 64 {
		for j := range i {
			a, b := lookOf(i), lookOf(j)
			if a.marker == b.marker && (i < seriesInks || a.ink == b.ink) {
				t.Errorf("series %d and %d look alike", i, j)
			}
		}
	}
}

func TestOptionsHoldEverySeriesWithItsTips(t *testing.T) {
	f := overCategories(page.Ranked, append(names("P", 25), hostile), []string{"a", "b"}, false)
	f.Series[0].Points[1] = page.Point{X: 1, Y: -1.5, Low: -2, High: 0.25, Count: 1200, Link: page.At(page.Scores, "here")}
	text, _ := Options(f, href)
	var got struct {
		Looks  []seriesLook
		Option struct {
			Series []struct {
				Name string
				Data []datum
			}
		}
	}
	if err := json.Unmarshal(text, &got); err != nil || len(got.Option.Series) != 26 {
		t.Fatal(err, string(text))
	}
	d := got.Option.Series[0].Data[1]
	if d.Value != [2]float64{-1.5, 1} || d.Tip != "−1.50 (95% interval −2.00 to 0.25), n = 1,200" || d.Href != "#here" {
		t.Errorf("the point is %+v", d)
	}
	if got.Option.Series[25].Name != hostile || got.Looks[0].Hidden || !got.Looks[25].Hidden {
		t.Errorf("the last series is %q, with the look %+v", got.Option.Series[25].Name, got.Looks[25])
	}
}

func TestPDFKeepsItsText(t *testing.T) {
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("pdftotext is not installed")
	}
	for _, name := range []string{"Plain (1–10) name…", "(a) \\ b", "Façade", "Łódź ≤ Ωμέγα Москва", "שלום"} {
		file, _ := PDF(overCategories(page.Ranked, []string{"S"}, []string{name}, false), TextWidth)
		cmd := exec.Command("pdftotext", "-", "-")
		cmd.Stdin = bytes.NewReader(file)
		if text, err := cmd.Output(); err != nil || !strings.Contains(string(text), name) {
			t.Errorf("%q is not in %q: %v", name, text, err)
		}
	}
}

func BenchmarkForms(b *testing.B) {
	lines, points := samples()[0], cloud(1, 26)
	for name, form := range map[string]func(){
		"Options": func() { _, _ = Options(lines, href) },
		"SVG":     func() { SVG(lines) },
		"PDF":     func() { _, _ = PDF(lines, TextWidth) },
		"labels":  func() { layOut(points) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				form()
			}
		})
	}
}

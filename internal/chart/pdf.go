package chart

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"codeberg.org/go-pdf/fpdf"

	"github.com/corral/corral/internal/page"
)

// A Paper is a width in a paper of two columns, such as the ACL's.
type Paper struct{ pixels, pointsPerPixel float64 }

var (
	TextWidth   = Paper{usualWidth, 2.0 / 3} // 16 cm, with text of 8 points
	ColumnWidth = Paper{narrowWidth, 0.62}   // 7.7 cm, with text of 7.4 points
)

// PDF returns a figure as a one-page file with its font embedded. The same
// figure always gives the same bytes.
func PDF(f *page.Figure, paper Paper) ([]byte, error) {
	s, pointsPerPixel := &layOutOnPaper(f, paper.pixels).scene, paper.pointsPerPixel
	doc := newPDF(s.width*pointsPerPixel, s.height*pointsPerPixel)
	encode := chooseFont(doc, s.texts)
	doc.AddPage()
	doc.SetLineJoinStyle("round")
	doc.TransformBegin()
	doc.TransformScale(100*pointsPerPixel, 100*pointsPerPixel, 0, 0)
	s.paintPDF(doc, encode)
	doc.TransformEnd()
	var out bytes.Buffer
	err := doc.Output(&out)
	return out.Bytes(), err
}

func newPDF(width, height float64) *fpdf.Fpdf {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: width, Ht: height}})
	doc.SetCatalogSort(true)
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetAutoPageBreak(false, 0)
	return doc
}

// BlankPDF returns a page whose font has every character of the figures, by its UTF-16 code.
// When a reader has chosen other series, assets/charts.save.js draws the figure on it.
func BlankPDF(figures []*page.Figure) ([]byte, error) {
	texts := []string{commonCharacters, "□"}
	for _, f := range figures {
		texts = slices.Concat(texts, f.X.Categories, []string{f.X.Title, f.Y.Title})
		for _, s := range f.Series {
			texts = append(texts, s.Name)
			for _, p := range s.Points {
				texts = append(texts, p.Label)
			}
		}
	}
	characters := []rune(strings.Join(texts, ""))
	slices.Sort(characters)
	doc := newPDF(1, 1)
	doc.AddUTF8FontFromBytes(fontName, "", wholeFont())
	doc.SetFont(fontName, "", fontSize)
	doc.AddPage()
	doc.Text(0, 0, visual(string(slices.Compact(characters))))
	var out bytes.Buffer
	err := doc.Output(&out)
	return out.Bytes(), err
}

func (i ink) channels() (r, g, b int) {
	rgb := inks[i].rgb
	return rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff
}

func (s *scene) paintPDF(doc *fpdf.Fpdf, encode func(string) string) {
	paintStrokes := func(behind bool) {
		for _, st := range s.strokes {
			if (st.ink == rule) == behind {
				doc.SetDrawColor(st.ink.channels())
				doc.SetLineWidth(st.width)
				doc.SetDashPattern(slices.Clone(st.dash), 0)
				for _, line := range st.lines {
					trace(doc, line, point{}, 1)
				}
				doc.DrawPath("D")
			}
		}
	}
	paintStrokes(true)
	for _, b := range s.boxes {
		doc.SetFillColor(b.ink.channels())
		for _, r := range b.rects {
			doc.Rect(r.left, r.top, r.right-r.left, r.bottom-r.top, "F")
		}
	}
	paintStrokes(false)
	for _, d := range s.dots {
		doc.SetFillColor(d.ink.channels())
		for _, at := range d.at {
			if d.marker == circle {
				doc.Circle(at.x, at.y, d.radius, "F")
			} else {
				trace(doc, outlines[d.marker], at, d.radius)
				doc.DrawPath("F")
			}
		}
	}
	for _, t := range s.texts {
		words := encode(t.string)
		doc.SetTextColor(t.ink.channels())
		if t.angle != 0 {
			doc.TransformBegin()
			doc.TransformRotate(t.angle, t.at.x, t.at.y)
		}
		doc.Text(t.at.x-float64(t.anchor)*doc.GetStringWidth(words), t.at.y+baseline, words)
		if t.angle != 0 {
			doc.TransformEnd()
		}
	}
}

// trace adds a line through points, scaled and then moved to origin, to the current path.
func trace(doc *fpdf.Fpdf, points []point, origin point, scale float64) {
	step := doc.MoveTo
	for _, p := range points {
		step(origin.x+p.x*scale, origin.y+p.y*scale)
		step = doc.LineTo
	}
}

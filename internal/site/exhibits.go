package site

import (
	"errors"
	"fmt"
	"html/template"
	"strings"

	"github.com/corral/corral/internal/chart"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/site/export"
	"github.com/corral/corral/internal/site/prose"
	"github.com/corral/corral/internal/site/sheet"
	"github.com/corral/corral/internal/svg"
)

// A frame is what stands round every exhibit.
type frame struct {
	Anchor  string // "" on a second showing
	Label   string // "Table 3"; "" in a gallery, a fold or a widget
	Title   string
	Caption page.Text
	Files   []download
}

type panel struct {
	Title   string
	Drawing template.HTML
}

// frame gives an exhibit its anchor only in its own place, so that links lead
// there and not to a copy in the prose.
func (w *pageWriter) frame(e *exhibit, ownPlace bool) frame {
	f := frame{Title: e.title, Caption: e.caption, Files: w.filesOf(e)}
	if ownPlace && !w.anchored[e] {
		w.anchored[e] = true
		f.Anchor = w.elementID(w.leaf, w.leaf.places[e])
	}
	return f
}

// exhibit renders a table, figure or example, with the next number of its kind.
func (w *pageWriter) exhibit(e *exhibit, ownPlace bool) template.HTML {
	f := w.frame(e, ownPlace)
	if !w.folded {
		w.counts[e.kind]++
		f.Label = fmt.Sprintf("%s%s\u00a0%d%s", strings.ToUpper(e.kind[:1]), e.kind[1:], w.counts[e.kind], w.suffix)
	}
	switch block := e.block.(type) {
	case *page.Table:
		return w.table(f, sheet.New(block))
	case *page.Figure:
		return w.figure(f, block)
	}
	return w.example("example", f, e.block.(*page.Example))
}

func (w *pageWriter) table(f frame, s *sheet.Sheet) template.HTML {
	class, style := tableStyle(s)
	return render(w, "table", struct {
		Frame frame
		Sheet *sheet.Sheet
		Class string
		Style template.CSS
		Rows  template.HTML
	}{f, s, class, style, w.tableHTML(s)})
}

func (w *pageWriter) figure(f frame, figure *page.Figure) template.HTML {
	options, err := chart.Options(figure, w.href)
	w.fail(err)
	return render(w, "figure", struct {
		Frame   frame
		Options string
		Static  template.HTML
	}{f, string(options), template.HTML(chart.Inline(figure))})
}

func (w *pageWriter) example(layout string, f frame, example *page.Example) template.HTML {
	panels := make([]panel, len(example.Panels))
	for i, p := range example.Panels {
		panels[i] = panel{p.Title, template.HTML(svg.Inline(p))}
	}
	return render(w, layout, struct {
		Frame  frame
		Panels []panel
		Legend template.HTML
	}{f, panels, template.HTML(svg.InlineLegend(example.Panels))})
}

// A form is a kind of file that exhibits download as.
type form struct{ label, extension string }

func (e *exhibit) forms() []form {
	switch e.kind {
	case prose.Table:
		return []form{{"TSV", ".tsv"}, {"LaTeX", ".tex"}}
	case prose.Figure:
		// No exhibit's own name has two hyphens in a row.
		return []form{{"SVG", ".svg"}, {"PDF", ".pdf"}, {"PDF for one column", "--column.pdf"}}
	}
	return []form{{"SVG", ".svg"}, {"LaTeX", ".tex"}}
}

func (e *exhibit) file(f form) string { return "data/" + e.kind + "s/" + e.name + f.extension }

// export returns the exhibit in each of its forms.
func (e *exhibit) export() ([][]byte, error) {
	switch block := e.block.(type) {
	case *page.Table:
		return exportTable(sheet.New(block), e.name), nil
	case *page.Figure:
		wide, wideErr := chart.PDF(block, chart.TextWidth)
		narrow, narrowErr := chart.PDF(block, chart.ColumnWidth)
		return [][]byte{chart.SVG(block), wide, narrow}, errors.Join(wideErr, narrowErr)
	}
	example := e.block.(*page.Example)
	return [][]byte{svg.Document(example.Title, example.Panels), svg.LaTeX(example.Title, example.Panels)}, nil
}

func exportTable(s *sheet.Sheet, name string) [][]byte {
	return [][]byte{export.TSV(s), export.LaTeX(s, name)}
}

// blankPDF names the attachment on which a page draws a figure with the reader's own choice of series.
const blankPDF = "figures/blank"

// figureAttachments returns what the figures load on demand.
func (s *site) figureAttachments() ([]page.Attachment, error) {
	var figures []*page.Figure
	for _, e := range s.exhibits {
		if figure, ok := e.block.(*page.Figure); ok {
			figures = append(figures, figure)
		}
	}
	if len(figures) == 0 {
		return nil, nil
	}
	blank, err := chart.BlankPDF(figures)
	return []page.Attachment{page.Attach(blankPDF, blank)}, err
}

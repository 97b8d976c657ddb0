package site

import (
	"errors"
	"fmt"
	"html/template"

	"github.com/corral/corral/internal/chart"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/site/export"
	"github.com/corral/corral/internal/site/markup"
	"github.com/corral/corral/internal/site/prose"
	"github.com/corral/corral/internal/site/sheet"
	"github.com/corral/corral/internal/svg"
)

type panel struct {
	Title   string
	Drawing template.HTML
}

// frame gives an exhibit its anchor only in its own place, so that links lead
// there and not to a copy in the prose.
func (w *pageWriter) frame(e *exhibit, ownPlace bool) markup.Frame {
	f := markup.Frame{Title: e.title, Caption: e.caption, Files: w.filesOf(e)}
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
		f.Label = fmt.Sprintf("%s\u00a0%d%s", page.UpperFirst(e.kind), w.counts[e.kind], w.suffix)
	}
	switch block := e.block.(type) {
	case *page.Table:
		return template.HTML(w.markup().Table(f, sheet.New(block)))
	case *page.Figure:
		return w.figure(f, block)
	}
	return w.example("example", f, e.block.(*page.Example))
}

func (w *pageWriter) figure(f markup.Frame, figure *page.Figure) template.HTML {
	options, err := chart.Options(figure, w.href)
	w.fail(err)
	return render(w, "figure", struct {
		Frame   markup.Frame
		Options string
		Static  template.HTML
	}{f, string(options), template.HTML(chart.Inline(figure))})
}

func (w *pageWriter) example(layout string, f markup.Frame, example *page.Example) template.HTML {
	panels := make([]panel, len(example.Panels))
	for i, p := range example.Panels {
		panels[i] = panel{p.Title, template.HTML(svg.Inline(p))}
	}
	return render(w, layout, struct {
		Frame  markup.Frame
		Panels []panel
		Legend template.HTML
	}{f, panels, template.HTML(svg.InlineLegend(example.Panels))})
}

// forms returns the kinds of file that the exhibit downloads as.
func (e *exhibit) forms() []export.Form {
	drawing := export.Form{Label: "SVG", Extension: ".svg"}
	switch e.kind {
	case prose.Table:
		return export.TableForms
	case prose.Figure:
		// No exhibit's own name has two hyphens in a row.
		return []export.Form{drawing, {Label: "PDF", Extension: ".pdf"}, {Label: "PDF for one column", Extension: "--column.pdf"}}
	}
	return []export.Form{drawing, {Label: "LaTeX", Extension: ".tex"}}
}

func (e *exhibit) file(f export.Form) string { return "data/" + e.kind + "s/" + e.name + f.Extension }

// export returns the exhibit in each of its forms.
func (e *exhibit) export() ([][]byte, error) {
	switch block := e.block.(type) {
	case *page.Table:
		return export.Table(sheet.New(block), e.name), nil
	case *page.Figure:
		wide, wideErr := chart.PDF(block, chart.TextWidth)
		narrow, narrowErr := chart.PDF(block, chart.ColumnWidth)
		return [][]byte{chart.SVG(block), wide, narrow}, errors.Join(wideErr, narrowErr)
	}
	example := e.block.(*page.Example)
	return [][]byte{svg.Document(example.Title, example.Panels), svg.LaTeX(example.Title, example.Panels)}, nil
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

// Package markup writes running text and tables as HTML.
//
// It escapes all text by hand. A large report has millions of cells, which is too many
// for html/template, and the Compare page runs this code in the browser, where that
// package would double the size of the engine.
package markup

import (
	"cmp"
	"html"
	"strings"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/site/sheet"
)

// A Writer writes the HTML of one site.
type Writer struct {
	// Href returns where a link leads, or "" if it leads nowhere.
	Href func(page.Link) string
}

// A Frame is what stands round a table, a figure or an example.
type Frame struct {
	Anchor  string // "" on a second showing
	Label   string // "Table 3"; "" in a gallery, a fold or a widget
	Title   string
	Caption page.Text
	Files   []Download
}

// A Download is a link to a file.
type Download struct {
	Label, Href string
}

// WriteAll writes pieces of HTML in turn.
func WriteAll(out *strings.Builder, pieces ...string) {
	for _, piece := range pieces {
		out.WriteString(piece)
	}
}

var styleTags = map[page.Style]string{page.Strong: "strong", page.Emphasis: "em", page.Code: "code"}

// Text returns running text.
func (w Writer) Text(text page.Text) string {
	var out strings.Builder
	for _, span := range text {
		content := html.EscapeString(span.Text)
		if tag := styleTags[span.Style]; tag != "" {
			content = "<" + tag + ">" + content + "</" + tag + ">"
		}
		w.writeLinked(&out, span.Link, content)
	}
	return out.String()
}

// writeLinked writes HTML, within a link if that leads anywhere.
func (w Writer) writeLinked(out *strings.Builder, link page.Link, content string) {
	href := w.Href(link)
	if href == "" || content == "" {
		out.WriteString(content)
		return
	}
	WriteAll(out, `<a href="`, html.EscapeString(href), `">`, content, "</a>")
}

// Files returns the links to some downloads.
func Files(files []Download) string {
	var out strings.Builder
	out.WriteString(`<span class="files">`)
	for _, f := range files {
		WriteAll(&out, `<a href="`, html.EscapeString(f.Href), `" download>`, html.EscapeString(f.Label), "</a> ")
	}
	return out.String() + "</span>"
}

// Caption returns a frame's label, title, caption and downloads.
func (w Writer) Caption(f Frame) string {
	heading := f.Title + sheet.Stop(f.Title)
	if f.Label != "" {
		heading = f.Label + ". " + heading
	}
	return "<figcaption><b>" + html.EscapeString(heading) + "</b> " + w.Text(f.Caption) + " " + Files(f.Files) + "</figcaption>"
}

// Table returns a table in its frame, with its notes.
func (w Writer) Table(f Frame, s *sheet.Sheet) string {
	t := &htmlTable{Sheet: s, writer: w, classes: columnClasses(s)}
	t.out.Grow(48 * len(s.Columns) * (len(s.Rows) + 2))
	t.write(`<figure class="table"`)
	t.attribute("id", f.Anchor)
	t.write(">\n", w.Caption(f), "\n", `<div class="scroll" tabindex="0" role="group"`)
	t.attribute("aria-label", cmp.Or(f.Label, f.Title))
	class, style := tableStyle(s)
	t.write(`><table class="`, class, `" style="`, style, "\">\n")
	t.header()
	t.rows()
	t.write("</table></div>")
	t.notes()
	t.write("\n</figure>")
	return t.out.String()
}

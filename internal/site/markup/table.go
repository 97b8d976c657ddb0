package markup

import (
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/site/sheet"
)

// wrapText is the length in bytes from which a column's text may wrap.
const wrapText = 45

// An htmlTable writes one table.
type htmlTable struct {
	*sheet.Sheet
	writer  Writer
	out     strings.Builder
	classes []string // of each column's cells
}

func (w *htmlTable) rows() {
	for rows := range list.Runs(w.Ordered, func(row page.Row) page.Role { return row.Role }) {
		tags := [...][2]string{page.Body: {"<tbody>", "</tbody>"}, page.Header: {`<tbody class="fixed">`, "</tbody>"}, page.Footer: {"<tfoot>", "</tfoot>"}}[rows[0].Role]
		w.write(tags[0])
		for _, row := range rows {
			w.write("\n<tr>")
			for i := range w.Columns {
				w.cell(row, i)
			}
			w.write("</tr>")
		}
		w.write(tags[1])
	}
}

func (w *htmlTable) notes() {
	offScale := w.HasOffScale()
	if len(w.Flags) == 0 && len(w.Notes) == 0 && !offScale {
		return
	}
	w.write("\n", `<div class="notes">`)
	if offScale {
		w.write("\n", `<p class="off-scale">`,
			"An arrowhead stands for a score far below the others, which is left off the scale.</p>")
	}
	for _, flag := range w.Flags {
		meaning := flag.Meaning + sheet.Stop(flag.Meaning)
		w.write("\n<p><sup>", html.EscapeString(flag.Sign), "</sup> ", html.EscapeString(meaning), "</p>")
	}
	for _, note := range w.Notes {
		w.write("\n<p>", w.writer.Text(note), "</p>")
	}
	w.write("\n</div>")
}

func (w *htmlTable) write(pieces ...string) { WriteAll(&w.out, pieces...) }

func (w *htmlTable) attribute(name, value string) {
	if value != "" {
		w.write(" ", name, `="`, html.EscapeString(value), `"`)
	}
}

// withMargins is the class of a column of differences that have their intervals beside them.
const withMargins = "margins"

func columnClasses(t *sheet.Sheet) []string {
	classes := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		isLong := func(row page.Row) bool { return max(len(row.Cells[i].Text), len(row.Cells[i].Detail)) > wrapText }
		hasInterval := func(row page.Row) bool { return sheet.HasInterval(row.Cells[i]) }
		switch {
		case column.Format == page.Label && slices.ContainsFunc(t.Ordered, isLong):
			classes[i] = "text wrap"
		case column.Format == page.Label:
			classes[i] = "text"
		case column.Format == page.Signed && !hasWhiskers(column) && slices.ContainsFunc(t.Ordered, hasInterval):
			classes[i] = withMargins
		}
	}
	return classes
}

func (w *htmlTable) header() {
	w.write("<thead>")
	if groups := sheet.Groups(w.Columns); groups != nil {
		w.write(`<tr class="groups">`)
		for _, group := range groups {
			if span := strconv.Itoa(group.Span); group.Title == "" {
				w.write(`<td colspan="`, span, `"></td>`)
			} else {
				w.write(`<th colspan="`, span, `" scope="colgroup"><span>`, html.EscapeString(group.Title), "</span></th>")
			}
		}
		w.write("</tr>")
	}
	w.write("<tr>")
	for i, column := range w.Columns {
		w.columnHeader(i, column)
	}
	w.write("</tr></thead>")
}

func (w *htmlTable) columnHeader(i int, column page.Column) {
	class := w.classes[i]
	if i == w.NameColumn {
		class += " name"
	} else if column.Shade == page.Interval {
		class = "interval"
	}
	if column.Title == "" {
		w.write("<td")
		w.attribute("class", class)
		w.write("></td>")
		return
	}
	w.write(`<th scope="col"`)
	w.attribute("class", class)
	w.attribute("title", column.Meaning)
	// A number before the row's name is its rank.
	if column.Best == page.Lowest || column.Format == page.PValue || column.Format == page.Rank || i < w.NameColumn {
		w.write(" data-low")
	}
	w.write("><span>")
	w.writer.writeLinked(&w.out, column.Link, html.EscapeString(column.Title))
	w.flags(column.Flags)
	w.write("</span>")
	hasInterval := func(row page.Row) bool { return sheet.HasInterval(row.Cells[i]) }
	if class == withMargins {
		w.write(` <small class="margin">with 95% interval</small>`)
	} else if class == "interval" && slices.ContainsFunc(w.Ordered, hasInterval) {
		w.write(" <small>with 95% interval</small>")
	}
	w.write("</th>")
}

func (w *htmlTable) cell(row page.Row, i int) {
	cell, shade := row.Cells[i], w.Shade(row, i)
	if w.Columns[i].Shade == page.Interval {
		shade = page.Interval // every row leaves room for whiskers
	}
	text := w.Text(i, cell)
	closing := "</td>"
	if i == w.NameColumn && text != "" {
		w.write(`<th scope="row"`)
		closing = "</th>"
	} else {
		w.write("<td")
	}
	w.cellAttributes(cell, i, shade)
	w.write(">")
	w.value(cell, i, text, w.Bold(row, i, text))
	w.flags(cell.Flags)
	w.smallPrint(cell, row.Role, i, shade)
	w.write(closing)
}

func (w *htmlTable) cellAttributes(cell page.Cell, i int, shade page.Shade) {
	if cell.Text != "" && sheet.HasNumber(cell) {
		w.attribute("data-value", strconv.FormatFloat(cell.Value, 'g', -1, 64))
	}
	if shade == page.NoShade {
		w.attribute("class", w.classes[i])
		return
	}
	class := [...]string{page.Bar: "bar", page.ZeroBar: "bar", page.Heat: "heat", page.Diverging: "heat", page.Interval: "interval"}[shade]
	if shade == page.Diverging && cell.Value < 0 {
		class = "heat below"
	}
	w.write(` class="`, class, `" style="--v:`, w.percent(i, cell.Value))
	if shade == page.Interval && sheet.HasInterval(cell) {
		w.write(";--low:", w.percent(i, cell.Low), ";--high:", w.percent(i, cell.High))
	}
	if shade == page.Interval && w.Columns[i].Format == page.Signed {
		w.write(";--zero:", w.percent(i, 0))
	}
	w.write(`"`)
}

func (w *htmlTable) percent(column int, value float64) string {
	return strconv.Itoa(int(100*w.Fraction(column, value) + 0.5))
}

func (w *htmlTable) value(cell page.Cell, i int, text string, bold bool) {
	switch {
	case cell.Text != "":
		text = html.EscapeString(text)
	case text != "":
		text = numeral.TrueMinus(text)
	case w.Columns[i].Format != page.Label && !w.Matrix:
		w.write(`<span class="absent">–</span>`)
	}
	if bold {
		text = "<b>" + text + "</b>"
	}
	w.writer.writeLinked(&w.out, cell.Link, text)
}

func (w *htmlTable) flags(flags []page.Flag) {
	if len(flags) == 0 {
		return
	}
	var signs, meanings []string
	for _, flag := range flags {
		signs, meanings = append(signs, flag.Sign), append(meanings, flag.Meaning)
	}
	w.write("<sup")
	w.attribute("title", strings.Join(meanings, "; "))
	w.write(">", html.EscapeString(strings.Join(signs, "")), "</sup>")
}

// dotWidth is about the share of a scale that the dot of a value covers. Shorter whiskers would only blur it.
const dotWidth = 0.025

func (w *htmlTable) smallPrint(cell page.Cell, role page.Role, i int, shade page.Shade) {
	text, class := uncertainty(w.Columns[i].Format, cell), "range"
	if w.classes[i] == withMargins {
		class = "margin"
	}
	if text != "" || shade == page.Interval || class == "margin" {
		w.write(` <small class="`, class, `">`, text, "</small>")
	}
	switch {
	case shade != page.Interval:
	case sheet.HasNumber(cell) && w.OnScale(i, cell.Value):
		w.write("<i")
		if w.Fraction(i, cell.High)-w.Fraction(i, cell.Low) < dotWidth {
			w.attribute("class", "dot")
		}
		w.write("></i>")
	case sheet.HasInterval(cell) && role == page.Body:
		w.write(`<i class="below"></i>`)
	default:
		w.write(`<i class="off"></i>`)
	}
	if cell.Detail != "" {
		w.write(" <small>", html.EscapeString(cell.Detail), "</small>")
	}
}

// uncertainty prints a cell's spread and interval.
func uncertainty(format page.Format, cell page.Cell) string {
	var parts []string
	if cell.Spread != 0 {
		parts = append(parts, "±"+sheet.Spread(format, cell))
	}
	if sheet.HasInterval(cell) {
		dash := "–"
		if cell.Low < 0 || format == page.Signed {
			dash = " to "
		}
		parts = append(parts, numeral.TrueMinus(format.Text(cell.Low)+dash+format.Text(cell.High)))
	}
	return strings.Join(parts, ", ")
}

// rangeWidth returns the room, in digits, that keeps the values of a column with whiskers aligned.
func rangeWidth(t *sheet.Sheet) (width int) {
	for i, column := range t.Columns {
		if column.Shade != page.Interval {
			continue
		}
		for _, row := range t.Ordered {
			width = max(width, utf8.RuneCountInString(uncertainty(column.Format, row.Cells[i])))
		}
	}
	return width
}

// tableStyle returns the classes and the style of a table's element.
func tableStyle(t *sheet.Sheet) (class string, style string) {
	const (
		mostRoomyColumns = 10
		longestShortName = 16
		sheetWidth       = 64 // the width of the text on A4, in the em of a table
	)
	class = "data sortable"
	if t.Matrix {
		class += " matrix"
	} else if len(t.Columns) > mostRoomyColumns {
		class += " dense"
	}
	isRoomy := len(t.Columns) <= mostRoomyColumns && sheet.Groups(t.Columns) == nil
	if isRoomy && len(list.Filter(t.Columns, hasWhiskers)) == 1 {
		class += " long-whiskers"
	}
	if t.Upright {
		class += " upright"
	}
	if !slices.ContainsFunc(t.Ordered, func(row page.Row) bool { return len(row.Cells[t.NameColumn].Text) > longestShortName }) {
		class += " short-names"
	}
	css := fmt.Sprintf("--range:%dch", rangeWidth(t))
	// The script measures the table before it is printed. This is for a reader without one.
	if width := roughWidth(t); width > sheetWidth {
		css += fmt.Sprintf(";--fit:%.2f", sheetWidth/width)
	}
	return class, css
}

func hasWhiskers(column page.Column) bool { return column.Shade == page.Interval }

// roughWidth returns the most that a table's width may come to on the page, in em.
func roughWidth(t *sheet.Sheet) (width float64) {
	const character, padding, bar, whiskers = 0.6, 1.6, 3, 11
	for i, column := range t.Columns {
		longest := 0
		for _, row := range t.Ordered {
			cell := row.Cells[i]
			text := t.Text(i, cell) + uncertainty(column.Format, cell)
			longest = max(longest, utf8.RuneCountInString(text), utf8.RuneCountInString(cell.Detail))
		}
		if longest > wrapText {
			longest = wrapText / 2
		}
		if !t.Upright || i <= t.NameColumn {
			for word := range strings.FieldsSeq(column.Title) {
				longest = max(longest, utf8.RuneCountInString(word))
			}
		}
		content := character * float64(max(longest, 2))
		switch column.Shade {
		case page.Bar, page.ZeroBar:
			content = max(content, bar)
		case page.Interval:
			content += whiskers
		}
		width += content + padding
	}
	return width
}

// Package export writes the parts of a report as files for other programs:
// TSV for spreadsheets, LaTeX and BibTeX for papers.
package export

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/site/sheet"
)

// Results returns results.tsv.
func Results(results []page.Result) []byte {
	out := make([]byte, 0, 64*(len(results)+1))
	out = append(out, "analysis\tcorpus\tparser\titem\tmetric\tvalue\n"...)
	for _, r := range results {
		for _, text := range [...]string{r.Analysis, r.Corpus, r.Parser, r.Item, r.Metric} {
			out = append(appendText(out, text), '\t')
		}
		out = append(appendNumber(out, r.Value), '\n')
	}
	return out
}

// A part is something beside its value that a cell may hold. It gets a TSV
// column of its own if some cell of the table's column has it.
type part struct {
	suffix string
	in     func(page.Cell) bool
	append func([]byte, page.Cell) []byte
}

var parts = []part{
	{" low", sheet.HasInterval, func(out []byte, c page.Cell) []byte { return appendNumber(out, c.Low) }},
	{" high", sheet.HasInterval, func(out []byte, c page.Cell) []byte { return appendNumber(out, c.High) }},
	{" sd", func(c page.Cell) bool { return c.Spread != 0 }, func(out []byte, c page.Cell) []byte { return appendNumber(out, c.Spread) }},
	{" detail", func(c page.Cell) bool { return c.Detail != "" }, func(out []byte, c page.Cell) []byte { return appendText(out, c.Detail) }},
	{" flags", func(c page.Cell) bool { return len(c.Flags) > 0 }, appendFlags},
}

// TSV returns a table with one header line and unrounded numbers.
func TSV(s *sheet.Sheet) []byte {
	var out []byte
	extras := make([][]part, len(s.Columns))
	for i, column := range s.Columns {
		title := strings.TrimSpace(column.Group + " " + column.Title)
		out = append(appendText(out, title), '\t')
		for _, p := range parts {
			if slices.ContainsFunc(s.Ordered, func(row page.Row) bool { return p.in(row.Cells[i]) }) {
				extras[i] = append(extras[i], p)
				out = append(appendText(out, title+p.suffix), '\t')
			}
		}
	}
	out = endLine(out)
	for _, row := range s.Ordered {
		for i, cell := range row.Cells {
			out = append(appendValue(out, cell), '\t')
			for _, p := range extras[i] {
				if p.in(cell) {
					out = p.append(out, cell)
				}
				out = append(out, '\t')
			}
		}
		out = endLine(out)
	}
	return out
}

// endLine puts a newline in place of the last tab.
func endLine(out []byte) []byte { return append(out[:max(len(out)-1, 0)], '\n') }

func appendValue(out []byte, cell page.Cell) []byte {
	if sheet.HasNumber(cell) {
		return appendNumber(out, cell.Value)
	}
	return appendText(out, cell.Text)
}

func appendFlags(out []byte, cell page.Cell) []byte {
	meanings := make([]string, len(cell.Flags))
	for i, flag := range cell.Flags {
		meanings[i] = flag.Meaning
	}
	return appendText(out, strings.Join(meanings, "; "))
}

func appendNumber(out []byte, value float64) []byte {
	return strconv.AppendFloat(out, value, 'f', -1, 64)
}

// appendText writes a field that a spreadsheet reads as text: an apostrophe
// goes before what would start a formula or a quoted field.
func appendText(out []byte, text string) []byte {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
	if start := strings.TrimLeft(text, " "); start != "" && start != page.None && strings.IndexByte(`=+-@"`, start[0]) >= 0 {
		out = append(out, '\'')
	}
	return append(out, text...)
}

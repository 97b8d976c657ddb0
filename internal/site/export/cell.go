package export

import (
	"fmt"
	"strings"

	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/site/sheet"
	"github.com/corral/corral/internal/tex"
)

func (w *latexTable) cell(row page.Row, i int) string {
	cell, format := row.Cells[i], w.Columns[i].Format
	text, escape := w.Text(i, cell), tex.Escape
	if w.wraps(i, cell) {
		escape = tex.Breakable
	}
	out := value(format, cell)
	if cell.Text != "" {
		out = escape(cell.Text)
	} else if digits, power, found := strings.Cut(text, "e"); found {
		out = digits + `\ensuremath{\times}10` + raised(number(power)) // A true exponent would be too small.
	}
	if w.Bold(row, i, text) {
		out = `\textbf{` + out + "}"
	}
	small := escape(strings.Join(smallPrint(format, cell), " "))
	if small == "" && format != page.Label {
		out += hanging(signs(cell.Flags))
	} else {
		out += signs(cell.Flags)
	}
	if small != "" && w.compact && format != page.Label {
		out = `\begin{tabular}[t]{@{}r@{}}` + out + `\\[-0.4ex]{\corralsmall{}` + small + `}\end{tabular}`
	} else if small != "" {
		out += `{\corralsmall{} ` + small + "}"
	}
	if w.wraps(i, cell) {
		out = fmt.Sprintf(`\parbox[t]{%.0fpt}{\raggedright %s\strut}`, w.widths[i], out)
	}
	if w.compact && hasBar(w.Columns[i].Shade) && len(text) < len("0.00") {
		out = `\makebox[2em][r]{` + out + "}" // as wide as its bar
	}
	return out + w.bar(row, i)
}

// smallPrint returns a cell's spread, interval and detail as plain text.
func smallPrint(format page.Format, cell page.Cell) (pieces []string) {
	if cell.Spread != 0 {
		pieces = append(pieces, "±"+sheet.Spread(format, cell))
	}
	if sheet.HasInterval(cell) {
		interval := "[" + format.Text(cell.Low) + ", " + format.Text(cell.High) + "]"
		pieces = append(pieces, numeral.TrueMinus(interval))
	}
	if cell.Detail != "" {
		pieces = append(pieces, "("+cell.Detail+")")
	}
	return pieces
}

func hasBar(shade page.Shade) bool {
	return shade == page.Bar || shade == page.ZeroBar || shade == page.Interval
}

func (w *latexTable) bar(row page.Row, i int) string {
	cell, shade := row.Cells[i], w.Shade(row, i)
	switch {
	case !hasBar(w.Columns[i].Shade) || w.compact && shade == page.NoShade:
		return ""
	case w.compact:
		return fmt.Sprintf(`\corralunderbar{%.2f}`, 2*w.Fraction(i, cell.Value))
	}
	if shade == page.NoShade || shade == page.Interval && !sheet.HasInterval(cell) {
		return `\enspace\phantom{\corralbar{0}{0}}`
	}
	from, to := 0.0, w.Fraction(i, cell.Value)
	if shade == page.Interval {
		from, to = w.Fraction(i, cell.Low), w.Fraction(i, cell.High)
	}
	return fmt.Sprintf(`\enspace\corralbar{%.2f}{%.2f}`, 2*from, 2*(to-from))
}

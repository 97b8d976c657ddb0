package export

import (
	"fmt"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/site/sheet"
	"github.com/corral/corral/internal/tex"
)

func (w *latexTable) cell(row page.Row, i int) string {
	cell, format := row.Cells[i], w.Columns[i].Format
	text := w.Text(i, cell)
	out := value(format, cell)
	if w.Bold(row, i, text) {
		out = `\textbf{` + out + "}"
	}
	var signs, small string
	for _, flag := range cell.Flags {
		signs += tex.Escape(flag.Sign)
	}
	if cell.Spread != 0 {
		small += ` $\pm$` + number(sheet.Spread(format, cell))
	}
	if sheet.HasInterval(cell) {
		small += fmt.Sprintf(" [%s, %s]", number(format.Text(cell.Low)), number(format.Text(cell.High)))
	}
	if cell.Detail != "" {
		small += " (" + tex.Escape(cell.Detail) + ")"
	}
	if signs != "" && small == "" && format != page.Label {
		out += `\rlap{\textsuperscript{` + signs + "}}" // the digits stay aligned
	} else if signs != "" {
		out += `\textsuperscript{` + signs + "}"
	}
	if small != "" && w.stacked && format != page.Label {
		out = `\begin{tabular}[t]{@{}r@{}}` + out + `\\[-0.4ex]{\scriptsize{}` + small[1:] + `}\end{tabular}`
	} else if small != "" {
		out += `{\scriptsize{}` + small + "}"
	}
	if w.crowded && hasBar(w.Columns[i].Shade) && len(text) < len("0.00") {
		out = `\makebox[2em][r]{` + out + "}" // as wide as its bar
	}
	return out + w.bar(row, i)
}

func hasBar(shade page.Shade) bool {
	return shade == page.Bar || shade == page.ZeroBar || shade == page.Interval
}

func (w *latexTable) bar(row page.Row, i int) string {
	cell, shade := row.Cells[i], w.Shade(row, i)
	switch {
	case !hasBar(w.Columns[i].Shade) || w.crowded && shade == page.NoShade:
		return ""
	case w.crowded:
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

package export

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/site/sheet"
	"github.com/corral/corral/internal/tex"
)

// A table larger than a sheet of paper is cut into parts of at most this size.
const (
	partLines    = 40
	uprightLines = 12 // what headers on end take of those
	partColumns  = 14
	wrapText     = 45 // characters; a column with longer text is set as paragraphs
	wrapTitle    = 7
)

// mostBeside is the most columns whose bars, or small print, stand beside the numbers. More would shrink the table past reading.
const mostBeside = 4

const tableHead = `% Needs \usepackage{booktabs,graphicx}. For two columns, change table to table*.
`

// barMacro draws a frame 2em wide, filled from its first argument to its second.
const barMacro = `\providecommand{\corralbar}[2]{{\setlength{\fboxsep}{0pt}\setlength{\fboxrule}{0.3pt}%
  \fbox{\makebox[2em][l]{\hspace*{#1em}\rule{#2em}{1.1ex}}}}}
`

// underbarMacro draws a hairline 2em wide beneath the number before it, thickened as far as its argument.
const underbarMacro = `\providecommand{\corralunderbar}[1]{\rule[-1.3ex]{0pt}{1ex}%
  \llap{\rlap{\rule[-0.7ex]{2em}{0.1pt}}\makebox[2em][l]{\rule[-0.7ex]{#1em}{0.35ex}}}}
`

// LaTeX returns a table as booktabs floats with the label tab:label.
func LaTeX(s *sheet.Sheet, label string) []byte {
	w := &latexTable{Sheet: s}
	w.WriteString(tableHead)
	bars := len(list.Filter(s.Columns, func(c page.Column) bool { return hasBar(c.Shade) }))
	if w.crowded = bars > mostBeside; w.crowded {
		w.WriteString(underbarMacro)
	} else if bars > 0 {
		w.WriteString(barMacro)
	}
	w.stacked = w.columnsOfSmallPrint() > mostBeside
	caption := sentence(tex.Escape(s.Title)) + " " + styled(s.Caption)
	opening := fmt.Sprintf("\\caption{%s}\n\\label{tab:%s}\\smallskip\n", strings.TrimSpace(caption), label)
	room := partLines
	if s.Upright {
		room -= uprightLines
	}
	for _, columns := range w.columnParts() {
		for _, rows := range evenParts(s.Ordered, max(1, room/w.rowLines())) {
			w.float(opening, columns, rows)
			opening = fmt.Sprintf("\\tablename~\\ref{tab:%s}, continued.\\par\\medskip\n", label)
		}
	}
	return []byte(w.String())
}

type latexTable struct {
	*sheet.Sheet
	strings.Builder
	crowded bool // bars stand beneath the numbers
	stacked bool // small print does
}

func (w *latexTable) columnsOfSmallPrint() (count int) {
	for i := range w.Columns {
		if slices.ContainsFunc(w.Ordered, func(row page.Row) bool { return sheet.HasInterval(row.Cells[i]) || row.Cells[i].Detail != "" }) {
			count++
		}
	}
	return count
}

// columnParts returns the columns of each part. All parts start with those up to the rows' names.
func (w *latexTable) columnParts() [][]int {
	all := make([]int, len(w.Columns))
	for i := range all {
		all[i] = i
	}
	kept := min(w.NameColumn+1, len(all))
	parts := evenParts(all[kept:], partColumns)
	for i := range parts {
		parts[i] = slices.Concat(all[:kept], parts[i])
	}
	return parts
}

// evenParts cuts items into one or more parts of nearly equal length.
func evenParts[T any](items []T, most int) [][]T {
	count := (len(items) + most - 1) / most
	if count <= 1 {
		return [][]T{items}
	}
	return slices.Collect(slices.Chunk(items, (len(items)+count-1)/count))
}

func (w *latexTable) float(opening string, columns []int, rows []page.Row) {
	w.WriteString("\\begin{table}[htbp]\n\\centering\\small\\setlength{\\tabcolsep}{3pt}\n" + opening)
	w.WriteString("\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%\n\\begin{tabular}{")
	for _, i := range columns {
		w.WriteString(w.alignment(i))
	}
	w.WriteString("}\n\\toprule\n")
	w.header(columns)
	for n, row := range rows {
		if n == 0 || row.Role != rows[n-1].Role {
			w.WriteString("\\midrule\n")
		}
		w.line(columns, func(i int) string { return w.cell(row, i) })
	}
	w.WriteString("\\bottomrule\n\\end{tabular}}\n")
	w.notes()
	w.WriteString("\\end{table}\n")
}

func (w *latexTable) alignment(i int) string {
	switch {
	case w.Columns[i].Format != page.Label:
		return "r"
	case slices.ContainsFunc(w.Ordered, func(row page.Row) bool { return lines(row.Cells[i]) > 1 }):
		return "p{22em}"
	}
	return "l"
}

// lines guesses how many lines a cell takes as a paragraph.
func lines(cell page.Cell) int {
	return min(1+(len(cell.Text)+len(cell.Detail))/wrapText, 1+strings.Count(cell.Text+cell.Detail, " "))
}

// rowLines returns the height of the tallest row.
func (w *latexTable) rowLines() int {
	most := 1
	if w.stacked {
		most = 2
	}
	for _, row := range w.Ordered {
		for _, cell := range row.Cells {
			most = max(most, lines(cell))
		}
	}
	return most
}

func (w *latexTable) line(columns []int, cell func(i int) string) {
	for n, i := range columns {
		if n > 0 {
			w.WriteString(" & ")
		}
		w.WriteString(cell(i))
	}
	w.WriteString(" \\\\\n")
}

func (w *latexTable) header(columns []int) {
	shown := make([]page.Column, len(columns))
	for n, i := range columns {
		shown[n] = w.Columns[i]
	}
	var titles []string
	var rules string
	for _, g := range sheet.Groups(shown) {
		titles = append(titles, fmt.Sprintf(`\multicolumn{%d}{c}{%s}`, g.Span, tex.Escape(g.Title)))
		if g.Title != "" {
			rules += fmt.Sprintf(`\cmidrule(lr){%d-%d}`, g.First+1, g.First+g.Span)
		}
	}
	if titles != nil {
		w.WriteString(strings.Join(titles, " & ") + " \\\\\n" + rules + "\n")
	}
	w.line(columns, func(i int) string {
		if w.Upright && i > w.NameColumn {
			return `\rotatebox{90}{` + tex.Escape(w.Columns[i].Title) + "}"
		}
		return heading(w.Columns[i])
	})
}

// heading breaks a long title over a column of numbers in two.
func heading(column page.Column) string {
	title := column.Title
	at := strings.LastIndex(title[:min(len(title), len(title)*2/3+1)], " ")
	if column.Format == page.Label || len(title) <= wrapTitle || at < 0 {
		return tex.Escape(title)
	}
	return `\begin{tabular}[b]{@{}r@{}}` + tex.Escape(title[:at]) + `\\` + tex.Escape(title[at+1:]) + `\end{tabular}`
}

func (w *latexTable) notes() {
	var notes []string
	for _, flag := range w.Flags {
		notes = append(notes, `\textsuperscript{`+tex.Escape(flag.Sign)+`}\,`+sentence(tex.Escape(flag.Meaning)))
	}
	for _, note := range w.Notes {
		if text := strings.TrimSpace(styled(note)); text != "" {
			notes = append(notes, text)
		}
	}
	if notes != nil {
		w.WriteString("\\par\\smallskip{\\footnotesize\\raggedright " + strings.Join(notes, "\n") + "\\par}\n")
	}
}

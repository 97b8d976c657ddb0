package export

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/site/sheet"
	"github.com/corral/corral/internal/tex"
)

// tableHead defines the small print, and the marks that are raised but no smaller.
const tableHead = `% Needs \usepackage{booktabs,graphicx}.
\providecommand{\corralsmall}{\fontsize{7.2}{8}\selectfont}
\providecommand{\corralraised}[1]{\raisebox{0.6ex}[0pt][0pt]{\corralsmall#1}}
`

// barMacro draws a frame 2em wide, filled from its first argument to its second.
const barMacro = `\providecommand{\corralbar}[2]{{\setlength{\fboxsep}{0pt}\setlength{\fboxrule}{0.3pt}%
  \fbox{\makebox[2em][l]{\hspace*{#1em}\rule{#2em}{1.1ex}}}}}
`

// underbarMacro draws a hairline 2em wide beneath the number before it, thickened as far as its argument.
const underbarMacro = `\providecommand{\corralunderbar}[1]{\rule[-1.3ex]{0pt}{1ex}%
  \llap{\rlap{\rule[-0.7ex]{2em}{0.1pt}}\makebox[2em][l]{\rule[-0.7ex]{#1em}{0.35ex}}}}
`

// mostWaiting is how many parts of a table may wait for a page. LaTeX stops at about fifty.
const mostWaiting = 16

// LaTeX returns a table as booktabs floats with the label tab:label, set for a paper of two columns.
func LaTeX(s *sheet.Sheet, label string) []byte {
	w := &latexTable{layout: layOut(s)}
	w.WriteString(tableHead)
	if slices.ContainsFunc(s.Columns, func(c page.Column) bool { return hasBar(c.Shade) }) {
		if w.compact {
			w.WriteString(underbarMacro)
		} else {
			w.WriteString(barMacro)
		}
	}
	caption := strings.TrimSpace(sentence(tex.Escape(s.Title)) + " " + styled(s.Caption))
	closing := fmt.Sprintf("\\caption{%s}\n\\label{tab:%s}\n", caption, label)
	floats := 0
	for _, columns := range w.columnParts() {
		for _, rows := range w.rowParts(columns) {
			w.float(columns, rows, closing)
			closing = fmt.Sprintf("\\par\\medskip\\small\\tablename~\\ref{tab:%s}, continued.\n", label)
			floats++
			if floats%mostWaiting == 0 {
				w.WriteString("\\clearpage\n")
			}
		}
	}
	return []byte(w.String())
}

type latexTable struct {
	*layout
	strings.Builder
}

// float writes one part of the table, with the caption below as the ACL's rules ask.
func (w *latexTable) float(columns []int, rows []page.Row, caption string) {
	environment, places := "table", "htbp"
	if w.width > columnWidth {
		environment, places = "table*", "tp"
	}
	fmt.Fprintf(w, "\\begin{%s}[%s]\n\\centering\n", environment, places)
	fmt.Fprintf(w, "{\\fontsize{%g}{%g}\\selectfont\\setlength{\\tabcolsep}{%gpt}%%\n", w.size, w.size+leading, w.padding)
	// The table fits as it stands. It shrinks only on a narrower page, or in a much wider typeface.
	w.WriteString("\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%\n\\begin{tabular}{")
	for _, i := range columns {
		if w.Columns[i].Format == page.Label {
			w.WriteString("l")
		} else {
			w.WriteString("r")
		}
	}
	w.WriteString("}\n\\toprule\n")
	w.header(columns)
	for n, row := range rows {
		if n == 0 || row.Role != rows[n-1].Role {
			w.WriteString("\\midrule\n")
		}
		w.line(columns, func(i int) string { return w.cell(row, i) })
	}
	w.WriteString("\\bottomrule\n\\end{tabular}}\\par\n")
	w.notes()
	fmt.Fprintf(w, "}\n%s\\end{%s}\n", caption, environment)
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
	var titles []string
	var rules string
	for _, g := range w.groups(columns) {
		title := stack("c", w.wrap(g.Title, w.widthOf(columns[g.First:g.First+g.Span])-2*w.padding))
		titles = append(titles, fmt.Sprintf(`\multicolumn{%d}{c}{%s}`, g.Span, title))
		if g.Title != "" {
			rules += fmt.Sprintf(`\cmidrule(lr){%d-%d}`, g.First+1, g.First+g.Span)
		}
	}
	if titles != nil {
		w.WriteString(strings.Join(titles, " & ") + " \\\\\n" + rules + "\n")
	}
	w.line(columns, func(i int) string {
		column, alignment := w.Columns[i], "r"
		if w.isUpright(i) {
			return `\rotatebox{90}{` + tex.Escape(column.Title) + signs(column.Flags) + "}"
		}
		if column.Format == page.Label {
			alignment = "l"
		}
		return stack(alignment, w.wrap(column.Title, w.widths[i])) + hanging(signs(column.Flags))
	})
}

// stack sets the lines of a heading above one another.
func stack(alignment string, lines []string) string {
	escaped := make([]string, len(lines))
	for i, line := range lines {
		escaped[i] = tex.Escape(line)
	}
	if len(lines) <= 1 {
		return strings.Join(escaped, "")
	}
	return `\begin{tabular}[b]{@{}` + alignment + `@{}}` + strings.Join(escaped, `\\`) + `\end{tabular}`
}

func (w *latexTable) notes() {
	var notes []string
	for _, flag := range w.Flags {
		notes = append(notes, signs([]page.Flag{flag})+`\,`+sentence(tex.Escape(flag.Meaning)))
	}
	for _, note := range w.Notes {
		if text := strings.TrimSpace(styled(note)); text != "" {
			notes = append(notes, text)
		}
	}
	if notes != nil {
		w.WriteString("\\smallskip\\raggedright " + strings.Join(notes, "\n") + "\\par\n")
	}
}

func raised(latex string) string { return `\corralraised{` + latex + "}" }

// signs returns the raised marks of some flags.
func signs(flags []page.Flag) string {
	if len(flags) == 0 {
		return ""
	}
	var text string
	for _, flag := range flags {
		text += tex.Escape(flag.Sign)
	}
	return raised(text)
}

// hanging sets marks in the padding, so that the digits before them stay aligned.
func hanging(marks string) string {
	if marks == "" {
		return ""
	}
	return `\rlap{` + marks + "}"
}

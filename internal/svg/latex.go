package svg

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/tex"
)

// Preamble loads the packages that LaTeX's output needs.
const Preamble = `\usepackage{forest}
\usepackage{tikz-dependency}
`

// The TikZ options for a marked label and for its lines.
var tikz = [...]struct{ label, line string }{
	diagram.Unmarked:  {},
	diagram.Extra:     {"draw=red!70!black, text=red!70!black, sharp corners", "draw=red!70!black, thick"},
	diagram.Missing:   {"draw=blue!70!black, text=blue!70!black, dashed, rounded corners=3pt", "draw=blue!70!black, thick, dashed"},
	diagram.Crossing:  {"draw=violet, text=violet, double, sharp corners", "draw=violet, thick"},
	diagram.Mislabel:  {"draw=brown!70!black, text=brown!70!black, thick, dotted", "draw=brown!70!black, thick, dotted"},
	diagram.Highlight: {"draw=black, fill=yellow!30, rounded corners=2pt", "draw=black, thick"},
	diagram.Faint:     {"text=gray", "draw=gray"},
}

// LaTeX returns the panels as forest and dependency environments, one under
// another, for \input into a document that has Preamble. They shrink to the line's width.
func LaTeX(title string, panels []diagram.Panel) []byte {
	var out bytes.Buffer
	if title != "" {
		fmt.Fprintf(&out, "%% %s\n", tex.Escape(title))
	}
	fmt.Fprintf(&out, "%% Needs %s.\n", strings.Join(strings.Fields(Preamble), " and "))
	out.WriteString("% For scripts other than Latin, use LuaLaTeX or XeLaTeX with a font that has them.\n")
	out.WriteString(`\noindent\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%` + "\n\\begin{tabular}{@{}l@{}}\n")
	for _, p := range panels {
		if p.Title != "" {
			fmt.Fprintf(&out, "\\textbf{%s}\\\\\n", tex.Escape(p.Title))
		}
		if p.Tree != nil {
			forest(&out, p.Tree)
		} else {
			dependency(&out, p.Arcs)
		}
	}
	for _, key := range diagram.Legend(panels) {
		fmt.Fprintf(&out, "{\\footnotesize %s\\ %s}\\\\\n", framed(key.Sample, key.Mark), tex.Escape(key.Text))
	}
	out.WriteString("\\end{tabular}}\n")
	return out.Bytes()
}

// framed returns text as a picture of its own, in the frame of its mark.
func framed(text string, mark diagram.Mark) string {
	return fmt.Sprintf(`\tikz[baseline=(n.base)]\node[inner sep=1.5pt, %s](n){%s};`, tikz[mark].label, tex.Escape(text))
}

// roof draws a triangle without forest's linguistics library.
const roof = `, edge path'={(.north west)--(!u.south)--(.north east)--cycle}`

func forest(out *bytes.Buffer, top *diagram.Node) {
	out.WriteString("\\begin{forest}\nfor tree={parent anchor=south, child anchor=north, inner sep=1.5pt, s sep=6pt, l=0pt, l sep=9pt}\n")
	var write func(n *diagram.Node, edge string, depth int)
	write = func(n *diagram.Node, edge string, depth int) {
		fmt.Fprintf(out, "%*s[{%s}", min(depth, 40), "", tex.Escape(clip(n.Label)))
		if n.Mark != diagram.Unmarked {
			out.WriteString(", " + tikz[n.Mark].label)
		}
		if edge != "" {
			fmt.Fprintf(out, ", edge={%s}", edge)
		}
		if n.Word != "" {
			fmt.Fprintf(out, ` [{\strut\textit{%s}}`, tex.Escape(clip(n.Word)))
			if n.Folded {
				out.WriteString(roof)
			} else {
				out.WriteString(`, no edge, before computing xy={l=1.2em}`)
			}
			out.WriteByte(']')
		}
		for _, kid := range n.Kids {
			out.WriteByte('\n')
			write(kid, tikz[n.Mark].line, depth+1)
		}
		out.WriteByte(']')
	}
	write(top, "", 0)
	out.WriteString("\n\\end{forest}\\\\[1ex]\n")
}

// cell returns text for a deptext row, in which \& parts the columns.
func cell(text string) string {
	return strings.ReplaceAll(tex.Escape(clip(text)), `\&`, `\symbol{38}`)
}

func dependency(out *bytes.Buffer, a *diagram.Arcs) {
	if a.AboveTitle != "" {
		fmt.Fprintf(out, "{\\footnotesize Above: %s. Below: %s.}\\\\\n", tex.Escape(a.AboveTitle), tex.Escape(belowTitle(a)))
	}
	out.WriteString("\\begin{dependency}[label style={draw=none, font=\\normalsize}]\n\\begin{deptext}[column sep=0.5em, row sep=0.3ex]\n")
	p := newArcsPlan(a)
	c := newColumns(make([]string, len(a.Words)))
	p.reserve(c)
	for row := 0; row <= c.rows; row++ {
		for i := range a.Words {
			deptextCell(out, p, c, i, row)
		}
	}
	out.WriteString("\\end{deptext}\n")
	edges(out, p.above, "")
	edges(out, p.below, "edge below, ")
	out.WriteString("\\end{dependency}\\\\[1ex]\n")
}

// deptextCell writes a cell and what follows it. The first row widens each gap
// as the SVG does, so that the labels of short arcs fit.
func deptextCell(out *bytes.Buffer, p *arcsPlan, c *columns, i, row int) {
	l := p.words[i][row]
	if l.mark != diagram.Unmarked {
		fmt.Fprintf(out, "|[%s]| ", tikz[l.mark].label)
	}
	if row > 0 {
		out.WriteString(`\scriptsize `)
	}
	out.WriteString("{" + cell(l.text) + "}")
	if i+1 == len(p.words) {
		out.WriteString(" \\\\\n")
		return
	}
	out.WriteString(` \&`)
	spare := c.halves[2*i+1] + c.halves[2*i+2] - l.half - p.words[i+1][0].half - 2*gutter
	if row == 0 && spare > 0 {
		fmt.Fprintf(out, "[%.1fem]", float64(spare)/float64(roles[word].size))
	}
	out.WriteByte(' ')
}

func edges(out *bytes.Buffer, arcs []placedArc, side string) {
	for _, a := range arcs {
		options, height := side, 0.5+2.5*float64(a.level)
		if a.Mark != diagram.Unmarked {
			options += fmt.Sprintf("edge style={%s}, label style={%s}, ", tikz[a.Mark].line, tikz[a.Mark].label)
		}
		switch {
		case a.level == 0:
			fmt.Fprintf(out, "\\deproot[%sedge unit distance=0.9ex]{%d}{%s}\n", options, a.Dependent, diagram.Unknown)
		case a.Head == 0: // a root is four units high
			fmt.Fprintf(out, "\\deproot[%sedge unit distance=%.2fex]{%d}{%s}\n", options, (height+1)/4, a.Dependent, cell(a.Label))
		default:
			fmt.Fprintf(out, "\\depedge[%sedge height=%.1fex]{%d}{%d}{%s}\n", options, height, a.Head, a.Dependent, cell(a.Label))
		}
	}
}

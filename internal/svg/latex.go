package svg

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/bidi"

	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/tex"
)

// Preamble loads the packages that LaTeX's output needs.
const Preamble = `\usepackage{forest}
\usepackage{tikz-dependency}
`

// All text is set in 8 pt. Pictures are broken to fit a column (219 pt) or the page
// (455 pt) of ACL's style. They are measured in Arial and may be a tenth wider, since
// a paper's font is narrower. One that is still too wide shrinks, to 7 pt at worst.
const (
	pointsPerPixel = 8.0 / 11
	columnWidth    = 330 // in pixels
	pageWidth      = 690
	narrowLine     = "400pt" // a shorter line gets the pictures for a column
)

// The TikZ options for a marked label and for its lines.
var tikz = [...]struct{ label, line string }{
	diagram.Unmarked: {},
	diagram.Extra:    {"draw=red!70!black, text=red!70!black, sharp corners", "draw=red!70!black, thick"},
	diagram.Missing: {
		"draw=blue!70!black, text=blue!70!black, dashed, rounded corners=3pt", "draw=blue!70!black, thick, dashed",
	},
	diagram.Crossing: {"draw=violet, text=violet, double, sharp corners", "draw=violet, thick"},
	diagram.Mislabel: {"draw=brown!70!black, text=brown!70!black, thick, dotted", "draw=brown!70!black, thick, dotted"},
	diagram.Faint:    {"text=gray", "draw=gray"},
}

// options joins the TikZ options that are not empty.
func options(list ...string) string {
	return strings.Join(slices.DeleteFunc(list, func(option string) bool { return option == "" }), ", ")
}

func labelOptions(l label) string {
	if l.highlighted {
		return options(tikz[l.mark].label, "fill=yellow!40")
	}
	return tikz[l.mark].label
}

// LaTeX returns the panels as pictures, one under another, for \input into a
// document that has Preamble. If they are too wide for one column of a paper, the
// file holds them twice, broken for a column and for the page, and \linewidth chooses.
func LaTeX(title string, panels []diagram.Panel) []byte {
	var out bytes.Buffer
	if title != "" {
		fmt.Fprintf(&out, "%% %s\n", tex.Escape(title))
	}
	fmt.Fprintf(&out, "%% Needs %s.\n", strings.Join(strings.Fields(Preamble), " and "))
	out.WriteString("% For scripts other than Latin, use LuaLaTeX or XeLaTeX with a font that has them.\n")
	out.WriteString(`\par\ifinner\vbox\fi{\fontsize{8}{10}\selectfont\raggedright` + "\n")
	ordered := diagram.InDisplayOrder(panels)
	wide, narrow := pictures(ordered, pageWidth), pictures(ordered, columnWidth)
	if wide == narrow {
		out.WriteString(wide)
	} else {
		fmt.Fprintf(&out, "\\ifdim\\linewidth>%s %% across the page, as in figure*\n%s", narrowLine, wide)
		fmt.Fprintf(&out, "\\else %% in one column\n%s\\fi\n", narrow)
	}
	for _, key := range diagram.Legend(panels) {
		fmt.Fprintf(&out, `\tikz[baseline=(n.base)]\node[inner sep=1.5pt, %s](n){%s};\ %s\par`+"\n",
			tikz[key.Mark].label, key.Sample, tex.Escape(key.Text))
	}
	out.WriteString("\\medskip}\n")
	return out.Bytes()
}

// pictures returns the panels in pieces of at most the given width, each under its heading.
func pictures(panels []diagram.Panel, width int) string {
	// Forest cannot make branches cross, and all trees of a view should look alike.
	inColumns := slices.ContainsFunc(panels, func(p diagram.Panel) bool { return p.Tree != nil && hasGaps(p.Tree) })
	var out bytes.Buffer
	for _, p := range panels {
		parts := pieces(p, width, inColumns)
		for _, part := range parts {
			if text := heading(p, part.number, len(parts)); text != "" {
				out.WriteString(text + `\par\nopagebreak` + "\n")
			}
			if p.RightToLeft {
				out.WriteString(`\hspace*{\fill}`)
			}
			out.WriteString(`\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%` + "\n")
			picture(&out, part.Panel, inColumns)
			out.WriteString(`}\par\medskip` + "\n")
		}
	}
	return out.String()
}

// heading returns what stands over one of so many pieces of a panel.
func heading(p diagram.Panel, number, pieces int) string {
	var parts []string
	if p.Title != "" && (number == 1 || p.Tree != nil) {
		parts = append(parts, `\textbf{`+tex.Escape(p.Title)+`}`)
	}
	switch {
	case p.Tree != nil && number > 1:
		parts = append(parts, fmt.Sprintf("(%d)", number))
	case p.Tree != nil && pieces > 1:
		parts = append(parts, "(Numbered triangles are drawn below.)")
	case p.Arcs != nil && number == 1:
		if p.Arcs.AboveTitle != "" {
			parts = append(parts, tex.Escape("Above: "+p.Arcs.AboveTitle+". Below: "+belowTitle(p.Arcs)+"."))
		}
		if pieces > 1 {
			parts = append(parts, tex.Escape("An arc from another row gives the number of its head after ←."))
		}
	}
	return strings.Join(parts, " ")
}

func picture(out *bytes.Buffer, p diagram.Panel, inColumns bool) {
	switch {
	case p.Tree == nil:
		dependency(out, p)
	case inColumns:
		tikzPicture(out, layOutAs([]diagram.Panel{p}, printed)[0].scene())
	default:
		forest(out, p)
	}
}

// printedText returns a label's text for LaTeX, which sets every word from the left.
func printedText(l label) string {
	if !l.rightToLeft {
		return tex.Escape(l.text)
	}
	words := strings.Fields(l.text)
	slices.Reverse(words)
	for i, word := range words {
		if properties, size := bidi.LookupString(word); size == len(word) && properties.IsBracket() {
			words[i] = bidi.ReverseString(word)
		}
	}
	return tex.Escape(strings.Join(words, " "))
}

// roof draws a triangle without forest's linguistics library.
const roof = `edge path'={(.north west)--(!u.south)--(.north east)--cycle}`

func forest(out *bytes.Buffer, p diagram.Panel) {
	out.WriteString("\\begin{forest}\n")
	out.WriteString("for tree={parent anchor=south, child anchor=north, inner sep=1.5pt, s sep=4pt, l=0pt, l sep=8pt}\n")
	var write func(n *diagram.Node, edge string, depth int)
	write = func(n *diagram.Node, edge string, depth int) {
		t := newTreeNode(n, printed)
		fmt.Fprintf(out, "%*s[%s", depth, "", options("{"+printedText(t.label)+"}", labelOptions(t.label), edge))
		if n.Word != "" {
			link := "no edge, before computing xy={l=1.2em}"
			if n.Folded {
				link = roof
			}
			fmt.Fprintf(out, " [%s]", options(`{\strut\textit{`+printedText(t.word)+"}}", labelOptions(t.word), link))
		}
		kids := slices.Clone(n.Kids)
		if p.RightToLeft {
			slices.Reverse(kids)
		}
		kidEdge := ""
		if n.Mark != diagram.Unmarked {
			kidEdge = "edge={" + tikz[n.Mark].line + "}"
		}
		for _, kid := range kids {
			out.WriteByte('\n')
			write(kid, kidEdge, depth+1)
		}
		out.WriteByte(']')
	}
	write(p.Tree, "", 0)
	out.WriteString("\n\\end{forest}%\n")
}

// tikzPicture writes a tree as it is laid out for SVG.
func tikzPicture(out *bytes.Buffer, s *scene) {
	fmt.Fprintf(out, "\\begin{tikzpicture}[x=%.3fpt, y=-%.3fpt, inner sep=1.5pt]\n", pointsPerPixel, 0.8*pointsPerPixel)
	for _, one := range s.strokes {
		fmt.Fprintf(out, `\draw[%s]`, tikz[one.mark].line)
		for _, v := range one.vertices {
			if !v.first {
				out.WriteString(" --")
			}
			fmt.Fprintf(out, " (%d,%d)", v.x, v.y)
		}
		out.WriteString(";\n")
	}
	for _, l := range s.labels {
		text := printedText(l)
		if l.role == printed {
			text = `\strut\textit{` + text + "}"
		}
		fmt.Fprintf(out, "\\node[%s] at (%d,%d) {%s};\n", labelOptions(l), l.at.x, l.at.y, text)
	}
	out.WriteString("\\end{tikzpicture}%\n")
}

// cell returns text for a deptext row, in which \& parts the columns.
func cell(l label) string { return strings.ReplaceAll(printedText(l), `\&`, `\symbol{38}`) }

// mirrored returns the arcs over the words in the opposite order.
func mirrored(a *diagram.Arcs) *diagram.Arcs {
	words, number := slices.Clone(a.Words), make([]int, len(a.Words)+1)
	slices.Reverse(words)
	for i := range words {
		number[i+1] = len(words) - i
	}
	return a.Renumbered(words, number)
}

func dependency(out *bytes.Buffer, panel diagram.Panel) {
	a := panel.Arcs
	if panel.RightToLeft {
		a = mirrored(a)
	}
	p := newArcsPlan(a, printed)
	c := newColumns(make([]string, len(a.Words)), false)
	p.reserve(c)
	// The package sets labels at 0.7 of the text's size, which the scale undoes.
	out.WriteString("\\begin{dependency}[label style={draw=none, scale=1.43, inner sep=1.5pt}]\n")
	out.WriteString("\\begin{deptext}[column sep=0.5em, row sep=0.3ex]\n")
	for row := 0; row <= c.rows; row++ {
		for i := range a.Words {
			deptextCell(out, p, c, i, row)
		}
	}
	out.WriteString("\\end{deptext}\n")
	edges(out, p.above, "")
	edges(out, p.below, "edge below")
	out.WriteString("\\end{dependency}%\n")
}

// deptextCell writes a cell and what follows it. The first row widens each gap
// as the SVG does, so that the labels of short arcs fit.
func deptextCell(out *bytes.Buffer, p *arcsPlan, c *columns, i, row int) {
	l := p.words[i][row]
	if style := labelOptions(l); style != "" {
		fmt.Fprintf(out, "|[%s]| ", style)
	}
	if row == 0 {
		out.WriteString(`\itshape`)
	}
	out.WriteString("{" + cell(l) + "}")
	if i+1 == len(p.words) {
		out.WriteString(" \\\\\n")
		return
	}
	out.WriteString(` \&`)
	spare := c.halves[2*i+1] + c.halves[2*i+2] - p.widestHalf(i) - p.widestHalf(i+1) - 2*gutter
	if row == 0 && spare > 0 {
		fmt.Fprintf(out, "[%.1fpt]", float64(spare)*pointsPerPixel)
	}
	out.WriteByte(' ')
}

// widestHalf returns half the width of the texts in a column.
func (p *arcsPlan) widestHalf(i int) int {
	return max(p.words[i][0].half, p.words[i][1].half, p.words[i][2].half)
}

func edges(out *bytes.Buffer, arcs []placedArc, side string) {
	for _, a := range arcs {
		style, height := side, 2+12*float64(a.level)
		if a.Mark != diagram.Unmarked || a.Highlighted {
			style = options(side, fmt.Sprintf("edge style={%s}, label style={%s}", tikz[a.Mark].line, labelOptions(a.label)))
		}
		switch {
		case a.level == 0:
			fmt.Fprintf(out, "\\deproot[%s]{%d}{%s}\n", options(style, "edge unit distance=4pt"), a.Dependent, diagram.Unknown)
		case a.Head == 0: // A root is four units high.
			style = options(style, fmt.Sprintf("edge unit distance=%.1fpt", (height+4)/4))
			fmt.Fprintf(out, "\\deproot[%s]{%d}{%s}\n", style, a.Dependent, cell(a.label))
		default:
			style = options(style, fmt.Sprintf("edge height=%.0fpt", height))
			fmt.Fprintf(out, "\\depedge[%s]{%d}{%d}{%s}\n", style, a.Head, a.Dependent, cell(a.label))
		}
	}
}

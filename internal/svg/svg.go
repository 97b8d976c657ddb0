// Package svg lays out the trees and dependency sentences that package diagram
// describes, and draws them as SVG or writes them as LaTeX.
//
// Each word gets a column that is wide enough for all that stands over it, and
// panels with the same words share their columns. A plan for a tree or for arcs
// then places labels and lines in a scene, which is painted. LaTeX packages lay
// pictures out themselves, so there the scene only tells where a long one must break.
package svg

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"

	svgo "github.com/ajstarks/svgo"

	"github.com/corral/corral/assets"
	"github.com/corral/corral/internal/diagram"
)

// Inline returns a panel, without its title, as an element for a page that has
// the style of assets/trees.css.
func Inline(panel diagram.Panel) string { return InlineAll([]diagram.Panel{panel})[0] }

// InlineAll is Inline for the panels of one view. Those with the same words are
// equally wide, and have the words in the same places. The element of a sentence
// that runs from the right has the class rtl.
func InlineAll(panels []diagram.Panel) []string {
	layouts := layOut(panels)
	scenes, bounds := drawAll(layouts)
	elements := make([]string, len(panels))
	for i, l := range layouts {
		classes := "tree"
		if l.columns.mirrored {
			classes += " rtl"
		}
		attributes := `class="` + classes + `" role="img" aria-label="` + html.EscapeString(describe(panels[i])) + `"`
		elements[i] = element(scenes[i], bounds[i], attributes)
	}
	return elements
}

func element(s *scene, b box, attributes string) string {
	return fmt.Sprintf(`<svg %s width="%d" height="%d" viewBox="%d %d %[2]d %[3]d" style="--width:%[2]d">%[6]s</svg>`,
		attributes, b.width(), b.height(), b.left, b.top, content(s))
}

// InlineLegend returns an HTML list that explains the panels' marks, or "" if they have none.
func InlineLegend(panels []diagram.Panel) string { return InlineKeys(diagram.Legend(panels)) }

// InlineKeys returns the keys as an HTML list, or "" if there are none.
func InlineKeys(keys []diagram.Key) string {
	if len(keys) == 0 {
		return ""
	}
	list := `<ul class="tree-legend">`
	for _, key := range keys {
		s := sample(key)
		list += "<li>" + element(s, s.bounds(), `class="tree" aria-hidden="true"`) + html.EscapeString(key.Text) + "</li>"
	}
	return list + "</ul>"
}

// sample returns what a key explains, around the origin.
func sample(key diagram.Key) *scene {
	if key.Sample != diagram.Unknown {
		return &scene{labels: []label{newLabel(key.Sample, phrase, key.Mark)}}
	}
	var s scene
	c := newColumns([]string{""}, false)
	c.settle()
	s.arc(c, &placedArc{Arc: diagram.Arc{Dependent: 1, Mark: key.Mark}}, side{-stubLength / 2, 1})
	return &s
}

// describe says what a panel shows, for those who cannot see it.
func describe(p diagram.Panel) string {
	text := "Dependencies of: "
	if p.Tree != nil {
		text = "Tree of: "
	}
	if p.Title != "" {
		text = p.Title + ". " + text
	}
	var words, marks []string
	note := func(name string, mark diagram.Mark, highlighted bool) {
		if mark.Notable() {
			name = mark.String() + " " + name
		}
		if highlighted {
			name = "highlighted " + name
		}
		if mark.Notable() || highlighted {
			marks = append(marks, name)
		}
	}
	if p.Tree != nil {
		for n := range p.Tree.All {
			note(n.Label, n.Mark, n.Highlighted)
		}
		for _, leaf := range p.Tree.Leaves() {
			words = append(words, Clip(cmp.Or(leaf.Word, leaf.Label)))
		}
	} else {
		for _, w := range p.Arcs.Words {
			words = append(words, Clip(cmp.Or(w.Text, w.Tag)))
			note(words[len(words)-1], w.Mark, w.Highlighted)
		}
		for _, arc := range slices.Concat(p.Arcs.Above, p.Arcs.Below) {
			note(arc.Label+" arc into "+words[arc.Dependent-1], arc.Mark, arc.Highlighted)
		}
	}
	text += strings.Join(words, " ")
	if len(marks) > 0 {
		text += " (" + strings.Join(marks, "; ") + ")"
	}
	return text
}

// Style returns the CSS that a drawing needs outside a page. Its colours are
// written out, since drawing programs know no custom properties.
func Style() string {
	rules, _, _ := strings.Cut(assets.Trees, "/* Pages only */")
	_, rules, _ = strings.Cut(rules, "*/")
	parts := strings.Split(rules, "var(")
	for i := 1; i < len(parts); i++ {
		_, fallback, _ := strings.Cut(parts[i], ", ")
		parts[i] = strings.Replace(fallback, ")", "", 1)
	}
	return strings.Join(strings.Fields(strings.Join(parts, "")), " ")
}

// Document returns a stand-alone SVG file with the panels one under another,
// each below its title, and then their legend.
func Document(title string, panels []diagram.Panel) []byte {
	rows := documentRows(panels)
	width, height := 0, 2*margin
	for _, row := range rows {
		width = max(width, row.bounds.width()+2*margin)
		height += row.bounds.height() + row.gap
	}
	descriptions := make([]string, len(panels))
	for i, p := range panels {
		descriptions[i] = describe(p)
	}

	var out bytes.Buffer
	canvas := svgo.New(&out)
	canvas.Start(width, height, fmt.Sprintf(`viewBox="0 0 %d %d"`, width, height), `role="img"`)
	canvas.Title(title)
	canvas.Desc(strings.Join(descriptions, " "))
	canvas.Style("text/css", Style())
	canvas.Rect(0, 0, width, height, `fill="#fff"`)
	canvas.Group(class("tree")...)
	top, fromRight := margin, diagram.RightToLeft(panels)
	for _, row := range rows {
		x := margin - row.bounds.left
		if fromRight {
			x = width - margin - row.bounds.right
		}
		canvas.Translate(x, top-row.bounds.top)
		out.WriteString(content(row.scene))
		canvas.Gend()
		top += row.bounds.height() + row.gap
	}
	canvas.Gend()
	canvas.End()
	return out.Bytes()
}

// A documentRow is a title, a panel or a key of the legend.
type documentRow struct {
	scene  *scene
	bounds box
	gap    int // below it
}

func documentRows(panels []diagram.Panel) (rows []documentRow) {
	scenes, bounds := drawAll(layOut(panels))
	for i, p := range panels {
		if p.Title != "" {
			title := &scene{labels: []label{newLabel(p.Title, word, diagram.Faint)}}
			rows = append(rows, documentRow{title, title.bounds(), 0})
		}
		rows = append(rows, documentRow{scenes[i], bounds[i], textRow})
	}
	for _, key := range diagram.Legend(panels) {
		row := sample(key)
		text := label{half: note.width(key.Text) / 2, text: key.Text, role: note}
		row.put(&text, row.bounds().right+padding+text.half, 0)
		rows = append(rows, documentRow{row, row.bounds(), -margin})
	}
	return rows
}

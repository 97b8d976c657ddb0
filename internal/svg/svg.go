// Package svg lays out the trees and dependency sentences that package diagram
// describes, and draws them as SVG or writes them as LaTeX.
package svg

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"sync"

	svgo "github.com/ajstarks/svgo"

	"github.com/corral/corral/assets"
	"github.com/corral/corral/internal/diagram"
)

// Inline returns a panel, without its title, as an element for a page that has
// the style of assets/trees.css.
func Inline(panel diagram.Panel) string {
	var s scene
	layOut([]diagram.Panel{panel})[0].into(&s)
	return element(&s, `role="img" aria-label="`+html.EscapeString(describe(panel))+`"`)
}

func element(s *scene, attributes string) string {
	b := s.bounds()
	return fmt.Sprintf(`<svg class="tree" %s width="%d" height="%d" viewBox="%d %d %[2]d %[3]d" style="--width:%[2]d">%[6]s</svg>`,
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
		list += "<li>" + element(sample(key), `aria-hidden="true"`) + html.EscapeString(key.Text) + "</li>"
	}
	return list + "</ul>"
}

// sample returns what a key explains, around the origin.
func sample(key diagram.Key) *scene {
	if key.Sample != diagram.Unknown {
		return &scene{labels: []label{newLabel(key.Sample, phrase, key.Mark)}}
	}
	var s scene
	c := newColumns([]string{""})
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
	note := func(name string, mark diagram.Mark) {
		if mark.Notable() {
			marks = append(marks, mark.String()+" "+name)
		}
	}
	if p.Tree != nil {
		for n := range p.Tree.All {
			if note(n.Label, n.Mark); len(n.Kids) == 0 {
				words = append(words, clip(cmp.Or(n.Word, n.Label)))
			}
		}
	} else {
		for _, w := range p.Arcs.Words {
			words = append(words, clip(cmp.Or(w.Text, w.Tag)))
			note(words[len(words)-1], w.Mark)
		}
		for _, arc := range slices.Concat(p.Arcs.Above, p.Arcs.Below) {
			note(arc.Label+" arc into "+words[arc.Dependent-1], arc.Mark)
		}
	}
	if text += strings.Join(words, " "); len(marks) > 0 {
		text += " (" + strings.Join(marks, "; ") + ")"
	}
	return text
}

// Style returns the CSS that a drawing needs outside a page. Its colours are
// written out, since drawing programs know no custom properties.
var Style = sync.OnceValue(func() string {
	rules, _, _ := strings.Cut(assets.Trees, "/* Pages only */")
	_, rules, _ = strings.Cut(rules, "*/")
	rules = regexp.MustCompile(`var\(--\w+, (#\w+)\)`).ReplaceAllString(rules, "$1")
	return strings.Join(strings.Fields(rules), " ")
})

// Document returns a stand-alone SVG file with the panels one under another,
// each below its title, and then their legend.
func Document(title string, panels []diagram.Panel) []byte {
	var body bytes.Buffer
	canvas := svgo.New(&body)
	width, height := 0, margin
	add := func(s *scene, gap int) {
		b := s.bounds()
		canvas.Translate(margin-b.left, height-b.top)
		body.WriteString(content(s))
		canvas.Gend()
		width, height = max(width, b.width()+2*margin), height+b.height()+gap
	}
	var s scene
	descriptions := make([]string, len(panels))
	for i, l := range layOut(panels) {
		if panels[i].Title != "" {
			add(&scene{labels: []label{newLabel(panels[i].Title, word, diagram.Faint)}}, 0)
		}
		l.into(&s)
		add(&s, textRow)
		descriptions[i] = describe(panels[i])
	}
	for _, key := range diagram.Legend(panels) {
		row := sample(key)
		text := label{half: note.width(key.Text) / 2, text: key.Text, role: note}
		row.put(&text, row.bounds().right+padding+text.half, 0)
		add(row, -margin)
	}
	height += margin

	var out bytes.Buffer
	canvas = svgo.New(&out)
	canvas.Start(width, height, fmt.Sprintf(`viewBox="0 0 %d %d"`, width, height), `role="img"`)
	canvas.Title(title)
	canvas.Desc(strings.Join(descriptions, " "))
	canvas.Style("text/css", Style())
	canvas.Rect(0, 0, width, height, `fill="#fff"`)
	canvas.Group(class("tree")...)
	out.Write(body.Bytes())
	canvas.Gend()
	canvas.End()
	return out.Bytes()
}

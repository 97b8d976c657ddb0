package bias

import (
	"github.com/corral/corral/internal/compare/bias"
	"github.com/corral/corral/internal/diagram"
)

// panels draws a pattern: a tree of phrases, or arcs between tags.
func panels(pattern bias.Tree) []diagram.Panel {
	if kind := pattern[0].Kind; kind == bias.Phrase || kind == bias.Tag {
		return []diagram.Panel{{Tree: phrase(pattern, 0)}}
	}
	d := arcRow{pattern: pattern}
	switch pattern[0].Kind {
	case bias.Top:
		for _, root := range pattern.Below(0) {
			d.join(0, d.place(root), root)
		}
	case bias.RootWord:
		d.join(0, d.place(0), 0)
	case bias.LeftWord:
		word := d.place(0)
		d.join(d.add(anyHead), word, 0)
	default:
		head := d.add(anyHead)
		d.join(head, d.place(0), 0)
	}
	return []diagram.Panel{{Arcs: &d.Arcs}}
}

func phrase(pattern bias.Tree, n int) *diagram.Node {
	node := &diagram.Node{Label: pattern[n].Name(), Word: pattern.Constraint(n, bias.Form)}
	for _, kid := range pattern.Below(n) {
		node.Kids = append(node.Kids, phrase(pattern, kid))
	}
	return node
}

// anyHead stands for a head of which a pattern states only the side.
var anyHead = diagram.Word{Text: "any", Mark: diagram.Faint}

// arcRow lays the words of a pattern out in a row.
type arcRow struct {
	diagram.Arcs
	pattern bias.Tree
}

// add appends a word and returns its number.
func (d *arcRow) add(w diagram.Word) int {
	d.Words = append(d.Words, w)
	return len(d.Words)
}

// join draws the arc into the word of node n.
func (d *arcRow) join(head, dependent, n int) {
	label := d.pattern.Constraint(n, bias.Distance)
	if head == 0 {
		label = "ROOT"
	}
	d.Above = append(d.Above, diagram.Arc{Head: head, Dependent: dependent, Label: label})
}

// place appends the word of node n between its dependents, and returns its number.
func (d *arcRow) place(n int) int {
	word := diagram.Word{Text: d.pattern[n].Name()}
	if form := d.pattern.Constraint(n, bias.Form); form != "" {
		word.Text += " “" + form + "”"
	}
	kids := d.pattern.Below(n)
	var left []int
	for len(left) < len(kids) && d.pattern[kids[len(left)]].Kind == bias.LeftWord {
		left = append(left, d.place(kids[len(left)]))
	}
	head := d.add(word)
	for i, kid := range kids {
		if i < len(left) {
			d.join(head, left[i], kid)
		} else {
			d.join(head, d.place(kid), kid)
		}
	}
	return head
}

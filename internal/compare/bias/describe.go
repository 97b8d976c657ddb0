package bias

import "strings"

// Constraint returns the text of a node's leaf of the given kind, or "".
func (t Tree) Constraint(n int, kind Kind) string {
	for kid := range t.Children(n) {
		if t[kid].Kind == kind {
			return t[kid].Text.String()
		}
	}
	return ""
}

// Below returns the children of a node that are not its leaves.
func (t Tree) Below(n int) []int {
	var kids []int
	for kid := range t.Children(n) {
		if !t[kid].Kind.IsLeaf() {
			kids = append(kids, kid)
		}
	}
	return kids
}

// Name returns the text of a label, with a stand-in for a missing tag.
func (l Label) Name() string {
	if l.Text == 0 {
		return "_"
	}
	return l.Text.String()
}

var arrows = [Form + 1]string{RootWord: "↑", LeftWord: "→", RightWord: "←"}

// String returns the tree on one line. A word has an arrow towards its head,
// followed by any distance, and its children follow in brackets:
//
//	ROOT [VERB↑ [VERB←9+ [ADP→ “of”]]]
func (t Tree) String() string {
	return t.formula(0, func(n int) string { return t[n].Name() + arrows[t[n].Kind] + t.Constraint(n, Distance) })
}

// AsDrawn is String with each arrow running from the head to its dependent, as it does in a drawing.
//
//	ROOT [↓VERB [9+→VERB [ADP← “of”]]]
func (t Tree) AsDrawn() string {
	return t.formula(0, func(n int) string {
		switch t[n].Kind {
		case RootWord:
			return "↓" + t[n].Name()
		case LeftWord:
			return t[n].Name() + "←" + t.Constraint(n, Distance)
		case RightWord:
			return t.Constraint(n, Distance) + "→" + t[n].Name()
		}
		return t[n].Name()
	})
}

func (t Tree) formula(n int, node func(n int) string) string {
	text := node(n)
	if form := t.Constraint(n, Form); form != "" {
		text += " “" + form + "”"
	}
	var kids []string
	for _, kid := range t.Below(n) {
		kids = append(kids, t.formula(kid, node))
	}
	if len(kids) > 0 {
		text += " [" + strings.Join(kids, ", ") + "]"
	}
	return text
}

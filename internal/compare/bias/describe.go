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
func (t Tree) String() string { return t.formula(0) }

func (t Tree) formula(n int) string {
	text := t[n].Name() + arrows[t[n].Kind] + t.Constraint(n, Distance)
	if form := t.Constraint(n, Form); form != "" {
		text += " “" + form + "”"
	}
	var kids []string
	for _, kid := range t.Below(n) {
		kids = append(kids, t.formula(kid))
	}
	if len(kids) > 0 {
		text += " [" + strings.Join(kids, ", ") + "]"
	}
	return text
}

// Package diagram says what a drawing of a tree shows, without geometry.
// Package svg lays it out and draws it.
//
// A view of a sentence is a list of panels. It is made in up to three steps: the
// trees or arcs are marked against the gold (TreeDiff, ArcDiff), what the reader
// asked about is highlighted (Panel.Highlight), and the rest is folded away
// (Fold, FocusPanels).
package diagram

// A Panel is one drawing: either Tree or Arcs is set.
type Panel struct {
	Title string // "Gold", a parser's name, "Before"; may be ""
	Tree  *Node
	Arcs  *Arcs
	// RightToLeft says that the sentence runs from the right, whatever words are left of it.
	RightToLeft bool
}

// Mark singles out part of a drawing. Each mark differs in shape as well as colour.
type Mark int

const (
	Unmarked Mark = iota
	Extra         // in the parse, not in the gold
	Missing       // in the gold, not in the parse
	Crossing      // missing, and crossed by a bracket of the parse; or the bracket that crosses
	Mislabel      // the right head with the wrong relation, or a wrong tag
	Faint         // context, or left out of the score
)

// Notable reports whether the mark singles something out.
func (m Mark) Notable() bool { return m != Unmarked && m != Faint }

var markNames = [...]string{"", "extra", "missing", "crossing", "mislabel", "faint"}

// String returns the mark's name in lower case, or "" for Unmarked.
func (m Mark) String() string { return markNames[m] }

// A Node is a phrase or, without Kids, a tag above its word. A Node with
// neither Kids nor Word is a bare label, as in a pattern.
type Node struct {
	Label  string
	Word   string
	Folded bool // a phrase drawn as a triangle over Word, which holds its words
	Mark   Mark
	Kids   []*Node

	Highlighted bool // a repair step, a pattern or a filter is about this node
	RightToLeft bool // Word is read from the right; set by InDisplayOrder

	// Set for a node that was made from a tree.Tree.
	Index      int  // of a phrase in Tree.Nodes, or of a word in Tree.Words
	start, end int  // from its first word to the end of its last
	gapped     bool // words between those belong to other phrases
}

// Places are parts of a tree or of a dependency sentence, counted from 0.
type Places struct {
	Nodes []int // in Tree.Nodes
	Words []int
	// Above and Below are the arcs on each side of the words, given by their dependents.
	Above, Below []int
}

// Arcs is a row of words with arcs above and, for a comparison, below.
type Arcs struct {
	Words                  []Word
	Above, Below           []Arc
	AboveTitle, BelowTitle string
	Failed                 bool // the parser gave nothing to draw below
}

// A Word is one position in the row.
type Word struct {
	Text, Tag string
	Mark      Mark
	// Other is what the parser has in place of the tag (Mislabel) or of the word (Extra).
	Other     string
	OtherMark Mark

	Highlighted bool
	RightToLeft bool // Text is read from the right; set by InDisplayOrder
}

// Elsewhere is the head of a word whose real head is not in the row.
const Elsewhere = -1

// An Arc joins words numbered from 1. Head 0 is the root.
type Arc struct {
	Head, Dependent int
	Label           string
	Mark            Mark
	Highlighted     bool
}

// Highlight highlights the given places, and returns the panel. They keep their marks.
func (p Panel) Highlight(places Places) Panel {
	if p.Tree != nil {
		p.Tree.Highlight(places)
	} else {
		p.Arcs.highlight(places)
	}
	return p
}

// Words returns what stands in the panel's bottom row, with "" for a bare label.
func (p Panel) Words() []string {
	var words []string
	if p.Tree == nil {
		for _, w := range p.Arcs.Words {
			words = append(words, w.Text)
		}
		return words
	}
	for _, leaf := range p.Tree.Leaves() {
		words = append(words, leaf.Word)
	}
	return words
}

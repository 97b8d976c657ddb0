// Package diagram says what a drawing of a tree shows, without geometry.
// Package svg lays it out and draws it.
package diagram

// A Panel is one drawing: either Tree or Arcs is set.
type Panel struct {
	Title string // "Gold", a parser's name, "Before"; may be ""
	Tree  *Node
	Arcs  *Arcs
}

// Mark singles out part of a drawing. Each mark differs in shape as well as colour.
type Mark int

const (
	Unmarked  Mark = iota
	Extra          // in the parse, not in the gold
	Missing        // in the gold, not in the parse
	Crossing       // missing, and crossed by a bracket of the parse; or the bracket that crosses
	Mislabel       // the right head with the wrong relation, or a wrong tag
	Highlight      // what a repair step or a pattern is about
	Faint          // context, or left out of the score
)

// A Node is a phrase or, without Kids, a tag above its word. A Node with
// neither Kids nor Word is a bare label, as in a pattern.
type Node struct {
	Label  string
	Word   string
	Folded bool // a phrase drawn as a triangle over Word, which holds its words
	Mark   Mark
	Kids   []*Node

	// Set for a node that was made from a tree.Tree.
	Index      int // of a phrase in Tree.Nodes, or of a word in Tree.Words
	start, end int // the span of words
}

// Places are parts of a tree or of a dependency sentence, counted from 0.
type Places struct {
	Nodes []int // in Tree.Nodes
	Words []int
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
}

// Elsewhere is the head of a word whose real head is not in the row.
const Elsewhere = -1

// An Arc joins words numbered from 1. Head 0 is the root.
type Arc struct {
	Head, Dependent int
	Label           string
	Mark            Mark
}

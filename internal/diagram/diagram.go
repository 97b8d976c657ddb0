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
}

// Arcs is a row of words with arcs above and, for a comparison, below.
type Arcs struct {
	Words                  []Word
	Above, Below           []Arc
	AboveTitle, BelowTitle string
}

// A Word is one position in the row.
type Word struct {
	Text, Tag string
	Mark      Mark
}

// An Arc joins words numbered from 1. Head 0 is the root.
type Arc struct {
	Head, Dependent int
	Label           string
	Mark            Mark
}

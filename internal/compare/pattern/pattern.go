// Package pattern turns a search pattern into a score. A pattern is matched in
// the gold and in the parse of each sentence, and a match is correct if both
// have it, which gives a precision and a recall for whatever the pattern
// describes.
//
// The two pattern languages are sub-packages: tregex for phrase-structure trees
// and grew for dependencies. Each compiles a text to a pattern and supplies a
// Matcher. This package holds what they share: the Scorer, which compares the
// matches of two sides; the Scanner, which reads a pattern and points at its
// faults; and the Test, which asks about each label only once.
//
// Package search applies both languages to whole corpora, and package suite holds
// the built-in patterns.
//
// Nothing here reads a file, so the same code runs in the browser.
package pattern

import (
	"fmt"
	"slices"
	"strings"
)

// Limits on one pattern.
const (
	// MaxLength is the most characters in a pattern's text.
	MaxLength = 4000

	// Budget is the most steps that a pattern may take on one sentence. A step
	// is one node or word that is tried in one place of the pattern.
	Budget = 2_000_000
)

// GoldTags may stand before a pattern of either language. The pattern then sees
// the gold's tags on both sides, and so scores the parser apart from its tagger.
const GoldTags = "gold tags:"

// A Match is one occurrence of a pattern in a sentence, as it is shown. It
// holds the parts that tell it from other matches, and one way of meeting the
// rest of the pattern. Each list is sorted and counts from 0.
type Match struct {
	Nodes []int // phrases, by their index in Tree.Nodes
	Words []int // by their place in the gold sentence
	Arcs  []int // by the place of their dependent in the gold sentence

	// Shared says that the other side of the pair has the match too.
	Shared bool
}

// tidy sorts the lists and drops their repeats.
func (m *Match) tidy() {
	for _, list := range []*[]int{&m.Nodes, &m.Words, &m.Arcs} {
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
}

// An Error is a fault in the text of a pattern.
type Error struct {
	Line, Column int    // from 1; columns count characters
	Cause        string // lower case, without a full stop
	Fix          string // a way out, in the same style; may be empty
}

func (e *Error) Error() string {
	text := fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Cause)
	if e.Fix != "" {
		text += "; " + e.Fix
	}
	return text
}

// Pointer returns the line of the pattern's text that has the fault, and under it a line with a caret.
func (e *Error) Pointer(text string) string {
	line := strings.Split(text, "\n")[e.Line-1]
	return strings.ReplaceAll(line, "\t", " ") + "\n" + strings.Repeat(" ", e.Column-1) + "^"
}

// A BudgetError says that a pattern took more than Budget steps on a sentence.
type BudgetError struct {
	Pattern int // the index among the scorer's patterns
}

// The words for a BudgetError: what the pattern does, and the way out.
const (
	OverBudget = "takes more than its budget of 2 million steps"
	BudgetFix  = "name fewer nodes, or tie them closer together"
)

func (e *BudgetError) Error() string { return "the pattern " + OverBudget }

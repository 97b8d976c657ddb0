package explorer

import (
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/tree"
)

// Notes are what analyses have to say about one parse of one sentence.
type Notes struct {
	Marks []Mark
	Steps []Step
}

// A Mark puts a sentence in a set that page.Query.Mark selects.
type Mark struct {
	Key   string // unique in the report: "error:pp"
	Group string // the heading under which the filter offers it; "" if only links lead to it
	Title string
	// Words and Nodes are what to highlight, from 0: dependents or words, and
	// indexes into the Nodes of the case's Parse. InGold says that they are the gold's.
	Words, Nodes []int
	InGold       bool
}

// A Step is one step of a repair.
type Step struct {
	Mark          string // the key of its error type
	Text          string // one plain sentence
	Before, After Stage
}

// A Stage is a parse on its way to the gold, as from bracket.Scorer.Prepare,
// with the places in it that a step is about.
type Stage struct {
	Tree tree.Tree
	diagram.Places
}

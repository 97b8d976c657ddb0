package tree

import (
	"fmt"
	"strings"
)

// A Fault says what kept a reader from taking a sentence as a well-formed parse.
type Fault uint8

const (
	NoFault       Fault = iota
	FaultNoParse        // the parser gave up, or what it printed cannot be read as a parse
	FaultBrackets       // the brackets do not balance
	FaultCycle          // the heads form a cycle
	FaultHeads          // a head is missing, or is no word of the sentence
)

// String returns the fault's name in results.tsv.
func (f Fault) String() string {
	return [...]string{"none", "no-parse", "brackets", "cycle", "heads"}[f]
}

// Excerpt returns the start of a text on one line, for Tree.Written and the like.
func Excerpt(text string) string {
	const most = 800 // characters
	short := fmt.Sprintf("%.*s", most, text)
	if len(short) < len(text) {
		short += "…"
	}
	return strings.Join(strings.Fields(short), " ")
}

package align

import (
	"strings"

	"github.com/corral/corral/internal/tree"
)

// Validity says whether a parse is well-formed and of the gold's words. Of
// several faults, it names the one that comes first here.
type Validity uint8

const (
	Valid     Validity = iota
	NoParse            // the parser gave up
	Brackets           // the brackets do not balance
	Words              // words are dropped or added, or the parse is of another sentence
	Cycle              // the heads form a cycle
	Heads              // a head is missing or out of range
	Roots              // there are several roots
	Respelled          // some words are not spelled as in the gold
)

// Validities lists every Validity, in the order of a table's columns.
var Validities = [...]Validity{Valid, NoParse, Brackets, Words, Respelled, Cycle, Heads, Roots}

// String returns the name in results.tsv.
func (v Validity) String() string {
	return [...]string{"valid", "no-parse", "brackets", "words", "cycle", "heads", "roots", "respelled"}[v]
}

// And returns the validity of a parse that has the faults of both.
func (v Validity) And(other Validity) Validity {
	if v == Valid || other == Valid {
		return max(v, other)
	}
	return min(v, other)
}

// Validity returns that of one of the link's parses, given the fault that its reader found.
// For a Resplit link, see also Text.Damaged.
func (link Link) Validity(fault tree.Fault) Validity {
	validity := [...]Validity{
		tree.NoFault: Valid, tree.FaultNoParse: NoParse, tree.FaultBrackets: Brackets,
		tree.FaultCycle: Cycle, tree.FaultHeads: Heads,
	}[fault]
	switch {
	case link.Relation == Failed && validity != Brackets:
		return NoParse
	case link.Relation == Mismatch || link.Relation == Mended:
		return validity.And(Words)
	case link.respelled:
		return validity.And(Respelled)
	}
	return validity
}

// Written returns what a reader of the site should see of a parse that is not drawn as it was
// written: the text that could not be read, or else its words if they are not the gold's.
func (link Link) Written(unread tree.Sym, words func() []tree.Sym) string {
	if unread != 0 || link.Relation != Mismatch && link.Relation != Mended {
		return unread.String()
	}
	return tree.Excerpt(strings.Join(tree.Strings(words()), " "))
}

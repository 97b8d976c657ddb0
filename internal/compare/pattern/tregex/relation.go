package tregex

import "strings"

// A relation says how the node on its right is reached from the node on its left.
type relation struct {
	direction direction
	place     int32 // for nthChild and parentOfNth, from 1
}

type direction uint8

const (
	children direction = iota
	descendants
	nthChild
	lastChild
	onlyChild
	headChild

	parent
	ancestors
	parentOfNth
	parentOfLast
	parentOfOnly
	parentOfHead

	sisters
	nextSister
	previousSister
	laterSisters
	earlierSisters

	justAfter
	justBefore
	anywhereAfter
	anywhereBefore
)

var relations = map[string]relation{
	"<": {children, 0}, "<<": {descendants, 0},
	"<,": {nthChild, 1}, "<-": {lastChild, 0}, "<:": {onlyChild, 0}, "<#": {headChild, 0},

	">": {parent, 0}, ">>": {ancestors, 0},
	">,": {parentOfNth, 1}, ">-": {parentOfLast, 0}, ">:": {parentOfOnly, 0}, ">#": {parentOfHead, 0},

	"$": {sisters, 0}, "$+": {nextSister, 0}, "$-": {previousSister, 0},
	"$++": {laterSisters, 0}, "$--": {earlierSisters, 0},

	".": {justAfter, 0}, ",": {justBefore, 0}, "..": {anywhereAfter, 0}, ",,": {anywhereBefore, 0},
}

const supportedRelations = "< > << >> <2 >2 <- >- <, >, <: >: <# ># $ $+ $- $++ $-- . , .. ,,"

// otherRelations are the rest of Tregex's. They are known so that an error can
// name them, and so that <<- is never read as << before a word.
const otherRelations = "<<< <<, <<- >>, >>- <` >` <<` >>` <<: >>: <<# >># == $. $.. $, $,, : <= <... <+ >+ .+ ,+"

// relationAt returns the longest relation of Tregex that text starts with, or "".
func relationAt(text string) string {
	longest := ""
	for symbol := range strings.FieldsSeq(supportedRelations + " " + otherRelations) {
		symbol = strings.TrimSuffix(symbol, "2")
		if len(symbol) > len(longest) && strings.HasPrefix(text, symbol) {
			longest = symbol
		}
	}
	return longest
}

// first returns the first node that a relation leads to from a node, or none.
func (t *nodes) first(r relation, from int32) int32 {
	n := &t.all[from]
	switch r.direction {
	case children, descendants:
		return t.firstChild(from)
	case nthChild:
		child := t.firstChild(from)
		for child != none && t.all[child].place < r.place {
			child = t.all[child].next
		}
		return child
	case lastChild:
		return n.lastChild
	case onlyChild:
		return onlyIf(n.lastChild == from+1, n.lastChild)
	case headChild:
		return t.head(from)
	case parent, ancestors:
		return n.parent
	case parentOfNth:
		return onlyIf(n.place == r.place, n.parent)
	case parentOfLast:
		return onlyIf(n.next == none, n.parent)
	case parentOfOnly:
		return onlyIf(n.next == none && n.previous == none, n.parent)
	case parentOfHead:
		return onlyIf(n.parent != none && t.head(n.parent) == from, n.parent)
	case sisters:
		if n.previous == none {
			return n.next
		}
		return n.parent + 1
	case nextSister, laterSisters:
		return n.next
	case previousSister, earlierSisters:
		return n.previous
	case justAfter, anywhereAfter:
		return onlyIf(int(n.end) < len(t.words), t.words[n.end-1]+1)
	default: // justBefore and anywhereBefore start at the word before.
		if n.start == 0 {
			return none
		}
		return t.words[n.start-1]
	}
}

// after returns the node that a relation leads to after the node at, or none.
func (t *nodes) after(r relation, from, at int32) int32 {
	n := &t.all[at]
	switch r.direction {
	case children, laterSisters:
		return n.next
	case descendants:
		return onlyIf(at < t.words[t.all[from].end-1], at+1)
	case ancestors:
		return n.parent
	case sisters:
		if n.next == from {
			return t.all[from].next
		}
		return n.next
	case earlierSisters:
		return n.previous
	case justAfter:
		return t.firstChild(at)
	case justBefore:
		return onlyIf(n.next == none, n.parent)
	case anywhereAfter:
		return onlyIf(int(at)+1 < len(t.all), at+1)
	case anywhereBefore:
		// The nodes come by their last word, from the right, and each word's from below.
		if n.next == none && n.parent != none {
			return n.parent
		}
		if n.end == 1 {
			return none
		}
		return t.words[n.end-2]
	default:
		return none
	}
}

func onlyIf(condition bool, node int32) int32 {
	if condition {
		return node
	}
	return none
}

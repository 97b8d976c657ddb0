// Package tregex matches patterns in the core of Tregex (Levy and Andrew 2006)
// on clean phrase-structure trees.
//
// A pattern sees the tree without its wrapper. Phrases, tags and words are all
// nodes. Where the wrapper holds several nodes, they are sisters with no parent.
//
// A match is a distinct choice of the pattern's first node and of its named
// ones. The gold and a parse have the same match if those nodes have the same
// labels and the same spans, counted without the gold's punctuation.
//
// A text is parsed into terms (parse.go), and those are compiled into chains of
// steps (this file). The matcher follows the chains by backtracking (match.go)
// over a tree whose nodes know their neighbours (nodes.go).
package tregex

import (
	"github.com/corral/corral/internal/compare/pattern"
)

// A Pattern is a compiled pattern. It is safe for concurrent use.
type Pattern struct {
	goldTags bool // see pattern.GoldTags

	first *term
	start *step // what follows the choice of the first node

	// columns holds, for each term, the place of its node in a match: 0 for the
	// first term, from 1 for the names, and unnamed for the rest.
	columns []int
	width   int // the number of such places
}

const unnamed = -1

// Compile reads a pattern. The error is a *pattern.Error.
func Compile(text string) (*Pattern, error) {
	p := parser{Scanner: pattern.NewScanner(text), columnOf: map[string]int{}}
	p.Space()
	goldTags := p.Take(pattern.GoldTags)
	first := p.pattern()
	if p.Err() != nil {
		return nil, p.Err()
	}
	return &Pattern{
		goldTags: goldTags,
		first:    first,
		start:    chain(first, first.conditions, &step{action: record}),
		columns:  p.columns,
		width:    1 + len(p.columnOf),
	}, nil
}

// A term is a node of a pattern, with all that is said about it.
type term struct {
	index      int           // in the order of the text
	label      *pattern.Test // nil for any label
	conditions []condition   // all must hold
}

// A condition is a relation to another term, or a choice among lists of conditions.
type condition struct {
	negated bool

	relation relation
	other    *term

	alternatives [][]condition

	// The condition holds the terms with indices from firstTerm up to endTerm.
	firstTerm, endTerm int
	named              bool // one of those has a name
}

// A step is one instruction of a compiled pattern. A nil step is success.
type step struct {
	action action
	next   *step

	// For choose:
	from     int // the index of a term that has its node
	relation relation
	term     *term

	// For either, one chain for each alternative; each leads on by itself.
	// For require and forbid, the one chain to test.
	chains             []*step
	firstTerm, endTerm int // the terms that a tested chain chooses nodes for
}

type action uint8

const (
	choose  action = iota // try each node that a relation leads to
	either                // try each of several chains
	require               // go on if a chain succeeds in at least one way
	forbid                // go on if it succeeds in none
	record                // note a match, and look for more
)

// chain compiles the conditions on a term into steps that lead to next.
//
// Only names make it worth finding every way in which a condition holds. Any
// other condition is tested apart from what follows it, and so only once.
func chain(subject *term, conditions []condition, next *step) *step {
	for i := len(conditions) - 1; i >= 0; i-- {
		c := conditions[i]
		if c.named {
			next = search(subject, c, next)
			continue
		}
		test := &step{action: require, next: next, firstTerm: c.firstTerm, endTerm: c.endTerm}
		test.chains = []*step{search(subject, c, nil)}
		if c.negated {
			test.action = forbid
		}
		next = test
	}
	return next
}

// search compiles a condition, but for its negation, into steps that go on to
// next for each way in which it holds.
func search(subject *term, c condition, next *step) *step {
	if c.other != nil {
		rest := chain(c.other, c.other.conditions, next)
		return &step{action: choose, from: subject.index, relation: c.relation, term: c.other, next: rest}
	}
	s := &step{action: either}
	for _, alternative := range c.alternatives {
		s.chains = append(s.chains, chain(subject, alternative, next))
	}
	return s
}

package tregex

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/corral/corral/internal/compare/pattern"
)

// maxDepth is how deep brackets may nest.
const maxDepth = 100

// A parser reads this grammar:
//
//	term      = node {condition}
//	node      = "(" term ")" | ["!"] label ["=" name]
//	label     = word {"|" word} | "/" expression "/" | "__"
//	condition = {"!"} (relation node | "[" conditions {"|" conditions} "]")
type parser struct {
	*pattern.Scanner
	columns  []int // see Pattern
	columnOf map[string]int
	taken    []string // the names that cannot be given again here
	negated  bool     // inside a negated condition
	depth    int
}

func (p *parser) pattern() *term {
	if pattern.LanguageOf(p.Rest()) == pattern.Grew {
		p.Fail(0, "this is a Grew request, which is for dependencies", "for trees, write Tregex, as in NP < PP")
	}
	first := p.term()
	switch {
	case p.Done():
	case p.Sees(")"), p.Sees("]"):
		p.Fail(p.Offset(), fmt.Sprintf("this %c closes nothing", p.Rest()[0]), "remove it")
	case p.Sees("->"), p.Sees("-["):
		p.Fail(p.Offset(), "this edge is no part of Tregex", "for dependencies, put it in pattern { }")
	default:
		p.refuseBareOr()
		p.Expected("a relation", joinFix)
	}
	return first
}

const joinFix = "join two nodes with a relation such as <, > or $"

func (p *parser) term() *term {
	t := p.node()
	t.conditions = append(t.conditions, p.conditions()...)
	return t
}

func (p *parser) node() *term {
	p.Space()
	start := p.Offset()
	if p.open("(") {
		t := p.term()
		p.refuseBareOr()
		p.close(start, ")")
		return t
	}

	t := &term{index: len(p.columns)}
	negated := p.Take("!")
	p.Space()
	fits := p.label()
	switch {
	case fits != nil:
		t.label = pattern.NewTest(func(label string) bool { return fits(label) != negated })
	case negated:
		t.label = pattern.NewTest(func(string) bool { return false })
	}
	p.columns = append(p.columns, p.name(t))
	return t
}

// label reads what a node's label must be, and returns nil if it may be any.
func (p *parser) label() func(string) bool {
	start := p.Offset()
	switch {
	case p.Take("__"):
		return nil
	case p.Sees("/"):
		expression := p.Regexp(start, p.Delimited('/'))
		if p.Sees("#") {
			p.Unsupported(p.Offset(), "a variable group (#1%name)", "")
		}
		return expression.MatchString
	case p.Sees("@"):
		p.Unsupported(start, "@", "leave it out, as patterns see no function tags")
	case p.Sees("~"), p.Sees("="):
		p.Unsupported(start, "a reference to a named node", "nest what is said about that node in ( )")
	case p.Sees("_ROOT_"):
		p.Unsupported(start, "_ROOT_", "write __ !> __ for a top node")
	case !startsWord(p.Rest()):
		p.Expected("a node", `write a label or __; one with a digit first or with signs goes in slashes, as in /^PRP\$$/`)
	}
	words := []string{p.While(inWord)}
	for p.Sees("|") && startsWord(p.Rest()[1:]) {
		p.Take("|")
		words = append(words, p.While(inWord))
	}
	if p.Sees("$") && !leadsToNode(p.Rest()) {
		last := words[len(words)-1]
		p.Fail(p.Offset(), "$ is the relation of sisters", fmt.Sprintf(`for the label %s$, write /^%s\$$/`, last, last))
	}
	return func(label string) bool { return slices.Contains(words, label) }
}

func inWord(r rune) bool {
	return !unicode.IsSpace(r) && !strings.ContainsRune("()[]/|@!#%&=?<>~.,$:{};", r)
}

func startsWord(text string) bool {
	r, size := utf8.DecodeRuneInString(text)
	return size > 0 && inWord(r) && r != '_' && !isDigit(r)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// leadsToNode reports whether text starts with a relation that a node follows.
func leadsToNode(text string) bool {
	rest := strings.TrimSpace(text[len(relationAt(text)):])
	return startsWord(rest) || strings.IndexAny(rest, "(/_!@") == 0
}

// name reads the name of a term, if it has one, and returns the term's column.
func (p *parser) name(t *term) int {
	p.Space()
	start := p.Offset()
	column := unnamed
	if !p.Sees("==") && p.Take("=") {
		p.Space()
		if !startsWord(p.Rest()) {
			p.Expected("a name", "write it as in NP=host")
		}
		name := p.While(inWord)
		if p.negated {
			p.Fail(start, "a node under ! is never found, so it can have no name", "remove the name")
		}
		if slices.Contains(p.taken, name) {
			p.Fail(start, fmt.Sprintf("the name %s is given twice", name), "give each node its own")
		}
		p.taken = append(p.taken, name)
		if t.index > 0 && p.columnOf[name] == 0 {
			p.columnOf[name] = len(p.columnOf) + 1
		}
		column = p.columnOf[name]
	}
	if t.index == 0 {
		return 0
	}
	return column
}

// conditions reads as many conditions as follow.
func (p *parser) conditions() []condition {
	var conditions []condition
	for {
		p.Space()
		switch {
		case p.Sees("&"):
			p.Unsupported(p.Offset(), "&", "leave it out, as all relations of a chain must hold")
		case p.Sees("?"):
			p.Unsupported(p.Offset(), "an optional relation (?)", "leave the relation out")
		case p.Sees("(") && relationAt(strings.TrimLeft(p.Rest(), "(! ")) != "":
			p.Unsupported(p.Offset(), "( ) around relations", "put them in [ ]")
		case p.Sees("!"), p.Sees("["), relationAt(p.Rest()) != "":
			conditions = append(conditions, p.condition())
		default:
			return conditions
		}
	}
}

func (p *parser) condition() condition {
	c := condition{firstTerm: len(p.columns)}
	outer := p.negated
	for p.Take("!") {
		c.negated = !c.negated
		p.negated = true
		p.Space()
	}
	start := p.Offset()
	if p.open("[") {
		c.alternatives = p.alternatives()
		p.close(start, "]")
	} else {
		c.relation = p.relation()
		c.other = p.node()
	}
	p.negated = outer
	c.endTerm = len(p.columns)
	c.named = slices.ContainsFunc(p.columns[c.firstTerm:], func(column int) bool { return column != unnamed })
	return c
}

// alternatives reads what is between square brackets. Only one alternative
// holds at a time, so each may use the same names.
func (p *parser) alternatives() [][]condition {
	var alternatives [][]condition
	before := slices.Clone(p.taken)
	var after []string
	for more := true; more; more = p.Take("|") {
		p.taken = slices.Clone(before)
		conditions := p.conditions()
		if conditions == nil {
			p.Expected("a relation", "write alternatives as in NP [< DT | < PRP]")
		}
		alternatives = append(alternatives, conditions)
		after = append(after, p.taken[len(before):]...)
	}
	p.taken = append(before, after...)
	return alternatives
}

func (p *parser) relation() relation {
	start := p.Offset()
	symbol := relationAt(p.Rest())
	if symbol == "" {
		p.Expected("a relation", joinFix)
	}
	p.Take(symbol)
	digits := p.While(isDigit)
	r, supported := relations[symbol]
	if digits != "" {
		place, err := strconv.ParseInt(digits, 10, 32)
		supported = (symbol == "<" || symbol == ">") && err == nil && place > 0
		r = relation{direction: map[string]direction{"<": nthChild, ">": parentOfNth}[symbol], place: int32(place)}
	}
	if !supported {
		p.Unsupported(start, "the relation "+symbol+digits, "use one of "+supportedRelations)
	}
	return r
}

// refuseBareOr reports an "or" that is neither inside a label nor inside [ ].
func (p *parser) refuseBareOr() {
	if p.Sees("|") {
		p.Unsupported(p.Offset(), "| outside [ ]", "write NP|PP, without spaces, or NP [< DT | < PRP]")
	}
}

func (p *parser) open(bracket string) bool {
	if p.depth == maxDepth {
		p.Fail(p.Offset(), fmt.Sprintf("brackets nest more than %d deep", maxDepth), "")
	}
	if !p.Take(bracket) {
		return false
	}
	p.depth++
	return true
}

func (p *parser) close(opened int, bracket string) {
	p.depth--
	p.Close(opened, bracket, joinFix)
}

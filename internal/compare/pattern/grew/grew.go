// Package grew matches requests in the core of Grew (Guillaume 2021) on
// dependency trees.
//
// A match is a choice of one word for each name in the request's pattern items,
// with different words for different names. It is kept if each with item can be
// met, by further words, and no without item can. The gold and a parse have the
// same match if they choose the same words.
//
// A text is parsed into items of clauses (parse.go). Each item is then planned
// as a sequence of steps, which choose one word each (this file). The matcher
// follows the steps by backtracking (match.go) over one side of a sentence
// (sentence.go). Heads need not form a tree: cycles do no harm.
package grew

import (
	"maps"
	"slices"

	"github.com/corral/corral/internal/compare/pattern"
)

// A Pattern is a compiled request. It is safe for concurrent use.
type Pattern struct {
	// Features names all that it asks of a parser's words, such as upos, lemma and Number.
	Features []string

	main    plan   // all pattern items together
	filters []plan // the with and without items

	// Each name of each item is a variable. Those of the main plan come first.
	variables, width int

	crossing bool // some clause asks whether arcs cross

	litWords, litArcs []int // the variables whose words, and arcs to them, show a match
}

// Compile reads a request. The error is a *pattern.Error.
func Compile(text string) (*Pattern, error) {
	p := parser{Scanner: pattern.NewScanner(text)}
	main, filters := p.request()
	compiled := &Pattern{Features: p.features}
	shared := compiled.add(p.Scanner, main, scope{})
	compiled.width = compiled.variables
	for _, filter := range filters {
		compiled.add(p.Scanner, filter, shared)
	}
	if p.Err() != nil {
		return nil, p.Err()
	}
	return compiled, nil
}

// A plan is the way in which one item is searched for.
type plan struct {
	forbidden bool     // it is a without item
	checks    []clause // those about words that the main plan has chosen
	steps     []step
}

// A step chooses the word of one variable.
type step struct {
	variable int
	route    route
	from     int   // the variable at which the route starts
	offset   int32 // for atOffset

	tests   []columnTest // on the word itself
	checks  []clause     // those whose last variable this is
	others  []int        // the variables whose words it must not take
	outside bool         // it heads an arc, and so may be a word outside the sentence
	crossed bool         // the arc to it must cross another
}

// ensures reports whether the step's route leads only to words for which the clause holds.
func (s *step) ensures(c clause) bool {
	if c.kind != arc {
		return false
	}
	head, dependent := c.variables[0], c.variables[1]
	return s.route == toHead && head == s.variable && dependent == s.from ||
		s.route == toDependents && head == s.from && dependent == s.variable
}

// A route says which words a step tries. The earlier ones try fewer.
type route uint8

const (
	toHead route = iota
	atOffset
	toDependents
	toAncestors
	toDescendants
	toAll
)

// A scope gives the meaning of the names in an item.
type scope struct {
	variables map[string]int
	arcs      map[string][2]int // the variables of the head and of the dependent
}

// add plans an item that may use the names of an outer scope, and returns its own scope.
func (p *Pattern) add(s *pattern.Scanner, it item, outer scope) scope {
	first := p.variables
	inner, clauses := p.resolve(s, it, outer)
	var chosen, open []int
	for variable := range p.variables {
		if variable >= first {
			open = append(open, variable)
		} else if variable < p.width {
			chosen = append(chosen, variable)
		}
	}

	p.crossing = p.crossing || slices.ContainsFunc(clauses, func(c clause) bool { return c.kind == crosses })
	if it.keyword != "without" {
		p.litWords = append(p.litWords, open...)
		for _, c := range clauses {
			if c.kind == arc || c.kind == hasHead {
				p.litArcs = append(p.litArcs, c.variables[len(c.variables)-1])
			}
		}
	}

	result := newPlan(clauses, chosen, open)
	result.forbidden = it.keyword == "without"
	if it.keyword == "pattern" {
		p.main = result
	} else {
		p.filters = append(p.filters, result)
	}
	if it.keyword == "with" { // What it needs of the main plan's words, every match needs.
		for i := range p.main.steps {
			s := &p.main.steps[i]
			s.crossed = s.crossed || slices.ContainsFunc(clauses, func(c clause) bool { return c.needsCrossed(s.variable) })
		}
	}
	return inner
}

// resolve turns the names in an item's clauses into variables. A name that the
// outer scope lacks is a new variable.
func (p *Pattern) resolve(s *pattern.Scanner, it item, outer scope) (scope, []clause) {
	inner := scope{map[string]int{}, map[string][2]int{}}
	maps.Copy(inner.variables, outer.variables)
	maps.Copy(inner.arcs, outer.arcs)
	variableOf := func(name string) int {
		_, known := inner.variables[name]
		if !known {
			inner.variables[name] = p.variables
			p.variables++
		}
		return inner.variables[name]
	}

	clauses := slices.Clone(it.clauses)
	for i := range clauses {
		c := &clauses[i]
		if c.kind == crosses {
			continue
		}
		for _, name := range c.names {
			c.variables = append(c.variables, variableOf(name.text))
		}
		if c.arcName.text == "" {
			continue
		}
		_, taken := inner.arcs[c.arcName.text]
		if taken {
			s.Fail(c.arcName.offset, "the name "+c.arcName.text+" is given to two edges", "give each its own")
		}
		inner.arcs[c.arcName.text] = [2]int(c.variables)
	}

	for i := range clauses {
		c := &clauses[i]
		for _, name := range c.names {
			ends, isArc := inner.arcs[name.text]
			switch {
			case c.kind == crosses && !isArc:
				s.Fail(name.offset, "no edge has the name "+name.text, "name one, as in "+name.text+": X -> Y")
			case c.kind == crosses:
				c.variables = append(c.variables, ends[:]...)
			case isArc:
				s.Unsupported(name.offset, "this use of the edge "+name.text, "say it of the edge's words")
			}
		}
	}
	return inner, clauses
}

// newPlan orders the open variables so that each is reached by the shortest
// route, and checks each clause as soon as its variables are chosen.
func newPlan(clauses []clause, chosen, open []int) plan {
	var p plan
	for _, c := range clauses {
		if c.isAbout(chosen) {
			p.checks = append(p.checks, c)
		}
	}
	for len(open) > 0 {
		s := nextStep(clauses, chosen, open)
		s.others = slices.Clone(chosen)
		chosen = append(chosen, s.variable)
		open = slices.DeleteFunc(open, func(variable int) bool { return variable == s.variable })
		for _, c := range clauses {
			s.outside = s.outside || c.kind == arc && c.variables[0] == s.variable
			s.crossed = s.crossed || c.needsCrossed(s.variable)
			switch {
			case !slices.Contains(c.variables, s.variable), s.ensures(c):
			case c.kind == passes:
				s.tests = append(s.tests, c.tests...)
			case c.isAbout(chosen):
				s.checks = append(s.checks, c)
			}
		}
		p.steps = append(p.steps, s)
	}
	return p
}

// nextStep returns the step with the shortest route from a chosen variable to
// an open one. Without any route, it tries all words for the most constrained.
func nextStep(clauses []clause, chosen, open []int) step {
	best := step{route: toAll}
	best.variable = slices.MaxFunc(open, func(a, b int) int { return rarity(clauses, a) - rarity(clauses, b) })
	consider := func(r route, from, to int, offset int32) {
		if r < best.route && slices.Contains(chosen, from) && slices.Contains(open, to) {
			best = step{variable: to, route: r, from: from, offset: offset}
		}
	}
	for _, c := range clauses {
		if len(c.variables) != 2 {
			continue
		}
		x, y := c.variables[0], c.variables[1]
		switch {
		case c.kind == arc:
			consider(toHead, y, x, 0)
			consider(toDependents, x, y, 0)
		case c.kind == dominates:
			consider(toAncestors, y, x, 0)
			consider(toDescendants, x, y, 0)
		case c.kind == delta && c.comparison == equal:
			consider(atOffset, x, y, c.number)
			consider(atOffset, y, x, -c.number)
		}
	}
	return best
}

// rarity guesses how few words a variable can take. A dependent is a better
// start than its head, which it leads to at once.
func rarity(clauses []clause, variable int) int {
	score := 0
	for _, c := range clauses {
		if c.kind == arc && c.variables[1] == variable {
			score++
		}
		if c.kind != passes || c.variables[0] != variable {
			continue
		}
		for _, test := range c.tests {
			score += 2
			if test.column == form || test.column == lemma {
				score += 2
			}
		}
	}
	return score
}

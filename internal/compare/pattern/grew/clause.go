package grew

import (
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare/pattern"
)

// An item is a pattern, with or without block.
type item struct {
	keyword string
	clauses []clause
}

// A clause is one condition on the words of its variables, X and Y below.
type clause struct {
	kind      kind
	names     []name // of words or, for crosses, of arcs
	variables []int  // the names resolved; an arc gives its head and its dependent

	arcName    name         // for arc, if it has one
	tests      []columnTest // for passes and hasDependent
	features   [2]feature   // for values
	comparison comparison   // for values, delta and length
	number     int32        // for delta and length
}

type kind uint8

const (
	passes       kind = iota // X passes the tests; an arc's label is a test on its dependent
	arc                      // X is the head of Y
	hasHead                  // an arc leads to X, be it from the root
	hasDependent             // X has a dependent that passes the tests
	dominates                // one or more arcs lead from X to Y
	delta                    // the place of Y less that of X compares to the number
	length                   // the distance of X and Y compares to the number
	values                   // X and Y have their features, and the values compare
	crosses                  // two arcs cross
)

// isAbout reports whether the clause has no variable but the given ones.
func (c *clause) isAbout(variables []int) bool {
	return !slices.ContainsFunc(c.variables, func(v int) bool { return !slices.Contains(variables, v) })
}

// needsCrossed reports whether the clause can hold only if the arc to the variable's word crosses another.
func (c *clause) needsCrossed(variable int) bool {
	return c.kind == crosses && len(c.variables) == 4 && (c.variables[1] == variable || c.variables[3] == variable)
}

// A name is an identifier, with its place in the text.
type name struct {
	text   string
	offset int
}

// A comparison is the set of the orders that it accepts.
type comparison uint8

const (
	less comparison = 1 << iota
	equal
	greater
)

// accepts takes an order as cmp.Compare gives it.
func (c comparison) accepts(order int) bool { return c&(1<<(order+1)) != 0 }

// A column is one of the symbols of a word.
type column uint8

const (
	features column = iota
	upos
	xpos
	lemma
	form
	relation
	goldUPOS // of the gold word that it stands for
	goldXPOS
	columns // how many there are
)

// A columnTest is a question about one column of a word.
type columnTest struct {
	column column
	*pattern.Test
}

// A feature is something that a word may have a value for: a whole column, one
// of its morphological features, or a part of its relation.
type feature struct {
	column column
	key    string // for features, as in "Number"; for relation, "1", "2" or "" for all of it
}

// in returns the feature's value, given the text of its column, or "" if it has none.
func (f feature) in(text string) string {
	switch {
	case f.column == features:
		for pair := range strings.SplitSeq(text, "|") {
			key, value, _ := strings.Cut(pair, "=")
			if key == f.key {
				return value
			}
		}
		return ""
	case f.key == "1":
		base, _, _ := strings.Cut(text, ":")
		return base
	case f.key == "2":
		_, subtype, _ := strings.Cut(text, ":")
		return subtype
	}
	return text
}

// test returns the test of whether the feature's value, which may be "", fits.
func (f feature) test(fits func(value string) bool) columnTest {
	return columnTest{f.column, pattern.NewTest(func(text string) bool { return fits(f.in(text)) })}
}

package grew

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/corral/corral/internal/compare/pattern"
)

// A parser reads this grammar, in which % starts a comment:
//
//	request  = {("pattern" | "with" | "without") "{" {clause (";" | newline)} "}"}
//	clause   = name "[" [feature {"," feature}] "]"
//	         | [name ":"] end ("->" | "-[" label "]->") end
//	         | name ("->>" | "<" | "<<" | "><") name
//	         | name "." key ("=" | "<>") (name "." key | values)
//	         | ("length" | "delta") "(" name "," name ")" comparison number
//	end      = name | "*"
//	feature  = key | "!" key | key ("=" | "<>") values
//	label    = ["^"] values | part {"," part}
//	part     = ("1" | "2") ("=" | "<>") values
//	values   = value {"|" value}
//	value    = word | string | "re" string | "*"
type parser struct {
	*pattern.Scanner
	goldTags bool     // see pattern.GoldTags
	clauses  []clause // of the item that is being read
	features []string // of words, as they are written
	lineEnd  int      // the offset of the last token that came first on its line
}

const example = "write it as in pattern { V -[obj]-> O }"

// request returns the pattern items as one, and the other items.
func (p *parser) request() (main item, filters []item) {
	main.keyword = "pattern"
	p.skip()
	p.goldTags = p.take(pattern.GoldTags)
	for first := true; first || !p.Done(); first = false {
		it := p.item()
		if it.keyword == "pattern" {
			main.clauses = append(main.clauses, it.clauses...)
		} else {
			filters = append(filters, it)
		}
	}
	return main, filters
}

func (p *parser) item() item {
	keyword := leadingName(p.Rest())
	switch keyword {
	case "pattern", "with", "without":
		p.take(keyword)
	case "global":
		p.Unsupported(p.Offset(), "a global item", "use pattern, with and without")
	default:
		p.Expected("pattern, with or without", "dependencies take a Grew request; "+example)
	}
	opened := p.Offset()
	p.expect("{", example)
	p.clauses = nil
	for !p.Done() && !p.Sees("}") {
		if p.take(";") {
			continue
		}
		p.clause()
		if !p.Done() && !p.Sees("}") && !p.Sees(";") && p.lineEnd != p.Offset() {
			p.Expected("the end of the clause", "end each clause with ; or a new line")
		}
	}
	p.close(opened, "}", example)
	return item{keyword, p.clauses}
}

func (p *parser) clause() {
	x := p.end()
	switch {
	case x.text == "*":
		p.edge(name{}, x)
	case p.take(":"):
		p.edge(x, p.end())
	case p.Sees("["):
		p.node(x)
	case p.Sees("("):
		p.distance(x)
	case p.take("."):
		p.compareValues(x)
	case p.take("->>"):
		p.add(clause{kind: dominates}, x, p.name())
	case p.Sees("-"):
		p.edge(name{}, x)
	case p.take("><"):
		p.add(clause{kind: crosses}, x, p.name())
	case p.Sees("<>"):
		p.Unsupported(p.Offset(), "<> between edges or words", "compare features, as in X.upos <> Y.upos")
	case p.Sees(">"):
		p.Unsupported(p.Offset(), "> or >> between words", "swap the words, and write < or <<")
	case p.take("<<"):
		p.add(clause{kind: delta, comparison: greater}, x, p.name())
	case p.take("<"):
		p.add(clause{kind: delta, comparison: equal, number: 1}, x, p.name())
	default:
		p.Expected("[, an edge or a constraint", "write a clause such as X [upos=VERB], X -[obj]-> Y or X << Y")
	}
}

func (p *parser) add(c clause, names ...name) {
	c.names = names
	p.clauses = append(p.clauses, c)
}

// node reads the features of a word.
func (p *parser) node(x name) {
	opened := p.Offset()
	p.take("[")
	var tests []columnTest
	for more := !p.Sees("]"); more; more = p.take(",") {
		absent := p.take("!")
		f := p.feature()
		if !absent && (p.Sees("=") || p.Sees("<>")) {
			tests = append(tests, p.valueTest(f, p.equality()))
		} else {
			tests = append(tests, f.test(func(value string) bool { return (value == "") == absent }))
		}
	}
	p.close(opened, "]", "separate features with commas, and put a value with signs in double quotes")
	if p.Sees("|") {
		p.Unsupported(p.Offset(), "a choice between [ ] and [ ]", "give one feature several values, as in [upos=VERB|AUX]")
	}
	p.add(clause{kind: passes, tests: tests}, x)
}

// edge reads an edge clause from its arrow on.
func (p *parser) edge(arcName, head name) {
	const fix = "write an edge as X -> Y or X -[obj]-> Y"
	var tests []columnTest
	if p.Sees("->>") {
		p.Unsupported(p.Offset(), "->> with a name or with *", "write X ->> Y")
	}
	fromRoot := strings.HasPrefix(p.Rest(), "-[root]->")
	if p.take("-[") {
		tests = p.label()
		p.expect("]->", fix)
	} else {
		p.expect("->", fix)
	}
	dependent := p.end()
	switch {
	case head.text == "*" && dependent.text == "*":
		p.Fail(head.offset, "this edge has no named word", fix)
	case arcName.text != "" && (head.text == "*" || dependent.text == "*"):
		p.Unsupported(arcName.offset, "a name for an edge with *", "name both of its words")
	case dependent.text == "*":
		p.add(clause{kind: hasDependent, tests: tests}, head)
	case head.text == "*":
		p.add(clause{kind: hasHead}, dependent)
		p.add(clause{kind: passes, tests: tests}, dependent)
	case fromRoot:
		// Grew has a node above the root for such a name to take. Here it would match nothing.
		p.Unsupported(head.offset, "a name for the head of the root", "write * -[root]-> "+dependent.text)
	default:
		p.add(clause{kind: arc, arcName: arcName}, head, dependent)
		p.add(clause{kind: passes, tests: tests}, dependent)
	}
}

// label reads what is between the brackets of an arrow.
func (p *parser) label() []columnTest {
	whole := feature{column: relation}
	if p.take("^") {
		return []columnTest{p.valueTest(whole, less|greater)}
	}
	if !startsPart(p.Rest()) {
		return []columnTest{p.valueTest(whole, equal)}
	}
	var tests []columnTest
	for more := true; more; more = p.take(",") {
		key := leadingName(p.Rest())
		if key != "1" && key != "2" {
			p.Unsupported(p.Offset(), "this feature of an edge", "use 1= for the relation and 2= for its subtype")
		}
		p.take(key)
		tests = append(tests, p.valueTest(feature{relation, key}, p.equality()))
	}
	return tests
}

// startsPart reports whether text starts with a condition on a part of a label, such as 1=obl.
func startsPart(text string) bool {
	rest := strings.TrimSpace(text[len(leadingName(text)):])
	return strings.IndexAny(rest, "=<!") == 0
}

// compareValues reads the rest of X.upos = Y.upos, or of X.upos = VERB.
func (p *parser) compareValues(x name) {
	f := p.feature()
	how := p.equality()
	other := leadingName(p.Rest())
	if other == "" || !p.Sees(other+".") {
		p.add(clause{kind: passes, tests: []columnTest{p.valueTest(f, how)}}, x)
		return
	}
	y := p.name()
	p.take(".")
	p.add(clause{kind: values, comparison: how, features: [2]feature{f, p.feature()}}, x, y)
}

// distance reads the rest of length(X,Y) >= 7, or of the same with delta.
func (p *parser) distance(function name) {
	const fix = "write it as in length(X,Y) >= 7 or delta(X,Y) < 0"
	c := clause{kind: length}
	if function.text == "delta" {
		c.kind = delta
	} else if function.text != "length" {
		p.Unsupported(function.offset, "the function "+function.text, fix)
	}
	p.take("(")
	x := p.name()
	p.expect(",", fix)
	y := p.name()
	p.expect(")", fix)
	switch {
	case p.take("<="):
		c.comparison = less | equal
	case p.take(">="):
		c.comparison = greater | equal
	case p.take("<>"):
		c.comparison = less | greater
	case p.take("<"):
		c.comparison = less
	case p.take(">"):
		c.comparison = greater
	case p.take("="):
		c.comparison = equal
	default:
		p.Expected("a comparison", fix)
	}
	start := p.Offset()
	number, err := strconv.ParseInt(p.While(func(r rune) bool { return r == '-' || unicode.IsDigit(r) }), 10, 24)
	if err != nil {
		p.Fail(start, "a whole number of words is due here", fix)
	}
	p.skip()
	c.number = int32(number)
	p.add(c, x, y)
}

func (p *parser) equality() comparison {
	if p.take("<>") {
		return less | greater
	}
	if !p.take("=") {
		p.Expected("= or <>", "")
	}
	return equal
}

var wholeColumns = [...]string{upos: "upos", xpos: "xpos", lemma: "lemma", form: "form"}

// feature reads the name of a word's feature.
func (p *parser) feature() feature {
	start := p.Offset()
	key := p.While(inName)
	lower := strings.ToLower(key)
	column := column(max(0, slices.Index(wholeColumns[:], lower)))
	switch {
	case key == "":
		p.Expected("a feature", "write one such as upos, form, lemma or Number")
	case column != features && key != lower:
		p.Fail(start, "there is no feature "+key, "write "+lower)
	case slices.Contains(strings.Fields("textform wordform __id__ deprel SpaceAfter"), key):
		p.Unsupported(start, "the feature "+key, "use form, lemma, upos, xpos or one of the FEATS column")
	}
	p.skip()
	switch {
	case p.goldTags && column == upos:
		return feature{column: goldUPOS}
	case p.goldTags && column == xpos:
		return feature{column: goldXPOS}
	}
	p.features = append(p.features, key)
	if column != features {
		return feature{column: column}
	}
	// Grew writes the layered feature Number[psor] as Number__psor.
	base, layer, layered := strings.Cut(key, "__")
	if layered {
		key = base + "[" + layer + "]"
	}
	return feature{features, key}
}

// valueTest reads a choice of values. Its test asks that the feature has a
// value, and that this is one of them (for equal) or none of them.
func (p *parser) valueTest(f feature, how comparison) columnTest {
	var choices []func(string) bool
	for more := true; more; more = p.take("|") {
		choices = append(choices, p.value())
		p.skip()
	}
	return f.test(func(value string) bool {
		listed := slices.ContainsFunc(choices, func(fits func(string) bool) bool { return fits(value) })
		return value != "" && listed == (how == equal)
	})
}

func (p *parser) value() func(string) bool {
	start := p.Offset()
	var want string
	switch {
	case p.Take("*"):
		return func(string) bool { return true }
	case p.Sees(`re"`):
		p.Take("re")
		// Grew's expressions are OCaml's, which group with \( \) and choose with \|. Both spellings work.
		expression := strings.NewReplacer(`\\`, `\\`, `\(`, `(`, `\)`, `)`, `\|`, `|`).Replace(p.Delimited('"'))
		p.Regexp(start, expression) // A fault is then reported without the anchors.
		return p.Regexp(start, `^(?:`+expression+`)$`).MatchString
	case p.Sees(`"`):
		want = strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(p.Delimited('"'))
	case p.Sees("/"):
		p.Unsupported(start, "an expression in slashes", `write re"…"`)
	default:
		want = p.While(func(r rune) bool { return inName(r) || strings.ContainsRune(":@-$", r) })
		if want == "" {
			p.Expected("a value", "put one with signs in double quotes")
		}
	}
	return func(value string) bool { return value == want }
}

// end reads a name or *.
func (p *parser) end() name {
	start := p.Offset()
	if p.take("*") {
		return name{"*", start}
	}
	return p.name()
}

func (p *parser) name() name {
	n := name{leadingName(p.Rest()), p.Offset()}
	if n.text == "" {
		p.Expected("a name", "call each word by a name such as X")
	}
	p.take(n.text)
	if p.Sees("$") {
		p.Unsupported(n.offset, fmt.Sprintf("a name that may share its word (%s$)", n.text), "remove the $")
	}
	return n
}

func inName(r rune) bool {
	return r == '_' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}

func leadingName(text string) string { return text[:len(text)-len(strings.TrimLeftFunc(text, inName))] }

// take reads a token, if it comes next, and the space after it.
func (p *parser) take(token string) bool {
	taken := p.Take(token)
	p.skip()
	return taken
}

func (p *parser) expect(token, fix string) {
	if !p.take(token) {
		p.Expected(token, fix)
	}
}

func (p *parser) close(opened int, bracket, fix string) {
	p.Close(opened, bracket, fix)
	p.skip()
}

// skip reads white space and comments.
func (p *parser) skip() {
	for {
		if strings.Contains(p.Space(), "\n") {
			p.lineEnd = p.Offset()
		}
		if !p.Sees("%") {
			return
		}
		p.While(func(r rune) bool { return r != '\n' })
	}
}

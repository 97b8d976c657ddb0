package bias

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare/pattern"
	"github.com/corral/corral/internal/tree"
)

// This file writes a mined subtree in the languages of package pattern, so that
// a reader can score it and vary it. As in the counts of this package, there is
// one match for each place at which the subtree's top matches. The exception is
// a subtree that starts at ROOT, which has a match for each choice of the nodes
// just below ROOT.
//
// Mining gives both sides the gold's tags, so each pattern asks for those too.

// Tregex returns a subtree of phrases as a Tregex pattern. Mining sees merged
// labels, so sources gives all the labels that were merged into one.
func (t Tree) Tregex(sources func(merged tree.Sym) []string) string {
	return pattern.GoldTags + " " + t.tregexTop(sources)
}

func (t Tree) tregexTop(sources func(tree.Sym) []string) string {
	if t[0].Text == tree.Root {
		kids := t.Below(0)
		if kids == nil {
			return "__ !> __ !$-- __"
		}
		return t.sisters(kids, sources) + " !> __"
	}
	if len(t) == 1 {
		// A word may be spelled like a label, but it has nothing below it.
		return t.tregexNode(0, sources) + " < __"
	}
	return t.tregexNode(0, sources)
}

// tregexNode returns the pattern for a node and what is below it.
func (t Tree) tregexNode(n int, sources func(tree.Sym) []string) string {
	labels := []string{t[n].Text.String()}
	if t[n].Kind == Phrase {
		labels = sources(t[n].Text)
	}
	text := tregexLabel(labels)
	form := t.Constraint(n, Form)
	if form != "" {
		text += " < /" + strings.ReplaceAll("(?i)^"+spellings(form)+"$", "/", `\/`) + "/"
	}
	kids := t.Below(n)
	if kids != nil {
		text += " < " + nested(t.sisters(kids, sources))
	}
	return text
}

// sisters returns the pattern for nodes that follow each other under one parent.
func (t Tree) sisters(nodes []int, sources func(tree.Sym) []string) string {
	text := t.tregexNode(nodes[0], sources)
	if len(nodes) > 1 {
		text += " $++ " + nested(t.sisters(nodes[1:], sources))
	}
	return text
}

func nested(text string) string {
	if strings.Contains(text, " ") {
		return "(" + text + ")"
	}
	return text
}

func tregexLabel(labels []string) string {
	if !slices.ContainsFunc(labels, needsQuoting) {
		return strings.Join(labels, "|")
	}
	return "/^" + strings.ReplaceAll(anyOf(labels), "/", `\/`) + "$/"
}

func needsQuoting(label string) bool {
	return label == "" || strings.ContainsFunc(strings.ToLower(label), func(r rune) bool { return r < 'a' || r > 'z' })
}

// anyOf returns a regular expression for a choice of texts. It puts ( ) and | in
// square brackets, since Grew takes them for operators after a backslash.
func anyOf(texts []string) string {
	brackets := strings.NewReplacer(`\\`, `\\`, `\(`, `[(]`, `\)`, `[)]`, `\|`, `[|]`)
	var quoted []string
	for _, text := range texts {
		quoted = append(quoted, brackets.Replace(regexp.QuoteMeta(text)))
	}
	if len(quoted) == 1 {
		return quoted[0]
	}
	return "(" + strings.Join(quoted, "|") + ")"
}

// escapes holds the Treebank's other ways of writing a sign, which tree.Plain undoes.
var escapes = map[rune]string{
	'(': "-LRB-", ')': "-RRB-", '[': "-LSB-", ']': "-RSB-", '{': "-LCB-", '}': "-RCB-",
	'"': "`` ''", '\'': "`", '/': `\/`, '*': `\*`,
}

// spellings returns a regular expression for a word with or without Treebank escapes.
func spellings(form string) string {
	var expression strings.Builder
	for _, r := range form {
		expression.WriteString(anyOf(append([]string{string(r)}, strings.Fields(escapes[r])...)))
	}
	return expression.String()
}

// Grew returns a subtree of dependencies as a Grew request. Its tags are looked
// for in the given feature: upos or, for a gold without those, xpos.
func (t Tree) Grew(tagFeature string) string {
	r := request{Tree: t, tagFeature: tagFeature}
	tops := []int{0}
	if t[0].Kind == Top {
		tops = t.Below(0)
	}
	if tops == nil {
		return "pattern { }"
	}

	var main, with []string
	for _, top := range tops {
		main = append(main, r.word(top))
		if t[top].Kind != RootWord {
			main = append(main, r.arc("Head", top)...)
		}
		with = append(with, r.below(top)...)
	}
	text := pattern.GoldTags + " pattern { " + strings.Join(append(main, r.order(tops)...), "; ") + " }"
	if with != nil {
		text += " with { " + strings.Join(with, "; ") + " }"
	}

	// A root is known by having no head, since parsers label its arc in many ways.
	for _, top := range tops {
		if t[top].Kind != RootWord {
			continue
		}
		text += fmt.Sprintf(" without { Head -> %s }", r.name(top))
		for _, other := range tops {
			if other != top {
				text += fmt.Sprintf(" without { %s -> %s }", r.name(other), r.name(top))
			}
		}
	}
	return text
}

// A request writes the clauses for the words of a subtree.
type request struct {
	Tree
	tagFeature string
}

// name calls the words W1, W2 and so on, in pre-order.
func (r request) name(n int) string {
	words := 0
	for _, node := range r.Tree[:n+1] {
		if node.Kind != Top && !node.Kind.IsLeaf() {
			words++
		}
	}
	return fmt.Sprint("W", words)
}

func (r request) word(n int) string {
	tag := r.Tree[n].Text.String()
	features := r.tagFeature + "=" + tag
	if tag == "" {
		features = "!" + r.tagFeature
	} else if needsQuoting(tag) {
		features = r.tagFeature + `="` + strings.NewReplacer(`"`, `\"`, `\`, `\\`).Replace(tag) + `"`
	}
	form := r.Constraint(n, Form)
	if form != "" {
		features += `, form=re"(?i)` + strings.ReplaceAll(spellings(form), `"`, `\"`) + `"`
	}
	return r.name(n) + " [" + features + "]"
}

// arc returns the clauses for the arc to a word, with its direction and length.
func (r request) arc(head string, n int) []string {
	left, right := head, r.name(n)
	if r.Tree[n].Kind == LeftWord {
		left, right = right, left
	}
	edge := head + " -> " + r.name(n)
	delta := fmt.Sprintf("delta(%s,%s)", left, right)
	distance := r.Constraint(n, Distance)
	least, most, isRange := strings.Cut(distance, "–")
	switch {
	case distance == "":
		return []string{edge, left + " << " + right}
	case isRange:
		return []string{edge, delta + " >= " + least, delta + " <= " + most}
	case strings.HasSuffix(distance, "+"):
		return []string{edge, delta + " >= " + strings.TrimSuffix(distance, "+")}
	}
	return []string{edge, delta + " = " + distance}
}

// below returns the clauses for all words below one.
func (r request) below(n int) []string {
	var clauses []string
	for _, kid := range r.Below(n) {
		clauses = append(clauses, r.word(kid))
		clauses = append(clauses, r.arc(r.name(n), kid)...)
		clauses = append(clauses, r.below(kid)...)
	}
	return append(clauses, r.order(r.Below(n))...)
}

// order returns the clauses that keep sisters in order, where their directions do not.
func (r request) order(sisters []int) []string {
	var clauses []string
	for i := 1; i < len(sisters); i++ {
		if r.Tree[sisters[i-1]].Kind == r.Tree[sisters[i]].Kind {
			clauses = append(clauses, r.name(sisters[i-1])+" << "+r.name(sisters[i]))
		}
	}
	return clauses
}

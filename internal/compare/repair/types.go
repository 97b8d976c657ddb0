package repair

import (
	"cmp"
	"slices"
	"strings"
)

// A Type is a kind of underlying error. Its value is its name in results.tsv.
// Besides the constants, a treebank that fits no preset has a type for each
// label that moves, such as "MPN attachment".
type Type string

const (
	PP           Type = "pp"
	Clause       Type = "clause"
	Mislabelled  Type = "label"
	Modifier     Type = "modifier"
	NP           Type = "np"
	Coordination Type = "coordination"
	SingleWord   Type = "single-word"
	Unary        Type = "unary"
	NPInternal   Type = "np-internal"
	VP           Type = "vp"
	Other        Type = "other"
)

// Types lists the constants, in the order in which tables show them.
var Types = []Type{PP, Clause, Modifier, NP, VP, Coordination, Mislabelled, SingleWord, Unary, NPInternal, Other}

const attachment = " attachment"

// Title returns the type's name for a heading.
func (t Type) Title() string {
	title, _ := t.text()
	return title
}

// Attaches returns what is misplaced in an error of attachment: PP for "PP attachment".
func (t Type) Attaches() (what string, ok bool) { return strings.CutSuffix(t.Title(), attachment) }

// Meaning defines the type in one sentence.
func (t Type) Meaning() string {
	_, meaning := t.text()
	return meaning
}

func (t Type) text() (title, meaning string) {
	switch t {
	case PP:
		return "PP attachment", "A prepositional phrase hangs too high or too low."
	case Clause:
		return "Clause attachment", "A clause hangs from the wrong phrase."
	case Mislabelled:
		return "Wrong label", "A phrase has the right words and the wrong label."
	case Modifier:
		return "Modifier attachment", "An adverb or an adjective phrase modifies the wrong phrase."
	case NP:
		return "NP attachment", "A noun phrase hangs from the wrong phrase, often as an apposition or an object."
	case Coordination:
		return "Coordination", "A conjunction joins the wrong phrases, or too much or too little of them."
	case SingleWord:
		return "One-word phrase", "A phrase of one word is missing, extra or mislabelled."
	case Unary:
		return "Unary", "A phrase whose only child is another phrase is missing or extra."
	case NPInternal:
		return "NP structure", "The words inside a noun phrase are grouped wrongly."
	case VP:
		return "VP attachment", "A verb phrase hangs from the wrong phrase."
	case Other:
		return "Other", "An error that fits no other type."
	}
	return string(t), "Something labelled " + strings.TrimSuffix(string(t), attachment) + " hangs from the wrong phrase."
}

// A Count is how often errors occur, and how many brackets their repair mends.
type Count struct{ Occurrences, Brackets int }

// Add adds d to c.
func (c *Count) Add(d Count) {
	c.Occurrences += d.Occurrences
	c.Brackets += d.Brackets
}

// A Tally holds the count of each type.
type Tally map[Type]Count

// Types returns the fixed Types, with the tally's own after those of attachment: those that mend most first.
func (t Tally) Types() []Type {
	var own []Type
	for kind := range t {
		if !slices.Contains(Types, kind) {
			own = append(own, kind)
		}
	}
	slices.SortFunc(own, func(a, b Type) int { return cmp.Or(t[b].Brackets-t[a].Brackets, cmp.Compare(a, b)) })
	return slices.Insert(slices.Clone(Types), slices.Index(Types, Coordination), own...)
}

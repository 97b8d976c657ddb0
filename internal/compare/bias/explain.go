package bias

import (
	"fmt"
	"strings"
)

// universalTags names the tags of Universal Dependencies in plain words.
var universalTags = map[string]string{
	"ADJ": "an adjective", "ADP": "an adposition", "ADV": "an adverb", "AUX": "an auxiliary", "CCONJ": "a coordinator",
	"DET": "a determiner", "INTJ": "an interjection", "NOUN": "a noun", "NUM": "a numeral", "PART": "a particle",
	"PRON": "a pronoun", "PROPN": "a proper noun", "PUNCT": "a punctuation mark", "SCONJ": "a subordinator",
	"SYM": "a symbol", "VERB": "a verb",
}

const andLater = " and, later, "

// Explain returns a noun phrase that says what a pattern is:
// "a verb 9 or more words after its head".
func (t Tree) Explain() string {
	var parts []string
	switch t[0].Kind {
	case Top:
		roots := t.Below(0)
		for i, root := range roots {
			parts = append(parts, t.noun(root)+" that is a root"+t.dependents(root, i == len(roots)-1))
		}
		if len(parts) == 0 {
			return "any sentence"
		}
		return strings.Join(parts, andLater)
	case RootWord:
		return t.noun(0) + " that is a root" + t.dependents(0, true)
	case Phrase, Tag:
		return t.constituent(0, true)
	}
	return t.noun(0) + " " + t.place(0, "%s its head") + t.dependents(0, true)
}

// noun names a word by its tag and any spelling.
func (t Tree) noun(n int) string {
	name, plain := universalTags[t[n].Name()]
	form := t.Constraint(n, Form)
	switch {
	case plain && form != "":
		_, name, _ = strings.Cut(name, " ")
		return "the " + name + " “" + form + "”"
	case plain:
		return name
	case form != "":
		return "“" + form + "” tagged " + t[n].Name()
	}
	return "a word tagged " + t[n].Name()
}

// place says where a word stands; side has a %s for "before" or "after", which hold for a script of either direction.
func (t Tree) place(n int, side string) string {
	side = fmt.Sprintf(side, map[Kind]string{LeftWord: "before", RightWord: "after"}[t[n].Kind])
	switch distance := t.Constraint(n, Distance); distance {
	case "":
		return side
	case "1":
		return "just " + side
	default:
		return strings.NewReplacer("–", " to ", "+", " or more").Replace(distance) + " words " + side
	}
}

func (t Tree) dependents(n int, last bool) string {
	var parts []string
	kids := t.Below(n)
	for i, kid := range kids {
		parts = append(parts, t.noun(kid)+" "+t.place(kid, "%s it")+t.dependents(kid, i == len(kids)-1))
	}
	switch {
	case t[n].Kind == RootWord:
		return strings.TrimPrefix(clause("and heads", parts, last), ",")
	case n == 0:
		return clause("itself heading", parts, last)
	}
	return clause("which heads", parts, last)
}

func (t Tree) constituent(n int, last bool) string {
	if t[n].Kind == Tag {
		return t.noun(n)
	}
	var parts []string
	kids := t.Below(n)
	for i, kid := range kids {
		parts = append(parts, t.constituent(kid, i == len(kids)-1))
	}
	name := article(t[n].Name()) + " " + t[n].Name()
	if t[n].Name() == "ROOT" {
		name = "the top of the tree"
	}
	if n == 0 && len(parts) > 0 {
		return name + " directly above " + strings.Join(parts, andLater)
	}
	return name + clause("itself above", parts, last)
}

// clause lists what lies below a node, in brackets unless nothing follows it.
func clause(link string, parts []string, last bool) string {
	if len(parts) == 0 {
		return ""
	}
	text := link + " " + strings.Join(parts, andLater)
	if !last {
		return " (" + text + ")"
	}
	return ", " + text
}

// article goes by the name of a label's first letter: an NP, a VP.
func article(label string) string {
	if strings.ContainsAny(label[:1], "AEFHILMNORSX") && label != "FRAG" {
		return "an"
	}
	return "a"
}

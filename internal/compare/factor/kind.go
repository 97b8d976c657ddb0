package factor

import (
	"strings"

	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/tree"
)

// A Kind is a kind of error. Each word with a wrong head or relation has one.
type Kind uint8

const (
	Prepositional Kind = iota
	Coordination
	Clause
	Argument
	Modifier
	Root
	Punctuation
	LabelOnly
	Tokenisation
	Other
	Kinds // how many there are
)

// A Description names and defines a kind.
type Description struct{ Key, Title, Meaning string }

// Descriptions describes each kind. The key is its name in results.tsv.
var Descriptions = [Kinds]Description{
	{"prepositional", "Prepositional", "A prepositional or case-marked phrase, or its marker, has the wrong head."},
	{"coordination", "Coordination", "A conjunct or a conjunction has the wrong head, or a word is wrongly made one."},
	{"clause", "Clause", "A subordinate clause, or the word that introduces it, has the wrong head."},
	{"argument", "Argument", "A subject or an object has the wrong head."},
	{"modifier", "Modifier", "An adjective, adverb, determiner, apposition or part of a compound has the wrong head."},
	{"root", "Root", "The root of the sentence is given a head, or another word is made a root."},
	{"punctuation", "Punctuation", "A punctuation mark has the wrong head."},
	{"label-only", "Label only", "The head is right and the relation is wrong."},
	{"tokenisation", "Tokenisation", "The parser split the word, its head or the sentence differently from the gold."},
	{"other", "Other", "Any other wrong head, such as that of an auxiliary."},
}

// relations lists the relations of each kind: those of Universal Dependencies,
// then Stanford's own, then the unmistakable ones of the CoNLL-X and 2009 treebanks.
var relations = [Kinds]string{
	Prepositional: "case obl nmod  prep pobj pcomp poss possessive agent  PMOD AuxP",
	Coordination:  "conj cc  preconj  COORD CONJ Coord CJ CD",
	Clause:        "ccomp xcomp advcl acl csubj parataxis mark  csubjpass rcmod relcl vmod partmod infmod purpcl complm  SBAR AuxC RC",
	Argument:      "nsubj obj iobj expl  nsubjpass dobj attr acomp  SBJ SUB OBJ PRD Sb Obj Pnom SB OA DA",
	Modifier: "amod advmod nummod appos det clf compound flat fixed  " +
		"nn num number neg npadvmod tmod quantmod predet mwe name prt  APPO NAME",
	Punctuation: "punct",
	Other:       "aux cop vocative discourse dislocated list orphan goeswith reparandum dep root  auxpass  VC AuxV",
}

// tags lists, in lower case, the tags that decide where the relation is not listed.
var tags = [Kinds]string{
	Prepositional: "adp in to appr apprart appo prep prp pr sp sps00 postp",
	Coordination:  "cconj cc kon conj-c",
	Clause:        "verb sconj kous v vb vbd vbg vbn vbp vbz md vvfin vvinf vvpp vafin vmfin v-fin v-inf vv",
	Modifier:      "adj adv det num jj jjr jjs rb rbr rbs dt cd adja adjd art card a",
	Punctuation:   "punct punc , . : `` '' $, $. $(",
}

// classifier maps a label to the key of the kind that lists it, or to "".
func classifier(lists *[Kinds]string, normal func(string) string) *tree.Mapping {
	return tree.NewMapping(func(label string) string {
		for kind, list := range lists {
			for member := range strings.FieldsSeq(list) {
				if member == normal(label) {
					return Descriptions[kind].Key
				}
			}
		}
		return ""
	})
}

// A classes finds the kinds of words.
type classes struct {
	byRelation, byTag *tree.Mapping
	keys              [Kinds]tree.Sym
	marker            tree.Sym
	universal         tree.Set // the universal tags
}

func newClasses() *classes {
	c := &classes{byTag: classifier(&tags, strings.ToLower), marker: tree.Intern("case")}
	c.universal = tree.UniversalTags
	c.byRelation = classifier(&relations, func(relation string) string {
		if i := strings.IndexAny(relation, ":_"); i > 0 {
			return relation[:i]
		}
		return relation
	})
	for kind, d := range Descriptions {
		c.keys[kind] = tree.Intern(d.Key)
	}
	return c
}

// of appends the kind that a wrong head of each gold word would have.
func (c *classes) of(kinds []Kind, words []tree.Word) []Kind {
	first := len(kinds)
	for _, w := range words {
		key, kind := c.byRelation.Of(w.Relation), Prepositional
		if key == 0 {
			key = c.byTag.Of(w.AnyTag())
		}
		for kind < Other && c.keys[kind] != key {
			kind++
		}
		kinds = append(kinds, kind)
	}
	for _, w := range words {
		if tree.BaseRelation.Of(w.Relation) == c.marker && w.Head > 0 {
			if head := &kinds[first+int(w.Head)-1]; *head != Coordination && *head != Clause {
				*head = Prepositional
			}
		}
	}
	return kinds
}

// kindOf returns the kind of the error in word i, given the kind of the gold word.
func (c *classes) kindOf(p *attach.Pair, i int, gold Kind) Kind {
	g, w := &p.Gold[i], &p.Parse[i]
	switch {
	case g.Head == w.Head:
		return LabelOnly
	case !p.SameSplit && splitApart(p, i):
		return Tokenisation
	case g.Head == 0 || w.Head == 0:
		return Root
	case gold != Punctuation && c.byRelation.Of(w.Relation) == c.keys[Coordination]:
		return Coordination
	}
	return gold
}

// splitApart reports whether the parser's own words or sentences kept word i from its
// head: one of the two is not among them, the head that it got is no word of this
// gold sentence, or it is the root of one part of a sentence that was broken up.
func splitApart(p *attach.Pair, i int) bool {
	gold, head := p.Gold[i].Head, p.Parse[i].Head
	if head < 0 || gold > 0 && p.Parse[gold-1].Head == tree.Unaligned {
		return true
	}
	for j := 0; head == 0 && j < len(p.Parse); j++ {
		if j != i && p.Parse[j].Head == 0 {
			return true
		}
	}
	return false
}

// tagConfusion compares the coarse tags, unless they are of different tag sets, or
// the fine ones if a side has no other.
func (c *classes) tagConfusion(gold, w *tree.Word) (Confusion, bool) {
	if gold.Tag == 0 || w.Tag == 0 {
		return confusion(gold.FineTag, w.FineTag)
	}
	pair, confused := confusion(gold.Tag, w.Tag)
	return pair, confused && c.universal.Has(gold.Tag) == c.universal.Has(w.Tag)
}

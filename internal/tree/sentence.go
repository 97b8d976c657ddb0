package tree

import (
	"cmp"
	"strings"
)

// Heads that are not a word. Words are numbered from 1, and 0 is the root.
const (
	// NoHead marks a word with no usable head. It is never right.
	NoHead = -1
	// Unaligned marks a gold word that the parser, splitting the text its own
	// way, has no word for.
	Unaligned = -2
)

// A Sentence is a dependency analysis of one sentence.
type Sentence struct {
	ID         string // from a sent_id comment; often ""
	Line       int    // where the sentence starts in its file; 0 if it was not read from one
	Words      []Word
	Multiwords []Multiword
	Graph      []Arc // enhanced or collapsed dependencies, by dependent; nil if the file has none
	Failed     bool  // the words and tags stand, and every head is NoHead

	// Fault is FaultNoParse for a sentence that was read as Failed. With FaultCycle
	// or FaultHeads the words keep their heads, and can be scored one by one.
	Fault Fault
	// Written is the start of what an output has in place of a parse that cannot be read.
	Written Sym

	// These two are kept only if the reader was asked for comments.
	Comments []Comment
	Unspaced []int32 // the words, numbered from 1 and in order, that end a token with SpaceAfter=No
}

// A Comment is a line "# key = value" before a sentence. A mark such as "# newdoc" has no value.
type Comment struct{ Key, Value string }

// IsTree reports whether every word leads up to the root, as analyses that walk
// the heads need. There may be several roots.
func (s Sentence) IsTree() bool { return !s.Failed && s.Fault == NoFault }

// Roots returns how many words hang from the root.
func (s *Sentence) Roots() (roots int) {
	for i := range s.Words {
		if s.Words[i].Head == 0 {
			roots++
		}
	}
	return roots
}

// IsPlaceholder reports whether the sentence is the one empty row that stands
// in a CoNLL file for a failed parse without words.
func (s Sentence) IsPlaceholder() bool {
	return len(s.Words) == 1 && s.Failed && s.Words[0].Form.String() == "_" && s.Words[0].AnyTag() == 0
}

// A Word is a row of a CoNLL file. An empty column, _, is the zero Sym, but for Form.
type Word struct {
	Form, Lemma Sym
	Tag         Sym // the coarse tag, UPOS
	FineTag     Sym // XPOS
	Features    Sym
	Relation    Sym
	Head        int32
}

// AnyTag returns the coarse tag, or the fine one if there is no other.
func (w Word) AnyTag() Sym {
	if w.Tag != 0 {
		return w.Tag
	}
	return w.FineTag
}

// FinestTag returns the fine tag, or the coarse one if there is no other.
func (w Word) FinestTag() Sym { return cmp.Or(w.FineTag, w.Tag) }

// UniversalTags are the tags of Universal Dependencies, versions 1 and 2.
var UniversalTags = SetOf("ADJ ADP ADV AUX CCONJ CONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X")

// UniversalRelations are the relations of Universal Dependencies, versions 1 and 2.
var UniversalRelations = SetOf(`acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det
	discourse dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct
	reparandum root vocative xcomp auxpass csubjpass dobj foreign mwe name neg nsubjpass remnant`)

// A Multiword is one token of the text that stands for Words[Start:End].
type Multiword struct {
	Form       Sym
	Start, End int32
}

// An Arc is an edge of a dependency graph, between words numbered from 1. In an
// output, Head is NoHead if the file names a word that the sentence lacks.
type Arc struct {
	Head, Dependent int32
	Relation        Sym
}

// Forms returns the sentence's words.
func (s Sentence) Forms() []Sym {
	forms := make([]Sym, len(s.Words))
	for i, w := range s.Words {
		forms[i] = w.Form
	}
	return forms
}

// BaseRelation maps a relation to its universal part: nsubj for nsubj:pass.
var BaseRelation = NewMapping(func(relation string) string {
	base, _, _ := strings.Cut(relation, ":")
	return base
})

// Tokens yields the sentence's surface tokens in order: its multiword tokens,
// and each other word as a token of its own.
func (s Sentence) Tokens(yield func(Multiword) bool) {
	multiwords := s.Multiwords
	for i := int32(0); int(i) < len(s.Words); {
		token := Multiword{s.Words[i].Form, i, i + 1}
		if len(multiwords) > 0 && multiwords[0].Start == i {
			token, multiwords = multiwords[0], multiwords[1:]
		}
		if !yield(token) {
			return
		}
		i = token.End
	}
}

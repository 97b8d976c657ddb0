package pcfg

import (
	"strings"

	"github.com/corral/corral/internal/baseline/tagger"
	"github.com/corral/corral/internal/convert/heads"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/tree"
)

// Splits is a set of refinements, after Klein and Manning (2003). Those that
// name Penn Treebank labels do nothing to other treebanks.
type Splits uint

// The refinements, in the order of SplitNames.
const (
	TagParent  Splits = 1 << iota // a tag carries its parent's label
	In                            // IN, which is both preposition and conjunction, carries its parent's
	Auxiliary                     // forms of be and have are marked
	Unary                         // a phrase whose only child is a phrase is marked
	Possessive                    // an NP that ends in POS is marked
	Verb                          // a VP carries its head's tag, with the finite ones as one
	Clause                        // an S does so too
	Base                          // an NP that holds only words is marked

	AllSplits = 1<<iota - 1
)

// SplitNames are the names of the refinements in a manifest.
var SplitNames = []string{"tag-parent", "in", "auxiliary", "unary", "possessive", "verb", "clause", "base"}

// marks returns what the refinements add to the label of b.
func (s Splits) marks(b *tree.Branch, rules *heads.Rules) string {
	label, marks := b.Label.String(), ""
	if b.Parent == nil {
		return ""
	}
	if b.IsWord() {
		if s&TagParent != 0 || s&In != 0 && label == "IN" {
			marks = "^" + b.Parent.Label.String()
		}
		return marks
	}
	if s&Unary != 0 && len(b.Kids) == 1 && !b.Kids[0].IsWord() {
		marks += "-unary"
	}
	if s&Possessive != 0 && label == "NP" && b.Kids[len(b.Kids)-1].Label.String() == "POS" {
		marks += "-possessive"
	}
	if s&Base != 0 && label == "NP" && list.All(b.Kids, (*tree.Branch).IsWord) {
		marks += "-base"
	}
	if s&Verb != 0 && label == "VP" || s&Clause != 0 && label == "S" {
		marks += "-" + verbForm(rules.Word(b).Label.String())
	}
	return marks
}

func verbForm(tag string) string {
	switch tag {
	case "VBD", "VBP", "VBZ", "MD":
		return "finite"
	case "VB", "VBG", "VBN", "TO":
		return tag
	}
	return ""
}

// wordMark returns the mark that a word itself puts on its tag.
func (s Splits) wordMark(tag, word tree.Sym) string {
	if s&Auxiliary == 0 || !strings.HasPrefix(tag.String(), "VB") {
		return ""
	}
	switch tagger.Key(word).String() {
	case "be", "being", "been", "am", "is", "are", "was", "were", "'m", "'re", "'s", "’m", "’re", "’s":
		return "be"
	case "have", "having", "has", "had", "'ve", "'d", "’ve", "’d":
		return "have"
	}
	return ""
}

// Package mistake finds the kinds of wrong head that set two parsers apart, as
// Matsuzaki and Tsujii (2008) do.
package mistake

import (
	"cmp"

	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/tree"
)

// A Type is the gold tags of a word, of its correct head and of the head that
// the parser chose.
type Type struct{ Dependent, Correct, Chosen tree.Sym }

func (t Type) String() string {
	return t.Dependent.String() + " " + t.Correct.String() + " " + t.Chosen.String()
}

// compare orders types by their names.
func (t Type) compare(other Type) int {
	return cmp.Or(
		cmp.Compare(t.Dependent.String(), other.Dependent.String()),
		cmp.Compare(t.Correct.String(), other.Correct.String()),
		cmp.Compare(t.Chosen.String(), other.Chosen.String()))
}

var (
	untagged = tree.Intern("_")

	twoLetters = tree.NewMapping(func(tag string) string {
		if letters := []rune(tag); len(letters) > 2 && letters[0] != '-' {
			return string(letters[:2])
		}
		return tag
	})
)

// class returns the tag by which the gold word with the given number is typed.
func class(gold []tree.Word, number int32) tree.Sym {
	switch {
	case number == 0:
		return tree.Root
	case number < 0: // the gold has no head for the word
		return untagged
	case tree.UniversalTags.Has(gold[number-1].Tag):
		return gold[number-1].Tag
	case gold[number-1].FinestTag() == 0:
		return untagged
	}
	return twoLetters.Of(gold[number-1].FinestTag())
}

// Of returns the type of the mistake on word w, from 0. There is none if its head
// is right, or is no word of the gold sentence.
func Of(p *attach.Pair, w int) (t Type, found bool) {
	if p.RightHead(w) || p.Parse[w].Head < 0 {
		return t, false
	}
	return Type{class(p.Gold, int32(w+1)), class(p.Gold, p.Gold[w].Head), class(p.Gold, p.Parse[w].Head)}, true
}

// misTagged reports whether the parser has a wrong tag on word w, on its correct
// head or on the chosen one.
func misTagged(p *attach.Pair, w int) bool {
	for _, number := range [...]int32{int32(w + 1), p.Gold[w].Head, p.Parse[w].Head} {
		if number <= 0 {
			continue
		}
		gold, parse := &p.Gold[number-1], &p.Parse[number-1]
		if tree.UniversalTags.Has(gold.Tag) && tree.UniversalTags.Has(parse.Tag) {
			if gold.Tag != parse.Tag {
				return true
			}
		} else if tag := parse.FinestTag(); tag != 0 && tag != gold.FinestTag() && (gold.FineTag == gold.Tag || tag != gold.Tag) {
			return true
		}
	}
	return false
}

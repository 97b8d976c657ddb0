// Package gaps scores trees whose phrases may have gaps, with the counts of
// disco-dop (van Cranenburgh, Scha and Bod 2016).
//
// A bracket is a label and a set of words. Punctuation is left out first, by the
// gold's tags and forms, so a phrase that only skips a comma has no gap. The
// brackets of the gold and of the parse are then matched as multisets.
//
// No set is ever built. A tree.Discontinuous lists its words so that each of its
// phrases is a span, and a phrase of the parse can equal one of the gold only if
// its words form a span in the gold's listing too (Day 1985).
//
// The package takes clean trees, and parses that stand over the gold's words or
// have failed; see Projector.
package gaps

import (
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/tree"
)

// Rules say what is compared.
type Rules struct {
	// Labels are left out: a phrase with one gives way to its children, and a word
	// whose gold tag is one goes. Words are the forms of other words that go.
	Labels, Words []string

	Merge      *tree.Mapping // makes labels equal that count as the same
	Cutoff     int           // the most words in a short sentence
	Unlabelled bool          // brackets match whatever their labels
	NoTrivial  bool          // brackets of one word or of the whole sentence, and repeated ones, are left out
	OnlyGapped bool          // only brackets with a gap count
}

// wrappers are the labels of nodes that are no phrases. Parsers put NOPARSE round the words of a failed parse.
const wrappers = "NOPARSE TOP ROOT VROOT"

// WithPunctuation returns rules that leave out only the words with the given tags.
func (r Rules) WithPunctuation(tags []string) Rules {
	r.Labels, r.Words = append(strings.Fields(wrappers), tags...), nil
	return r
}

// Punctuation returns the Labels without those of wrappers.
func (r Rules) Punctuation() []string {
	isWrapper := func(label string) bool { return slices.Contains(strings.Fields(wrappers), label) }
	return slices.DeleteFunc(slices.Clone(r.Labels), isWrapper)
}

// LeavesOutWords reports whether the rules name any punctuation.
func (r Rules) LeavesOutWords() bool { return len(r.Punctuation())+len(r.Words) > 0 }

// Proper returns the rules that are usual in this field, those of disco-dop's proper.prm.
func Proper() Rules {
	const (
		german  = "$, $( $[ $."
		dutch   = "PUNCT punct LET[] LET() LET let[] let() let"
		english = ", : `` '' . -NONE-"
	)
	return Rules{
		Labels: strings.Fields(wrappers + " " + german + " " + dutch + " " + english),
		Words:  strings.Fields(". , : ; ' ` \" `` '' - ( ) / & $ ! !!! ? ?? ??? .. ... « »"),
		Merge:  bracket.Particles,
		Cutoff: 40,
	}
}

// Tag maps a tag to the form in which it is compared. It loses its function, and
// has square brackets for round ones, as it must have in the discbracket format.
var Tag = tree.NewMapping(func(tag string) string {
	tag = tree.Category.Of(tree.Intern(tag)).String()
	for _, round := range []string{"(", "#LRB#", "LRB"} {
		if tag == "$"+round {
			return "$["
		}
	}
	return strings.ReplaceAll(strings.ReplaceAll(tag, "(", "["), ")", "]")
})

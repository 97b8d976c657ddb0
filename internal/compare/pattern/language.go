package pattern

import (
	"regexp"
	"slices"
	"sync"

	"github.com/corral/corral/internal/compare"
)

// A Language is one in which patterns are written.
type Language struct {
	Name    string
	Kind    *compare.Kind // what it searches
	Example string
	// LabelHint names the usual reason why a sound pattern matches nothing.
	LabelHint string
}

// The languages.
var (
	Tregex = &Language{"Tregex", compare.Trees, "PP > NP", "patterns see no function tags and no empty elements"}
	Grew   = &Language{"Grew", compare.Dependencies, "pattern { V -[obj]-> O }", "-[obl]-> is that full label, and -[1=obl]-> takes any subtype"}

	// Languages has one for each kind, in the order of compare.Kinds.
	Languages = []*Language{Tregex, Grew}
)

// LanguageFor returns the language that searches a kind.
func LanguageFor(kind *compare.Kind) *Language { return Languages[slices.Index(compare.Kinds, kind)] }

var request = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\s*` + GoldTags + `)?(\s|%.*)*(pattern|without|with|global)\s*\{`)
})

// LanguageOf returns Grew if text starts like a Grew request, and Tregex for any other text.
func LanguageOf(text string) *Language {
	if request().MatchString(text) {
		return Grew
	}
	return Tregex
}

package stanford

import (
	"slices"
	"strings"

	"github.com/corral/corral/internal/tree"
)

// A Scheme is a way of annotating dependencies. Its value is its name in a manifest.
type Scheme string

const (
	Unknown   Scheme = ""
	Stanford  Scheme = "stanford"
	Universal Scheme = "ud"
)

// Name returns the scheme's name in prose.
func (s Scheme) Name() string {
	return map[Scheme]string{Stanford: "Stanford Dependencies", Universal: "Universal Dependencies"}[s]
}

// SchemeOf tells the scheme of sentences by the relations that only one of the
// two has, after a mapping that may be nil.
func SchemeOf(sentences []tree.Sentence, relations *tree.Mapping) Scheme {
	const sample = 200 // sentences
	var words, shared, stanford, universal int
	for _, s := range sentences[:min(len(sentences), sample)] {
		for _, w := range s.Words {
			if words++; relations != nil {
				w.Relation = relations.Of(w.Relation)
			}
			name, _, _ := strings.Cut(tree.BaseRelation.Of(w.Relation).String(), "_")
			switch name {
			case "nsubj", "det", "amod", "advmod":
				shared++
			case "prep", "prepc", "pobj", "pcomp", "nn", "poss", "possessive", "num", "rcmod", "prt", "quantmod", "acomp":
				stanford++
			case "case", "obl", "obj", "nmod", "compound", "nummod", "acl", "flat", "fixed":
				universal++
			}
		}
	}
	// Either scheme has its own relations on about a third of the words.
	clear := func(own, other int) bool { return shared > 0 && 20*own > words && own > 4*other }
	switch {
	case clear(stanford, universal):
		return Stanford
	case clear(universal, stanford):
		return Universal
	}
	return Unknown
}

// IsCollapsed reports whether some arc of the sentences' graphs has a relation
// that only collapsed dependencies have, or some word has several heads.
func IsCollapsed(sentences []tree.Sentence) bool {
	return slices.ContainsFunc(sentences, func(s tree.Sentence) bool {
		for i, a := range s.Graph {
			name := a.Relation.String()
			if name == "agent" || strings.Contains(name, "_") || i > 0 && s.Graph[i-1].Dependent == a.Dependent && s.Graph[i-1] != a {
				return true
			}
		}
		return false
	})
}

// IsPunctuation reports whether a gold word is punctuation, which no score counts.
func IsPunctuation(w tree.Word) bool {
	return w.Relation.String() == "punct" || tree.Punctuation.Has(w.FinestTag())
}

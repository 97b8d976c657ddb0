package stanford

import (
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

// SchemeOf tells the scheme of a file, from the counts of its relations, by those
// that only one of the two has.
func SchemeOf(relations *tree.Counter) Scheme {
	var words, shared, stanford, universal int
	for _, relation := range relations.Commonest() {
		n := relations.Of(relation)
		words += n
		name, _, _ := strings.Cut(tree.BaseRelation.Of(relation).String(), "_")
		switch name {
		case "nsubj", "det", "amod", "advmod":
			shared += n
		case "prep", "prepc", "pobj", "pcomp", "nn", "poss", "possessive", "num", "rcmod", "prt", "quantmod", "acomp":
			stanford += n
		case "case", "obl", "obj", "nmod", "compound", "nummod", "acl", "flat", "fixed":
			universal += n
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

// IsCollapsed reports whether some arc of a sentence's graph has a relation that
// only collapsed dependencies have, or some word has several heads.
func IsCollapsed(s tree.Sentence) bool {
	for i, a := range s.Graph {
		name := a.Relation.String()
		secondHead := i > 0 && s.Graph[i-1].Dependent == a.Dependent && s.Graph[i-1] != a
		if name == "agent" || strings.Contains(name, "_") || secondHead {
			return true
		}
	}
	return false
}

// Package attach scores dependency parses: by the metrics of the CoNLL 2018
// shared task (Zeman et al. 2018), which let a parser split the text its own
// way, or as eval.pl of the CoNLL-X shared task does.
package attach

import (
	"slices"
	"strings"
	"unicode"

	"github.com/corral/corral/internal/tree"
)

// Rules say what is compared.
type Rules struct {
	// Universal picks the CoNLL 2018 metrics, which ignore relation subtypes.
	Universal bool
	// SkipForms leaves out words that are only Unicode punctuation, as eval.pl does.
	SkipForms bool
	// SkipTags leaves out words whose coarse or fine tag is in the set.
	SkipTags tree.Set
	// SkipRelations leaves out words whose relation is in the set.
	SkipRelations tree.Set
	// Relations maps a parser's relations to the gold's; nil keeps them.
	Relations *tree.Mapping
}

// Scored reports whether a gold word counts in the attachment scores.
func (r Rules) Scored(w tree.Word) bool {
	byLabel := r.SkipTags.Has(w.Tag) || r.SkipTags.Has(w.FineTag) || r.SkipRelations.Has(w.Relation)
	return !byLabel && !(r.SkipForms && punctuationForm.Of(w.Form) == 0)
}

// ScoresAll reports whether no word is left out, which spares asking of each.
func (r Rules) ScoresAll() bool { return !r.SkipForms && r.SkipTags.Empty() && r.SkipRelations.Empty() }

// punctuationForm maps a word of nothing but punctuation to "".
var punctuationForm = tree.NewMapping(func(word string) string {
	if strings.TrimFunc(word, unicode.IsPunct) == "" {
		return ""
	}
	return word
})

// Relation returns a relation as it is compared: without its subtype under the rules of CoNLL 2018.
func (r Rules) Relation(relation tree.Sym) tree.Sym { return compared(relation, r.Universal) }

func compared(relation tree.Sym, universal bool) tree.Sym {
	if universal {
		return tree.BaseRelation.Of(relation)
	}
	return relation
}

// mapRelations gives a parse the gold's relations, in place.
func (r Rules) mapRelations(parse *tree.Sentence) {
	if r.Relations == nil {
		return
	}
	for i := range parse.Words {
		parse.Words[i].Relation = r.Relations.Of(parse.Words[i].Relation)
	}
	for i := range parse.Graph {
		parse.Graph[i].Relation = r.Relations.Of(parse.Graph[i].Relation)
	}
}

const (
	content = `nsubj obj iobj csubj ccomp xcomp obl vocative expl dislocated advcl advmod discourse
		nmod appos nummod acl amod conj fixed flat compound list parataxis orphan goeswith reparandum root dep `
	function = "aux cop mark det clf case cc "
)

// UniversalRelations are the 37 relations of Universal Dependencies, version 2.
var UniversalRelations = tree.SetOf(content + function + "punct")

var (
	contentRelations  = tree.SetOf(content)
	functionRelations = tree.SetOf(function)
	featureNames      = strings.Fields(`PronType NumType Poss Reflex Foreign Abbr Gender Animacy Number Case Definite
		Degree VerbForm Mood Tense Aspect Voice Evident Polarity Person Polite`)

	// universalFeatures maps a FEATS column to its universal features, sorted.
	universalFeatures = tree.NewMapping(func(column string) string {
		features := slices.DeleteFunc(strings.Split(column, "|"), func(feature string) bool {
			name, _, _ := strings.Cut(feature, "=")
			return !slices.Contains(featureNames, name)
		})
		slices.Sort(features)
		return strings.Join(features, "|")
	})

	// basePath cuts the subtypes from each step of an enhanced relation such as conj:and>obl:in.
	basePath = tree.NewMapping(func(path string) string {
		steps := strings.Split(path, ">")
		for i, step := range steps {
			steps[i], _, _ = strings.Cut(step, ":")
		}
		return strings.Join(steps, ">")
	})
)

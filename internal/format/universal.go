package format

import "github.com/corral/corral/internal/tree"

// universalRelations are the relations of Universal Dependencies, versions 1 and 2.
var universalRelations = tree.SetOf(`acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det
	discourse dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct
	reparandum root vocative xcomp auxpass csubjpass dobj foreign mwe name neg nsubjpass remnant`)

// usesUniversalRelations reports whether nearly all words have UD's tags and
// relations, which is the only sign of CoNLL-U in a file without comments.
func usesUniversalRelations(sentences []tree.Sentence) bool {
	words, others := 0, 0
	for _, s := range sentences {
		for _, w := range s.Words {
			words++
			if w.Tag != 0 && !tree.UniversalTags.Has(w.Tag) || !universalRelations.Has(tree.BaseRelation.Of(w.Relation)) {
				others++
			}
		}
	}
	return 100*others < words
}

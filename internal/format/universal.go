package format

import "github.com/corral/corral/internal/tree"

// usesUniversalRelations reports whether nearly all words have UD's tags and
// relations, which is the only sign of CoNLL-U in a file without comments.
func usesUniversalRelations(sentences []tree.Sentence) bool {
	words, others := 0, 0
	for _, s := range sentences {
		for _, w := range s.Words {
			words++
			if w.Tag != 0 && !tree.UniversalTags.Has(w.Tag) || !tree.UniversalRelations.Has(tree.BaseRelation.Of(w.Relation)) {
				others++
			}
		}
	}
	return 100*others < words
}

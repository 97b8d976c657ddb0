package format

import (
	"sync/atomic"

	"github.com/corral/corral/internal/tree"
)

// Traits are a GoldInfo as plain data, for a page that reads outputs without the gold's files.
// They leave out what the gold's own sentences tell.
type Traits struct {
	Size int // in bytes

	// Of trees:
	Phrases, Tags, Words, Wrappers []string
	SpacedWords, Historical        bool

	// Of dependencies: how many sentences the sample has, and those in the predicted columns of CoNLL-2009.
	Sampled   int
	Predicted []tree.Sentence
}

// Traits returns the traits of a gold that has been read to its end.
func (g *GoldInfo) Traits() Traits {
	return Traits{
		Size:    g.size(),
		Phrases: g.phrases.Members(), Tags: g.tags.Members(), Words: g.words.Members(),
		Wrappers:    tree.NewSet(tree.Strings(g.wrappers)...).Members(),
		SpacedWords: g.spacedWords, Historical: g.historical,
		Sampled: len(g.sentences), Predicted: g.predicted,
	}
}

// Info returns the GoldInfo again, given the gold's continuous trees or its dependencies.
func (t Traits) Info(trees []tree.Tree, sentences []tree.Sentence) *GoldInfo {
	size := new(atomic.Int64)
	size.Store(int64(t.Size))
	g := &GoldInfo{
		sizes:   []*atomic.Int64{size},
		readers: []func() []sentenceKey{func() []sentenceKey { return keysOf(trees, sentences) }},
		phrases: tree.NewSet(t.Phrases...), tags: tree.NewSet(t.Tags...), words: tree.NewSet(t.Words...),
		spacedWords: t.SpacedWords, historical: t.Historical,
		sentences: sentences[:min(t.Sampled, len(sentences))], predicted: t.Predicted, dependencies: sentences != nil,
	}
	for _, wrapper := range t.Wrappers {
		g.wrappers = append(g.wrappers, tree.Intern(wrapper))
	}
	return g
}

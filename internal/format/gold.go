package format

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/corral/corral/internal/tree"
)

// GoldInfo is what the reading of an output needs to know of its gold. But for
// the size, it comes from the gold's sample.
type GoldInfo struct {
	sizes []*atomic.Int64 // see Reader.size; one for each of the gold's files

	// readers give the keys of all sentences, a file each, by reading it again. One gives nil if its file was a pipe.
	readers []func() []sentenceKey

	// Of trees:
	phrases, tags tree.Set // phrases with and without their function tags
	words         tree.Set
	spacedWords   bool       // some word holds a space
	wrappers      []tree.Sym // besides tree.Wrappers
	historical    bool

	// Of dependencies: the sentences, and those in the predicted columns of CoNLL-2009.
	sentences, predicted []tree.Sentence
	dependencies         bool
}

// JoinGold describes gold that is several files, one after another. There must be at least one.
func JoinGold(files ...*GoldInfo) *GoldInfo {
	all := *files[0]
	for _, file := range files[1:] {
		all.sizes = slices.Concat(all.sizes, file.sizes)
		all.readers = slices.Concat(all.readers, file.readers)
		all.wrappers = slices.Concat(all.wrappers, file.wrappers)
		all.historical = all.historical || file.historical
	}
	return &all
}

// size returns how long the gold's text is known to be so far, in bytes.
func (g *GoldInfo) size() int {
	total := 0
	for _, size := range g.sizes {
		total += int(size.Load())
	}
	return total
}

// keys returns the key of each sentence, or nil if the gold cannot be read again.
func (g *GoldInfo) keys() []sentenceKey {
	var all []sentenceKey
	for _, read := range g.readers {
		keys := read()
		if keys == nil {
			return nil
		}
		all = append(all, keys...)
	}
	return all
}

// learn takes the labels and words of trees. One that is a single word may be a mark of failure.
func (g *GoldInfo) learn(trees []tree.Tree) {
	for _, t := range trees {
		if len(t.Words) == 1 && len(t.Brackets()) == 0 {
			continue
		}
		for _, node := range t.Nodes {
			g.phrases.Add(node.Label)
			g.phrases.Add(tree.Category.Of(node.Label))
		}
		for i, word := range t.Words {
			g.tags.Add(t.Tags[i])
			g.words.Add(word)
			g.spacedWords = g.spacedWords || strings.Contains(word.String(), " ")
		}
	}
}

func (g *GoldInfo) hasOnlyAsTag(label tree.Sym) bool {
	return g.tags.Has(label) && !g.phrases.Has(label)
}

func (g *GoldInfo) hasOnlyAsPhrase(label tree.Sym) bool {
	return g.phrases.Has(label) && !g.tags.Has(label)
}

func (g *GoldInfo) hasOnlyAsWord(token tree.Sym) bool {
	return g.words.Has(token) && !g.tags.Has(token) && !g.phrases.Has(token)
}

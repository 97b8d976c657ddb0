// Package easyfirst is the dependency parser of Goldberg and Elhadad (2010): it
// joins neighbouring partial trees, the surest attachment first, wherever it is
// in the sentence. A second perceptron then labels the arcs.
package easyfirst

import (
	"slices"
	"sync"

	"github.com/corral/corral/internal/baseline/tagger"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/perceptron"
	"github.com/corral/corral/internal/tree"
)

// Settings say how to train.
type Settings struct {
	GoldTags bool // sentences come with their tags; otherwise the parser tags them
	Passes   int  // over the training data; 0 for as many as suit its size
}

// A Parser is safe for concurrent use.
type Parser struct {
	tagger   *ownTagger // nil for gold tags
	weights  table[[2]int16]
	labeller *labeller
	states   sync.Pool
}

// Train learns from one sentence at least. Every word must have a head.
func Train(sentences []tree.Sentence, s Settings) *Parser {
	p := &Parser{states: sync.Pool{New: func() any { return new(state) }}}
	if !s.GoldTags {
		p.tagger, sentences = newTagger(sentences), retagged(sentences)
	}
	p.weights, p.labeller = learnArcs(sentences, s.Passes), newLabeller(sentences)
	return p
}

// Parse returns the words with their heads and relations, and with the parser's
// own tags unless it takes the gold's. The tree is projective and has one root.
func (p *Parser) Parse(words []tree.Word) []tree.Word {
	words = slices.Clone(words)
	if p.tagger != nil {
		p.tagger.tag(words)
	}
	s := p.states.Get().(*state)
	defer p.states.Put(s)
	s.start(words)
	s.rescore(0, len(words), p.score)
	for len(s.pending) > 1 {
		a, _ := s.best(nil)
		s.attach(a)
		s.rescoreAround(a, p.score)
	}
	p.labeller.label(s, words)
	return words
}

func (p *Parser) score(features []feature) [2]int32 {
	var left, right int32
	weights := p.weights
	for _, f := range features {
		w := weights.at(f)
		left, right = left+int32(w[0]), right+int32(w[1])
	}
	return [2]int32{left, right}
}

// ownTagger predicts the coarse and the fine tag as one.
type ownTagger struct {
	*tagger.Tagger
	tags [][2]tree.Sym
}

func newTagger(sentences []tree.Sentence) *ownTagger {
	var tags perceptron.Classes[[2]tree.Sym]
	tagged := make([]tagger.Sentence, len(sentences))
	for i, s := range sentences {
		tagged[i].Words = s.Forms()
		for _, w := range s.Words {
			tagged[i].Tags = append(tagged[i].Tags, tags.Number([2]tree.Sym{w.Tag, w.FineTag}))
		}
	}
	return &ownTagger{tagger.Train(tagged, len(tags.List)), tags.List}
}

// tag replaces all that is known of the words, but their forms, by its own tags.
func (t *ownTagger) tag(words []tree.Word) {
	for i, scores := range t.Scores(tree.Sentence{Words: words}.Forms()) {
		w, tags := &words[i], t.tags[perceptron.Best(scores)]
		w.Tag, w.FineTag, w.Lemma, w.Features = tags[0], tags[1], 0, 0
	}
}

// retagged returns the sentences as taggers that have not seen them tag them,
// so that the parser learns how far to trust its tags.
func retagged(sentences []tree.Sentence) []tree.Sentence {
	const folds = 4
	out := slices.Clone(sentences)
	par.For(folds, func(fold int) {
		start, end := len(out)*fold/folds, len(out)*(fold+1)/folds
		others := slices.Concat(sentences[:start], sentences[end:])
		if len(others) == 0 {
			others = sentences
		}
		t := newTagger(others)
		for i := start; i < end; i++ {
			out[i].Words = slices.Clone(out[i].Words)
			t.tag(out[i].Words)
		}
	})
	return out
}

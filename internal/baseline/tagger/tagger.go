// Package tagger scores the tags of a word by its spelling and its neighbours.
// It knows no language, only letters, digits and case.
package tagger

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/corral/corral/internal/perceptron"
	"github.com/corral/corral/internal/tree"
)

type feature = perceptron.Feature

// A Sentence is words with their tags, which are numbered from 0.
type Sentence struct {
	Words []tree.Sym
	Tags  []int
}

// A Tagger is safe for concurrent use.
type Tagger struct {
	tags       int
	seen       map[tree.Sym][]int32 // how often each word, in lower case, had each tag
	classifier *perceptron.Classifier
}

// Train learns tags 0 … tags-1.
func Train(sentences []Sentence, tags int) *Tagger {
	t := &Tagger{tags: tags, seen: map[tree.Sym][]int32{}}
	for _, s := range sentences {
		t.count(s, 1)
	}
	var examples []perceptron.Example
	for _, s := range sentences {
		t.count(s, -1) // so that the sentence has unknown words, as a new one would
		words := t.describe(s.Words)
		t.count(s, 1)
		for i, tag := range s.Tags {
			own := features(make([]feature, 0, 24), words[i:])
			examples = append(examples, perceptron.Example{Features: own, Class: tag})
		}
	}
	t.classifier = perceptron.Train(examples, tags, perceptron.Settings{Passes: 10, Margin: 30, Dropout: 0.15})
	return t
}

func (t *Tagger) count(s Sentence, change int32) {
	for i, word := range s.Words {
		word = Key(word)
		if t.seen[word] == nil {
			t.seen[word] = make([]int32, t.tags)
		}
		t.seen[word][s.Tags[i]] += change
	}
}

// Key returns the form under which a word is known: in lower case, without Treebank escapes.
func Key(word tree.Sym) tree.Sym { return tree.Lower.Of(tree.Plain.Of(word)) }

// Scores yields each word's index and the score of each of its tags. A lead of
// 1 is a safe one. The slice is reused.
func (t *Tagger) Scores(sentence []tree.Sym) iter.Seq2[int, []float32] {
	return func(yield func(int, []float32) bool) {
		words, scores := t.describe(sentence), make([]float32, t.tags)
		var list []feature
		for i := range sentence {
			list = features(list[:0], words[i:])
			t.classifier.Score(list, scores)
			if !yield(i, scores) {
				return
			}
		}
	}
}

// A word is what the features know of one.
type word struct {
	form, shape feature
	prefix      [3]feature
	suffix      [4]feature
	usual       feature // its most frequent tag, or its shape and ending if it is unknown
	possible    feature // the set of its tags
}

// window is how many words on either side the features see.
const window = 2

// describe returns the words of a sentence between window blanks on either side.
func (t *Tagger) describe(sentence []tree.Sym) []word {
	words := make([]word, len(sentence)+2*window)
	for i, form := range sentence {
		w, key := &words[i+window], Key(form)
		text := key.String()
		w.form, w.shape = perceptron.Text(text), shape(tree.Plain.Of(form).String())
		for n, end := 0, 0; n < len(w.prefix); n++ {
			_, size := utf8.DecodeRuneInString(text[end:])
			end += size
			w.prefix[n] = perceptron.Text(text[:end])
		}
		for n, start := 0, len(text); n < len(w.suffix); n++ {
			_, size := utf8.DecodeLastRuneInString(text[:start])
			start -= size
			w.suffix[n] = perceptron.Text(text[start:])
		}
		counts := t.seen[key]
		for tag, n := range counts {
			if n > 0 {
				w.possible = w.possible.And(feature(tag + 1))
			}
		}
		w.usual = w.shape.And(w.suffix[0])
		if w.possible != 0 {
			w.usual = feature(perceptron.Best(counts) + 1)
		}
	}
	return words
}

// shape reduces a word to its runs of capitals, other letters, digits and signs.
func shape(text string) feature {
	var f feature
	var last rune
	for _, r := range strings.Map(kind, text) {
		if r != last {
			f, last = f.And(feature(r)), r
		}
	}
	return f
}

func kind(r rune) rune {
	switch {
	case unicode.IsUpper(r):
		return 'X'
	case unicode.IsLetter(r), unicode.IsMark(r):
		return 'x'
	case unicode.IsNumber(r):
		return '9'
	}
	return r
}

// features appends the features of words[window].
func features(out []feature, words []word) []feature {
	far, before, w, after, beyond := &words[0], &words[1], &words[2], &words[3], &words[4]
	return perceptron.Number(out,
		0, w.form, w.shape, w.usual, w.possible, w.possible.And(w.shape),
		w.prefix[0], w.prefix[1], w.prefix[2], w.suffix[0], w.suffix[1], w.suffix[2], w.suffix[3],
		w.shape.And(before.shape), w.shape.And(after.shape), w.shape.And(w.suffix[1]),
		before.form, after.form, before.usual, after.usual, after.possible,
		before.usual.And(far.usual), after.usual.And(beyond.usual), w.possible.And(before.usual),
	)
}

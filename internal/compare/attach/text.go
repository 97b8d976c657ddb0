package attach

import (
	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/tree"
)

// A span is a range of bytes in a text.
type span struct{ start, end int32 }

// A text is a file's words laid along its characters. Words are numbered
// through the whole file, from 0.
type text struct {
	sentences []tree.Sentence
	chars     []byte
	tokens    []span
	extents   []span  // of the sentences
	first     []int32 // the number of each sentence's first word, then of all words
	words     []located
}

// A located word has the span of its token.
type located struct {
	span
	sentence  int32
	multiword bool
}

func newText(sentences []tree.Sentence, characters *tree.Mapping) *text {
	n := 0
	for _, s := range sentences {
		n += len(s.Words)
	}
	t := &text{
		sentences: sentences, chars: make([]byte, 0, 6*n), tokens: make([]span, 0, n), words: make([]located, 0, n),
		extents: make([]span, len(sentences)), first: make([]int32, 0, len(sentences)+1),
	}
	for i, s := range sentences {
		t.first, t.extents[i].start = append(t.first, int32(len(t.words))), int32(len(t.chars))
		multiwords := s.Multiwords
		for token := range s.Tokens {
			start := int32(len(t.chars))
			t.chars = append(t.chars, characters.Of(token.Form).String()...)
			word := located{span{start, int32(len(t.chars))}, int32(i), len(multiwords) > 0 && multiwords[0] == token}
			if word.multiword {
				multiwords = multiwords[1:]
			}
			t.tokens = append(t.tokens, word.span)
			for range token.End - token.Start {
				t.words = append(t.words, word)
			}
		}
		t.extents[i].end = int32(len(t.chars))
	}
	t.first = append(t.first, int32(n))
	return t
}

// lower is Unicode's full lower-casing, which the official scorer uses.
var lower = tree.NewMapping(func(word string) string { return cases.Lower(language.Und).String(word) })

// folded returns what is compared of a word inside a stretch of multiword tokens.
func (t *text) folded(i int) tree.Sym {
	w := t.words[i]
	form := t.sentences[w.sentence].Words[int32(i)-t.first[w.sentence]].Form
	if !w.multiword {
		form = align.Spaceless.Of(form)
	}
	return lower.Of(form)
}

// alignWords returns, for each parsed word, the gold word that it stands for, or -1.
func alignWords(gold, parse *text) []int32 {
	partners := make([]int32, len(parse.words))
	for i := range partners {
		partners[i] = -1
	}
	for g, p := 0, 0; g < len(gold.words) && p < len(parse.words); {
		a, b := gold.words[g], parse.words[p]
		switch {
		case a.multiword || b.multiword:
			g, p = alignStretch(gold, parse, g, p, partners)
		case a.span == b.span:
			partners[p] = int32(g)
			g, p = g+1, p+1
		case a.start <= b.start:
			g++
		default:
			p++
		}
	}
	return partners
}

// alignStretch aligns the smallest stretch from the given words that holds whole
// multiword tokens on both sides, and returns the words after it.
func alignStretch(gold, parse *text, g, p int, partners []int32) (gEnd, pEnd int) {
	a, b := gold.words[g], parse.words[p]
	end := a.end
	if !a.multiword {
		if end = b.end; a.start < b.start {
			g++
		}
	} else if !b.multiword && b.start < a.start {
		p++
	}
	inside := func(words []located, i int) bool {
		return i < len(words) && (words[i].multiword && words[i].start < end || !words[i].multiword && words[i].end <= end)
	}
	for gEnd, pEnd = g, p; inside(gold.words, gEnd) || inside(parse.words, pEnd); {
		var next located
		if gEnd < len(gold.words) && (pEnd == len(parse.words) || gold.words[gEnd].start <= parse.words[pEnd].start) {
			next, gEnd = gold.words[gEnd], gEnd+1
		} else {
			next, pEnd = parse.words[pEnd], pEnd+1
		}
		if next.multiword {
			end = max(end, next.end)
		}
	}

	// Follow a longest common subsequence, giving up a gold word first on a tie.
	rows, columns := gEnd-g, pEnd-p
	same := func(i, j int) bool { return gold.folded(g+i) == parse.folded(p+j) }
	longest := make([]int32, (rows+1)*(columns+1))
	cell := func(i, j int) *int32 { return &longest[i*(columns+1)+j] }
	for i := rows - 1; i >= 0; i-- {
		for j := columns - 1; j >= 0; j-- {
			if *cell(i, j) = max(*cell(i+1, j), *cell(i, j+1)); same(i, j) {
				*cell(i, j) = *cell(i+1, j+1) + 1
			}
		}
	}
	for i, j := 0, 0; i < rows && j < columns; {
		switch {
		case same(i, j):
			partners[p+j] = int32(g + i)
			i, j = i+1, j+1
		case *cell(i, j) == *cell(i+1, j):
			i++
		default:
			j++
		}
	}
	return gEnd, pEnd
}

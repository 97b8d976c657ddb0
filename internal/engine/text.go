package engine

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/tree"
)

// A phrase is what a reader searches for, typed as running text.
//
// Treebanks split text where its writers did not: "do n't", or Chinese into words.
// So spaces are ignored on both sides, as are case and the shapes of quotation marks.
// A match must start and end at the edges of words, but for scripts that do not show them.
type phrase struct {
	folded []byte

	text   []byte // the sentence in hand, folded
	starts []int  // where each of its tokens starts in text, and where the last ends
	known  map[*layer][]answer
}

type answer uint8

const (
	notAsked answer = iota
	absent
	present
)

// newPhrase returns nil if there is nothing to search for.
func newPhrase(typed string) *phrase {
	folded := fold(typed)
	if folded == "" {
		return nil
	}
	return &phrase{folded: []byte(folded), known: map[*layer][]answer{}}
}

func fold(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r) || unicode.Is(unicode.Cf, r):
			return -1
		case r == '‘' || r == '’':
			return '\''
		case r == '“' || r == '”':
			return '"'
		case r == 'ς':
			return 'σ'
		}
		return unicode.ToLower(r)
	}, norm.NFC.String(text))
}

var foldedWord = tree.NewMapping(func(word string) string { return fold(tree.Plain.Of(tree.Intern(word)).String()) })

// isIn reports whether a sentence holds the phrase. Every parser asks, so it keeps its answers.
func (p *phrase) isIn(l *layer, sentence int) bool {
	if p.known[l] == nil {
		p.known[l] = make([]answer, l.Sentences)
	}
	known := &p.known[l][sentence]
	if *known == notAsked {
		*known = absent
		if p.find(l.treebank().words(sentence)) != nil {
			*known = present
		}
	}
	return *known == present
}

// find returns the words that the matches cover. It tries the words themselves,
// and then the tokens as they are written: "de el", and then "del".
func (p *phrase) find(words []tree.Sym, multiwords []tree.Multiword) []int {
	covered := p.findIn(words)
	if covered != nil || len(multiwords) == 0 {
		return covered
	}
	tokens := tokensOf(words, multiwords)
	forms := list.Map(tokens, func(token tree.Multiword) tree.Sym { return token.Form })
	for _, i := range p.findIn(forms) {
		for word := tokens[i].Start; word < tokens[i].End; word++ {
			covered = append(covered, int(word))
		}
	}
	return covered
}

func (p *phrase) findIn(tokens []tree.Sym) (covered []int) {
	p.text, p.starts = p.text[:0], append(p.starts[:0], 0)
	for _, token := range tokens {
		p.text = append(p.text, foldedWord.Of(token).String()...)
		p.starts = append(p.starts, len(p.text))
	}
	for start := 0; ; start++ {
		offset := bytes.Index(p.text[start:], p.folded)
		if offset < 0 {
			return covered
		}
		start += offset
		end := start + len(p.folded)
		if !p.isEdge(start) || !p.isEdge(end) {
			continue
		}
		for i := range tokens {
			if p.starts[i] < end && p.starts[i+1] > start {
				covered = append(covered, i)
			}
		}
	}
}

// isEdge reports whether a word may start or end at an offset in the text.
func (p *phrase) isEdge(offset int) bool {
	before, _ := utf8.DecodeLastRune(p.text[:offset])
	after, _ := utf8.DecodeRune(p.text[offset:])
	return !continuesWord(before) || !continuesWord(after) || slices.Contains(p.starts, offset)
}

// unspaced are the scripts that put no space between words, or none before their particles.
var unspaced = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
	unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan,
}

func continuesWord(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && !unicode.In(r, unspaced...)
}

func tokensOf(words []tree.Sym, multiwords []tree.Multiword) []tree.Multiword {
	sentence := tree.Sentence{Words: make([]tree.Word, len(words)), Multiwords: multiwords}
	for i, form := range words {
		sentence.Words[i].Form = form
	}
	return slices.Collect(sentence.Tokens)
}

// runningText returns a sentence's tokens as they are written, parted by spaces.
func runningText(words []tree.Sym, multiwords []tree.Multiword) string {
	var texts []string
	for _, token := range tokensOf(words, multiwords) {
		texts = append(texts, tree.Plain.Of(token.Form).String())
	}
	return strings.Join(texts, " ")
}

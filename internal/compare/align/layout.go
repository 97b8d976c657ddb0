package align

import (
	"sort"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/corral/corral/internal/scratch"
	"github.com/corral/corral/internal/tree"
)

// A Layout sets the words of both sides of a link along one line, so that what
// corresponds has the same span. The line counts bytes for a Resplit link, and
// otherwise the gold's tokens or words. A parsed word that the gold has nothing
// for has an empty span. The zero value is ready to use, and Lay reuses its memory.
type Layout struct {
	Gold, Parse Text

	// Partners has, for each parsed word, the gold word that it stands for, or -1.
	Partners []int32

	mend         bool
	golds, views []Sentence
	matcher      matcher
}

// A Text is one side of a layout. Its words are numbered through all its sentences, from 0.
type Text struct {
	Words     []Word
	Tokens    []Span
	Sentences []Span
	First     []int32 // the number of each sentence's first word, and last that of all words
	Damaged   []bool  // for each sentence, whether the other side has other text for some of it
}

// A Word has the span of its token.
type Word struct {
	Span
	Sentence int32

	form      tree.Sym
	multiword bool
}

// Lay lays out a link of a batch, whose sentences are seen through view.
func Lay[T any](layout *Layout, batch Batch[T], link Link, view func(*T, *Sentence)) {
	layout.golds = viewAll(layout.golds, batch.Gold[link.GoldStart:link.GoldEnd], view)
	layout.views = viewAll(layout.views, batch.Parses[link.ParseStart:link.ParseEnd], view)
	layout.lay(link, layout.golds, layout.views)
}

func viewAll[T any](views []Sentence, sentences []T, view func(*T, *Sentence)) []Sentence {
	views = scratch.Sized(views, len(sentences))
	for i := range sentences {
		view(&sentences[i], &views[i])
	}
	return views
}

func (l *Layout) lay(link Link, gold, parses []Sentence) {
	width := func(token tree.Multiword) int { return int(token.End - token.Start) }
	if link.Relation == Resplit {
		width = func(token tree.Multiword) int { return len(link.spelling.Of(token.Form).String()) }
	} else if link.byTokens {
		width = func(tree.Multiword) int { return 1 }
	}
	l.Gold.lay(gold, width)
	l.Parse.lay(parses, width)
	l.mend = link.mend || link.Relation == Mended
	l.Partners = l.Partners[:0]
	for range l.Parse.Words {
		l.Partners = append(l.Partners, -1)
	}

	switch link.Relation {
	case Resplit:
		l.applyEdits(link.edits)
		l.pairBySpans()
	case Punctuation:
		copy(l.Partners, link.partners)
		l.followPartners()
	case Mended, Mismatch, Failed:
		l.Gold.Damaged[0], l.Parse.Damaged[0] = true, true
		l.pairByForms()
		l.followPartners()
	default:
		if !link.byTokens {
			l.splitUnsharedTokens()
		}
		l.pairBySpans()
	}
}

func (t *Text) lay(sentences []Sentence, width func(tree.Multiword) int) {
	t.Words, t.Tokens, t.Sentences, t.First, t.Damaged = t.Words[:0], t.Tokens[:0], t.Sentences[:0], t.First[:0], t.Damaged[:0]
	end := 0
	for i := range sentences {
		s, start := &sentences[i], end
		t.First = append(t.First, int32(len(t.Words)))
		for token, isMultiword := range s.surface {
			span := Span{end, end + width(token)}
			t.Tokens = append(t.Tokens, span)
			for _, form := range s.Words[token.Start:token.End] {
				t.Words = append(t.Words, Word{span, int32(i), form, isMultiword})
			}
			end = span.End
		}
		t.Sentences = append(t.Sentences, Span{start, end})
		t.Damaged = append(t.Damaged, false)
	}
	t.First = append(t.First, int32(len(t.Words)))
}

// Holding returns the sentence that holds a place on the line, or the last one.
func (t *Text) Holding(place int) int {
	return sort.Search(len(t.Sentences)-1, func(i int) bool { return t.Sentences[i].End > place })
}

// Home returns the gold sentence to which a parsed word counts: that of its
// partner, or else the one that holds its first character.
func (l *Layout) Home(word int) int {
	if l.Partners[word] >= 0 {
		return int(l.Gold.Words[l.Partners[word]].Sentence)
	}
	return l.Gold.Holding(l.Parse.Words[word].Start)
}

// Fails reports whether a parse counts as failed within a gold sentence. That
// takes damage to both, so it costs no more than either sentence.
func (l *Layout) Fails(parse, gold int) bool {
	return l.Parse.Damaged[parse] && l.Gold.Damaged[gold] && !l.mend
}

// applyEdits marks the sentences that edits touch, and moves the parses' spans onto the gold's text.
func (l *Layout) applyEdits(edits []edit) {
	if len(edits) == 0 {
		return
	}
	for _, e := range edits {
		l.Gold.markDamage(e.gold)
		// Text that is lost between two parses is no more the fault of one than of the other.
		holder := l.Parse.Sentences[l.Parse.Holding(e.parse.Start)]
		if e.parse.Start < e.parse.End || holder.Start < e.parse.Start && e.parse.Start < holder.End {
			l.Parse.markDamage(e.parse)
		}
	}
	for i := range l.Parse.Words {
		l.Parse.Words[i].Span = moved(l.Parse.Words[i].Span, edits)
	}
	for _, spans := range [][]Span{l.Parse.Tokens, l.Parse.Sentences} {
		for i := range spans {
			spans[i] = moved(spans[i], edits)
		}
	}
}

func (t *Text) markDamage(span Span) {
	last := t.Holding(max(span.Start, span.End-1))
	for i := t.Holding(span.Start); i <= last; i++ {
		t.Damaged[i] = true
	}
}

// moved returns where a span of the parses' text stands in the gold's.
func moved(span Span, edits []edit) Span {
	// place moves an offset by the last edit that starts before the limit.
	place := func(offset, limit int) int {
		n := sort.Search(len(edits), func(i int) bool { return edits[i].parse.Start >= limit })
		if n == 0 {
			return offset
		}
		e := edits[n-1]
		if offset < e.parse.End {
			return e.gold.Start
		}
		return offset - e.parse.End + e.gold.End
	}
	start := place(span.Start, span.Start+1)
	return Span{start, max(start, place(span.End, span.End))}
}

// splitUnsharedTokens gives each word its own span, unless both sides have it in the same multiword token.
func (l *Layout) splitUnsharedTokens() {
	for i := range min(len(l.Gold.Words), len(l.Parse.Words)) {
		gold, parse := &l.Gold.Words[i], &l.Parse.Words[i]
		if gold.Span != parse.Span || gold.multiword != parse.multiword {
			gold.Span, gold.multiword = Span{i, i + 1}, false
			parse.Span, parse.multiword = Span{i, i + 1}, false
		}
	}
}

// followPartners gives the words of a single parse the spans of their partners, on a line of gold words.
func (l *Layout) followPartners() {
	for i := range l.Gold.Words {
		l.Gold.Words[i].Span = Span{i, i + 1}
	}
	end := 0
	for i, partner := range l.Partners {
		span := Span{end, end}
		if partner >= 0 {
			span = l.Gold.Words[partner].Span
		}
		l.Parse.Words[i].Span, end = span, span.End
	}
	for i, token := range l.Parse.Tokens {
		l.Parse.Tokens[i] = Span{l.Parse.Words[token.Start].Start, l.Parse.Words[token.End-1].End}
	}
	l.Parse.Sentences[0] = l.Gold.Sentences[0]
}

// pairByForms pairs the words of two sentences with the fewest drops, additions
// and changes: equal words first, and then equally many words between them.
func (l *Layout) pairByForms() {
	gold, parse := l.Gold.Words, l.Parse.Words
	g, p := 0, 0
	pairUpTo := func(goldEnd, parseEnd int) {
		for n := 0; l.mend && goldEnd-g == parseEnd-p && p+n < parseEnd; n++ {
			l.Partners[p+n] = int32(g + n)
		}
	}
	l.matcher.match(gold, parse, func(w Word) tree.Sym { return folded.Of(w.form) }, func(i, j int) {
		pairUpTo(i, j)
		l.Partners[j] = int32(i)
		g, p = i+1, j+1
	})
	pairUpTo(len(gold), len(parse))
}

// pairBySpans pairs words as the CoNLL 2018 scorer does.
func (l *Layout) pairBySpans() {
	gold, parse := l.Gold.Words, l.Parse.Words
	for g, p := 0, 0; g < len(gold) && p < len(parse); {
		switch {
		case gold[g].multiword || parse[p].multiword:
			g, p = l.pairStretch(g, p)
		case gold[g].Span == parse[p].Span:
			l.Partners[p] = int32(g)
			g, p = g+1, p+1
		case parse[p].Start == parse[p].End || gold[g].Start > parse[p].Start:
			p++
		default:
			g++
		}
	}
}

// pairStretch pairs the smallest stretch from the given words that holds whole
// multiword tokens on both sides, and returns the words after it.
func (l *Layout) pairStretch(g, p int) (goldEnd, parseEnd int) {
	gold, parse := l.Gold.Words, l.Parse.Words
	if parse[p].Start == parse[p].End {
		return g, p + 1
	}
	if gold[g].Start == gold[g].End {
		return g + 1, p
	}
	end := gold[g].End
	if !gold[g].multiword {
		end = parse[p].End
		if gold[g].Start < parse[p].Start {
			g++
		}
	} else if !parse[p].multiword && parse[p].Start < gold[g].Start {
		p++
	}
	inside := func(words []Word, i int) bool {
		return i < len(words) && (words[i].multiword && words[i].Start < end || !words[i].multiword && words[i].End <= end)
	}
	for goldEnd, parseEnd = g, p; inside(gold, goldEnd) || inside(parse, parseEnd); {
		var next Word
		if goldEnd < len(gold) && (parseEnd == len(parse) || gold[goldEnd].Start <= parse[parseEnd].Start) {
			next, goldEnd = gold[goldEnd], goldEnd+1
		} else {
			next, parseEnd = parse[parseEnd], parseEnd+1
		}
		if next.multiword {
			end = max(end, next.End)
		}
	}
	l.matcher.match(gold[g:goldEnd], parse[p:parseEnd], officialForm, func(i, j int) { l.Partners[p+j] = int32(g + i) })
	return goldEnd, parseEnd
}

// lower is Unicode's full lower-casing, which the official scorer uses.
var lower = tree.NewMapping(func(word string) string { return cases.Lower(language.Und).String(word) })

// officialForm returns what the official scorer compares of a word inside a stretch of multiword tokens.
func officialForm(w Word) tree.Sym {
	if w.multiword {
		return lower.Of(w.form)
	}
	return lower.Of(Spaceless.Of(w.form))
}

// A matcher finds longest common subsequences of words. The zero value is ready to use.
type matcher struct {
	a, b    []tree.Sym
	lengths []int16
}

// window is how many words of each side a matcher compares at once. Longer lists
// are matched piece by piece, which keeps time and memory linear.
const window = 512

// match calls pair, in order, for the words of a longest common subsequence of
// two lists. On a tie it gives up a gold word first.
func (m *matcher) match(gold, parse []Word, form func(Word) tree.Sym, pair func(g, p int)) {
	for g, p := 0, 0; g < len(gold) && p < len(parse); {
		if form(gold[g]) == form(parse[p]) {
			pair(g, p)
			g, p = g+1, p+1
			continue
		}
		m.a, m.b = formsOf(m.a, gold[g:], form), formsOf(m.b, parse[p:], form)
		m.fill()

		// Near the edge of a window that is not the last, the path cannot be trusted.
		rows, columns := len(m.a), len(m.b)
		if g+rows < len(gold) {
			rows /= 2
		}
		if p+columns < len(parse) {
			columns /= 2
		}
		i, j := 0, 0
		for i < rows && j < columns {
			switch {
			case m.a[i] == m.b[j]:
				pair(g+i, p+j)
				i, j = i+1, j+1
			case *m.length(i, j) == *m.length(i+1, j):
				i++
			default:
				j++
			}
		}
		g, p = g+i, p+j
	}
}

func formsOf(forms []tree.Sym, words []Word, form func(Word) tree.Sym) []tree.Sym {
	forms = forms[:0]
	for _, w := range words[:min(len(words), window)] {
		forms = append(forms, form(w))
	}
	return forms
}

// length is that of the longest common subsequence of m.a[i:] and m.b[j:].
func (m *matcher) length(i, j int) *int16 { return &m.lengths[i*(len(m.b)+1)+j] }

func (m *matcher) fill() {
	size := (len(m.a) + 1) * (len(m.b) + 1)
	m.lengths = scratch.Zeroed(m.lengths, size)
	for i := len(m.a) - 1; i >= 0; i-- {
		for j := len(m.b) - 1; j >= 0; j-- {
			if m.a[i] == m.b[j] {
				*m.length(i, j) = *m.length(i+1, j+1) + 1
			} else {
				*m.length(i, j) = max(*m.length(i+1, j), *m.length(i, j+1))
			}
		}
	}
}

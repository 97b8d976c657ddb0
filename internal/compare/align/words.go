package align

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/corral/corral/internal/tree"
)

// Spaceless maps a word to its characters other than spaces, which is what the CoNLL 2018 scorer compares.
var Spaceless = tree.NewMapping(func(word string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r > unicode.MaxASCII && unicode.Is(unicode.Zs, r) {
			return -1
		}
		return r
	}, word)
})

// Characters maps a word to what is compared of it: no spaces, no Treebank
// escapes, composed accents, and plain quote marks, dashes and dots, as tokenisers rewrite them.
var Characters = tree.NewMapping(func(word string) string {
	return norm.NFC.String(straight.Replace(Spaceless.Of(tree.Plain.Of(tree.Intern(word))).String()))
})

var straight = strings.NewReplacer(
	"“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`, "‘", "'", "’", "'", "—", "--", "–", "--", "…", "...",
	"-lrb-", "(", "-rrb-", ")", "-lsb-", "[", "-rsb-", "]", "-lcb-", "{", "-rcb-", "}",
)

// folded is Characters in lower case.
var folded = tree.NewMapping(func(word string) string {
	return strings.ToLower(Characters.Of(tree.Intern(word)).String())
})

// letters maps a word to its letters in lower case, and a stand-in to "".
// What is left of a sentence survives most ways of preparing text for a parser.
var letters = tree.NewMapping(func(word string) string {
	if word == number || isStandIn(word) || strings.ContainsFunc(word, unicode.IsDigit) {
		return ""
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, folded.Of(tree.Intern(word)).String())
})

// underscored is Characters for a word whose spaces were written as _.
var underscored = tree.NewMapping(func(word string) string {
	return Characters.Of(tree.Intern(strings.ReplaceAll(word, " ", "_"))).String()
})

// zeroed is folded with 0 for each digit, as some parsers print numbers.
var zeroed = tree.NewMapping(func(word string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return '0'
		}
		return r
	}, folded.Of(tree.Intern(word)).String())
})

// number stands for any number in the Penn Treebank as it is prepared for language models.
const number = "N"

// isStandIn reports whether a parser may have printed word in place of any other.
func isStandIn(word string) bool {
	if len(word) > 2 && word[0] == '<' && word[len(word)-1] == '>' || word == "_" {
		return true
	}
	word = strings.TrimLeft(word, "_*-<[@")
	rest, isUnknown := strings.CutPrefix(word, "UNK")
	if !isUnknown {
		return slices.Contains([]string{"RARE", "NUM", "OOV"}, strings.TrimRight(word, "_*-]@"))
	}
	rest = strings.TrimPrefix(rest, "NOWN")
	return rest == "" || !unicode.IsLetter(rune(rest[0]))
}

// A likeness is how a parsed word stands to the gold word in its place.
type likeness uint8

const (
	equalWord   likeness = iota // the same but for escapes
	recasedWord                 // the same but for case
	standIn                     // a class in place of the word, such as UNK
	otherWord
	likenesses
)

func likenessOf(gold, word tree.Sym) likeness {
	if gold == word {
		return equalWord
	}
	characters := Characters.Of(word)
	switch {
	case characters == Characters.Of(gold), characters == underscored.Of(gold):
		return equalWord
	case folded.Of(word) == folded.Of(gold):
		return recasedWord
	case folded.Of(word) == zeroed.Of(gold), isStandIn(word.String()):
		return standIn
	case word.String() == number && strings.ContainsFunc(gold.String(), unicode.IsDigit):
		return standIn
	}
	return otherWord
}

// A fit is a way to pair the words of one parse with those of one gold sentence.
type fit struct {
	relation Relation        // Mismatch if the words cannot be paired
	byTokens bool            // tokens are paired, since the words of multiword tokens may differ
	pairs    [likenesses]int // how many there are of each likeness
}

// isCertain reports whether nothing but the usual rewriting sets the two sentences apart.
func (f fit) isCertain() bool { return f.relation != Mismatch && f.pairs[otherWord] == 0 }

// isLikely reports whether the words can be paired, and the parse is not plainly
// of another sentence: one of over three words that shares under half, stand-ins aside.
func (f fit) isLikely() bool {
	shared, other := f.pairs[equalWord]+f.pairs[recasedWord], f.pairs[otherWord]
	return f.relation != Mismatch && (shared+f.pairs[standIn]+other <= 3 || shared >= other)
}

func (f fit) isRespelled() bool { return f.pairs[recasedWord]+f.pairs[standIn]+f.pairs[otherWord] > 0 }

// or returns the fit that has to pair fewer different words, and f on a tie.
func (f fit) or(other fit) fit {
	if f.relation == Mismatch || other.relation != Mismatch && other.pairs[otherWord] < f.pairs[otherWord] {
		return other
	}
	return f
}

// fit returns the best way to pair the words of two sentences. For the relation
// Punctuation it leaves the pairs in l.partners.
func (l *linker) fit(gold, parse *entry) fit {
	best := fit{relation: Mismatch}
	if len(parse.Words) == 0 {
		return best
	}
	if l.Partial {
		return partialFit(gold.Words, parse.Words)
	}
	if len(gold.Multiwords)+len(parse.Multiwords) > 0 {
		best = positionalFit(gold.tokens, parse.tokens)
		best.byTokens = true
	}
	best = best.or(positionalFit(gold.Words, parse.Words))
	if best.isCertain() || gold.Tags == nil {
		return best
	}
	return best.or(l.punctuationFit(gold, parse))
}

func positionalFit(gold, words []tree.Sym) fit {
	if len(gold) != len(words) {
		return fit{relation: Mismatch}
	}
	f := fit{relation: Escaped}
	for i, word := range words {
		f.pairs[likenessOf(gold[i], word)]++
	}
	if f.isRespelled() {
		f.relation = ByPosition
	}
	return f
}

// partialFit pairs the words that a parse names with the gold's words of the same numbers.
func partialFit(gold, words []tree.Sym) fit {
	if len(words) > len(gold) {
		return fit{relation: Mismatch}
	}
	f := fit{relation: Partial}
	for i, word := range words {
		if word != 0 {
			f.pairs[likenessOf(gold[i], word)]++
		}
	}
	if len(words) < len(gold) && !f.isCertain() { // it may as well have dropped a word
		f.relation = Mismatch
	}
	return f
}

// punctuationFit pairs the gold's words other than punctuation with the parse's, in order.
func (l *linker) punctuationFit(gold, parse *entry) fit {
	f := fit{relation: Punctuation}
	l.partners = l.partners[:0]
	next := l.nextWord(gold, 0)
	for i, word := range parse.Words {
		like := otherWord
		if next < len(gold.Words) {
			like = likenessOf(gold.Words[next], word)
		}
		if like == otherWord && l.isPunctuation(parse, i) {
			l.partners = append(l.partners, -1)
			continue
		}
		if next == len(gold.Words) {
			return fit{relation: Mismatch}
		}
		f.pairs[like]++
		l.partners = append(l.partners, int32(next))
		next = l.nextWord(gold, next+1)
	}
	if next < len(gold.Words) || f.pairs == [likenesses]int{} {
		return fit{relation: Mismatch}
	}
	return f
}

// nextWord returns the first gold word from i on that is not punctuation.
func (l *linker) nextWord(gold *entry, i int) int {
	for i < len(gold.Tags) && l.Punctuation.Has(gold.Tags[i]) {
		i++
	}
	return i
}

// isPunctuation reports whether a parsed word is punctuation. Its tag alone does
// not settle that, as some parsers give all words one tag, which may be a full stop.
func (l *linker) isPunctuation(parse *entry, i int) bool {
	if parse.Tags == nil || l.Punctuation.Empty() {
		return false
	}
	word := Characters.Of(parse.Words[i]).String()
	if parse.isTagged {
		return l.Punctuation.Has(parse.Tags[i]) || strings.Trim(word, `.,:;?!"'-`) == ""
	}
	return !strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })
}

// linkBy links the next parse with the next gold sentence by the fit that was last found.
func (l *linker) linkBy(f fit) Link {
	link := l.single(f.relation, l.output.at(l.p).Line)
	link.respelled, link.byTokens = f.isRespelled(), f.byTokens
	if f.relation == Punctuation {
		link.partners = slices.Clone(l.partners)
	}
	return link
}

// sortedWords returns the sentence's folded words without stand-ins, in an order that serves only to compare them.
func (e *entry) sortedWords() []tree.Sym {
	if e.bag == nil {
		e.bag = make([]tree.Sym, 0, len(e.Words))
		for _, word := range e.Words {
			if word != 0 && !isStandIn(word.String()) {
				e.bag = append(e.bag, folded.Of(word))
			}
		}
		slices.Sort(e.bag)
	}
	return e.bag
}

// sharedWords counts the words that two sentences have in common, wherever they stand.
func sharedWords(a, b *entry) int {
	shared := 0
	for x, y := a.sortedWords(), b.sortedWords(); len(x) > 0 && len(y) > 0; {
		switch {
		case x[0] < y[0]:
			x = x[1:]
		case x[0] > y[0]:
			y = y[1:]
		default:
			shared++
			x, y = x[1:], y[1:]
		}
	}
	return shared
}

// resembles reports whether half of the shorter sentence's words are in the other.
func resembles(a, b *entry) bool {
	return 2*sharedWords(a, b) >= min(len(a.sortedWords()), len(b.sortedWords()))
}

// similarity is the share of the longer sentence's words that are in the other, from 0 to 1.
func similarity(a, b *entry) float64 {
	return float64(sharedWords(a, b)) / float64(max(1, len(a.sortedWords()), len(b.sortedWords())))
}

// closest returns n, from 0 to most, such that sentence from+n of a file is most
// like e. It returns 0 if no later one shares half of the words.
func closest(e *entry, f *file, from, most int) int {
	best, highest := 0, similarity(e, f.at(from))
	for n := 1; n <= most && f.at(from+n) != nil; n++ {
		s := similarity(e, f.at(from+n))
		if s > highest && s >= 0.5 {
			best, highest = n, s
		}
	}
	return best
}

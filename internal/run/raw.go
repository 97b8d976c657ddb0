package run

// This file rebuilds running text from the gold, for parsers that split sentences and words themselves.

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/corral/corral/internal/tree"
)

// runningText returns each sentence as it stood in the text, with the white space that follows it. A paragraph is one
// line, and a blank line ends it. Nothing else shows where a sentence ends.
func runningText(sentences []tree.Sentence) []string {
	marksSpaces := slices.ContainsFunc(sentences, func(s tree.Sentence) bool { return len(s.Unspaced) > 0 })
	texts := make([]string, len(sentences))
	for i, s := range sentences {
		texts[i] = sentenceText(s, marksSpaces)
	}
	for i, s := range sentences {
		switch {
		case i == len(sentences)-1:
			texts[i] += "\n"
		case startsParagraph(sentences[i+1]):
			texts[i] += "\n\n"
		case marksSpaces && slices.Contains(s.Unspaced, int32(len(s.Words))):
		case !marksSpaces && needsNoSpace(texts[i], texts[i+1]):
		default:
			texts[i] += " "
		}
	}
	return texts
}

func startsParagraph(s tree.Sentence) bool {
	return slices.ContainsFunc(s.Comments, func(c tree.Comment) bool {
		return strings.HasPrefix(c.Key, "newpar") && c.Key != "newpar_block" || strings.HasPrefix(c.Key, "newdoc")
	})
}

// sentenceText returns the text comment if it has the same characters as the tokens, since no other text could be
// aligned with them. Failing that, it goes by SpaceAfter if the corpus marks it, or else by the rules of print.
func sentenceText(s tree.Sentence, marksSpaces bool) string {
	var text strings.Builder
	for token := range s.Tokens {
		text.WriteString(token.Form.String())
		_, unspaced := slices.BinarySearch(s.Unspaced, token.End)
		if !unspaced {
			text.WriteByte(' ')
		}
	}
	characters := func(text string) string { return strings.Join(strings.Fields(text), "") }
	for _, c := range s.Comments {
		if c.Key == "text" && characters(c.Value) == characters(text.String()) {
			return c.Value
		}
	}
	if marksSpaces {
		return strings.TrimSuffix(text.String(), " ")
	}
	return detokenise(s)
}

// detokenise joins the tokens of a treebank that has no record of spaces, and undoes its escapes.
func detokenise(s tree.Sentence) string {
	var text strings.Builder
	previous, joinsNext, inQuote := "", true, false
	for token := range s.Tokens {
		form, tag := token.Form.String(), s.Words[token.Start].FinestTag().String()
		word := tree.Plain.Of(token.Form).String()
		var left, right bool // the sides on which it takes no space
		switch {
		case tag == "HYPH":
			left, right = true, true
		case form == "`" || tag == "``" && word == "'":
			right = true
		case slices.Contains([]string{`"`, "“", "”", "„", "«", "»"}, word):
			// Languages differ in which mark opens, and a quotation may have begun in an earlier sentence.
			closes := inQuote || form == "''" || tag == "''" || word == "”" || int(token.End) == len(s.Words)
			inQuote = !closes || form == "``" || tag == "``"
			left, right = !inQuote, inQuote
		case slices.Contains(clitics, strings.ToLower(strings.ReplaceAll(word, "’", "'"))):
			left = true
		default:
			left = strings.Trim(word, ".,;:!?%)]}…،؛؟।") == ""
			right = strings.Trim(word, "([{‘¿¡$£#") == "" || word == "US$"
		}
		if !joinsNext && !left && !needsNoSpace(previous, word) {
			text.WriteByte(' ')
		}
		text.WriteString(word)
		previous, joinsNext = word, right
	}
	return text.String()
}

// clitics are what the Penn Treebank splits off the end of an English word.
var clitics = []string{"n't", "'s", "'", "'re", "'ve", "'ll", "'d", "'m"}

// needsNoSpace reports whether two texts meet in a script that is written without spaces, where a space would give
// away the gold's words.
func needsNoSpace(before, after string) bool {
	unspaced := func(r rune) bool {
		isWidePunctuation := 0x3001 <= r && r <= 0x303f || 0xff01 <= r && r <= 0xff65
		return isWidePunctuation || r == 'ー' ||
			unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer)
	}
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(after)
	return unspaced(last) || unspaced(first)
}

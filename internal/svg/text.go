package svg

import (
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/corral/corral/internal/diagram"
)

// A role is what a piece of text is. It gives the text's class and size.
type role uint8

const (
	word role = iota
	phrase
	tag
	relation
	note
	printed // a word on paper, where all text has one size
)

// The sizes, in pixels, are those of assets/trees.css.
var roles = [...]struct {
	class        string
	size, height int
}{
	word:     {"", 14, 20},
	phrase:   {"phrase", 12, 16},
	tag:      {"tag", 11, 14},
	relation: {"relation", 11, 14},
	note:     {"note", 11, 14},
	printed:  {"", 11, 16},
}

const (
	em          = 1000 // the unit of glyph widths
	longestText = 48   // characters; more would push the rest of a drawing out of sight
)

// estimate returns a generous width for a character of an unknown font.
func estimate(r rune) int {
	switch {
	case r >= 0x2E80 && r <= 0xD7FF, r >= 0xFF00 && r <= 0xFFFF: // East Asian scripts
		return 1020
	case r == 0xFDFD: // a whole phrase in one ligature
		return 11 * em
	case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		return 0
	case r >= 0x2018 && r <= 0x201F: // quote marks
		return 450
	case unicode.In(r, unicode.Latin, unicode.Greek, unicode.Thai, unicode.Lao):
		return 720
	case unicode.In(r, unicode.Arabic, unicode.Devanagari):
		return 800
	case unicode.IsLetter(r) && r <= 0xFFFF && !unicode.In(r, unicode.Tamil, unicode.Malayalam), unicode.IsPunct(r):
		return em
	}
	return 1400 // emoji, symbols and the widest scripts
}

// width returns the width of text in pixels.
func (r role) width(text string) int {
	sum := 0
	for _, c := range text {
		if int(c) < len(advances) && advances[c] > 0 {
			sum += int(advances[c])
		} else {
			sum += estimate(c)
		}
	}
	return (sum*roles[r].size + em - 1) / em
}

// Clip cuts text that is too long to draw, between whole characters.
func Clip(text string) string {
	if len(text) <= longestText {
		return text
	}
	rest, state := text, -1
	for n := 0; n < longestText && rest != ""; n++ {
		_, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
	}
	if rest == "" {
		return text
	}
	return text[:len(text)-len(rest)] + diagram.Gap
}

// TextWidth returns the width of text at a font size, in Arial or a font as wide.
func TextWidth(text string, size float64) float64 {
	return float64(word.width(text)) * size / float64(roles[word].size)
}

package svg

import (
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"github.com/rivo/uniseg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"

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
}

const (
	em          = 1000   // the unit of glyph widths
	measuredEnd = 0x0600 // Latin, Greek, Cyrillic and Hebrew come before
	longestText = 48     // characters; more would push the rest of a drawing out of sight
)

// advances holds the glyph widths of Liberation Sans, which are also those of
// Arial and Helvetica, or an estimate where it has no glyph.
var advances = sync.OnceValue(func() *[measuredEnd]int16 {
	face, err := sfnt.Parse(liberationsansregular.TTF)
	if err != nil {
		panic(err) // the font is compiled in
	}
	var table [measuredEnd]int16
	var scratch sfnt.Buffer
	for r := range rune(measuredEnd) {
		table[r] = int16(estimate(r))
		if glyph, err := face.GlyphIndex(&scratch, r); err == nil && glyph != 0 {
			if advance, err := face.GlyphAdvance(&scratch, glyph, fixed.I(em), font.HintingNone); err == nil {
				table[r] = int16(advance.Ceil())
			}
		}
	}
	return &table
})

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
	table, sum := advances(), 0
	for _, c := range text {
		if c < measuredEnd {
			sum += int(table[c])
		} else {
			sum += estimate(c)
		}
	}
	return (sum*roles[r].size + em - 1) / em
}

// clip cuts text that is too long to draw, between whole characters.
func clip(text string) string {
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

// rightToLeft reports whether most words start in a right-to-left script.
func rightToLeft(words []string) bool {
	lead := 0
	for _, w := range words {
		lead += direction(w)
	}
	return lead < 0
}

func direction(text string) int {
	for _, r := range text {
		switch properties, _ := bidi.LookupRune(r); properties.Class() {
		case bidi.L:
			return 1
		case bidi.R, bidi.AL:
			return -1
		}
	}
	return 0
}

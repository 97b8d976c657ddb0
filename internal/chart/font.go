package chart

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"
)

const fontName = "LiberationSans"

// chooseFont embeds a font for the texts, and returns what makes a text fit for it.
func chooseFont(doc *fpdf.Fpdf, texts []text) (encode func(string) string) {
	// The library writes into the bytes that it is given.
	doc.AddUTF8FontFromBytes(fontName, "", bytes.Clone(liberationsansregular.TTF))
	doc.SetFont(fontName, "", fontSize)
	return visual
}

var face = sync.OnceValue(func() *sfnt.Font {
	font, err := sfnt.Parse(liberationsansregular.TTF)
	if err != nil {
		panic(err) // the font is compiled in
	}
	return font
})

var hebrew = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\p{Hebrew}([\p{Hebrew} ]*\p{Hebrew})?`) })

// visual returns text as a PDF must hold it: from left to right, and with a box
// for each character that the font lacks.
func visual(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return ' '
		}
		if glyph, _ := face().GlyphIndex(nil, r); glyph == 0 || r > 0xffff {
			return '□'
		}
		return r
	}, norm.NFC.String(text))
	return hebrew().ReplaceAllStringFunc(text, bidi.ReverseString)
}

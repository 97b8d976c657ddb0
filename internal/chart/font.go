package chart

import (
	"bytes"
	"compress/zlib"
	"encoding/json"
	"regexp"
	"slices"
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

// chooseFont embeds a font for the texts, and returns what makes a text fit for
// it. Cutting a font to measure costs several times the rest of a PDF, so
// figures in plain English share one that is cut once.
func chooseFont(doc *fpdf.Fpdf, texts []text) (encode func(string) string) {
	if slices.ContainsFunc(texts, func(t text) bool { return strings.Trim(t.string, commonCharacters) != "" }) {
		doc.AddUTF8FontFromBytes(fontName, "", wholeFont())
		encode = visual
	} else {
		description, packed := commonFont()
		doc.AddFontFromBytes(fontName, "", description, packed)
		encode = winAnsi.Replace
	}
	doc.SetFont(fontName, "", fontSize)
	return encode
}

// wholeFont returns a copy, since the PDF library writes into the bytes that it is given.
func wholeFont() []byte { return bytes.Clone(liberationsansregular.TTF) }

const commonCharacters = " !\"#%&'()*+,-./0123456789:;<=>?ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz$–−…"

// winAnsi encodes commonCharacters. It has no minus sign, so a dash stands in.
var winAnsi = strings.NewReplacer("–", "\x96", "−", "\x96", "…", "\x85")

// commonFont returns commonCharacters as a font, in the two parts that the PDF library takes.
var commonFont = sync.OnceValues(func() (description, packed []byte) {
	cut := fpdf.UTF8CutFont(wholeFont(), commonCharacters)
	var zipped bytes.Buffer
	zip, _ := zlib.NewWriterLevel(&zipped, zlib.BestCompression)
	_, _ = zip.Write(cut) // a bytes.Buffer cannot fail
	_ = zip.Close()

	probe := fpdf.New("", "pt", "", "")
	probe.AddUTF8FontFromBytes(fontName, "", wholeFont())
	probe.SetFont(fontName, "", 1000)
	font := struct {
		Tp, Name, File string
		Desc           fpdf.FontDescType
		Cw             [256]int
		OriginalSize   int
	}{Tp: "TrueType", Name: "CORRAL+" + fontName, File: fontName + ".z", Desc: probe.GetFontDesc("", ""), OriginalSize: len(cut)}
	font.Desc.Flags = fpdf.FontFlagNonsymbolic
	for _, r := range strings.Replace(commonCharacters, "−", "", 1) {
		font.Cw[winAnsi.Replace(string(r))[0]] = probe.GetStringSymbolWidth(string(r))
	}
	description, _ = json.Marshal(font) // every field has a JSON form
	return description, zipped.Bytes()
})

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

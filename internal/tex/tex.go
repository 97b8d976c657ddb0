// Package tex turns text into LaTeX that prints it.
package tex

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Escape returns LaTeX that prints text and needs no package.
//
// Scripts other than Latin are kept for XeLaTeX and LuaLaTeX, given a font that
// has them. pdfLaTeX, which would stop at them, prints their code points.
func Escape(text string) string {
	var out strings.Builder
	var foreign []rune
	runes := []rune(norm.NFC.String(text))
	for i, r := range runes {
		code, known := spell(r)
		// A Greek letter on its own is a symbol; beside another it is part of a word.
		inWord := isGreek(runes, i) && (isGreek(runes, i-1) || isGreek(runes, i+1))
		if !known || inWord {
			foreign = append(foreign, r)
			continue
		}
		writeForeign(&out, foreign)
		foreign = nil
		out.WriteString(code)
		if i+1 < len(runes) && runes[i+1] == r && strings.ContainsRune("-',", r) {
			out.WriteString("{}") // no ligature
		}
	}
	writeForeign(&out, foreign)
	return out.String()
}

// Breakable is Escape for a narrow paragraph: a line may also break within a long word, such as a path or a checksum.
func Breakable(text string) string {
	const longestWord, piece = 20, 4
	words := strings.Split(text, " ")
	for i, word := range words {
		if len(word) <= longestWord || len(word) != utf8.RuneCountInString(word) {
			words[i] = Escape(word)
			continue
		}
		var pieces []string
		for letters := range slices.Chunk([]byte(word), piece) {
			pieces = append(pieces, Escape(string(letters)))
		}
		words[i] = strings.Join(pieces, `\allowbreak{}`)
	}
	return strings.Join(words, " ")
}

func isGreek(runes []rune, i int) bool {
	return i >= 0 && i < len(runes) && runes[i] >= utf8.RuneSelf && unicode.Is(unicode.Greek, runes[i])
}

func writeForeign(out *strings.Builder, run []rune) {
	if len(run) == 0 {
		return
	}
	points := make([]string, len(run))
	for i, r := range run {
		points[i] = fmt.Sprintf("%04X", r)
	}
	out.WriteString(byEngine(string(run), `\texttt{U+`+strings.Join(points, ".")+"}"))
}

// byEngine prints text in XeLaTeX and LuaLaTeX, and the fallback in pdfLaTeX.
func byEngine(text, fallback string) string {
	return `{\ifdefined\Umathchar{}` + text + `\else` + fallback + `\fi}`
}

// spell returns the LaTeX for one character, if every engine can print it.
func spell(r rune) (string, bool) {
	if code := symbols()[r]; code != "" {
		return code, true
	}
	if unicode.IsControl(r) || unicode.IsSpace(r) {
		return " ", true
	}
	if r < utf8.RuneSelf {
		return string(r), true
	}
	parts := []rune(norm.NFD.String(string(r)))
	if len(parts) < 2 || parts[0] >= utf8.RuneSelf || !unicode.IsLetter(parts[0]) {
		return "", false
	}
	code, after := string(parts[0]), ""
	for _, mark := range parts[1:] {
		if mark == horn { // An apostrophe imitates it.
			after = `\kern-.12em{'}\kern-.1em`
			continue
		}
		command := accents()[mark]
		if command == "" {
			return "", false
		}
		if code == "i" && norm.NFD.PropertiesString(string(mark)).CCC() == above {
			code = `\i`
		}
		code = command + "{" + code + "}"
	}
	// pdfLaTeX sets stacked and imitated accents badly, so the other engines get the letter itself.
	if len(parts) > 2 || parts[1] == hook || parts[1] == horn {
		return byEngine(string(r), "{"+code+after+"}"), true
	}
	return "{" + code + "}", true
}

// above is Unicode's class of the marks that stand above a letter.
const above = 230

package page

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text is running text with links and emphasis.
type Text []Span

// A Span is a stretch of text in one style.
type Span struct {
	Text  string
	Style Style
	Link  Link // the zero Link is none
}

// Style is the look of a span.
type Style int

const (
	Regular Style = iota
	Strong
	Emphasis
	Code
	OnPage // looks regular, but holds only in the site, so a LaTeX export leaves it out
)

// Plain returns text without styles or links.
func Plain(text string) Text { return Text{{Text: text}} }

// To returns linked text.
func To(link Link, text string) Span { return Span{Text: text, Link: link} }

// As returns styled text.
func As(style Style, text string) Span { return Span{Text: text, Style: style} }

// Textf formats like fmt.Sprintf, but an argument that is a Span or a Text,
// given for %v, keeps its styles and links.
func Textf(format string, args ...any) Text {
	var text Text
	for {
		before, rest, found := strings.Cut(format, "%")
		if before != "" {
			text = append(text, Span{Text: before})
		}
		if !found {
			return text
		}
		end := strings.IndexAny(rest, "%vsdfgeq") + 1
		verb := "%" + rest[:end]
		format = rest[end:]
		if verb == "%%" {
			text = append(text, Span{Text: "%"})
			continue
		}
		switch arg := args[0].(type) {
		case Span:
			text = append(text, arg)
		case Text:
			text = append(text, arg...)
		default:
			text = append(text, Span{Text: fmt.Sprintf(verb, arg)})
		}
		args = args[1:]
	}
}

// Aside returns the text with a further sentence, formatted as by Textf, that
// holds only in the site: one about links, colours or other pages.
func (t Text) Aside(format string, args ...any) Text {
	if len(t) > 0 {
		format = " " + format
	}
	aside := Textf(format, args...)
	for i := range aside {
		aside[i].Style = OnPage
	}
	return slices.Concat(t, aside)
}

// Aside is Text.Aside with no text before it.
func Aside(format string, args ...any) Text { return Text{}.Aside(format, args...) }

// Join returns the spans with the separator between them.
func Join(spans []Span, separator string) (text Text) {
	for i, span := range spans {
		if i > 0 {
			text = append(text, Span{Text: separator})
		}
		text = append(text, span)
	}
	return text
}

// String returns the text without styles or links.
func (t Text) String() string {
	var out strings.Builder
	for _, span := range t {
		out.WriteString(span.Text)
	}
	return out.String()
}

// UpperFirst gives words a capital, for the start of a sentence or a heading.
func UpperFirst(words string) string { return withFirst(words, unicode.ToUpper) }

// LowerFirst takes the capital from words that come to stand inside a sentence.
func LowerFirst(words string) string { return withFirst(words, unicode.ToLower) }

func withFirst(words string, change func(rune) rune) string {
	_, size := utf8.DecodeRuneInString(words)
	return strings.Map(change, words[:size]) + words[size:]
}

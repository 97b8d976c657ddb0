// Package tex makes plain text safe for LaTeX.
package tex

import (
	"strings"
	"unicode"
)

// Escape returns LaTeX that prints text as it stands, on one line. The result
// may stand in a table's cell, after \\ or \item, and in any argument.
func Escape(text string) string {
	var out strings.Builder
	previous := ' '
	for _, r := range text {
		if unicode.IsSpace(r) {
			r = ' '
		}
		switch command := command(r); {
		case command != "":
			out.WriteString(command)
		case unicode.IsControl(r):
			continue
		case r == previous && strings.ContainsRune("-',", r): // the pair would be a ligature
			out.WriteString("{}" + string(r))
		default:
			out.WriteRune(r)
		}
		previous = r
	}
	return out.String()
}

// command returns what prints r, or "" if r prints itself.
func command(r rune) string {
	switch r {
	case '{', '}', '$', '&', '#', '_', '%':
		return `\` + string(r)
	case '[', ']', '*': // a command before it would take it for an argument
		return "{" + string(r) + "}"
	case '\\':
		return `\textbackslash{}`
	case '^':
		return `\textasciicircum{}`
	case '~':
		return `\textasciitilde{}`
	case '<':
		return `\textless{}`
	case '>':
		return `\textgreater{}`
	case '|':
		return `\textbar{}`
	case '`':
		return `\textasciigrave{}`
	case '"': // \textquotedbl is an error in LaTeX's default font encoding
		return `\symbol{34}`
	case '−':
		return `\textminus{}`
	case '≤':
		return `\ensuremath{\leq}`
	case '≥':
		return `\ensuremath{\geq}`
	case '≈':
		return `\ensuremath{\approx}`
	case unicode.ReplacementChar:
		return "?"
	}
	return ""
}

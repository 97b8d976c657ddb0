package chart

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"
)

// shorten cuts names to about the given width, and never two different ones to the same text.
//
// The names of a study's parsers often differ only at the end or in the middle, as in
// "Transformer, large, seed 1". So a name keeps its start, and then the piece in which
// it first differs from the name that is most like it.
func shorten(names []string, width float64) []string {
	short := slices.Clone(names)
	for i, name := range names {
		if widthOf(name) > width {
			short[i] = cut(name, longestShared(name, names), width)
		}
	}
	// Names that still read alike are better too long than mistaken.
	alike := slices.Clone(short)
	for i := range names {
		for j := range names {
			if alike[i] == alike[j] && names[i] != names[j] {
				short[i] = names[i]
			}
		}
	}
	return short
}

// longestShared returns the most bytes at its start that a name shares with a different one.
func longestShared(name string, names []string) (most int) {
	for _, other := range names {
		shared := 0
		for shared < min(len(name), len(other)) && name[shared] == other[shared] {
			shared++
		}
		if other != name {
			most = max(most, shared)
		}
	}
	return most
}

// cut shortens a name so that the character at the given byte stays in it.
func cut(name string, differsAt int, width float64) string {
	const gap = "…"
	head := fitting(name, width-widthOf(gap))
	if differsAt < len(head) {
		return head + gap
	}
	// The second piece starts with the word that differs, unless that is long.
	from := strings.LastIndexAny(name[:min(differsAt, len(name)-1)], " -_/,=") + 1
	for from < differsAt && (from == 0 || widthOf(name[from:differsAt]) > width/4) {
		character, _, _, _ := uniseg.FirstGraphemeClusterInString(name[from:], -1)
		from += len(character)
	}
	tail := fitting(name[from:], width/2)
	if len(tail) < len(name[from:]) {
		tail += gap
	}
	return fitting(name[:from], width-widthOf(gap+tail)) + gap + tail
}

// fitting returns as many whole characters from the start of a text as fit a width.
func fitting(text string, width float64) string {
	for characters := uniseg.NewGraphemes(text); characters.Next(); {
		start, end := characters.Positions()
		if widthOf(text[:end]) > width {
			return strings.TrimRight(text[:start], " ")
		}
	}
	return text
}

package draft

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

const (
	placeholder = "{corpus}"
	separators  = "/._- "
)

// extensions say nothing about which corpus or parser a file belongs to.
var extensions = []string{
	".gz", ".mrg", ".ptb", ".penn", ".tree", ".trees", ".txt", ".out", ".parsed", ".parse", ".pred", ".tst", ".gld", ".gold", ".tab", ".tsv",
	".conll", ".conllu", ".conllx", ".conll06", ".conll09", ".dep", ".deps", ".sd", ".mst", ".nbest", ".kbest",
	".export", ".negra", ".discbracket", ".dbr", ".xml",
}

// replacePart replaces part wherever it stands between separators, or at an end of the text.
func replacePart(text, part, with string) string {
	isEdge := func(i int) bool { return i < 0 || i >= len(text) || strings.IndexByte(separators, text[i]) >= 0 }
	var out strings.Builder
	for i := 0; i < len(text); {
		if strings.HasPrefix(text[i:], part) && isEdge(i-1) && isEdge(i+len(part)) {
			out.WriteString(with)
			i += len(part)
		} else {
			out.WriteByte(text[i])
			i++
		}
	}
	return out.String()
}

// nameParts returns what a path could give to an id: its folders and its file's name, without extensions or placeholders.
func nameParts(name string) []string {
	// In test.out beside test.gold, the extension is all the name that there is.
	for slices.Contains(extensions, strings.ToLower(path.Ext(name))) && name != placeholder+path.Ext(name) {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	var parts []string
	for segment := range strings.SplitSeq(name, "/") {
		for piece := range strings.SplitSeq(segment, placeholder) {
			if piece = strings.Trim(piece, separators); piece != "" {
				parts = append(parts, piece)
			}
		}
	}
	return parts
}

// shortNames returns a different id for each path: as few of its last parts as
// tell it from the others, less the parts that all of them end with.
func shortNames(paths [][]string, fallback string) []string {
	paths = slices.Clone(paths)
	for len(paths) > 1 && all(paths, func(p []string) bool { return len(p) > 1 && last(p, 1) == last(paths[0], 1) }) &&
		!all(paths, func(p []string) bool { return slices.Equal(p, paths[0]) }) {
		for i, p := range paths {
			paths[i] = p[:len(p)-1]
		}
	}
	ends := map[string]int{} // how many different paths end so
	for i, p := range paths {
		if !slices.ContainsFunc(paths[:i], func(other []string) bool { return slices.Equal(other, p) }) {
			for n := range p {
				ends[last(p, n+1)]++
			}
		}
	}
	ids := make([]string, len(paths))
	for i, p := range paths {
		n := 1
		for n < len(p) && ends[last(p, n)] > 1 {
			n++
		}
		id := last(p, n)
		if id == "" || id == "*" {
			id = fallback
		}
		ids[i] = id
		for number := 2; slices.Contains(ids[:i], ids[i]); number++ {
			ids[i] = fmt.Sprintf("%s-%d", id, number)
		}
	}
	return ids
}

// last joins the last n parts.
func last(parts []string, n int) string { return strings.Join(parts[max(0, len(parts)-n):], "-") }

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

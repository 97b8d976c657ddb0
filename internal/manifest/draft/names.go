package draft

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/corral/corral/internal/list"
)

const (
	placeholder = "{corpus}"
	separators  = "/._- "
)

// extensions say nothing about which corpus or parser a file belongs to.
var extensions = []string{
	".gz", ".mrg", ".ptb", ".penn", ".tree", ".trees", ".txt", ".out", ".parsed", ".parse", ".pred",
	".tst", ".gld", ".gold", ".tab", ".tsv",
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
			parts = append(parts, strings.Trim(piece, separators))
		}
	}
	return list.Without(parts, func(part string) bool { return part == "" })
}

// shortNames returns a different id for each path: as few of its last parts as
// tell it from the others, less the parts that all of them end with.
func shortNames(paths [][]string, fallback string) []string {
	for differBeforeLastPart(paths) {
		paths = list.Map(paths, func(p []string) []string { return p[:len(p)-1] })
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

// differBeforeLastPart reports whether all paths have the same last part, and differ in what leads to it.
func differBeforeLastPart(paths [][]string) bool {
	endsAlike := func(p []string) bool { return len(p) > 1 && last(p, 1) == last(paths[0], 1) }
	isFirst := func(p []string) bool { return slices.Equal(p, paths[0]) }
	return list.All(paths, endsAlike) && !list.All(paths, isFirst)
}

// last joins the last n parts.
func last(parts []string, n int) string { return strings.Join(parts[max(0, len(parts)-n):], "-") }

package manifest

// This file matches patterns against the disk. A pattern is a path with {placeholders} and globs, each of which
// matches within one segment.

import (
	"bytes"
	"index/suffixarray"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/timing"
)

// The placeholders that every manifest knows.
const (
	corpusName = "corpus"
	parserName = "parser"
	runName    = "run"
)

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{[\pL\pN_.-]+\}`) })

// wildcard matches a placeholder or a piece of a glob.
var wildcard = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(placeholder().String() + `|\*+|\?|\[[^\]]+\]`)
})

func holds(pattern, name string) bool { return strings.Contains(pattern, "{"+name+"}") }

func isGlob(pattern string) bool { return strings.ContainsAny(pattern, "*?[") }

// bindings are the values of placeholders, by name.
type bindings map[string]string

func (b bindings) with(name, value string) bindings {
	more := bindings{}
	maps.Copy(more, b)
	more[name] = value
	return more
}

// fill replaces the placeholders that b knows, and leaves the rest.
func (b bindings) fill(pattern string) string {
	return placeholder().ReplaceAllStringFunc(pattern, func(braces string) string {
		value, known := b[strings.Trim(braces, "{}")]
		if !known {
			return braces
		}
		return value
	})
}

// unknownIn returns the names of the placeholders that fill would leave.
func (b bindings) unknownIn(pattern string) []string {
	var names []string
	for _, braces := range placeholder().FindAllString(pattern, -1) {
		name := strings.Trim(braces, "{}")
		_, known := b[name]
		if !known {
			names = append(names, name)
		}
	}
	return names
}

// A matcher matches file names against one segment of a pattern.
type matcher struct {
	*regexp.Regexp
	names []string // the placeholder of each group
}

// matcher compiles a segment. Known placeholders stand for their values, whatever characters those hold, and the
// others for any text.
func (b bindings) matcher(segment string) matcher {
	var m matcher
	expr, end := "(?s)^", 0
	for _, at := range wildcard().FindAllStringIndex(segment, -1) {
		expr += regexp.QuoteMeta(segment[end:at[0]])
		piece := segment[at[0]:at[1]]
		end = at[1]
		switch {
		case piece[0] == '*':
			expr += ".*"
		case piece[0] == '?':
			expr += "."
		case piece[0] == '[':
			expr += classExpr(piece)
		case b.unknownIn(piece) == nil:
			expr += regexp.QuoteMeta(string([]rune(b.fill(piece)))) // An expression must be UTF-8, unlike a file's name.
		default:
			expr += "(.+)"
			m.names = append(m.names, b.unknownIn(piece)...)
		}
	}
	m.Regexp = regexp.MustCompile(expr + regexp.QuoteMeta(segment[end:]) + "$")
	return m
}

// classExpr matches one character of a glob's [class], or the brackets as written.
func classExpr(class string) string {
	expr := strings.Replace(class, "[!", "[^", 1)
	_, err := regexp.Compile(expr)
	if err != nil {
		return regexp.QuoteMeta(class)
	}
	return "(?:" + expr + "|" + regexp.QuoteMeta(class) + ")"
}

// match returns b with the placeholders that a file name fills.
func (m matcher) match(name string, b bindings) (bindings, bool) {
	groups := m.FindStringSubmatch(name)
	for i := 1; i < len(groups); i++ {
		earlier, known := b[m.names[i-1]]
		if known && earlier != groups[i] {
			return nil, false
		}
		b = b.with(m.names[i-1], groups[i])
	}
	return b, groups != nil
}

// A disk finds the files that patterns name.
type disk struct {
	dir, absolute string             // the manifest's folder, as given and in full
	listings      map[string]listing // by folder
}

func newDisk(dir string) disk {
	absolute, _ := filepath.Abs(dir) // Without a working folder, no relative path can be read anyway.
	return disk{dir, absolute, map[string]listing{}}
}

// A match is a file, and what the placeholders stand for in its path.
type match struct {
	File
	bindings
}

// tidy returns a pattern with slashes, and with the home folder in place of ~.
func tidy(pattern string) string {
	pattern = strings.ReplaceAll(pattern, `\`, "/")
	home, err := os.UserHomeDir()
	if err == nil && strings.HasPrefix(pattern, "~/") {
		return filepath.ToSlash(home) + pattern[1:]
	}
	return pattern
}

// file returns the file that a pattern names once b is filled in, whether or not it exists.
func (d *disk) file(pattern string, b bindings) File {
	pattern = tidy(pattern)
	return d.named(b.fill(pattern), pattern)
}

// elided starts the Name of a file outside the manifest's folder that has an absolute path.
const elided = "…"

// named returns the file at a path that came from the given pattern. Of an absolute path outside the manifest's
// folder, Name keeps only the part that the pattern varies, for the rest may name a user.
func (d *disk) named(name, pattern string) File {
	if !filepath.IsAbs(name) {
		file := File{filepath.ToSlash(filepath.Clean(name)), filepath.Join(d.dir, name)}
		if file.Path == format.Stdin {
			file.Path = "./" + file.Path // A manifest names only files.
		}
		return file
	}
	inside, err := filepath.Rel(d.absolute, name)
	if err == nil && filepath.IsLocal(inside) {
		return File{filepath.ToSlash(inside), filepath.Clean(name)}
	}
	kept := 1
	varied := wildcard().FindStringIndex(pattern)
	if varied != nil {
		kept += strings.Count(pattern[varied[0]:], "/")
	}
	segments := strings.Split(name, "/")
	end := filepath.Join(segments[max(0, len(segments)-kept):]...)
	return File{elided + "/" + filepath.ToSlash(end), filepath.Clean(name)}
}

// identity returns the same text for a file however its path is spelt.
func (d *disk) identity(f File) string {
	if filepath.IsAbs(f.Path) {
		return f.Path
	}
	return filepath.Join(d.absolute, f.Name)
}

// find returns the files that fit a pattern, in name order.
func (d *disk) find(pattern string, b bindings) []match {
	return slices.DeleteFunc(d.walk(pattern, b), func(m match) bool { return !isFile(m.Path) })
}

// findFiles is find without what the placeholders stand for.
func (d *disk) findFiles(pattern string, b bindings) []File {
	return list.Map(d.find(pattern, b), func(m match) File { return m.File })
}

// walk is find, but its results may be folders or not exist.
func (d *disk) walk(pattern string, b bindings) []match {
	pattern = tidy(pattern)
	found := []match{{bindings: b}} // Until the end, Name is the path so far, with a final slash.
	for segment := range strings.SplitSeq(pattern, "/") {
		var next []match
		for _, m := range found {
			filled := m.Name + m.fill(segment)
			if m.unknownIn(segment) == nil && !isGlob(segment) || exists(d.named(filled, "").Path) {
				next = append(next, match{File{Name: filled + "/"}, m.bindings})
				continue
			}
			matcher := m.matcher(segment)
			for _, name := range d.list(d.named(m.Name, "").Path).candidates(segment, m.bindings) {
				more, ok := matcher.match(name, m.bindings)
				if ok {
					next = append(next, match{File{Name: m.Name + name + "/"}, more})
				}
			}
		}
		found = next
	}
	for i, m := range found {
		found[i].File = d.named(strings.TrimSuffix(m.Name, "/"), pattern)
	}
	return found
}

// A listing is the names in a folder that a pattern may match, in order.
type listing struct {
	names []string
	index *suffixarray.Index // of the names, each between slashes
}

func (d *disk) list(dir string) listing {
	l, done := d.listings[dir]
	if !done {
		entries, _ := os.ReadDir(dir) // A folder that cannot be read holds no match.
		for _, e := range entries {
			if !IsClutter(e.Name()) {
				l.names = append(l.names, e.Name())
			}
		}
		l.index = suffixarray.New([]byte("/" + strings.Join(l.names, "/") + "/"))
		d.listings[dir] = l
	}
	return l
}

// candidates returns the names that hold the id that a segment needs. A folder with the files of all corpora is
// searched once for each corpus, so to try every name each time would take quadratic time.
func (l listing) candidates(segment string, b bindings) []string {
	for _, key := range []string{corpusName, parserName} {
		if !holds(segment, key) || b[key] == "" || strings.Contains(b[key], "/") {
			continue
		}
		var names []string
		text := l.index.Bytes()
		for _, at := range l.index.Lookup([]byte(b[key]), -1) {
			start, end := bytes.LastIndexByte(text[:at], '/')+1, at+bytes.IndexByte(text[at:], '/')
			names = append(names, string(text[start:end]))
		}
		slices.Sort(names)
		return slices.Compact(names)
	}
	return l.names
}

// IsClutter reports whether a file or folder of this name is never data: it is hidden, or left by an editor, an
// archiver or gen run.
func IsClutter(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || strings.HasSuffix(name, timing.Suffix) ||
		slices.Contains([]string{"__MACOSX", "Thumbs.db", "desktop.ini"}, name)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

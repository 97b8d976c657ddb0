package manifest

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/timing"
)

// A disk finds the files that a manifest's paths name.
type disk struct {
	dir      string              // the manifest's folder
	listings map[string][]string // by folder
}

// A match is a file, and what the placeholders stand for in its path.
type match struct {
	File
	bindings
}

// tidy returns a path with slashes, and with the home folder in place of ~.
func tidy(pattern string) string {
	pattern = strings.ReplaceAll(pattern, `\`, "/")
	if rest, found := strings.CutPrefix(pattern, "~/"); found {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.ToSlash(home) + "/" + rest
		}
	}
	return pattern
}

// file returns the file that a pattern names once b is filled in, whether or not it exists.
func (d *disk) file(pattern string, b bindings) File {
	pattern = tidy(pattern)
	return d.named(b.fill(pattern), pattern)
}

// named returns the file at a path that came from the given pattern. Of an
// absolute path outside the manifest's folder, Name keeps only the part that
// the pattern varies, for the rest may name a user.
func (d *disk) named(name, pattern string) File {
	if !filepath.IsAbs(name) {
		file := File{path.Clean(name), filepath.Join(d.dir, name)}
		if file.Path == format.Stdin {
			file.Path = "./" + file.Path // a manifest names only files
		}
		return file
	}
	file := File{Path: filepath.Clean(name)}
	dir, _ := filepath.Abs(d.dir)
	if inside, err := filepath.Rel(dir, name); err == nil && filepath.IsLocal(inside) {
		file.Name = filepath.ToSlash(inside)
		return file
	}
	varied := 0
	if at := wildcard().FindStringIndex(pattern); at != nil {
		varied = strings.Count(pattern[at[0]:], "/")
	}
	segments := strings.Split(name, "/")
	file.Name = "…/" + path.Join(segments[max(0, len(segments)-1-varied):]...)
	return file
}

// find returns the files that fit a pattern, in name order. Globs and unknown
// placeholders match within one segment of the path.
func (d *disk) find(pattern string, b bindings) []match {
	return slices.DeleteFunc(d.walk(pattern, b), func(m match) bool { return !isFile(m.Path) })
}

// walk is find, but its results may be folders or not exist.
func (d *disk) walk(pattern string, b bindings) []match {
	pattern = tidy(pattern)
	type partial struct {
		prefix string
		bindings
	}
	found := []partial{{"", b}}
	for segment := range strings.SplitSeq(pattern, "/") {
		var next []partial
		for _, p := range found {
			filled := p.fill(segment)
			open := slices.ContainsFunc(placeholder().FindAllString(segment, -1), func(braces string) bool { return p.fill(braces) == braces })
			if !open && !isGlob(segment) || exists(d.named(p.prefix+filled, "").Path) {
				next = append(next, partial{p.prefix + filled + "/", p.bindings})
				continue
			}
			m := p.matcher(segment)
			for _, name := range d.list(d.named(p.prefix, "").Path) {
				if more, ok := m.match(name, p.bindings); ok {
					next = append(next, partial{p.prefix + name + "/", more})
				}
			}
		}
		found = next
	}
	matches := make([]match, len(found))
	for i, p := range found {
		matches[i] = match{d.named(strings.TrimSuffix(p.prefix, "/"), pattern), p.bindings}
	}
	return matches
}

// list returns the names in a folder that a pattern may match, in order.
func (d *disk) list(dir string) []string {
	names, done := d.listings[dir]
	if !done {
		entries, _ := os.ReadDir(dir) // a folder that cannot be read holds no match
		for _, e := range entries {
			if !IsClutter(e.Name()) {
				names = append(names, e.Name())
			}
		}
		d.listings[dir] = names
	}
	return names
}

// IsClutter reports whether a file or folder of this name is never data: it is
// hidden, or left by an editor, an archiver or gen run.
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

// identity returns the same text for a file however its path is spelt.
func (f File) identity() string {
	name, _ := filepath.Abs(f.Path)
	return name
}

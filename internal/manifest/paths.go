package manifest

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/corral/corral/internal/spell"
)

// knownPlaceholders reports whether a path holds only placeholders that b or
// also names, and records an error if not.
func (l *loader) knownPlaceholders(v *value, b bindings, also ...string) bool {
	var known []string
	for _, name := range append(slices.Sorted(maps.Keys(b)), also...) {
		known = append(known, "{"+name+"}")
	}
	for _, braces := range placeholder().FindAllString(v.text(), -1) {
		if !slices.Contains(known, braces) && !isFile(l.file(v.text(), b).Path) {
			l.fail(v.line, spell.Fix(braces, known), "%s stands for nothing in this path", braces)
			return false
		}
	}
	return true
}

// files returns the files that a path, a glob or a list of them names. Each must name some.
func (l *loader) files(v *value, b bindings) []File {
	var files []File
	for _, item := range v.list() {
		if !l.knownPlaceholders(item, b) {
			continue
		}
		matches := l.find(item.text(), b)
		if len(matches) == 0 {
			l.missing(item, b)
		}
		for _, m := range matches {
			files = append(files, m.File)
		}
	}
	return files
}

// oneFile returns the file that a path names, which must exist; the zero File if v is not given.
func (l *loader) oneFile(v *value) File {
	files := l.files(v, nil)
	if len(files) > 1 {
		l.several(v, files[0], files[1])
	}
	if len(files) == 0 {
		return File{}
	}
	return files[0]
}

// expected returns the file that a path names, whether or not it exists. A glob may match one file.
func (l *loader) expected(v *value, b bindings) File {
	if isGlob(v.text()) {
		if matches := l.find(v.text(), b); len(matches) > 0 {
			if len(matches) > 1 {
				l.several(v, matches[0].File, matches[1].File)
			}
			return matches[0].File
		}
	}
	return l.file(v.text(), b)
}

func (l *loader) several(v *value, first, second File) {
	l.fail(v.line, "narrow the pattern, or join the files", "one file is due here, but the pattern matches %s and %s", first.Name, second.Name)
}

// missing records that a path names no file.
func (l *loader) missing(v *value, b bindings) {
	file := l.file(v.text(), b)
	switch {
	case exists(file.Path):
		l.fail(v.line, "name a file, or all in the folder with "+file.Name+"/*", "%s is a folder", file.Name)
	case wildcard().MatchString(file.Name):
		l.fail(v.line, l.pathFix(file), "no file matches %s", file.Name)
	default:
		l.fail(v.line, l.pathFix(file), "there is no file %s", file.Name)
	}
}

// pathFix suggests the nearest name for the first part of a path that does not exist.
func (l *loader) pathFix(file File) string {
	if strings.Contains(file.Name, "**") {
		return "** does not reach through folders, so write one */ for each level"
	}
	if strings.Contains(placeholder().ReplaceAllString(file.Name, ""), "{") {
		return "{a,b} is not expanded, so give a list of paths"
	}
	wrong := file.Path
	for dir := filepath.Dir(wrong); !exists(dir) && dir != wrong; dir = filepath.Dir(dir) {
		wrong = dir
	}
	name, names := filepath.Base(wrong), l.list(filepath.Dir(wrong))
	if len(names) > 0 && wildcard().MatchString(name) {
		return "its folder holds " + strings.Join(names[:min(3, len(names))], ", ")
	}
	if nearest, near := spell.Nearest(name, names); near && nearest != name {
		return spell.Fix(name, names)
	}
	return "paths are relative to the manifest's folder"
}

// byCorpus returns the path for each corpus from a key that holds one pattern
// for them all, or a mapping from their ids.
func (l *loader) byCorpus(v *value, key string) map[string]*value {
	paths := map[string]*value{}
	for _, e := range v.all() {
		if e.sound() && l.isCorpus(e.key, e.line) {
			paths[e.key] = e.value
		}
	}
	if v.text() == "" {
		return paths
	}
	if len(l.m.Corpora) > 1 && !holds(v.text(), corpusName) {
		l.fail(v.line, "put {corpus} in the path, or map each corpus id to a file", "%s names one file, but there are %d corpora", key, len(l.m.Corpora))
	}
	for _, c := range l.m.Corpora {
		paths[c.ID] = v
	}
	return paths
}

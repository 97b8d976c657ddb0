package manifest

// This file turns the paths of a manifest into files, and says why if there are none.

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/spell"
)

// A path is a pattern as it is written, with its placeholders and globs.
type path struct {
	text string
	line int
}

// A pathByCorpus is one pattern for all corpora, or a mapping from their ids to paths.
type pathByCorpus = either[path, mapping[path]]

func pathsIn(paths pathByCorpus) []path {
	var all []path
	if paths.One.text != "" {
		all = append(all, paths.One)
	}
	for _, p := range paths.Many {
		all = append(all, p.Value)
	}
	return all
}

type corpusPath struct {
	corpus string
	path
}

// byCorpus returns the path for each corpus that has one.
func (l *loader) byCorpus(field *pathByCorpus) []corpusPath {
	var paths []corpusPath
	for _, p := range field.Many {
		if l.require(&l.corpora, p.Key, p.Line) {
			paths = append(paths, corpusPath{p.Key, p.Value})
		}
	}
	if field.One.text == "" {
		return paths
	}
	if len(l.corpora.ids) > 1 && !holds(field.One.text, corpusName) {
		l.fail(field.One.line, "put {corpus} in the path, or map each corpus id to a file",
			"%s names one file, but there are %d corpora", l.at(field).key, len(l.corpora.ids))
	}
	for _, id := range l.corpora.ids {
		paths = append(paths, corpusPath{id, field.One})
	}
	return paths
}

// knownPlaceholders reports whether a path holds only placeholders that b or also names, and records an error if not.
func (l *loader) knownPlaceholders(p path, b bindings, also ...string) bool {
	for _, name := range b.unknownIn(p.text) {
		if slices.Contains(also, name) || isFile(l.file(p.text, b).Path) {
			continue
		}
		braced := func(name string) string { return "{" + name + "}" }
		known := list.Map(append(slices.Sorted(maps.Keys(b)), also...), braced)
		l.fail(p.line, spell.Fix(braced(name), known), "{%s} stands for nothing in this path", name)
		return false
	}
	return true
}

// files returns the files that paths name. Each must name some.
func (l *loader) files(paths []path, b bindings) []File {
	var files []File
	for _, p := range paths {
		if !l.knownPlaceholders(p, b) {
			continue
		}
		found := l.findFiles(p.text, b)
		if len(found) == 0 {
			l.missing(p, b)
		}
		files = append(files, found...)
	}
	return files
}

// oneFile returns the file that a path names, which must exist. After an error it returns the zero File.
func (l *loader) oneFile(p path, b bindings) File {
	if len(l.files([]path{p}, b)) == 0 {
		return File{}
	}
	return l.expected(p, b)
}

// expected returns the file that a path names, whether or not it exists. A glob may match one file.
func (l *loader) expected(p path, b bindings) File {
	var matches []match
	if isGlob(p.text) {
		matches = l.find(p.text, b)
	}
	if len(matches) == 0 {
		return l.file(p.text, b)
	}
	if len(matches) > 1 {
		l.fail(p.line, "narrow the pattern, or join the files",
			"one file is due here, but the pattern matches %s and %s", matches[0].Name, matches[1].Name)
	}
	return matches[0].File
}

// missing records that a path names no file.
func (l *loader) missing(p path, b bindings) {
	file := l.file(p.text, b)
	switch {
	case exists(file.Path):
		l.fail(p.line, "name a file, or all in the folder with "+file.Name+"/*", "%s is a folder", file.Name)
	case wildcard().MatchString(file.Name):
		l.fail(p.line, l.pathFix(file), "no file matches %s", file.Name)
	default:
		l.fail(p.line, l.pathFix(file), "there is no file %s", file.Name)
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
	name, names := filepath.Base(wrong), l.list(filepath.Dir(wrong)).names
	if len(names) > 0 && wildcard().MatchString(name) {
		return "its folder holds " + strings.Join(names[:min(3, len(names))], ", ")
	}
	nearest, near := spell.Nearest(name, names)
	if near && nearest != name {
		return spell.Fix(name, names)
	}
	return "paths are relative to the manifest's folder"
}

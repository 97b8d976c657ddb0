package manifest

// This file looks at all the files of a study together.

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/corral/corral/internal/timing"
)

// A use is what a file is named for.
type use struct {
	owner    string // an id, or a key
	corpus   string // "" if the file is not the owner's for one corpus
	line     int
	isOutput bool
	written  bool // by gen run
}

// eachFile visits every file that the manifest names, in a fixed order. The visitor may change the file.
func (m *Manifest) eachFile(visit func(*File, use)) {
	one := func(file *File, u use) {
		if file.Path != "" {
			visit(file, u)
		}
	}
	all := func(files []File, u use) {
		for i := range files {
			one(&files[i], u)
		}
	}
	keyed := func(files map[string]File, u use) {
		for _, key := range slices.Sorted(maps.Keys(files)) {
			file := files[key]
			u.corpus = key
			one(&file, u)
			if file != files[key] {
				files[key] = file
			}
		}
	}
	one(&m.Intro, use{owner: "intro"})
	keyed(m.Notes, use{owner: "notes"})
	one(&m.Scoring.Prm, use{owner: "prm"})
	one(&m.Scoring.HeadRules, use{owner: "head_rules"})
	for _, c := range m.Corpora {
		all(c.Trees, use{owner: c.ID, line: c.Line})
		all(c.Dependencies, use{owner: c.ID, line: c.Line})
	}
	for _, s := range m.Slicings {
		keyed(s.Files, use{owner: s.Name, line: s.Line})
		for _, c := range m.Corpora {
			all(s.Unseen[c.ID], use{owner: s.Name, line: s.Line})
		}
	}
	for _, f := range m.Frameworks {
		all(f.Source, use{owner: f.ID, line: f.Line})
		all(f.Target, use{owner: f.ID, line: f.Line})
		keyed(f.Gold, use{owner: f.ID, line: f.Line})
	}
	for _, p := range m.Parsers {
		for _, c := range m.Corpora {
			all(p.Outputs[c.ID], use{owner: p.ID, corpus: c.ID, line: p.Line, isOutput: true, written: p.Run.isSet()})
			all(p.Run.Train[c.ID], use{owner: p.ID, line: p.Line})
		}
		keyed(p.NBest, use{owner: p.ID, line: p.Line, written: p.Run.isSet()})
	}
}

// Inputs returns the manifest itself and every file that it names, each once, with the timing record of each output.
// Some of them may not exist.
func (m *Manifest) Inputs() []File {
	files := []File{{m.File, filepath.Join(m.Dir, m.File)}}
	seen := map[string]bool{files[0].Path: true}
	add := func(file File) {
		if !seen[file.Path] {
			seen[file.Path] = true
			files = append(files, file)
		}
	}
	m.eachFile(func(file *File, u use) {
		add(*file)
		if u.isOutput {
			add(File{file.Name + timing.Suffix, file.Path + timing.Suffix})
		}
	})
	return files
}

// tellFilesApart renames different files whose absolute paths were shortened to the same name, as in
// "…(berkeley)/news.mrg". To show more of the path instead could give away a user's name.
func (m *Manifest) tellFilesApart() {
	first, shared := map[string]string{}, map[string]bool{} // by name
	m.eachFile(func(file *File, _ use) {
		if first[file.Name] == "" {
			first[file.Name] = file.Path
		}
		shared[file.Name] = shared[file.Name] || first[file.Name] != file.Path
	})
	renamed, count := map[string]string{}, map[string]int{} // by path, and by new name
	m.eachFile(func(file *File, u use) {
		end, isElided := strings.CutPrefix(file.Name, elided)
		if !isElided || !shared[file.Name] {
			return
		}
		if renamed[file.Path] == "" {
			owner := u.owner
			if !strings.Contains(end, u.corpus) {
				owner += ", " + u.corpus
			}
			count[owner+end]++
			if count[owner+end] > 1 {
				owner += fmt.Sprintf(", %d", count[owner+end])
			}
			renamed[file.Path] = elided + "(" + owner + ")" + end
		}
		file.Name = renamed[file.Path]
	})
}

// portable returns the same text for names that macOS or Windows takes for one: those that differ in case, in Unicode
// normal form, or in dots and spaces at the end of a segment.
func portable(name string) string {
	segments := strings.Split(cases.Fold().String(norm.NFD.String(filepath.ToSlash(name))), "/")
	for i := range segments {
		segments[i] = strings.TrimRight(segments[i], ". ")
	}
	return strings.Join(segments, "/")
}

// checkFiles makes sure that no file has two parts that exclude each other, on this system or on another.
// A clash is an error if gen run would write over a file, and a warning if the study only cannot be copied there.
func (l *loader) checkFiles() {
	warned := l.checkIDs()
	// Windows keeps the names of devices for itself, and allows neither a dot or space at the end, nor some signs.
	device := regexp.MustCompile(`(?i)(^|/)(con|prn|aux|nul|com\d|lpt\d) *(\.|/|$)|[^./][. ]+(/|$)`)
	const signs = `<>:"|?*`

	type claim struct {
		File
		use
	}
	claims, failed := map[string]claim{}, map[int]bool{} // by portable identity, and by line
	l.m.eachFile(func(file *File, u use) {
		if !warned[u.owner] && (device.MatchString(file.Name) || u.written && strings.ContainsAny(file.Name, signs)) {
			warned[u.owner] = true
			l.warn(u.line, "choose another id or path", "%s cannot be the name of a file on Windows", file.Name)
		}
		key := portable(l.identity(*file))
		other, taken := claims[key]
		if !taken || u.written && !other.written {
			claims[key] = claim{*file, u}
		}
		same := l.identity(*file) == l.identity(other.File)
		switch {
		case !taken || failed[u.line]:
		case same && u.written && other.written && (u.owner != other.owner || u.corpus != other.corpus):
			failed[u.line] = true
			l.fail(u.line, "give each its own output", "the parser on line %d writes to %s too", other.line, file.Name)
		case !same && (u.written || other.written):
			failed[u.line] = true
			l.fail(u.line, "rename one", "%s and %s are one file on macOS or Windows, so gen run would write over it",
				other.Name, file.Name)
		case !same && !warned[u.owner]:
			warned[u.owner] = true
			l.warn(u.line, "rename one", "%s and %s are one file on macOS or Windows", other.Name, file.Name)
		}
	})
	for _, p := range l.m.Parsers {
		for _, corpus := range slices.Sorted(maps.Keys(p.NBest)) {
			isList := func(output File) bool { return l.identity(output) == l.identity(p.NBest[corpus]) }
			if slices.ContainsFunc(p.Outputs[corpus], isList) {
				l.fail(p.Line, "give the lists a file of their own", "output and nbest are both %s", p.NBest[corpus].Name)
				break
			}
		}
	}
}

// checkIDs warns of ids that would give their files the same name on macOS or Windows, and returns them.
func (l *loader) checkIDs() map[string]bool {
	warned, first := map[string]bool{}, map[[2]string]string{}
	check := func(kind, id string, line int) {
		key := [2]string{kind, portable(id)}
		if first[key] == "" {
			first[key] = id
			return
		}
		warned[id] = true
		l.warn(line, "rename one", "the %s %+q and %+q have the same name on macOS or Windows", kind, first[key], id)
	}
	for _, c := range l.m.Corpora {
		check("corpora", c.ID, c.Line)
	}
	for _, p := range l.m.Parsers {
		check("parsers", p.ID, p.Line)
	}
	return warned
}

package manifest

// This file finds the corpora, parsers and runs that patterns stand for.

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// discoverCorpora returns the corpora that an entry's patterns find, in name order.
// Each keeps only the kinds of gold that it has.
func (l *loader) discoverCorpora(e *corpusEntry) []*corpusEntry {
	var patterns []path
	found := map[string][2][]File{} // by id: trees, and dependencies
	for kind, paths := range [][]path{e.Trees, e.Dependencies} {
		for _, p := range paths {
			if !holds(p.text, corpusName) {
				continue
			}
			if !l.knownPlaceholders(p, nil, corpusName) {
				return nil
			}
			patterns = append(patterns, p)
			for _, m := range l.find(p.text, nil) {
				files := found[m.bindings[corpusName]]
				files[kind] = append(files[kind], m.File)
				found[m.bindings[corpusName]] = files
			}
		}
	}
	if len(patterns) == 0 {
		l.needsID(&l.corpora, e, e.sources(), "trees or dependencies")
		return nil
	}

	ids := slices.Sorted(maps.Keys(found))
	taken := l.takenFiles(ids, true)
	var corpora []*corpusEntry
	for _, id := range ids {
		isGold := func(f File) bool {
			owner, isTaken := taken[l.identity(f)]
			return !isTaken || owner == id
		}
		one := withID(l, e, id)
		for kind, gold := range []*[]path{&one.Trees, &one.Dependencies} {
			if !slices.ContainsFunc(found[id][kind], isGold) {
				*gold = nil
				delete(l.places, gold)
			}
		}
		if one.Trees != nil || one.Dependencies != nil {
			corpora = append(corpora, one)
		}
	}
	for _, p := range patterns {
		if len(corpora) == 0 || len(l.find(p.text, nil)) == 0 {
			l.missing(p, nil)
		}
	}
	return corpora
}

// takenFiles returns the files to which the manifest already gives a part, so that no pattern finds them. Each maps
// to the one of corpora that its path is filled in with, or else to "".
func (l *loader) takenFiles(corpora []string, withOutputs bool) map[string]string {
	taken := map[string]string{}
	for _, file := range l.m.Inputs() {
		taken[l.identity(file)] = ""
	}
	for _, note := range l.doc.Notes {
		taken[l.identity(note.Value)] = ""
	}
	take := func(paths []path, b bindings) {
		for _, p := range paths {
			fillings := corpora
			if !holds(p.text, corpusName) {
				fillings = []string{""}
			}
			for _, corpus := range fillings {
				for _, file := range l.findFiles(p.text, b.with(corpusName, corpus)) {
					taken[l.identity(file)] = corpus
				}
			}
		}
	}
	for _, e := range l.doc.Frameworks {
		take(slices.Concat(pathsIn(e.Gold), e.Train.Source, e.Train.Target), nil)
	}
	for _, e := range l.doc.Parsers {
		b := bindings{}
		if e.ID != "" && e.Grid == nil {
			b[parserName] = e.ID
		}
		take(slices.Concat(e.Train, pathsIn(e.NBest)), b)
		for _, p := range pathsIn(e.Output) {
			if withOutputs && holds(p.text, corpusName) {
				take([]path{p}, b)
			}
		}
	}
	return taken
}

// discoverParsers returns the parsers for which an entry's pattern finds some output, in name order.
func (l *loader) discoverParsers(e *parserEntry) []*parserEntry {
	paths := pathsIn(e.Output)
	if !slices.ContainsFunc(paths, func(p path) bool { return holds(p.text, parserName) }) {
		l.needsID(&l.parsers, e, []any{&e.Output}, "output")
		return nil
	}
	taken, b := l.takenFiles(l.corpora.ids, false), pathBindings(e.params())
	ids := map[string]bool{}
	for _, p := range l.byCorpus(&e.Output) {
		if !l.knownPlaceholders(p.path, b, corpusName, parserName, runName) {
			return nil
		}
		for _, m := range l.find(p.text, b.with(corpusName, p.corpus)) {
			_, isTaken := taken[l.identity(m.File)]
			if !isTaken && m.bindings[parserName] != "" {
				ids[m.bindings[parserName]] = true
			}
		}
	}
	if len(ids) == 0 && !l.corpora.inDoubt {
		file := l.file(paths[0].text, b)
		l.fail(paths[0].line, l.pathFix(file), "no file matches %s for any corpus", file.Name)
	}
	var parsers []*parserEntry
	for _, id := range slices.Sorted(maps.Keys(ids)) {
		parsers = append(parsers, withID(l, e, id))
	}
	return parsers
}

// discoverRuns returns what {run} stands for in a parser's outputs, in name order.
func (l *loader) discoverRuns(paths []corpusPath, b bindings) []string {
	runs := map[string]bool{}
	for _, p := range paths {
		if holds(p.text, runName) {
			for _, m := range l.find(p.text, b.with(corpusName, p.corpus)) {
				runs[m.bindings[runName]] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(runs))
}

// warnOfIdleFolders names each folder that a pattern could take for a parser's, but in which it finds no output,
// so that misnamed files do not go unseen.
func (l *loader) warnOfIdleFolders() {
	used := map[string]bool{}
	l.m.eachFile(func(file *File, _ use) {
		for dir := filepath.Dir(l.identity(*file)); !used[dir]; dir = filepath.Dir(dir) {
			used[dir] = true
		}
	})
	for _, e := range l.doc.Parsers {
		output := e.Output.One
		above, below, found := strings.Cut(output.text, "/{parser}/")
		if !found || e.ID != "" || holds(above, corpusName) {
			continue
		}
		for _, m := range l.walk(above+"/{parser}", nil) {
			if len(l.list(m.Path).names) > 0 && !used[l.identity(m.File)] {
				l.warn(output.line, "rename its files, or list the parser by its id",
					"%s is left out, since nothing in it fits %s", m.Name, below)
			}
		}
	}
}

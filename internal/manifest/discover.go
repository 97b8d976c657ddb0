package manifest

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// goldKeys are a corpus's keys that name files.
var goldKeys = []string{"trees", "dependencies"}

// discoverCorpora returns the corpora that an entry's patterns find, in name
// order. Each keeps only the kinds of gold that it has.
func (l *loader) discoverCorpora(e *value) []member {
	var patterns []*value
	found := map[string][]match{} // by gold key
	ids := map[string]bool{}
	for _, key := range goldKeys {
		for _, v := range e.get(key).list() {
			if holds(v.text(), corpusName) {
				if !l.knownPlaceholders(v, nil, corpusName) {
					return nil
				}
				patterns = append(patterns, v)
				for _, m := range l.find(v.text(), nil) {
					found[key] = append(found[key], m)
					ids[m.bindings[corpusName]] = true
				}
			}
		}
	}
	if len(patterns) == 0 {
		l.needsID(e, "corpus", "trees or dependencies")
		return nil
	}

	taken := l.takenFiles(slices.Sorted(maps.Keys(ids)), "gold", "train", "nbest", "output")
	isGoldOf := func(id string, m match) bool {
		owner, isTaken := taken[m.identity()]
		return m.bindings[corpusName] == id && (!isTaken || owner == id)
	}
	var members []member
	for _, id := range slices.Sorted(maps.Keys(ids)) {
		m := member{id: id, value: e, found: true}
		for _, key := range goldKeys {
			if !slices.ContainsFunc(found[key], func(f match) bool { return isGoldOf(id, f) }) {
				m.value = m.without(key)
			}
		}
		if m.get("trees") != nil || m.get("dependencies") != nil {
			members = append(members, m)
		}
	}
	for _, v := range patterns {
		if len(members) == 0 || len(l.find(v.text(), nil)) == 0 {
			l.missing(v, nil)
		}
	}
	return members
}

// takenFiles returns the files that the manifest names as prose, as rules, or
// under the given keys of its frameworks and parsers. Each maps to the one of
// corpora that its path is filled in with, or else to "".
func (l *loader) takenFiles(corpora []string, keys ...string) map[string]string {
	taken := map[string]string{l.file(l.m.File, nil).identity(): ""}
	take := func(pattern string, b bindings) {
		for _, m := range l.find(pattern, b) {
			taken[m.identity()] = b[corpusName]
		}
	}
	scoring := l.root.get("scoring")
	for _, pattern := range pathsIn(l.root.get("intro"), l.root.get("notes"), scoring.get("prm"), scoring.get("head_rules")) {
		take(pattern, nil)
	}
	for _, e := range slices.Concat(l.root.get("frameworks").list(), l.root.get("parsers").list()) {
		var b bindings
		if id := e.get("id").text(); id != "" && e.get("grid") == nil {
			b = b.with(parserName, id)
		}
		for _, key := range keys {
			for _, pattern := range pathsIn(e.get(key)) {
				if holds(pattern, corpusName) {
					for _, id := range corpora {
						take(pattern, b.with(corpusName, id))
					}
				} else if key != "output" {
					take(pattern, b)
				}
			}
		}
	}
	return taken
}

// pathsIn returns every scalar under the values.
func pathsIn(values ...*value) (paths []string) {
	for _, v := range values {
		paths = append(paths, v.texts()...)
		for _, e := range v.all() {
			paths = append(paths, pathsIn(e.value)...)
		}
	}
	return paths
}

// discoverParsers returns the parsers for which an entry's pattern finds some output, in name order.
func (l *loader) discoverParsers(e *value) []member {
	output := e.get("output")
	if !slices.ContainsFunc(pathsIn(output), func(path string) bool { return holds(path, parserName) }) {
		l.needsID(e, "parser", "output")
		return nil
	}
	taken := l.takenFiles(l.corpusIDs(), "gold", "train", "nbest")
	for _, c := range l.m.Corpora {
		for _, gold := range slices.Concat(c.Trees, c.Dependencies) {
			taken[gold.identity()] = c.ID
		}
	}
	b := bindParams(paramsOf(e), slug)
	ids := map[string]bool{}
	for corpus, v := range l.byCorpus(output, "output") {
		if !l.knownPlaceholders(v, b, corpusName, parserName, runName) {
			return nil
		}
		for _, m := range l.find(v.text(), b.with(corpusName, corpus)) {
			if _, isTaken := taken[m.identity()]; !isTaken && m.bindings[parserName] != "" {
				ids[m.bindings[parserName]] = true
			}
		}
	}
	if len(ids) == 0 && !l.corporaInDoubt {
		l.fail(output.line, l.pathFix(l.file(pathsIn(output)[0], b)), "no file matches %s for any corpus", l.file(pathsIn(output)[0], b).Name)
	}
	var members []member
	for _, id := range slices.Sorted(maps.Keys(ids)) {
		members = append(members, member{id: id, value: e, found: true})
	}
	return members
}

// warnOfIdleFolders names each folder that a pattern could take for a parser's,
// but in which it finds no output, so that misnamed files do not go unseen.
func (l *loader) warnOfIdleFolders() {
	used := map[string]bool{}
	use := func(files []File) {
		for _, f := range files {
			for dir := filepath.Dir(f.identity()); !used[dir]; dir = filepath.Dir(dir) {
				used[dir] = true
			}
		}
	}
	for _, c := range l.m.Corpora {
		use(slices.Concat(c.Trees, c.Dependencies))
		for _, p := range l.m.Parsers {
			use(p.Outputs[c.ID])
		}
	}
	for _, e := range l.root.get("parsers").list() {
		output := e.get("output")
		above, below, found := strings.Cut(output.text(), "/{parser}/")
		if !found || e.get("id") != nil || holds(above, corpusName) {
			continue
		}
		for _, m := range l.walk(above+"/{parser}", nil) {
			if len(l.list(m.Path)) > 0 && !used[m.identity()] {
				l.warn(output.line, "rename its files, or list the parser by its id", "%s is left out, since nothing in it fits %s", m.Name, below)
			}
		}
	}
}

// discoverRuns returns what {run} stands for in a parser's outputs, in name order.
func (l *loader) discoverRuns(paths map[string]*value, b bindings) []string {
	runs := map[string]bool{}
	for corpus, v := range paths {
		if holds(v.text(), runName) {
			for _, m := range l.find(v.text(), b.with(corpusName, corpus)) {
				runs[m.bindings[runName]] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(runs))
}

// needsID records that an entry has neither an id nor a pattern, unless a fault in it may be the reason.
func (l *loader) needsID(e *value, kind, keys string) {
	if !slices.ContainsFunc(e.all(), func(e entry) bool { return e.faulty && strings.Contains(keys, e.key) }) {
		l.fail(e.line, "give it an id, or put {"+kind+"} in its "+keys, "this %s has no id", kind)
	}
}

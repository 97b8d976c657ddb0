package manifest

import (
	"maps"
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

	taken := l.takenFiles(slices.Collect(maps.Keys(ids)))
	var members []member
	for _, id := range slices.Sorted(maps.Keys(ids)) {
		m := member{id: id, value: e, found: true}
		for _, key := range goldKeys {
			if !slices.ContainsFunc(found[key], func(f match) bool { return f.bindings[corpusName] == id && !taken[f.identity()] }) {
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

// takenFiles returns the files to which the manifest gives a part other than
// that of a corpus's gold or a parser's output, given the ids of the corpora.
func (l *loader) takenFiles(corpora []string) map[string]bool {
	taken := map[string]bool{l.file(l.m.File, nil).identity(): true}
	take := func(v *value, b bindings) {
		for _, pattern := range pathsIn(v) {
			for _, m := range l.find(pattern, b) {
				taken[m.identity()] = true
			}
		}
	}
	take(l.root.get("intro"), nil)
	take(l.root.get("notes"), nil)
	take(l.root.get("scoring").get("prm"), nil)
	take(l.root.get("scoring").get("head_rules"), nil)
	for _, e := range slices.Concat(l.root.get("frameworks").list(), l.root.get("parsers").list()) {
		for _, id := range corpora {
			b := bindings{corpusName: id}
			if own := e.get("id").text(); own != "" {
				b[parserName] = own
			}
			take(e.get("train"), b)
			take(e.get("gold"), b)
			take(e.get("nbest"), b)
		}
	}
	return taken
}

// pathsIn returns every scalar under v.
func pathsIn(v *value) []string {
	paths := v.texts()
	for _, e := range v.all() {
		paths = append(paths, pathsIn(e.value)...)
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
	taken := l.takenFiles(l.corpusIDs())
	for _, c := range l.m.Corpora {
		for _, gold := range slices.Concat(c.Trees, c.Dependencies) {
			taken[gold.identity()] = true
		}
	}
	b := bindParams(paramsOf(e), slug)
	ids := map[string]bool{}
	for corpus, v := range l.byCorpus(output, "output") {
		if !l.knownPlaceholders(v, b, corpusName, parserName, runName) {
			return nil
		}
		for _, m := range l.find(v.text(), b.with(corpusName, corpus)) {
			if id := m.bindings[parserName]; id != "" && !taken[m.identity()] {
				ids[id] = true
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

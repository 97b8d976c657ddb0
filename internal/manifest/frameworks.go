package manifest

import (
	"maps"
	"slices"
)

func (l *loader) readFrameworks() {
	r := roster{faults: &l.faults, kind: "framework"}
	r.gather(l.root.get("frameworks"), func(e *value) []member {
		l.fail(e.line, "give it an id", "this framework has no id")
		return nil
	})
	l.frameworksInDoubt = r.inDoubt
	for _, m := range r.members {
		train := m.get("train")
		if train == nil || train.sound() && (train.get("source") == nil || train.get("target") == nil) {
			l.fail(m.line, "give it train: {source: FILE, target: FILE}", "the framework %q has no parallel treebank to learn from", m.id)
		}
		if m.id == "ptb" {
			l.fail(m.line, "choose another id", "ptb is the name of the gold's own framework")
		}
		l.m.Frameworks = append(l.m.Frameworks, Framework{
			ID:     m.id,
			Name:   m.get("name").textOr(m.id),
			Line:   m.line,
			Gold:   l.frameworkGold(m.get("gold")),
			Source: l.files(train.get("source"), nil),
			Target: l.files(train.get("target"), nil),
			Method: m.get("method").textOr("spans"),
		})
	}
}

// frameworkGold returns the files that exist. A pattern must find one, and a path for one corpus must exist.
func (l *loader) frameworkGold(gold *value) map[string]File {
	files := map[string]File{}
	paths := l.byCorpus(gold, "gold")
	for _, id := range slices.Sorted(maps.Keys(paths)) {
		v, b := paths[id], bindings{corpusName: id}
		if !l.knownPlaceholders(v, b) {
			return nil
		}
		if file := l.expected(v, b); isFile(file.Path) {
			files[id] = file
		} else if v != gold {
			l.missing(v, b)
		}
	}
	if len(files) == 0 && gold.text() != "" && !l.corporaInDoubt {
		l.missing(gold, nil)
	}
	return files
}

package manifest

import (
	"cmp"
	"slices"

	"github.com/corral/corral/internal/list"
)

// A corpusEntry is an item of corpora as it is written.
type corpusEntry struct {
	Corpus
	Trees        []path   `doc:"Gold trees: a file, a glob joined in name order, or a list of these."`
	Dependencies []path   `doc:"Gold dependencies: a file, a glob joined in name order, or a list of these."`
	Group        []string `doc:"The groups that the corpus belongs to."`
	Text         string   `doc:"hidden keeps every word of the corpus out of the site." oneof:"shown hidden"`
	Role         string   `doc:"dev keeps the corpus out of the averages, and picks the best of a series." oneof:"test dev"`
}

func (e *corpusEntry) id() *string    { return &e.ID }
func (e *corpusEntry) sources() []any { return []any{&e.Trees, &e.Dependencies} }

func (l *loader) readCorpora() {
	entries := gather(l, &l.corpora, &l.doc.Corpora, l.discoverCorpora)
	for _, e := range entries {
		c, b := e.Corpus, bindings{corpusName: e.ID}
		c.Name, c.Line = b.fill(cmp.Or(c.Name, c.ID)), l.at(e).line
		c.Trees, c.Dependencies = l.files(e.Trees, b), l.files(e.Dependencies, b)
		c.Hidden, c.Dev = e.Text == "hidden", e.Role == "dev"
		l.needsSource(&l.corpora, c.ID, c.Line, e.sources(), "gold", "give it trees or dependencies")
		l.m.Corpora = append(l.m.Corpora, c)
	}
	switch {
	case l.corpora.inDoubt:
	case len(entries) == 0:
		l.fail(l.at(&l.doc).line, "list the gold files under corpora", "the manifest has no corpus")
		l.corpora.inDoubt = true
	case !slices.ContainsFunc(l.m.Corpora, func(c Corpus) bool { return !c.Dev }):
		l.fail(l.at(&entries[0].Role).line, "remove role from a corpus to test on",
			"every corpus has role: dev, so none is left for the averages")
	}
	l.readGroups(entries)
}

// readGroups joins the groups key with each corpus's own group key.
func (l *loader) readGroups(corpora []*corpusEntry) {
	index, isMember := map[string]int{}, map[[2]string]bool{}
	add := func(name, id string) {
		_, known := index[name]
		if !known {
			index[name] = len(l.m.Groups)
			l.m.Groups = append(l.m.Groups, Group{Name: name})
		}
		if !isMember[[2]string{name, id}] {
			isMember[[2]string{name, id}] = true
			group := &l.m.Groups[index[name]]
			group.Corpora = append(group.Corpora, id)
		}
	}
	for _, group := range l.doc.Groups {
		if len(group.Value) == 0 {
			l.fail(group.Line, "list corpus ids, or remove it", "the group %q is empty", group.Key)
		}
		for i, pattern := range group.Value {
			var ids []string
			if isGlob(pattern) && !l.corpora.has(pattern) {
				ids = list.Filter(l.corpora.ids, bindings{}.matcher(pattern).MatchString)
			}
			if len(ids) == 0 && l.require(&l.corpora, pattern, cmp.Or(l.at(&group.Value[i]).line, group.Line)) {
				ids = []string{pattern}
			}
			for _, id := range ids {
				add(group.Key, id)
			}
		}
	}
	for _, e := range corpora {
		for _, name := range e.Group {
			add(name, e.ID)
		}
	}
}

// checkGroupsToAverage makes sure that each corpus has one weight in a mean over groups.
func (l *loader) checkGroupsToAverage(line int) {
	if len(l.m.Groups) == 0 && !l.corpora.inDoubt {
		l.warn(line, "list them under groups, or give each corpus a group", "average: groups has no effect without groups")
	}
	groupOf := map[string]string{}
	for _, group := range l.m.Groups {
		for _, id := range group.Corpora {
			other, taken := groupOf[id]
			if taken {
				l.fail(line, "keep each corpus in one group, or remove average",
					"the groups %q and %q both hold %s, which would count twice in their mean", other, group.Name, id)
				break
			}
			groupOf[id] = group.Name
		}
	}
}

// A frameworkEntry is an item of frameworks as it is written.
type frameworkEntry struct {
	Framework
	Gold  pathByCorpus `doc:"The corpora's gold trees in this framework: a path with {corpus}, or one for each corpus id."`
	Train struct {
		Source []path `doc:"Training trees in this framework."`
		Target []path `doc:"The same sentences, bracketed as the corpora's gold is."`
	} `doc:"The parallel treebank that the converter learns from."`
}

func (e *frameworkEntry) id() *string    { return &e.ID }
func (e *frameworkEntry) sources() []any { return nil }

func (l *loader) readFrameworks() {
	entries := gather(l, &l.frameworks, &l.doc.Frameworks, func(e *frameworkEntry) []*frameworkEntry {
		l.fail(l.at(e).line, "give it an id", "this framework has no id")
		return nil
	})
	for _, e := range entries {
		f := e.Framework
		f.Name, f.Line, f.Method = cmp.Or(f.Name, f.ID), l.at(e).line, cmp.Or(f.Method, "spans")
		if f.ID == "ptb" {
			l.fail(f.Line, "choose another id", "ptb is the name of the gold's own framework")
		}
		if !l.at(&e.Train).faulty && !(l.at(&e.Train.Source).given() && l.at(&e.Train.Target).given()) {
			l.fail(f.Line, "give it train: {source: FILE, target: FILE}",
				"the framework %q has no parallel treebank to learn from", f.ID)
		}
		f.Source, f.Target = l.files(e.Train.Source, nil), l.files(e.Train.Target, nil)
		f.Gold = l.frameworkGold(&e.Gold)
		l.m.Frameworks = append(l.m.Frameworks, f)
	}
}

// frameworkGold returns the files that exist. A pattern must find one, and a path for one corpus must exist.
func (l *loader) frameworkGold(gold *pathByCorpus) map[string]File {
	files := map[string]File{}
	for _, p := range l.byCorpus(gold) {
		b := bindings{corpusName: p.corpus}
		if !l.knownPlaceholders(p.path, b) {
			return nil
		}
		file := l.expected(p.path, b)
		if isFile(file.Path) {
			files[p.corpus] = file
		} else if gold.Many != nil {
			l.missing(p.path, b)
		}
	}
	if len(files) == 0 && gold.One.text != "" && !l.corpora.inDoubt {
		l.missing(gold.One, nil)
	}
	return files
}

package manifest

import (
	"slices"

	"github.com/corral/corral/internal/spell"
)

func (l *loader) readCorpora() {
	r := roster{faults: &l.faults, kind: "corpus"}
	r.gather(l.root.get("corpora"), l.discoverCorpora)
	l.corporaInDoubt = r.inDoubt || len(r.members) == 0
	for _, m := range r.members {
		l.m.Corpora = append(l.m.Corpora, l.corpus(m, r))
	}
	switch {
	case r.inDoubt:
	case len(r.members) == 0:
		l.fail(l.root.line, "list the gold files under corpora", "the manifest has no corpus")
	case !slices.ContainsFunc(l.m.Corpora, func(c Corpus) bool { return !c.Dev }):
		l.fail(r.members[0].get("role").line, "remove role from a corpus to test on", "every corpus has role: dev, so none is left for the averages")
	}
	l.readGroups(r.members)
}

func (l *loader) corpus(m member, r roster) Corpus {
	if m.get("trees") == nil && m.get("dependencies") == nil && !r.inDoubt {
		l.fail(m.line, r.overrideFix(m.id, "give it trees or dependencies"), "the corpus %q has no gold", m.id)
	}
	b := bindings{corpusName: m.id}
	return Corpus{
		ID:           m.id,
		Name:         b.fill(m.get("name").textOr(m.id)),
		Line:         m.line,
		Trees:        l.files(m.get("trees"), b),
		Dependencies: l.files(m.get("dependencies"), b),
		Scheme:       m.get("scheme").text(),
		Hidden:       m.get("text").text() == "hidden",
		Dev:          m.get("role").text() == "dev",
	}
}

// overrideFix is the way out for an entry without files, which may have been
// meant to override a member that a pattern found.
func (r *roster) overrideFix(id, otherwise string) string {
	var found []string
	for _, m := range r.members {
		if m.found || m.setting != nil {
			found = append(found, m.id)
		}
	}
	if _, near := spell.Nearest(id, found); near {
		return spell.Fix(id, found)
	}
	return otherwise
}

// readGroups joins the groups key with each corpus's own group key.
func (l *loader) readGroups(corpora []member) {
	for _, e := range l.root.get("groups").all() {
		for _, item := range e.list() {
			for _, id := range l.corporaLike(item) {
				l.addToGroup(e.key, id)
			}
		}
		if e.sound() && len(e.list()) == 0 {
			l.fail(e.line, "list corpus ids, or remove it", "the group %q is empty", e.key)
		}
	}
	for _, m := range corpora {
		for _, name := range m.get("group").texts() {
			l.addToGroup(name, m.id)
		}
	}
}

// corporaLike returns the ids that an id or a glob names.
func (l *loader) corporaLike(v *value) []string {
	ids := l.corpusIDs()
	if isGlob(v.text()) && !slices.Contains(ids, v.text()) {
		glob := bindings{}.matcher(v.text()).regexp
		if ids = slices.DeleteFunc(ids, func(id string) bool { return !glob.MatchString(id) }); len(ids) > 0 {
			return ids
		}
	}
	if l.isCorpus(v.text(), v.line) {
		return []string{v.text()}
	}
	return nil
}

func (l *loader) addToGroup(name, id string) {
	i := slices.IndexFunc(l.m.Groups, func(g Group) bool { return g.Name == name })
	if i < 0 {
		l.m.Groups = append(l.m.Groups, Group{name, []string{id}})
	} else if g := &l.m.Groups[i]; !slices.Contains(g.Corpora, id) {
		g.Corpora = append(g.Corpora, id)
	}
}

package manifest

import (
	"slices"
	"strings"
	"unicode"
)

// A member is one corpus, parser or framework, with the keys that apply to it.
type member struct {
	id string
	*value
	found    bool    // by a pattern
	setting  []Param // in a grid
	family   string  // the id of the grid's entry
	override *value  // the entry that names this one member of a grid
}

// A roster is the members that a list of entries stands for.
type roster struct {
	*faults
	kind    string // "corpus", "parser" or "framework"
	members []member
	inDoubt bool // a fault may hide a member
}

func (r *roster) index(id string) int {
	return slices.IndexFunc(r.members, func(m member) bool { return m.id == id })
}

// gather fills the roster. An entry without an id stands for what discover
// returns. One with an id overrides the member of that id, wherever in the
// list that is found, or else is a member itself.
func (r *roster) gather(entries *value, discover func(entry *value) []member) {
	r.inDoubt = entries != nil && entries.faulty
	found := map[*value][]member{}
	isFound := map[string]bool{}
	for _, e := range entries.list() {
		if e.get("id") == nil {
			found[e] = discover(e)
			r.inDoubt = r.inDoubt || len(found[e]) == 0
			for _, m := range found[e] {
				isFound[m.id] = true
			}
		}
	}
	var overrides []member
	lines := map[string]int{}
	for _, e := range entries.list() {
		for _, m := range found[e] {
			r.addFound(m)
		}
		if id, ok := r.newID(e.get("id"), lines); ok && isFound[id] {
			overrides = append(overrides, member{id: id, value: e})
		} else if ok {
			r.members = append(r.members, member{id: id, value: e})
		}
	}
	for _, o := range overrides {
		m := &r.members[r.index(o.id)]
		m.value = m.overriddenBy(o.value)
	}
}

// addFound adds a member. Two patterns may find the same one only if they give it different kinds of file.
func (r *roster) addFound(m member) {
	i := r.index(m.id)
	if i < 0 {
		r.members = append(r.members, m)
		return
	}
	first := &r.members[i]
	for _, key := range []string{"trees", "dependencies", "output"} {
		if first.get(key) != nil && m.get(key) != nil {
			r.fail(m.line, "narrow one of the patterns", "the pattern on line %d also finds the %s %q", first.line, r.kind, m.id)
		}
	}
	first.value = m.overriddenBy(first.value)
}

// newID returns the id that v gives, if it is usable and not yet among lines.
func (r *roster) newID(v *value, lines map[string]int) (string, bool) {
	id := strings.TrimSpace(v.text())
	switch {
	case v == nil:
		return "", false
	case v.faulty:
	case id == "" || id == "*" || id == "-" || strings.ContainsFunc(id, unicode.IsControl):
		r.fail(v.line, "choose a name on one line, other than * and -", "%q cannot be an id", id)
	case lines[id] > 0:
		r.fail(v.line, "join the two entries, or rename one", "the %s %q is listed twice, first on line %d", r.kind, id, lines[id])
		return "", false
	default:
		lines[id] = v.line
		return id, true
	}
	r.inDoubt = true
	return "", false
}

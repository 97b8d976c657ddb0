package manifest

import (
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/spell"
)

// An entry is a pointer to an item of corpora, parsers or frameworks. It is never copied by value, since the places
// of its fields go by their addresses.
type entry[E any] interface {
	*E
	id() *string
	sources() []any // the fields that say where its data comes from
}

// A roster is the ids of the corpora, of the parsers or of the frameworks.
type roster struct {
	kind    string // "corpus", "parser" or "framework"
	ids     []string
	index   map[string]int  // into ids
	found   map[string]bool // by a pattern or a grid
	inDoubt bool            // a fault may hide an id, so that a use of the id is no second error
}

func (r *roster) has(id string) bool {
	_, known := r.index[id]
	return known
}

func (r *roster) add(id string) {
	r.index[id] = len(r.ids)
	r.ids = append(r.ids, id)
}

// require reports whether the roster has an id, and records an error if not.
func (l *loader) require(r *roster, id string, line int) bool {
	if !r.has(id) && !r.inDoubt {
		l.fail(line, spell.Fix(id, r.ids), "there is no %s %q", r.kind, id)
	}
	return r.has(id)
}

// gather fills a roster, and returns an entry for each id. An entry without an id stands for those that discover
// returns. One with an id overrides the found entry of that id, wherever in the list that is, or else is added.
func gather[E any, P entry[E]](l *loader, r *roster, entries *[]E, discover func(P) []P) []P {
	r.index, r.found, r.inDoubt = map[string]int{}, map[string]bool{}, l.at(entries).faulty
	found := map[P][]P{}
	for i := range *entries {
		e := P(&(*entries)[i])
		if !l.at(e.id()).given() {
			found[e] = discover(e)
			r.inDoubt = r.inDoubt || len(found[e]) == 0
		}
		for _, one := range found[e] {
			r.found[*one.id()] = true
		}
	}

	var all, overrides []P
	lines := map[string]int{} // by the ids that entries give
	for i := range *entries {
		e := P(&(*entries)[i])
		for _, one := range found[e] {
			id := *one.id()
			if !r.has(id) {
				r.add(id)
				all = append(all, one)
				continue
			}
			// Two patterns may find the same id only if they give it different kinds of file.
			first := all[r.index[id]]
			for k, source := range one.sources() {
				if l.at(source).given() && l.at(first.sources()[k]).given() {
					l.fail(l.at(one).line, "narrow one of the patterns",
						"the pattern on line %d also finds the %s %q", l.at(first).line, r.kind, id)
				}
			}
			l.override(one, first)
			all[r.index[id]] = one
		}
		id, at := *e.id(), l.at(e.id())
		switch {
		case !at.given():
		case at.faulty || !l.checkID(id, at.line):
			r.inDoubt = true
		case lines[id] > 0:
			l.fail(at.line, "join the two entries, or rename one",
				"the %s %q is listed twice, first on line %d", r.kind, id, lines[id])
		case r.found[id]:
			lines[id] = at.line
			overrides = append(overrides, e)
		default:
			lines[id] = at.line
			r.add(id)
			all = append(all, e)
		}
	}
	for _, e := range overrides {
		l.override(all[r.index[*e.id()]], e)
	}
	return all
}

// override gives an entry the line of another, and every key that the other gives.
func (l *loader) override(entry, other any) {
	l.places[entry] = l.at(other)
	to, from := reflect.ValueOf(entry).Elem(), reflect.ValueOf(other).Elem()
	for _, field := range keyFields(to.Type()) {
		target, source := to.FieldByIndex(field.Index), from.FieldByIndex(field.Index)
		at := l.at(source.Addr().Interface())
		if at.given() {
			target.Set(source)
			l.places[target.Addr().Interface()] = at
		}
	}
}

// withID returns a copy of an entry under another id.
func withID[E any, P entry[E]](l *loader, e P, id string) P {
	clone := P(new(E))
	l.override(clone, e)
	*clone.id() = id
	return clone
}

// needsID records that an entry has neither an id nor a pattern, unless a fault in its sources may be the reason.
func (l *loader) needsID(r *roster, entry any, sources []any, keys string) {
	if !slices.ContainsFunc(sources, func(field any) bool { return l.at(field).faulty }) {
		l.fail(l.at(entry).line, "give it an id, or put {"+r.kind+"} in its "+keys, "this %s has no id", r.kind)
	}
}

// needsSource records an error if none of an entry's sources is given. It may be a misspelt override.
func (l *loader) needsSource(r *roster, id string, line int, sources []any, what, fix string) {
	if r.inDoubt || slices.ContainsFunc(sources, func(field any) bool { return l.at(field).given() }) {
		return
	}
	found := list.Filter(r.ids, func(id string) bool { return r.found[id] })
	_, near := spell.Nearest(id, found)
	if near {
		fix = spell.Fix(id, found)
	}
	l.fail(line, fix, "the %s %q has no %s", r.kind, id, what)
}

// checkID reports an id that could not stand in results.tsv, and says whether it is sound.
func (l *loader) checkID(id string, line int) bool {
	if id == "" || id == "*" || id == "-" || strings.ContainsFunc(id, unicode.IsControl) {
		l.fail(line, "choose a name on one line, other than * and -", "%q cannot be an id", id)
		return false
	}
	return true
}

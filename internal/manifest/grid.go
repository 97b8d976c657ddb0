package manifest

import (
	"slices"
	"strings"
	"unicode"
)

// maxGrid is the most settings that one grid may have.
const maxGrid = 1000

// expandGrids replaces each member that has a grid with one member for each
// setting. An entry with the id of such a member overrides it.
func (r *roster) expandGrids() {
	var members, expanded []member
	for _, m := range r.members {
		if m.get("grid") == nil {
			members = append(members, m)
			continue
		}
		for _, setting := range r.settings(m.get("grid")) {
			one := member{id: m.id, value: m.value, setting: setting, family: m.id}
			for _, p := range setting {
				one.id += "-" + slug(p.Name+p.Value)
			}
			if slices.ContainsFunc(expanded, func(other member) bool { return other.id == one.id }) {
				r.fail(m.get("grid").line, "list each value once", "two settings of a grid have the id %q", one.id)
				continue
			}
			members, expanded = append(members, one), append(expanded, one)
		}
	}
	r.members = nil
	overrides := map[string]*value{}
	for _, m := range members {
		if m.setting == nil && slices.ContainsFunc(expanded, func(one member) bool { return one.id == m.id }) {
			overrides[m.id] = m.value
		} else {
			r.members = append(r.members, m)
		}
	}
	for i, m := range r.members {
		r.members[i].override = overrides[m.id]
	}
}

// settings returns every combination of a grid's values; the last parameter varies fastest.
func (r *roster) settings(grid *value) [][]Param {
	settings := [][]Param{nil}
	for _, e := range grid.all() {
		if len(settings)*len(e.list()) > maxGrid {
			r.fail(grid.line, "list fewer values", "the grid has over %d settings", maxGrid)
			r.inDoubt = true
			return nil
		}
		var longer [][]Param
		for _, setting := range settings {
			for _, value := range e.texts() {
				longer = append(longer, append(slices.Clip(setting), Param{e.key, value}))
			}
		}
		settings = longer
	}
	if len(settings) == 0 || len(grid.all()) == 0 {
		if grid.sound() && !slices.ContainsFunc(grid.all(), func(e entry) bool { return e.faulty }) {
			r.fail(grid.line, "give each parameter its values, as in {v: [1, 2], h: [0, 1]}", "the grid has no setting")
		}
		r.inDoubt = true
		return nil
	}
	return settings
}

// slug returns a parameter's value in a form that any file system takes.
func slug(value string) string {
	value = strings.NewReplacer("<=", "le", "≤", "le", ">=", "ge", "≥", "ge", "<", "lt", ">", "gt", "∞", "inf", ".inf", "inf", " ", "").Replace(value)
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || strings.ContainsRune(`/\:*?"|`, r) {
			return '_'
		}
		return r
	}, value)
}

func verbatim(value string) string { return value }

func paramsOf(entry *value) []Param {
	var params []Param
	for _, e := range entry.get("params").all() {
		params = append(params, Param{e.key, e.text()})
	}
	return params
}

func bindParams(params []Param, form func(string) string) bindings {
	b := bindings{}
	for _, p := range params {
		b[p.Name] = form(p.Value)
	}
	return b
}

// Setting returns parameters as text: "v = 2, h = 1".
func Setting(params []Param) string {
	parts := make([]string, len(params))
	for i, p := range params {
		parts[i] = p.Name + " = " + p.Value
		if p.Value == "inf" || p.Value == ".inf" {
			parts[i] = p.Name + " = ∞"
		}
		if bound, found := strings.CutPrefix(strings.Replace(p.Value, "<=", "≤", 1), "≤"); found {
			parts[i] = p.Name + " ≤ " + strings.TrimSpace(bound)
		}
	}
	return strings.Join(parts, ", ")
}

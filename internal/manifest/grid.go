package manifest

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// maxGrid is the most settings that one grid may have.
const maxGrid = 1000

// expandGrids replaces each entry that has a grid with one entry for each setting, in the roster too.
// An entry with the id of such a setting overrides it.
func (l *loader) expandGrids(entries []*parserEntry) []*parserEntry {
	var all []*parserEntry
	expanded := map[string]*parserEntry{}
	for _, e := range entries {
		if !l.at(&e.Grid).given() {
			all = append(all, e)
			continue
		}
		for _, setting := range l.settings(e) {
			one := l.withSetting(e, setting)
			if expanded[one.ID] != nil {
				l.fail(l.at(&e.Grid).line, "list each value once", "two settings of a grid have the id %q", one.ID)
				continue
			}
			expanded[one.ID], l.parsers.found[one.ID] = one, true
			all = append(all, one)
		}
	}
	entries, l.parsers.ids = nil, nil
	clear(l.parsers.index)
	for _, e := range all {
		one := expanded[e.ID]
		if one == nil || one == e {
			l.parsers.add(e.ID)
			entries = append(entries, e)
			continue
		}
		l.override(one, e)
		if l.at(&e.Output).given() {
			one.Grid = nil // Its path need not vary with the grid.
		}
	}
	return entries
}

// settings returns every combination of a grid's values. The last parameter varies fastest.
func (l *loader) settings(e *parserEntry) [][]Param {
	at := l.at(&e.Grid)
	settings := [][]Param{nil}
	for _, parameter := range e.Grid {
		if len(settings)*len(parameter.Value) > maxGrid {
			l.fail(at.line, "list fewer values", "the grid has over %d settings", maxGrid)
			at.faulty = true
			break
		}
		var longer [][]Param
		for _, setting := range settings {
			for _, value := range parameter.Value {
				longer = append(longer, append(slices.Clip(setting), Param{parameter.Key, value}))
			}
		}
		settings = longer
	}
	if !at.faulty && (len(settings) == 0 || len(e.Grid) == 0) {
		l.fail(at.line, "give each parameter its values, as in {v: [1, 2], h: [0, 1]}", "the grid has no setting")
		at.faulty = true
	}
	if at.faulty {
		l.parsers.inDoubt = true
		return nil
	}
	return settings
}

// withSetting returns the entry for one setting of a grid. Its name shows the setting, unless it has placeholders
// that do so.
func (l *loader) withSetting(e *parserEntry, setting []Param) *parserEntry {
	one := withID(l, e, e.ID)
	one.setting, one.Name = setting, cmp.Or(e.Name, e.ID)
	for _, p := range setting {
		one.ID += "-" + slug(p.Name+p.Value)
	}
	if slices.ContainsFunc(setting, func(p Param) bool { return holds(one.Name, p.Name) }) {
		one.Series = cmp.Or(e.Series, e.ID)
	} else {
		one.Series = cmp.Or(e.Series, one.Name)
		one.Name += ", " + Setting(setting)
	}
	return one
}

// checkParams makes sure that each parameter's placeholder has one meaning.
func (l *loader) checkParams(e *parserEntry) {
	seen := map[string]bool{}
	check := func(name string, line int) {
		if slices.Contains([]string{corpusName, parserName, runName, "input", "output", "nbest", "train"}, name) {
			l.fail(line, "rename the parameter", "{%s} has a meaning of its own, so it cannot name a parameter", name)
		} else if seen[name] {
			l.fail(line, "remove it from one", "%q is in both params and grid", name)
		}
		seen[name] = true
	}
	for _, p := range e.setting {
		check(p.Name, l.at(&e.Grid).line)
	}
	for _, p := range e.Params {
		check(p.Key, p.Line)
	}
}

// checkGridPath makes sure that each setting of a grid has a file of its own.
func (l *loader) checkGridPath(e *parserEntry, p path) {
	for _, parameter := range e.Grid {
		if len(parameter.Value) > 1 && !holds(p.text, parameter.Key) && !holds(p.text, parserName) {
			l.fail(p.line, "put {parser} or {"+parameter.Key+"} in the path",
				"settings of the grid that differ in %s would share one file", parameter.Key)
		}
	}
}

// pathBindings returns what parameters stand for in paths.
func pathBindings(params []Param) bindings {
	b := bindings{}
	for _, p := range params {
		b[p.Name] = slug(p.Value)
	}
	return b
}

// slug returns a parameter's value in a form that any file system takes.
func slug(value string) string {
	signs := strings.NewReplacer(
		"<=", "le", "≤", "le", ">=", "ge", "≥", "ge", "<", "lt", ">", "gt", "∞", "inf", ".inf", "inf", " ", "")
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || strings.ContainsRune(`/\:*?"|`, r) {
			return '_'
		}
		return r
	}, signs.Replace(value))
}

// Setting returns parameters as text: "v = 2, h = 1".
func Setting(params []Param) string {
	var parts []string
	for _, p := range params {
		bound, isBound := strings.CutPrefix(strings.Replace(p.Value, "<=", "≤", 1), "≤")
		switch {
		case isBound:
			parts = append(parts, p.Name+" ≤ "+strings.TrimSpace(bound))
		case p.Value == "inf" || p.Value == ".inf":
			parts = append(parts, p.Name+" = ∞")
		default:
			parts = append(parts, p.Name+" = "+p.Value)
		}
	}
	return strings.Join(parts, ", ")
}

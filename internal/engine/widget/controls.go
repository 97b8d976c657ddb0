package widget

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/numeral"
)

// An option is one entry of a drop-down list.
type option struct{ value, title, group string }

// options returns the content of a drop-down list, which is empty and so not shown if
// there is nothing to choose. A chosen value that no option has gets one with the given title.
func options(list []option, chosen, title string) markup {
	if !slices.ContainsFunc(list, func(o option) bool { return o.value == chosen }) {
		list = slices.Insert(list, min(1, len(list)), option{value: chosen, title: cmp.Or(title, chosen)})
	}
	if len(list) < 2 {
		return ""
	}
	var groups []string
	members := map[string][]markup{}
	for _, o := range list {
		if members[o.group] == nil {
			groups = append(groups, o.group)
		}
		a := attributes{"value", o.value}.flag("selected", o.value == chosen)
		members[o.group] = append(members[o.group], element("option", a, text(o.title)))
	}
	var parts []markup
	for _, group := range groups {
		if group == "" {
			parts = append(parts, members[group]...)
		} else {
			parts = append(parts, element("optgroup", attributes{"label", group}, members[group]...))
		}
	}
	return join(parts)
}

// several titles a list of ids that a link has brought, or returns "" for one id.
func several(list, nouns string) string {
	if n := len(query.IDs(list)); n > 1 {
		return numeral.Of(n) + " " + nouns
	}
	return ""
}

func (w *Widget) renderControls(regions map[string]markup) {
	q := w.query
	regions["parser"] = options(w.parserOptions("Any", ""), q.Parser, several(q.Parser, "parsers"))
	regions["corpus"] = options(w.corpusOptions(), q.Corpus, several(q.Corpus, "corpora"))
	regions["slice"] = options(w.sliceOptions(), q.Slice, "")
	regions["scale"] = options(w.scaleOptions(), q.Scale, "")
	regions["mark"] = options(w.markOptions(), q.Mark, w.search.Title)
	regions["run"], regions["versus"], regions["wins"] = "", "", ""
	if parser := w.Parser(q.Parser); parser != nil {
		regions["versus"] = options(w.parserOptions("None", parser.ID), q.Versus, "")
		if parser.Runs > 1 {
			regions["run"] = options(runOptions(parser.Runs), strconv.Itoa(q.Run), "First")
		}
	}
	most, fewest := "Most errors", "Fewest errors"
	if q.Versus != "" {
		most, fewest = "Largest gap", "Smallest gap"
		regions["wins"] = options([]option{
			{value: query.FirstWins, title: "the first is better"},
			{value: query.SecondWins, title: "the second is better"},
			{value: query.AnyWins, title: "any"},
		}, q.Wins, "")
	}
	regions["sort"] = options([]option{
		{value: query.Clearest, title: "Clearest"}, {value: query.MostErrors, title: most},
		{value: query.FewestErrors, title: fewest}, {value: query.Shortest, title: "Shortest"},
		{value: query.InCorpus, title: "As in the corpus"},
	}, cmp.Or(q.Sort, query.Clearest), "")
}

func (w *Widget) parserOptions(none, except string) []option {
	list := []option{{title: none}}
	for _, p := range w.Parsers {
		if !p.Cut && p.ID != except {
			list = append(list, option{p.ID, p.Name, p.Group})
		}
	}
	return list
}

func runOptions(runs int) []option {
	list := []option{{value: "0", title: "All"}}
	for run := 1; run <= runs; run++ {
		list = append(list, option{value: strconv.Itoa(run), title: strconv.Itoa(run)})
	}
	return list
}

func (w *Widget) corpusOptions() []option {
	list := []option{{title: "All"}}
	for _, set := range w.Sets {
		list = append(list, option{value: set.ID, title: set.Name})
	}
	for _, c := range w.Corpora {
		if c.Here() {
			list = append(list, option{value: c.ID, title: c.Name})
		}
	}
	return list
}

func (w *Widget) sliceOptions() []option {
	list := []option{{title: "All"}}
	for _, slice := range w.Slices {
		name, value, _ := strings.Cut(slice, "=")
		list = append(list, option{slice, name + " = " + value, name})
	}
	return list
}

// scaleOptions offers the conversions. Their absence is one option, whichever kind's own scale the query names.
func (w *Widget) scaleOptions() []option {
	list := []option{{title: "Parsed"}}
	for _, scale := range w.Scales {
		if scale.Converted {
			list = append(list, option{value: scale.ID, title: scale.Name})
		} else if scale.ID == w.query.Scale {
			list[0].value = scale.ID
		}
	}
	return list
}

// markOptions offers the marks that apply to the chosen parser's kind.
func (w *Widget) markOptions() []option {
	list := []option{{title: "Any"}}
	parser := w.Parser(w.query.Parser)
	converted := w.view != nil && w.view.Scale.Converted
	for _, m := range w.Marks {
		applies := m.Kind == "" || parser == nil || converted || m.Kind == parser.Kind
		if m.Group != "" && applies {
			list = append(list, option{m.Key, m.Title, m.Group})
		}
	}
	return w.withSubsets(list)
}

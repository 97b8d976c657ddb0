package widget

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/engine/store"
)

// region returns an element whose content Changes fills in.
func region(tag, name string, a attributes) markup { return element(tag, a.with("data-region", name)) }

// button returns a button that goes to a query.
func button(to query.Query, a attributes, content ...markup) markup {
	return element("button", a.with("type", "button").with("data-go", to.String()), content...)
}

// Frame returns the parts of the page that never change. Each of its elements with
// the attribute data-region is a place for Changes.
func (w *Widget) Frame() string {
	choice := func(title, key string) markup {
		return element("label", nil, text(title), region("select", key, attributes{"name", key}))
	}
	input := func(title, key string, a attributes) markup {
		return element("label", nil, text(title), startTag("input", a.with("name", key)))
	}
	length := func(title, key string) markup { return input(title, key, attributes{"type", "number", "min", "1"}) }
	group := func(name, label string) attributes {
		return attributes{"class", name, "role", "group", "aria-label", label}
	}
	move := func(title, by string) markup {
		return element("button", attributes{"type", "button", "data-move", by}, text(title))
	}
	return string(join([]markup{
		element("div", attributes{"class", "controls", "role", "search", "aria-label", "Sentences"},
			choice("Parser", "parser"), choice("Run", "run"), choice("Beside", "versus"), choice("Where", "wins"),
			choice("Corpus", "corpus"), choice("Slice", "slice"), choice("Error or mark", "mark"),
			input("Word or phrase", "word", attributes{"type", "search", "dir", "auto", "autocapitalize", "off"}),
			element("div", class("sentences-lengths"),
				length("Min. words", "min"), length("Max. words", "max"), button(query.Query{}, nil, "Clear"))),
		w.patternFrame(),
		element("div", class("sentences-found"),
			region("span", "total", attributes{"role", "status"}), region("span", "progress", class("muted"))),
		region("div", "list", group("sentences-list", "Sentences that pass the filters")),
		element("div", class("sentences-bar"),
			move("Previous", "-1"), move("Next", "1"), region("span", "place", nil),
			choice("Scored as", "scale"), choice("Order", "sort")),
		element("div", class("sentences-viewer"),
			region("div", "sentence", nil),
			region("div", "parsers", group("chooser", "Parser")),
			region("div", "steps", group("chooser sentences-steps", "Repair")),
			region("p", "notes", attributes{"class", "sentences-note", "aria-live", "polite"}),
			region("div", "tools", class("sentences-tools")),
			region("div", "stage", group("scroll sentences-stage", "Drawings").with("tabindex", "0")),
			region("div", "legend", nil)),
		w.keyHints(),
		element("p", class("sentences-coverage muted"), text(w.Coverage("This page"))),
	}))
}

// hasKind reports whether some parser of the study is of the kind.
func (w *Widget) hasKind(kind *compare.Kind) bool {
	return slices.ContainsFunc(w.Parsers, func(p store.Parser) bool { return p.Kind == kind.ID })
}

func (w *Widget) keyHints() markup {
	key := func(name string) markup { return element("kbd", nil, text(name)) }
	pair := func(back, forth, what string) markup {
		return element("span", nil, key(back), key(forth), text(" previous and next "+what))
	}
	var steps markup
	if w.hasKind(compare.Trees) {
		steps = pair("p", "n", "repair step")
	}
	return element("p", class("sentences-keys muted"),
		pair("k", "j", "sentence"), pair("h", "l", "parser"), steps,
		element("span", nil, key("/"), " find a word"))
}

// Changes returns the HTML of each region that has changed since the last call, by name.
func (w *Widget) Changes() map[string]string {
	regions := map[string]markup{}
	w.renderControls(regions)
	w.renderPattern(regions)
	w.renderList(regions)
	w.renderViewer(regions)
	changes := map[string]string{}
	for name, content := range regions {
		if sent, known := w.sent[name]; !known || sent != content {
			changes[name] = string(content)
		}
	}
	w.sent = regions
	return changes
}

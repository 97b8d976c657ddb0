package widget

import (
	"strconv"

	"github.com/corral/corral/internal/engine"
	"github.com/corral/corral/internal/numeral"
)

const (
	pageSize   = 50  // rows
	longestRow = 300 // characters; more do not fit on any screen
)

func (w *Widget) renderList(regions map[string]markup) {
	s, at := w.search, w.place()
	regions["total"], regions["progress"] = w.total(), ""
	if !s.Done() {
		regions["progress"] = "Searching…"
	}
	if !s.Done() && len(s.Corpora) > 1 {
		regions["progress"] = text("Searched " + strconv.Itoa(s.Searched) + " of " + strconv.Itoa(len(s.Corpora)) + " corpora…")
	}

	switch {
	case at >= 0:
		regions["place"] = text(numeral.Of(at+1) + " of " + numeral.Of(len(s.Rows)))
	case w.view != nil && s.Done():
		regions["place"] = "The sentence below does not pass the filters."
	default:
		regions["place"] = ""
	}

	start := max(at, 0) / pageSize * pageSize
	end := min(start+pageSize, len(s.Rows))
	turn := func(to int, title markup) markup {
		return button(w.atRow(s.Rows[to]), class("turn").with("tabindex", "-1"), title)
	}
	var rows []markup
	if start > 0 {
		rows = append(rows, turn(start-1, "Earlier sentences"))
	}
	for i := start; i < end; i++ {
		rows = append(rows, w.row(s.Rows[i], i == at, i == max(at, 0)))
	}
	if end < len(s.Rows) {
		rows = append(rows, turn(end, "More sentences"))
	}
	regions["list"] = join(rows)
}

// total says what has been found, and what the address asks for in vain.
func (w *Widget) total() markup {
	s := w.search
	var parts []markup
	switch {
	case len(s.Rows) > 0 && s.Title != "":
		parts = append(parts, text(s.Title+": "), element("strong", nil, text(s.Summary())), ".")
	case len(s.Rows) > 0:
		parts = append(parts, element("strong", nil, text(s.Summary())), ".")
	case s.Done() && len(s.Corpora) > 0:
		parts = append(parts, "No sentence passes these filters.")
	}
	for _, fault := range s.Faults {
		parts = append(parts, " ", text(fault))
	}
	return join(parts)
}

// row returns a line of the list. Only one is a tab stop; the arrow keys reach the others.
func (w *Widget) row(row engine.Row, isOpen, isTabStop bool) markup {
	sentence := row.Text()
	if letters := []rune(sentence); len(letters) > longestRow {
		sentence = string(letters[:longestRow])
	}
	errors := row.Outcome()
	if w.query.Versus != "" {
		errors = strconv.Itoa(row.Errors) + " against " + strconv.Itoa(row.RivalErrors)
	}
	a := pressed(isOpen)
	if !isTabStop {
		a = a.with("tabindex", "-1")
	}
	return button(w.atRow(row), a,
		element("span", class("muted"), text(w.Corpora[row.Corpus].Name+" "+strconv.Itoa(row.Sentence+1))),
		element("span", direction(sentence), text(sentence)),
		element("span", class("muted"), text(errors)))
}

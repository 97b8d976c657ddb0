package widget

// This file holds the box in which a reader types a pattern, and what the page says of that pattern.

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/corral/corral/internal/compare/pattern"
	"github.com/corral/corral/internal/engine"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/numeral"
)

func (w *Widget) patternFrame() markup {
	languages := list.Prefer(pattern.Languages, func(l *pattern.Language) bool { return w.hasKind(l.Kind) })
	language := strings.Join(list.Map(languages, func(l *pattern.Language) string { return l.Name }), " or ")
	example := languages[0].Example
	if len(languages) > 1 {
		example = strings.Join(list.Map(languages, func(l *pattern.Language) string { return l.Example + " for " + l.Kind.ID }), ", or ")
	}
	box := element("textarea", attributes{
		"name", "pattern", "rows", "1", "spellcheck", "false", "autocapitalize", "off", "placeholder", example,
	})
	folded := func(title string, a attributes, content ...markup) markup {
		return element("details", a, element("summary", nil, text(title)), join(content))
	}
	return element("div", class("sentences-pattern"),
		element("div", class("controls"), element("label", nil, text("Pattern, in "+language), box)),
		region("div", "pattern-fault", attributes{"aria-live", "polite"}),
		element("div", class("sentences-pattern-facts"),
			folded("Every parser's score on it", attributes{"open", ""}, region("div", "pattern-scores", nil)),
			element("div", nil,
				folded("For the manifest", nil, region("div", "pattern-manifest", nil)),
				folded("How to write a pattern", nil, patternHelp()))))
}

func patternHelp() markup {
	var rows []markup
	for _, row := range [][2]string{
		{"NP < PP   NP << PP   PP > NP", "parent of; ancestor of; child of"},
		{"NP $+ PP   NP $++ PP   NP . PP", "next sister; a later sister; ends just before"},
		{"NP|PP   /^VB/   __   NP=host", "either label; an expression; any node; a node that must be right too"},
		{"S < (VP !< NP) [< CC | < PP]", "nesting, not, or"},
		{`pattern { X [upos=NOUN, form="tea"] }`, "a word with these features"},
		{"pattern { X -[obj]-> Y; Y << X }", "an arc, and an order; -[1=obl]-> takes any subtype"},
		{"pattern { X -> Y } without { Y -> Z }", "unless that can be found too; with { } demands it"},
		{"gold tags: VP < NN", "either language, with the gold's tags on both sides"},
	} {
		rows = append(rows, element("dt", nil, element("code", nil, text(row[0]))), element("dd", nil, text(row[1])))
	}
	return element("dl", nil, rows...)
}

// withPattern returns the mark after the reader has typed a pattern. It keeps the subset of the one before.
func withPattern(mark, typed string) string {
	subset, _, _ := pattern.ParseMark(mark)
	if strings.TrimSpace(typed) == "" {
		return ""
	}
	return subset.Mark(typed)
}

// withSubsets adds the subsets of the query's pattern to the marks on offer, after the first.
func (w *Widget) withSubsets(marks []option) []option {
	_, typed, isPattern := pattern.ParseMark(w.query.Mark)
	if !isPattern {
		return marks
	}
	var subsets []option
	for _, subset := range pattern.Subsets {
		key := subset.Mark(typed)
		if !slices.ContainsFunc(marks, func(o option) bool { return o.value == key }) {
			subsets = append(subsets, option{key, subset.Title(), "This pattern"})
		}
	}
	return slices.Insert(marks, 1, subsets...)
}

func (w *Widget) renderPattern(regions map[string]markup) {
	regions["pattern-fault"], regions["pattern-scores"], regions["pattern-manifest"] = "", "", ""
	_, typed, isPattern := pattern.ParseMark(w.query.Mark)
	if !isPattern {
		return
	}
	_, err := w.Compile(typed)
	fault, malformed := errors.AsType[*pattern.Error](err)
	if malformed {
		regions["pattern-fault"] = element("pre", attributes{"aria-hidden", "true"}, text(fault.Pointer(typed))) +
			element("p", nil, text("At "+fault.Error()))
		return
	}
	regions["pattern-scores"] = w.scoreTable(typed)
	regions["pattern-manifest"] = element("pre", nil, text(manifestLines(typed)))
}

// manifestLines returns the YAML that makes a pattern a construction of the study.
func manifestLines(typed string) string {
	const start = "constructions:\n  my-pattern: "
	lines := strings.Split(strings.TrimSpace(typed), "\n")
	if len(lines) == 1 {
		return start + "'" + strings.ReplaceAll(lines[0], "'", "''") + "'"
	}
	return start + "|\n    " + strings.Join(lines, "\n    ")
}

func (w *Widget) scoreTable(typed string) markup {
	var rows []markup
	for _, score := range w.search.Scores() {
		rows = append(rows, w.scoreRow(score, typed))
	}
	if rows == nil {
		return ""
	}
	head := []markup{element("th", attributes{"scope", "col", "class", "text name"}, "<span>Parser</span>")}
	for _, title := range []string{"Precision", "Recall", "F1", "Correct", "Missed", "False"} {
		head = append(head, element("th", attributes{"scope", "col"}, element("span", nil, text(title))))
	}
	table := element("table", class("data sortable"),
		element("thead", nil, element("tr", nil, head...)), element("tbody", nil, rows...))
	box := attributes{"class", "scroll", "tabindex", "0", "role", "group", "aria-label", "Scores on the pattern"}
	return element("div", nil, element("div", box, table))
}

// scoreRow returns a parser's scores. Its name and its counts lead to their sentences.
func (w *Widget) scoreRow(score engine.Score, typed string) markup {
	opening := func(subset pattern.Subset, title string) markup {
		q := w.query.Filters()
		q.Parser, q.Run, q.Versus, q.Wins, q.Mark = score.Parser, 0, "", query.FirstWins, subset.Mark(typed)
		return button(q, pressed(q == w.query.Filters()), text(title))
	}
	rate := func(value, matches float64) markup {
		if matches == 0 {
			return element("td", nil, element("span", class("absent"), "–"))
		}
		return element("td", nil, text(strconv.FormatFloat(value, 'f', 1, 64)))
	}
	count := func(n float64, subset pattern.Subset) markup {
		if n == 0 {
			return element("td", nil, "0")
		}
		return element("td", nil, opening(subset, numeral.Of(n)))
	}
	return element("tr", nil,
		element("th", attributes{"scope", "row", "class", "text"}, opening(pattern.All, w.Parser(score.Parser).Name)),
		rate(score.Precision, score.Predicted), rate(score.Recall, score.Gold), rate(score.F1, score.Gold+score.Predicted),
		count(score.Correct, pattern.Correct),
		count(score.Gold-score.Correct, pattern.Missed),
		count(score.Predicted-score.Correct, pattern.False))
}

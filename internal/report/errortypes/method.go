package errortypes

import (
	"maps"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
)

func (a bracketErrors) method() page.Method {
	paragraphs := []page.Text{
		page.Plain("Each parse, prepared as for scoring, is repaired until it has the gold's brackets. A step relabels, creates or deletes a bracket, " +
			"or moves a run of siblings, and the step that mends the most extra and missing brackets is always taken first. Each step is one error, " +
			"named by what it moves or changes. The method is that of Kummerfeld et al. (2012); here the gold's tags decide what is punctuation."),
		page.Textf("Rates are over the sentences that have a parse; failed parses are counted apart. Two kinds of wrong bracket have no type: those that "+
			"fit no span of the gold's words, where trees were aligned by characters, and those of trees with over %s words or %s brackets.",
			numeral.Of(repair.MaxWords), numeral.Of(repair.MaxBrackets)),
	}
	var described []string
	for _, c := range a.Study.Corpora {
		labels := a.labels[c]
		if labels != nil && !slices.Contains(described, labels.Preset) {
			described, paragraphs = append(described, labels.Preset), append(paragraphs, a.describeLabels(labels))
		}
	}
	return page.Method{ID: "errors", Title: "Error types", Paragraphs: paragraphs, Citations: []page.Citation{analysis.Kummerfeld}}
}

// describeLabels says which corpora a preset names the steps of, and with which sets.
func (a bracketErrors) describeLabels(labels *repair.Labels) page.Text {
	var corpora []string
	for _, c := range a.Study.Corpora {
		if other := a.labels[c]; other != nil && other.Preset == labels.Preset {
			corpora = append(corpora, c.Name)
		}
	}
	text := page.Textf("On %s, steps are named with the %v preset.", strings.Join(corpora, ", "), page.As(page.Code, labels.Preset))
	if labels.Preset == repair.Generic {
		text = append(text, page.Plain(" A move that fits no label set is named by its first phrase or, without one, its first word.")...)
	}
	separator := " Label sets: "
	for _, name := range slices.Sorted(maps.Keys(labels.Members)) {
		text = append(text, page.Textf("%s%s %v", separator, name, page.As(page.Code, strings.Join(labels.Members[name], " ")))...)
		separator = "; "
	}
	if len(labels.Members) > 0 {
		text = append(text, page.Span{Text: "."})
	}
	return text
}

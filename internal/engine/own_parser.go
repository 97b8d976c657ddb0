package engine

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/engine/store"
)

// This file adds the reader's own parser, which is not in the study, to those that the site stores.

// Admit puts a parser first in the catalog, with no parses. It replaces any that has the same id.
func (e *Engine) Admit(parser store.Parser) {
	others := slices.DeleteFunc(e.Parsers, func(p store.Parser) bool { return p.ID == parser.ID })
	e.Parsers = slices.Insert(others, 0, parser)
	for _, layers := range e.layers {
		for _, l := range layers {
			delete(l.runs, parser.ID)
		}
	}
}

// AddParses gives such a parser its output on a loaded corpus. It does nothing if the corpus lacks the scale.
func (e *Engine) AddParses(corpus int, scale, parser string, parses structure.Parses) {
	l := e.layerOn(corpus, scale)
	if l == nil {
		return
	}
	var options Options
	arcs, areArcs := l.treebank().(*arcBank)
	if areArcs {
		options.Morphology = arcs.allFeatures
	}
	records := store.ReadRecords(slices.Concat(NewEncoder(parses, options).Records(parses)...))
	l.runs[parser] = []*output{{Output: store.Output{Parser: parser, Run: 1}, layer: l, records: records}}
}

// AddNotes puts the Notes of an outcome on the parses that AddParses has taken on its kind's own scale.
func (e *Engine) AddNotes(corpus int, kind *compare.Kind, parser string, outcome *structure.Outcome) {
	notes, marks := Notes(outcome, kind, true)
	e.layerOn(corpus, kind.ID).runs[parser][0].Notes = notes
	for _, m := range marks {
		if e.Mark(m.Key) == nil {
			e.Marks = append(e.Marks, m)
		}
	}
}

// layerOn returns the layer of a corpus on a scale, or nil.
func (e *Engine) layerOn(corpus int, scale string) *layer {
	for _, l := range e.layers[corpus] {
		if l.Scale == scale {
			return l
		}
	}
	return nil
}

// An ErrorType is a type of error, with the key of its mark.
type ErrorType struct{ Key, Title string }

// ErrorCounts says how often each type of error is made.
type ErrorCounts map[ErrorType]Counts

// Add adds to the counts of a type.
func (c ErrorCounts) Add(t ErrorType, more Counts) {
	sum := c[t]
	sum.add(more, 1)
	c[t] = sum
}

// ErrorTypes counts the errors in a parser's first run on a loaded corpus, as a search for each type's
// mark would. It returns nil if the store has no such output, or if its errors have no types.
func (e *Engine) ErrorTypes(corpus int, scale, parser string) ErrorCounts {
	l := e.layerOn(corpus, scale)
	o := l.run(parser, query.FirstRun)
	if o == nil || o.Absent {
		return nil
	}
	return l.treebank().errorTypes(o)
}

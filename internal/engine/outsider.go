package engine

import (
	"bytes"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/factor"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/engine/store"
)

// This file lets a parser that is not in the study stand among those that are.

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
	if arcs, ok := l.treebank().(*arcBank); ok {
		options.Morphology = arcs.allFeatures
	}
	records := store.ReadRecords(bytes.Join(NewEncoder(parses, options).Records(parses), nil))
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

// ErrorTypes counts the errors in a parser's first run on a loaded corpus, as a search for each type's
// mark would. It returns nil if the store has no such output, or if its errors have no types.
func (e *Engine) ErrorTypes(corpus int, scale, parser string) map[ErrorType]Counts {
	l := e.layerOn(corpus, scale)
	o := l.run(parser, query.FirstRun)
	if o == nil || o.Absent {
		return nil
	}
	types := map[ErrorType]Counts{}
	add := func(t ErrorType, brackets int) {
		counts := types[t]
		counts.add(Counts{1, float64(brackets)}, 1)
		types[t] = counts
	}
	switch bank := l.treebank().(type) {
	case *treeBank:
		if bank.repairer == nil {
			return nil
		}
		for i := range l.Sentences {
			for _, step := range bank.steps(o.parse(i)) {
				add(ErrorType{mark.Error(step.Type), step.Type.Title()}, step.Gain)
			}
		}
	case *arcBank:
		for i := range l.Sentences {
			for _, f := range bank.typedFaults(o.parse(i)) {
				add(ErrorType{mark.Arc(f.Kind), factor.Descriptions[f.Kind].Title}, 0)
			}
		}
	default:
		return nil
	}
	return types
}

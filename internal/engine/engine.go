// Package engine finds and draws the sentences behind a report's numbers.
//
// A site stores parses and not drawings (see package store). This package runs in
// the reader's browser, compiled to WebAssembly, and scores, repairs and lays out
// those parses again with the very code that made the tables. It does no I/O: its
// caller fetches the files that it names.
//
// A Search goes through the corpora in small steps, so that its first rows can be
// shown while the total still grows. A View is one sentence, drawn. Neither knows
// one structure from another: trees and dependencies each have an entry in the
// list of structures, with their own stored form, filters and drawings.
//
// An Engine and all that it returns are for one goroutine.
package engine

import (
	"slices"
	"sort"

	"github.com/corral/corral/internal/compare/pattern"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/list"
)

// An Engine holds the catalog of a site, and the corpora that it has been given so far.
type Engine struct {
	*store.Catalog
	layers map[int][]*layer // by the index of the corpus

	lastPattern compiledPattern
}

// New returns an engine for the content of a site's store.CatalogFile.
func New(catalog []byte) *Engine {
	return &Engine{Catalog: store.ReadCatalog(catalog), layers: map[int][]*layer{}}
}

// Load takes over the content of a file that a Search or Needs has named.
func (e *Engine) Load(name string, data []byte) {
	for corpus := range e.Corpora {
		if store.CorpusFile(corpus) != name || e.loaded(corpus) {
			continue
		}
		layers := []*layer{}
		for _, stored := range store.ReadLayers(data) {
			l := &layer{Layer: stored, corpus: corpus, runs: map[string][]*output{}}
			for _, o := range stored.Outputs {
				l.runs[o.Parser] = append(l.runs[o.Parser], &output{Output: o, layer: l})
			}
			layers = append(layers, l)
		}
		e.layers[corpus] = layers
	}
}

func (e *Engine) loaded(corpus int) bool { return e.layers[corpus] != nil }

// A layer is a stored layer that is unpacked as far as it has been needed.
type layer struct {
	store.Layer
	corpus int
	runs   map[string][]*output // by parser
	gold   treebank             // nil until it is needed
}

func (l *layer) treebank() treebank {
	if l.gold == nil {
		l.gold = l.readGold()
	}
	return l.gold
}

func (l *layer) readGold() treebank {
	stored := list.Find(forms, func(f form) bool { return f.name == l.Structure })
	return stored.readGold(store.NewReader(l.Gold.Inflate()))
}

func (l *layer) length(sentence int) int {
	words, _ := l.treebank().words(sentence)
	return len(words)
}

// run returns the parser's run with the given number or else its first, or nil if it has no output here.
func (l *layer) run(parser string, number int) *output {
	runs := l.runs[parser]
	if len(runs) == 0 {
		return nil
	}
	i := slices.IndexFunc(runs, func(o *output) bool { return o.Run == number })
	return runs[max(i, 0)]
}

// An output is a stored output, which is unpacked when it is first needed.
type output struct {
	store.Output
	layer   *layer
	records *store.Records
}

func (o *output) parse(sentence int) parse {
	if o.records == nil {
		o.records = store.ReadRecords(o.Records.Inflate())
	}
	return parse{Record: o.records.At(sentence), sentence: sentence, header: o.records.Header}
}

// notes returns the notes on a sentence. They are stored in the order of their sentences.
func (o *output) notes(sentence int) []store.Note {
	first := func(sentence int) int {
		return sort.Search(len(o.Notes), func(i int) bool { return o.Notes[i].Sentence >= sentence })
	}
	return o.Notes[first(sentence):first(sentence+1)]
}

// layerOf returns the layer of a corpus on which a query scores a parser, or nil.
// A parser's own layer comes before its conversions.
func (e *Engine) layerOf(corpus int, parser string, q query.Query) *layer {
	for _, l := range e.layers[corpus] {
		hasBoth := l.runs[parser] != nil && (q.Versus == "" || l.runs[q.Versus] != nil)
		if hasBoth && (q.Scale == "" || q.Scale == l.Scale) {
			return l
		}
	}
	return nil
}

// filterOf returns the filter of a mark for one output. Without a mark, every parse passes.
func (e *Engine) filterOf(key string, o *output) (*filter, error) {
	known := e.Mark(key)
	subset, text, isPattern := pattern.ParseMark(key)
	switch {
	case isPattern:
		return e.patternFilter(subset, text, o)
	case key == "":
		return &filter{unit: unitParse, ofAbsent: true, find: func(_ parse, _ *parse, h *hit) { h.count = 1 }}, nil
	case key == mark.Failed:
		return &filter{title: mark.FailedTitle, unit: unitParse, find: findFailed}, nil
	case known != nil && known.Noted:
		return notedFilter(known, o), nil
	}
	return o.layer.treebank().filters().parse(key)
}

func findFailed(p parse, _ *parse, h *hit) {
	if p.Failed {
		h.count = 1
	}
}

func notedFilter(m *store.Mark, o *output) *filter {
	return &filter{title: m.Title, unit: unitParse, find: func(p parse, _ *parse, h *hit) {
		for _, note := range o.notes(p.sentence) {
			if note.Key != m.Key {
				continue
			}
			side := &h.parse
			if note.InGold {
				side = &h.gold
			}
			h.count, h.asScored = 1, true
			side.Nodes, side.Words = note.Nodes, note.Words
		}
	}}
}

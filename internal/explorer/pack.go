// Package explorer packs a study's sentences into the form that the Sentences page
// loads. See package store for that form, and package engine for what the page does with it.
package explorer

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/engine"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/study"
)

// A scale is one way of scoring, with the way to get an output's parses on it.
type scale struct {
	store.Scale
	kind   *compare.Kind                        // of its parsers; nil for a conversion
	parses func(*study.Output) structure.Parses // nil if the output has none on it
}

// scales lists each kind's own scale, and then the conversions.
func scales() (all []scale) {
	for _, kind := range compare.Kinds {
		all = append(all, scale{store.Scale{ID: kind.ID, Name: kind.Output}, kind, func(o *study.Output) structure.Parses {
			if o.Entry.Kind != kind {
				return nil
			}
			return o.Parses
		}})
	}
	stanford := scale{Scale: store.Scale{ID: query.Stanford, Name: "Stanford Dependencies", Converted: true}}
	stanford.parses = func(o *study.Output) structure.Parses {
		if o.Stanford == nil || isCollapsed(o) {
			return nil
		}
		return o.Stanford
	}
	heads := scale{Scale: store.Scale{ID: query.Heads, Name: "head dependencies", Converted: true}}
	heads.parses = func(o *study.Output) structure.Parses {
		if o.Arcs == nil || o.Parses == structure.Parses(o.Arcs) {
			return nil
		}
		return o.Arcs
	}
	collapsed := scale{Scale: store.Scale{ID: query.Collapsed, Name: "collapsed Stanford Dependencies", Converted: true}}
	collapsed.parses = func(o *study.Output) structure.Parses {
		if o.Stanford == nil || !o.Stanford.Labelled && !isCollapsed(o) {
			return nil
		}
		return engine.Graphs{Parses: o.Stanford}
	}
	return append(all, stanford, heads, collapsed)
}

// isCollapsed reports whether an output is only a graph of collapsed dependencies.
func isCollapsed(o *study.Output) bool { return o.Stanford != nil && o.Stanford.Collapsed }

// mostWithMorphology is the most outputs of a study whose lemmas and features are stored.
// They would double the size of the sentences of a shared task, so there they are stored only if a construction needs them.
const mostWithMorphology = 500

func optionsOf(s *study.Study) engine.Options {
	o := engine.Options{
		Morphology:    len(s.Entries)*len(s.Manifest.Corpora) <= mostWithMorphology,
		OnlyGoldWords: s.HasHidden(),
	}
	for _, c := range s.Manifest.Constructions {
		o.Morphology = o.Morphology || engine.NeedsMorphology(c.Pattern)
	}
	if s.Manifest.Scoring.HeadRules.Path != "" && s.HeadRules != nil {
		o.HeadRules = s.HeadRules.Table
	}
	return o
}

// Pack returns the records of parses that an analysis has derived from a corpus's
// outputs, for store.Additions. It returns nil if the page cannot show them.
func Pack(t study.Text, parses structure.Parses) store.Section {
	encoder := engine.NewEncoder(parses, optionsOf(t.Study))
	if encoder == nil {
		return nil
	}
	return Deflate(encoder.Records(parses)...)
}

// PackRest returns what a gold has beyond its layer in the store, or nil if the page cannot show its structure.
func PackRest(t study.Text, gold structure.Gold) store.Section {
	rest := engine.WriteRest(gold, optionsOf(t.Study))
	if rest == nil {
		return nil
	}
	return Deflate(rest)
}

// A Corpus is the packed sentences of one corpus.
type Corpus struct {
	layers []store.Layer
	marks  []store.Mark // those that the page should offer or explain for them
}

// PackCorpus packs the gold and every output on every scale. The labels, which may be nil, name the types of bracket error.
func PackCorpus(t study.Text, errorLabels *repair.Labels) *Corpus {
	c, options := new(Corpus), optionsOf(t.Study)
	options.ErrorLabels = errorLabels
	for _, s := range scales() {
		outputs := list.Filter(t.Outputs, func(o *study.Output) bool { return s.parses(o) != nil })
		switch {
		case s.ID == query.Collapsed && !slices.ContainsFunc(outputs, isCollapsed):
		case s.Converted && len(outputs) > 0:
			sample := s.parses(outputs[0])
			c.addLayer(s, engine.NewEncoder(sample, options), sample.Len(), outputs)
		case !s.Converted && t.Corpus.Has(s.kind):
			c.addOwnLayer(t, s, engine.NewGoldEncoder(t.Gold(s.kind), options), outputs)
		}
	}
	for i := range c.layers {
		c.layers[i].Slices = slicesOf(t.Corpus, c.layers[i].Sentences)
	}
	return c
}

// slicesOf returns the slices of a corpus that hold for a layer with so many sentences.
func slicesOf(c *study.Corpus, sentences int) (all []store.Slice) {
	for _, division := range c.Divisions {
		if division.Sentences == sentences {
			all = append(all, list.Map(division.Slices, func(s compare.Slice) store.Slice { return store.Slice(s) })...)
		}
	}
	return all
}

func (c *Corpus) addLayer(s scale, encoder *engine.Encoder, sentences int, outputs []*study.Output) *store.Layer {
	c.layers = append(c.layers, store.Layer{
		Scale: s.ID, Structure: encoder.Structure(), Sentences: sentences, Gold: Deflate(encoder.Gold()),
		Outputs: par.Map(outputs, func(o *study.Output) store.Output {
			return store.Output{Parser: o.Entry.ID, Run: o.Run + 1, Records: Deflate(encoder.Records(s.parses(o))...)}
		}),
	})
	return &c.layers[len(c.layers)-1]
}

// addOwnLayer is addLayer for a kind's own scale, which also has notes, marks to
// offer, and an absent output for each parser whose files are missing or invalid.
func (c *Corpus) addOwnLayer(t study.Text, s scale, encoder *engine.Encoder, outputs []*study.Output) {
	absent := list.Filter(t.Entries, func(e *study.Entry) bool {
		hasOutput := slices.ContainsFunc(t.Outputs, func(o *study.Output) bool {
			return o.Entry == e && (o.Parses != nil || isCollapsed(o))
		})
		return e.Kind == s.kind && !e.IsReported() && !hasOutput
	})
	if encoder == nil || len(outputs)+len(absent) == 0 {
		return
	}
	layer := c.addLayer(s, encoder, t.Corpus.Size(s.kind).Sentences, outputs)
	for i, o := range outputs {
		notes, marks := engine.Notes(o.Outcome, s.kind, !t.HasHidden())
		layer.Outputs[i].Notes, c.marks = notes, append(c.marks, marks...)
	}
	for _, e := range absent {
		records := Deflate(engine.AbsentRecords(layer.Sentences)...)
		layer.Outputs = append(layer.Outputs, store.Output{Parser: e.ID, Run: 1, Absent: true, Records: records})
	}
	for _, m := range encoder.Offers() {
		m.Kind = s.kind.ID
		c.marks = append(c.marks, m)
	}
}

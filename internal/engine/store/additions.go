package store

import (
	"cmp"
	"slices"
)

// Additions are what other analyses put on the Sentences page: parses that they
// have derived, and notes on the parses that are there.
type Additions struct {
	Parsers []Parser
	Marks   []Mark

	outputs map[layerKey][]Output
	notes   map[outputKey][]Note
}

type layerKey struct {
	corpus int
	scale  string
}

type outputKey struct {
	corpus int
	parser string
}

// AddOutput adds an output of one of the Parsers to a layer of the corpus with the given index.
func (a *Additions) AddOutput(corpus int, scale string, o Output) {
	if a.outputs == nil {
		a.outputs = map[layerKey][]Output{}
	}
	key := layerKey{corpus, scale}
	a.outputs[key] = append(a.outputs[key], o)
}

// AddNote adds a note, whose key is that of one of the Marks, to the first run of a parser on its own scale.
func (a *Additions) AddNote(corpus int, parser string, note Note) {
	if a.notes == nil {
		a.notes = map[outputKey][]Note{}
	}
	key := outputKey{corpus, parser}
	a.notes[key] = append(a.notes[key], note)
}

// Add takes in the additions. Those to a corpus or a layer that the store lacks are dropped.
func (s *Store) Add(a Additions) {
	s.Parsers = append(s.Parsers, a.Parsers...)
	for _, m := range a.Marks {
		if s.Mark(m.Key) == nil {
			s.Marks = append(s.Marks, m)
		}
	}
	for corpus, layers := range s.Layers {
		annotated := map[outputKey]bool{}
		for i := range layers {
			layer := &layers[i]
			layer.Outputs = append(layer.Outputs, a.outputs[layerKey{corpus, layer.Scale}]...)
			for j := range layer.Outputs {
				o := &layer.Outputs[j]
				key := outputKey{corpus, o.Parser}
				if !annotated[key] { // A parser's own layer is the first that has it.
					o.Notes = append(o.Notes, a.notes[key]...)
				}
				annotated[key] = true
				slices.SortStableFunc(o.Notes, func(a, b Note) int { return cmp.Compare(a.Sentence, b.Sentence) })
			}
		}
	}
}

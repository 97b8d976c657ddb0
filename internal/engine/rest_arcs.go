package engine

import (
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/convert/stanford"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/tree"
)

// This file holds the rest of gold dependencies; see WriteRest.

func (arcCodec) writeRest(w *store.Writer, of structure.Gold, o Options) {
	gold := of.(*dependency.Gold)
	writeOrigin(w, gold, gold.Scoring.Settings, gold.Parts)
	w.Number(int(gold.Format))
	w.Text(string(gold.Declared))
	var sentences, graphs store.Writer
	codeSentenceRest(sentences.Coder(), gold.Sentences)
	for i := range gold.Sentences {
		writeEnhanced(&graphs, &gold.Sentences[i])
	}
	w.Append(&sentences)
	w.Append(&graphs)
	if !o.allFeatures() {
		writeMorphology(w, gold.Sentences)
	}
}

func (b *arcBank) readRest(r *store.Reader, from origin) structure.Gold {
	read := structure.Treebank[tree.Sentence]{Sentences: b.gold, Parts: from.parts, Format: format.Format(r.Number())}
	declared := stanford.Scheme(r.Text())
	codeSentenceRest(r.Part().Coder(), b.gold)
	graphs := r.Part()
	for i := range b.gold {
		readEnhanced(graphs, &b.gold[i])
	}
	if !b.allFeatures {
		readMorphology(r, b.gold)
	}
	read.Info = from.traits.Info(nil, b.gold)
	gold, _ := dependency.NewGold(structure.NewScoring(from.settings), read, declared)
	return gold
}

func codeSentenceRest(c store.Coder, sentences []tree.Sentence) {
	line := 0
	for i := range sentences {
		s := &sentences[i]
		c.Text(&s.ID)
		codeFrom(c, &s.Line, line)
		codeFrom(c, &s.Fault, 0)
		c.Flag(&s.Failed)
		line = s.Line + len(s.Words) + len(s.Multiwords)
	}
}

// Most arcs of an enhanced graph are those of the basic tree, and then only their dependent is stored.
func writeEnhanced(w *store.Writer, s *tree.Sentence) {
	if s.Graph == nil {
		w.Number(0)
		return
	}
	w.Number(1 + len(s.Graph))
	last := int32(0)
	for _, arc := range s.Graph {
		w.Signed(int(arc.Dependent - last))
		last = arc.Dependent
		isBasic := arc == basicArc(s, arc.Dependent)
		w.Coder().Flag(&isBasic)
		if !isBasic {
			w.Signed(int(arc.Head - arc.Dependent))
			w.Symbol(arc.Relation)
		}
	}
}

func readEnhanced(r *store.Reader, s *tree.Sentence) {
	arcs := r.Number() - 1
	if arcs < 0 {
		return
	}
	s.Graph = make([]tree.Arc, arcs)
	dependent := int32(0)
	for i := range s.Graph {
		dependent += int32(r.Signed())
		var isBasic bool
		r.Coder().Flag(&isBasic)
		s.Graph[i] = basicArc(s, dependent)
		if !isBasic {
			s.Graph[i].Head = dependent + int32(r.Signed())
			s.Graph[i].Relation = r.Symbol()
		}
	}
}

func basicArc(s *tree.Sentence, dependent int32) tree.Arc {
	word := &s.Words[dependent-1]
	return tree.Arc{Head: word.Head, Dependent: dependent, Relation: word.Relation}
}

// A taggedForm nearly always has the lemma and the features that it had the last time, and then they are not stored.
type taggedForm struct{ form, tag, fineTag tree.Sym }

type morphology struct{ lemma, features tree.Sym }

func writeMorphology(w *store.Writer, sentences []tree.Sentence) {
	var repeats, lemmas, features store.Writer
	last := map[taggedForm]morphology{}
	for _, s := range sentences {
		for _, word := range s.Words {
			key, own := taggedForm{word.Form, word.Tag, word.FineTag}, morphology{word.Lemma, word.Features}
			before, seen := last[key]
			isRepeat := seen && before == own
			if seen {
				repeats.Coder().Flag(&isRepeat)
			}
			if !isRepeat {
				writeLemma(&lemmas, word.Form, word.Lemma)
				features.Symbol(word.Features)
				last[key] = own
			}
		}
	}
	w.Append(&repeats)
	w.Append(&lemmas)
	w.Append(&features)
}

func readMorphology(r *store.Reader, sentences []tree.Sentence) {
	repeats := r.Part()
	lemmas := r.Part()
	features := r.Part()
	last := map[taggedForm]morphology{}
	for _, s := range sentences {
		for i := range s.Words {
			word := &s.Words[i]
			key := taggedForm{word.Form, word.Tag, word.FineTag}
			own, isRepeat := last[key]
			if isRepeat {
				repeats.Coder().Flag(&isRepeat)
			}
			if !isRepeat {
				own = morphology{readLemma(lemmas, word.Form), features.Symbol()}
				last[key] = own
			}
			word.Lemma, word.Features = own.lemma, own.features
		}
	}
}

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
	codeSentenceRest(w.Coder(), gold.Sentences, o.allFeatures())
}

func (b *arcBank) readRest(r *store.Reader, from origin) structure.Gold {
	read := structure.Treebank[tree.Sentence]{Sentences: b.gold, Parts: from.parts, Format: format.Format(r.Number())}
	declared := stanford.Scheme(r.Text())
	codeSentenceRest(r.Coder(), b.gold, b.allFeatures)
	read.Info = from.traits.Info(nil, b.gold)
	gold, _ := dependency.NewGold(structure.NewScoring(from.settings), read, declared)
	return gold
}

// codeSentenceRest codes the ids, lines and graphs of sentences, and their morphology if the stored gold lacks it.
func codeSentenceRest(c store.Coder, sentences []tree.Sentence, hasMorphology bool) {
	c.Parts(2, func(parts []store.Coder) {
		facts, graphs := parts[0], parts[1]
		line := 0
		for i := range sentences {
			s := &sentences[i]
			facts.Text(&s.ID)
			store.Near(facts, &s.Line, line)
			store.Near(facts, &s.Fault, 0)
			facts.Flag(&s.Failed)
			line = s.Line + len(s.Words) + len(s.Multiwords)
			codeEnhanced(graphs, s)
		}
	})
	if !hasMorphology {
		c.Parts(3, func(parts []store.Coder) { codeMorphology(parts[0], parts[1], parts[2], sentences) })
	}
}

// codeEnhanced codes an enhanced graph. Most of its arcs are those of the basic tree, and need only their dependent.
func codeEnhanced(c store.Coder, s *tree.Sentence) {
	size := 0 // stands for no graph, which differs from an empty one
	if s.Graph != nil {
		size = 1 + len(s.Graph)
	}
	c.Number(&size)
	if c.Reads() && size > 0 {
		s.Graph = make([]tree.Arc, size-1)
	}
	last := int32(0)
	for i := range s.Graph {
		arc := &s.Graph[i]
		store.Near(c, &arc.Dependent, last)
		last = arc.Dependent
		word := &s.Words[arc.Dependent-1]
		isBasic := arc.Head == word.Head && arc.Relation == word.Relation
		c.Flag(&isBasic)
		if !isBasic {
			store.Near(c, &arc.Head, arc.Dependent)
			c.Symbol(&arc.Relation)
		} else if c.Reads() {
			arc.Head, arc.Relation = word.Head, word.Relation
		}
	}
}

// codeMorphology codes lemmas and features. A form with the same tags nearly always
// has the same ones as the last time, and then only that fact is stored.
func codeMorphology(repeats, lemmas, features store.Coder, sentences []tree.Sentence) {
	type taggedForm struct{ form, tag, fineTag tree.Sym }
	last := map[taggedForm]*tree.Word{}
	for _, s := range sentences {
		for i := range s.Words {
			word := &s.Words[i]
			key := taggedForm{word.Form, word.Tag, word.FineTag}
			before := last[key]
			isRepeat := before != nil && before.Lemma == word.Lemma && before.Features == word.Features
			if before != nil {
				repeats.Flag(&isRepeat)
			}
			if !isRepeat {
				codeLemma(lemmas, word)
				features.Symbol(&word.Features)
				last[key] = word
			} else if repeats.Reads() {
				word.Lemma, word.Features = before.Lemma, before.Features
			}
		}
	}
}

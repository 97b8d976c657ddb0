package study

import (
	"slices"

	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

func (d *Data) scoreDependencies(o *Output, f *format.File) error {
	if done, err := d.screenDependencies(o, f); done || err != nil {
		return err
	}
	if slices.Equal(d.relations.Commonest(), []tree.Sym{0}) { // a gold without relations gives no LAS
		for _, s := range f.Sentences {
			for i := range s.Words {
				s.Words[i].Relation = 0
			}
		}
	}
	scored, err := d.Dependencies.Score(f.Name, f.Sentences)
	if err != nil {
		return err
	}
	o.Pairs, o.Scores = scored.Pairs, scored.Scores
	var used labelSet
	for i := range o.Pairs {
		if o.Pairs[i].Failed {
			o.Result.Failed++
		}
		for _, w := range o.Pairs[i].Parse {
			used.add(w.Relation)
		}
	}
	known := tree.Set{}
	if d.Corpus.Universal {
		known = attach.UniversalRelations
	}
	d.Warn(used.unknownTo(d.relations, known, f.Name)...)
	if len(scored.StandIns) > 0 {
		d.Warn(standIns(f.Name, f.Sentences[scored.StandIns[0].ParseStart].Line, len(scored.StandIns)))
	}
	if !d.Corpus.Universal {
		return nil
	}
	if reason, rejected := rejection(f, scored.Relation); rejected {
		return d.reject(o, reason)
	}
	return nil
}

// rejection returns the first reason for which the CoNLL 2018 scorer refuses a file.
func rejection(f *format.File, text align.Relation) (problem.Problem, bool) {
	if i := slices.IndexFunc(f.Sentences, hasSeveralRoots); i >= 0 {
		return problem.Problem{
			Line: f.Sentences[i].Line, Sentence: i + 1, Cause: "a sentence has several roots",
			Fix: "attach all roots but one to that one",
		}, true
	}
	if len(f.Problems) > 0 {
		return problem.Problem{Line: f.Problems[0].Line, Cause: "a sentence is malformed", Fix: "mend the faults listed for this file"}, true
	}
	return problem.Problem{Cause: "some words are not spelled as in the gold", Fix: "have the parser keep the words as they are"}, text != align.Same
}

func hasSeveralRoots(s tree.Sentence) bool {
	roots := 0
	for i := range s.Words {
		if s.Words[i].Head == 0 {
			roots++
		}
	}
	return roots > 1
}

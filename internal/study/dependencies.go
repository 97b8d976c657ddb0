package study

import (
	"slices"

	"github.com/corral/corral/internal/compare"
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
	pairs, summary, err := d.Dependencies.pair(f)
	if err != nil {
		return err
	}
	o.Pairs, o.Scores = pairs, d.Dependencies.Count(pairs)
	if d.Corpus.Universal {
		countSplitsAndGraphs(o)
	}
	var used labelSet
	for i := range o.Pairs {
		if o.Pairs[i].Failed {
			o.Result.Failed++
		}
		for _, w := range o.Pairs[i].Parse {
			used.add(d.Dependencies.Relation(w.Relation))
		}
	}
	known := tree.Set{}
	if d.Corpus.Universal {
		known = attach.UniversalRelations
	}
	d.Warn(used.unknownTo(d.relations, known, f.Name)...)
	d.Warn(summary.Problems...)
	if !d.Corpus.Universal {
		return nil
	}
	if reason, rejected := rejection(f, summary); rejected {
		return d.reject(o, reason)
	}
	return nil
}

// pair takes over an output and returns a pair for each gold sentence.
func (g *DependencyGold) pair(f *format.File) ([]attach.Pair, align.Summary, error) {
	gold := align.Dependencies(g.Name, tree.SliceStream(g.Sentences))
	gold.Parts = g.Parts
	output := align.Dependencies(f.Name, tree.StreamOf(tree.Block[tree.Sentence]{Sentences: f.Sentences, Gaps: f.Gaps}))
	return attach.PairAll(gold, output, align.Options{Partial: f.Format == format.Typed}, g.Rules)
}

// countSplitsAndGraphs adds Tokens and Sentences to an output's scores and, if both sides have graphs, ELAS and EULAS.
func countSplitsAndGraphs(o *Output) {
	add := func(metric compare.Metric, count func(*attach.Pair) compare.Counts) {
		counts := make([]compare.Counts, len(o.Pairs))
		for i := range o.Pairs {
			counts[i] = count(&o.Pairs[i])
		}
		o.Scores[metric] = counts
	}
	add(compare.Tokens, func(p *attach.Pair) compare.Counts { return p.Tokens })
	add(compare.Sentences, func(p *attach.Pair) compare.Counts { return p.Sentences })
	if slices.ContainsFunc(o.Pairs, func(p attach.Pair) bool { return p.GoldGraph != nil }) &&
		slices.ContainsFunc(o.Pairs, func(p attach.Pair) bool { return p.Graph != nil }) {
		add(compare.ELAS, (*attach.Pair).ELAS)
		add(compare.EULAS, (*attach.Pair).EULAS)
	}
}

// rejection returns the first reason for which the CoNLL 2018 scorer refuses a file.
func rejection(f *format.File, text align.Summary) (problem.Problem, bool) {
	if i := slices.IndexFunc(f.Sentences, hasSeveralRoots); i >= 0 {
		return problem.Problem{
			Line: f.Sentences[i].Line, Sentence: i + 1, Cause: "a sentence has several roots",
			Fix: "attach all roots but one to that one",
		}, true
	}
	if len(f.Problems) > 0 {
		return problem.Problem{Line: f.Problems[0].Line, Cause: "a sentence is malformed", Fix: "mend the faults listed for this file"}, true
	}
	return text.Rejection, !text.OfficialText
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

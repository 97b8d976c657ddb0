package study

import (
	"cmp"
	"fmt"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/convert/heads"
	"github.com/corral/corral/internal/convert/stanford"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// Common is what a study needs to put both kinds of parser on common ground.
// It stays zero in a study of one pair, where neither openCommon nor prepareCommon runs.
type Common struct {
	Heads       *heads.Rules // nil if Dep is not measured
	HeadScoring attach.Rules // which words count in Dep

	opened bool
}

// CommonGold is a corpus's gold on common ground.
type CommonGold struct {
	// Ceiling scores the gold trees, converted to Stanford Dependencies, against
	// the gold dependencies. It is nil unless the corpus has both.
	Ceiling Totals

	heads      []tree.Sentence // of the gold trees
	lacksRules bool            // the gold has been warned of for labels without a head rule

	basic  []tree.Sentence // the gold in Stanford Dependencies; nil unless all parsers are scored on them
	graphs [][]tree.Arc    // the same, collapsed
	words  *Treebank       // trees over the same words; nil if tree parsers cannot be scored
}

// CommonOutput is an output on common ground, with a pair for each gold sentence.
type CommonOutput struct {
	Heads []attach.Pair // by head rules, against the gold trees; nil without Dep
	Basic []attach.Pair // in basic Stanford Dependencies, against the gold dependencies; nil without BasicUAS
}

func (s *Study) openCommon() error {
	s.Common.opened = true
	return s.openHeadRules()
}

// prepareCommon runs once the gold is read.
func (d *Data) prepareCommon() error {
	d.prepareHeads()
	declared, found := stanford.Scheme(d.Corpus.Scheme), d.goldScheme()
	if declared != stanford.Unknown && found != declared {
		d.Warn(problem.Problem{
			Severity: problem.Warning, File: d.Study.Manifest.File, Line: d.Corpus.Line,
			Cause: fmt.Sprintf("%s has scheme %s, but the labels of %s are those of %s, so nothing is converted for it", d.Corpus.ID, declared, d.Dependencies.Name, found.Name()),
			Fix:   fmt.Sprintf("set its scheme to %s, or name a gold in %s", found, declared.Name()),
		})
		return nil
	}
	if declared == stanford.Stanford && !d.Study.Manifest.Analyses.Off["stanford"] {
		d.prepareStanford()
	}
	return nil
}

// goldScheme returns the scheme that the gold's labels show or, failing that, the manifest's.
func (d *Data) goldScheme() stanford.Scheme {
	var found stanford.Scheme
	if d.Dependencies != nil {
		found = stanford.SchemeOf(d.Dependencies.Sentences, nil)
	}
	return cmp.Or(found, stanford.Scheme(d.Corpus.Scheme))
}

// prepareStanford takes the gold dependencies or, without any, converts the gold trees.
func (d *Data) prepareStanford() {
	g := &d.Common
	if d.Dependencies == nil {
		g.basic, g.words = convertAll(d.Treebank.Trees, stanford.Basic), d.Treebank
	} else {
		g.basic, g.words = d.Dependencies.Sentences, d.flatTreebank()
	}
	g.graphs = collapseAll(g.basic)
	if d.Dependencies != nil && d.Treebank != nil {
		d.measureCeiling()
	}
}

// flatTreebank returns the words of the gold dependencies as trees without phrases.
func (d *Data) flatTreebank() *Treebank {
	gold := d.Dependencies
	flat := make([]tree.Tree, len(gold.Sentences))
	for i, s := range gold.Sentences {
		flat[i] = tree.Tree{Words: s.Forms(), Nodes: []tree.Node{{Label: tree.Root, End: int32(len(s.Words))}}, Line: s.Line}
		for _, w := range s.Words {
			flat[i].Tags = append(flat[i].Tags, w.FinestTag())
		}
	}
	return &Treebank{Trees: flat, Name: gold.Name, Parts: gold.Parts, scoring: &d.Study.Scoring}
}

func (d *Data) measureCeiling() {
	ceiling := &Output{Scores: compare.Scores{}}
	if _, err := d.scoreAsStanford(ceiling, d.Treebank.Name, d.Treebank.Trees, nil); err != nil {
		fault := problem.From(err)[0]
		fault.Severity, fault.Fix = problem.Warning, "give gold trees and gold dependencies of the same sentences"
		fault.Cause = "tree parsers get no Stanford score, since these trees, taken as output, do not fit the gold dependencies: " + fault.Cause
		d.Common.words = nil
		d.Warn(fault)
		return
	}
	d.Common.Ceiling = Totals{}
	for metric, counts := range ceiling.Scores {
		d.Common.Ceiling[metric] = compare.Sum(counts)
	}
}

func collapseAll(sentences []tree.Sentence) [][]tree.Arc {
	graphs := make([][]tree.Arc, len(sentences))
	for i, s := range sentences {
		graphs[i] = stanford.Collapse(s)
	}
	return graphs
}

// screenDependencies sees a file of dependencies before it is scored. It may
// mend f, refuse it, or score it itself and say that it is done.
func (d *Data) screenDependencies(o *Output, f *format.File) (done bool, err error) {
	gold, found := d.goldScheme(), stanford.SchemeOf(f.Sentences, d.Dependencies.Relations)
	if gold != stanford.Unknown && found != stanford.Unknown && found != gold {
		return true, d.leaveUnscored(problem.Problem{
			File:  f.Name,
			Cause: fmt.Sprintf("this output is in %s and its gold, %s, in %s; the two choose different heads, so it gets no score", found.Name(), d.Dependencies.Name, gold.Name()),
			Fix:   "convert it to the gold's scheme, or score it against a gold in its own",
		})
	}
	if f.Format != format.Typed {
		return false, nil
	}
	if !stanford.IsCollapsed(f.Sentences) {
		for i := range f.Sentences {
			f.Sentences[i].Graph = nil // it says no more than the heads do
		}
		return false, nil
	}
	if gold != stanford.Stanford {
		return true, d.leaveUnscored(problem.Problem{
			File: f.Name, Cause: "this output is a graph, which can be scored only as collapsed Stanford Dependencies against a gold in basic ones",
			Fix: "have the parser print basic dependencies",
		})
	}
	return true, d.scoreGraphs(o, f)
}

// leaveUnscored says why an output gets no number. Of one pair, that is an error.
func (d *Data) leaveUnscored(reason problem.Problem) error {
	if !d.Study.Common.opened {
		return reason
	}
	reason.Severity = problem.Warning
	d.Warn(reason)
	return nil
}

// scoreCommon adds to o.Scores after the output's own scores. Without gold
// trees, a tree parser has only f.Trees, which are clean but not lined up.
func (d *Data) scoreCommon(o *Output, f *format.File) error {
	d.scoreHeads(o)
	switch {
	case o.Pairs != nil && d.Common.basic != nil:
		d.countStanford(o, o.Pairs, o.Scores[compare.LAS] != nil)
	case o.Trees != nil && d.Common.words != nil:
		_, err := d.scoreAsStanford(o, o.File, o.Trees, nil)
		return err
	case o.Parser.Kind == Trees && d.Common.words != nil:
		summary, err := d.scoreAsStanford(o, o.File, f.Trees, f.Gaps)
		if err != nil {
			return err
		}
		d.Warn(summary.Problems...)
		d.Warn(stanford.Check(o.File, f.Trees)...)
		o.Result.Aligned = summary.Resplit
		for _, pair := range o.Common.Basic {
			o.Result.Failed += compare.Hit(pair.Failed).Correct
		}
	}
	return nil
}

// scoreAsStanford brings clean trees over the words of the gold dependencies,
// converts them and scores them. The error says why they cannot be lined up.
func (d *Data) scoreAsStanford(o *Output, file string, trees []tree.Tree, gaps []tree.Gap) (align.Summary, error) {
	gold, projected := d.Common.words, &Output{File: file, Result: &Result{}, gaps: gaps}
	_, summary, err := gold.LineUp(projected, trees)
	if err != nil {
		return summary, err
	}
	trees = projected.Trees
	for i := 0; d.Treebank == nil && i < len(trees); i++ {
		fillTags(gold.Trees[i], trees[i])
	}
	d.countStanford(o, pairUp(d.Common.basic, convertAll(trees, stanford.Basic)), true)
	return summary, nil
}

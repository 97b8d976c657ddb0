package study

import (
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// scoreTrees leaves f.Trees clean and in the gold's framework, and scores them
// if there are gold trees.
func (d *Data) scoreTrees(o *Output, f *format.File) error {
	s := d.Study
	for _, t := range f.Trees {
		s.relabel(t)
	}
	var raw []tree.Tree
	if s.ByPrm {
		raw = cloneAll(f.Trees)
	}
	s.clean(f.Trees)
	if o.Parser.Converted() {
		var err error
		if f.Trees, err = d.convert(o, f.Trees); err != nil {
			return err
		}
		for i, written := range raw {
			raw[i] = wrappedLike(written, f.Trees[i])
		}
	}
	if d.Treebank == nil {
		return nil
	}
	problems, err := d.Treebank.score(o, f.Trees, raw)
	d.Warn(problems...)
	if err == nil && f.Problems.Has(problem.Error) && s.settings.StrictTrees {
		return d.reject(o, problem.Problem{Line: f.Problems[0].Line, Cause: "a tree is malformed", Fix: "mend the faults listed for this file"})
	}
	return err
}

// wrappedLike returns a clean tree under the wrappers that a written one has.
func wrappedLike(written, clean tree.Tree) tree.Tree {
	clean.Nodes = append(written.AppendWrappers(nil, len(clean.Words)), clean.Brackets()...)
	return clean
}

// score lines up clean parses with the gold and fills in o, which has its File,
// an empty Result and empty Scores. For a .prm file, raw holds the trees as they
// were written, if they were. The error says why they cannot be lined up.
func (t *Treebank) score(o *Output, parses, raw []tree.Tree) (problem.List, error) {
	batch, summary, err := t.LineUp(o, parses)
	if err != nil {
		return nil, err
	}
	for _, link := range batch.Links {
		if link.Blank {
			batch.Parses[link.ParseStart].Line = link.Line
		}
		if link.Blank && raw != nil {
			raw = slices.Insert(raw, link.ParseStart, tree.Tree{Line: link.Line})
		}
	}
	if raw == nil {
		raw = batch.Parses
	}
	t.count(o, raw)
	used := treeLabels(o.Trees, t.scoring.Rules.Merge)
	return slices.Concat(summary.Problems, used.unknownTo(t.labels, tree.Set{}, o.File), t.traps(o, raw)), nil
}

// LineUp projects clean parses onto the gold's words, and sets the Trees, Stray, Resplit and Result.Aligned of o.
func (t *Treebank) LineUp(o *Output, parses []tree.Tree) (align.Batch[tree.Tree], align.Summary, error) {
	gold := align.Trees(t.Name, tree.SliceStream(t.Trees))
	gold.Parts = t.Parts
	output := align.Trees(o.File, tree.StreamOf(tree.Block[tree.Tree]{Sentences: parses, Gaps: o.gaps}))
	batch, summary, err := align.All(gold, output, align.Options{Punctuation: t.scoring.punctuation})
	if err != nil {
		return batch, summary, err
	}
	projector, projections := align.Projector{Punctuation: t.scoring.punctuation}, make([]align.Projection, len(t.Trees))
	for _, link := range batch.Links {
		projector.Project(batch, link, projections)
	}
	o.Trees, o.Result.Aligned = make([]tree.Tree, len(t.Trees)), summary.Resplit
	if summary.Resplit {
		o.Stray, o.Resplit = make([]int, len(t.Trees)), make([]bool, len(t.Trees))
	}
	for i, p := range projections {
		o.Trees[i] = p.Tree
		if summary.Resplit {
			o.Stray[i], o.Resplit[i] = p.Stray, p.Resplit
		}
	}
	return batch, summary, nil
}

// traps points out where evalb's own figures, under a .prm file, mislead.
func (t *Treebank) traps(o *Output, raw []tree.Tree) problem.List {
	if !t.scoring.ByPrm {
		return nil
	}
	var problems problem.List
	if dropped := o.Result.Dropped; len(dropped) > 0 {
		problems = append(problems, problem.Problem{
			Severity: problem.Warning, File: o.File, Sentence: dropped[0], Line: raw[min(dropped[0], len(raw))-1].Line,
			Cause: fmt.Sprintf("evalb leaves out %s from here on, as failed or for their words, which may raise the score", numeral.Counted(len(dropped), "sentence", "sentences")),
			Fix:   "score without the .prm file to count them all",
		})
	}
	for i, parse := range raw[:min(len(raw), len(t.raw))] {
		if t.scoring.evalb.ScoresWrapper(t.raw[i]) || t.scoring.evalb.ScoresWrapper(parse) {
			return append(problems, problem.Problem{
				Severity: problem.Warning, File: o.File, Sentence: i + 1, Line: parse.Line,
				Cause: "evalb scores the wrapper of this tree or of the gold's as a bracket",
				Fix:   "name the wrapper's label under DELETE_LABEL, or score without the .prm file",
			})
		}
	}
	return problems
}

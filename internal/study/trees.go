package study

import (
	"fmt"

	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// scoreTrees leaves f.Trees clean and in the gold's framework, and scores them
// if there are gold trees.
func (d *Data) scoreTrees(o *Output, f *format.File) error {
	s := d.Study
	if d.Treebank != nil {
		f.Trees = withFailures(d.Treebank.Side, f, s.punctuation)
	} else {
		f.Trees = withFailures(d.Dependencies.Side(), f, s.punctuation)
	}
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
	if err == nil && len(f.Problems) > 0 && s.settings.StrictTrees {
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
	// Past this share of sentences in other words, the file is of another text.
	const tolerated = 0.5
	side := align.Trees(o.File, parses)
	links := align.LineUp(t.Side, side, t.scoring.punctuation)
	if err := align.Diagnose(t.Side, side, links, tolerated); err != nil {
		return nil, err
	}
	o.Trees, o.Stray = align.Project(t.Trees, parses, links, t.scoring.punctuation)
	if o.Result.Aligned = o.Stray != nil; o.Result.Aligned {
		o.Resplit = make([]bool, len(o.Trees))
		for _, link := range links {
			for i := range link.Gold {
				o.Resplit[link.GoldStart+i] = link.Relation == align.Resplit
			}
		}
	}
	if raw == nil {
		raw = parses
	}
	t.count(o, raw)
	used := treeLabels(o.Trees, t.scoring.Rules.Merge)
	problems := append(t.describe(side, links), used.unknownTo(t.labels, tree.Set{}, o.File)...)
	return append(problems, t.traps(o, raw)...), nil
}

// describe tells where an output's words are not simply the gold's.
func (t *Treebank) describe(parse align.Side, links []align.Link) problem.List {
	const most = 5
	var problems problem.List
	var byRelation [align.Mismatch + 1][]align.Link
	for _, link := range links {
		if link.Relation > align.Escaped {
			byRelation[link.Relation] = append(byRelation[link.Relation], link)
		}
	}
	line := func(links []align.Link) int { return parse.At(int(links[0].ParseStart)).Line }
	note := func(links []align.Link, unit, cause string) {
		if len(links) > 0 {
			problems = append(problems, problem.Problem{Severity: problem.Note, File: parse.Name, Line: line(links), Cause: "in " + problem.Counted(len(links), unit) + ", " + cause})
		}
	}
	if links := byRelation[align.StandIns]; len(links) > 0 {
		problems = append(problems, standIns(parse.Name, line(links), len(links)))
	}
	note(byRelation[align.Punctuation], "sentence", "only one side has the punctuation; they are aligned by their other words")
	note(byRelation[align.Resplit], "place", "the tokens or sentence breaks are not the gold's; they are aligned by characters")
	for i, link := range byRelation[align.Mismatch] {
		fault := align.Differs(t.Side, parse, link)
		fault.Severity, fault.Cause = problem.Warning, fault.Cause+", so this is a failed parse"
		if more := len(byRelation[align.Mismatch]) - most; i == most-1 && more > 0 {
			fault.Cause += fmt.Sprintf(", as are %d later ones", more)
			return append(problems, fault)
		}
		problems = append(problems, fault)
	}
	return problems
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
			Cause: fmt.Sprintf("evalb leaves out %s from here on, as failed or for their words, which may raise the score", problem.Counted(len(dropped), "sentence")),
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

package reranking

import (
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/oracle"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/profiles"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

// A choice is what one way of choosing among the candidates gives.
type choice struct {
	profiles.Profile
	counts compare.Counts
}

// A run is what is kept of one file of n-best lists.
type run struct {
	chosen    choice                      // the reranker's
	oracles   [len(oracle.Cutoffs)]choice // the first is the first stage's best
	sentences []sentence
	longest   int
}

// A sentence says how the reranker's choice stands to the list.
type sentence struct {
	better, worse bool // than the first candidate
	beaten        bool // by some candidate
	unlisted      bool // it is no candidate
	// marks holds, for each oracle, the marks of its pick's errors.
	marks [len(oracle.Cutoffs)][]repair.Type
}

// A reader scores the lists of one file as they are read.
type reader struct {
	run
	data     *study.Data
	output   *study.Output
	fitter   *study.Fitter
	scorer   *bracket.Scorer
	repairer *repair.Repairer // nil if errors have no types

	firsts         []tree.Tree // each list's first parse, clean, to tell where the file is out of step
	gaps           []int       // the blank lines that may yet stand for empty lists
	empty, foreign fault
	candidates     []tree.Tree
	counts         []compare.Counts
}

// A fault counts the lists that are wrong in one way, and places the first.
type fault struct{ count, line, sentence int }

func (f *fault) add(line, index int) {
	if f.count++; f.count == 1 {
		f.line, f.sentence = line, index+1
	}
}

// read scores a file of n-best lists. It warns of its faults, and returns nil if it is of no use.
func read(d *study.Data, o *study.Output, file manifest.File) *run {
	r := &reader{data: d, output: o, fitter: d.Treebank.Fitter(), scorer: bracket.NewScorer(d.Study.Rules)}
	if labels := profiles.Labels(d); labels != nil {
		r.repairer = repair.New(labels)
	}
	faults, err := format.ReadNBest(file.Path, file.Name, d.GoldInfo[study.Trees], r.visit)
	if d.Warn(faults.AtMost(problem.Warning)...); err == nil {
		err = r.checkStep(file.Name)
	}
	for _, fault := range problem.From(err).AtMost(problem.Warning) {
		fault.Cause = "these n-best lists are left out: " + fault.Cause
		d.Warn(fault)
	}
	if err != nil {
		return nil
	}
	warn := func(f fault, cause, fix string) {
		if f.count > 1 {
			cause += fmt.Sprintf("; so do %d more", f.count-1)
		}
		if f.count > 0 {
			d.Warn(problem.Problem{Severity: problem.Warning, File: file.Name, Line: f.line, Sentence: f.sentence, Cause: cause, Fix: fix})
		}
	}
	warn(r.empty, "this n-best list is empty, and counts as a failed parse", "have the first stage give at least one tree")
	warn(r.foreign, "this candidate's words are not the gold's, so it counts as a failed parse", "have the parser keep the words as they are")
	run := r.run
	return &run
}

// checkStep returns a problem.Problem unless there is one list for each gold sentence.
func (r *reader) checkStep(name string) error {
	if len(r.data.Treebank.Trees) == len(r.firsts) && r.foreign.count == 0 {
		return nil
	}
	batch, _, err := r.data.Treebank.LineUp(&study.Output{File: name, Result: &study.Result{}}, r.firsts)
	if err != nil {
		return err
	}
	if at := slices.IndexFunc(batch.Links, func(l align.Link) bool { return l.GoldEnd-l.GoldStart > 1 || l.ParseEnd-l.ParseStart > 1 }); at >= 0 {
		return problem.Problem{
			File: name, Line: r.firsts[at].Line, Sentence: at + 1,
			Cause: "the sentence breaks are not the gold's from here on", Fix: "give one list for each gold sentence",
		}
	}
	return nil
}

func (r *reader) visit(list format.List) {
	r.gaps = append(r.gaps, list.Gaps...)
	first := tree.Tree{Line: list.Line}
	if i := slices.IndexFunc(list.Trees, func(t tree.Tree) bool { return !t.Failed() }); i >= 0 {
		first = list.Trees[i]
	}
	skipped := r.emptyLists(first, list.End)
	for _, line := range r.gaps[len(r.gaps)-skipped:] {
		r.add(format.List{Line: line}, tree.Tree{Line: line})
	}
	if r.gaps = r.gaps[:len(r.gaps)-skipped]; !list.End {
		r.add(list, first.Clean())
	}
}

// emptyLists returns how many blank lines stand for sentences before a list, by its words, or before the end.
func (r *reader) emptyLists(first tree.Tree, end bool) int {
	const farthest = 500
	due, left := len(r.firsts), len(r.data.Treebank.Trees)-len(r.firsts)
	if end && left > 0 && left <= len(r.gaps) {
		return left
	}
	for n := 0; len(r.gaps) > 0 && n <= min(len(r.gaps), left-1, farthest); n++ {
		if slices.Equal(first.Words, r.data.Treebank.Trees[due+n].Words) {
			return n
		}
	}
	for n := 0; len(r.gaps) > 0 && n <= min(len(r.gaps), left-1, farthest) && !first.Failed(); n++ {
		if _, _, fits := r.fitter.Fit(due+n, first.Clone()); fits {
			return n
		}
	}
	return 0
}

// add scores the list of the next sentence.
func (r *reader) add(list format.List, first tree.Tree) {
	i := len(r.firsts)
	first.Line = list.Line
	if r.firsts = append(r.firsts, first); i >= len(r.data.Treebank.Trees) {
		return
	}
	if first.Failed() {
		r.empty.add(list.Line, i)
		list.Trees = []tree.Tree{first}
	}
	r.longest, r.candidates, r.counts = max(r.longest, len(list.Trees)), r.candidates[:0], r.counts[:0]
	gold, output := r.data.Treebank.Trees[i], r.output.Trees[i]
	s := sentence{unlisted: !output.Failed()}
	for _, t := range list.Trees {
		fitted, stray, fits := r.fitter.Fit(i, t)
		if !fits {
			r.foreign.add(t.Line, i)
		}
		counts := r.scorer.Compare(gold, fitted).Labelled
		counts.Predicted += stray
		s.unlisted = s.unlisted && !slices.Equal(fitted.Nodes, output.Nodes)
		r.candidates, r.counts = append(r.candidates, fitted.Clone()), append(r.counts, counts)
	}
	chosen, picks := r.output.Brackets[i].Labelled, oracle.Picks(r.counts)
	r.chosen.merge(r.judge(gold, output, chosen))
	var pick choice
	for k, at := range picks {
		if k > 0 && at == picks[k-1] {
			s.marks[k] = s.marks[k-1]
		} else {
			pick = r.judge(gold, r.candidates[at], r.counts[at])
			s.marks[k] = pick.marks()
		}
		r.oracles[k].merge(pick)
	}
	s.better, s.worse = oracle.Better(chosen, r.counts[0]), oracle.Better(r.counts[0], chosen)
	s.beaten = oracle.Better(r.counts[picks[len(picks)-1]], chosen)
	r.sentences = append(r.sentences, s)
}

// judge returns the counts and the errors of one parse.
func (r *reader) judge(gold, parse tree.Tree, counts compare.Counts) choice {
	c := choice{counts: counts}
	if r.repairer != nil {
		c.AddRepair(r.repairer, r.scorer.Compare(gold, parse))
	}
	return c
}

func (c *choice) merge(other choice) {
	c.Profile.Merge(other.Profile)
	c.counts.Add(other.counts)
}

// marks returns the types of the errors, sorted, or the mark of a failed parse.
func (c choice) marks() (types []repair.Type) {
	if c.Failed > 0 {
		return []repair.Type{analysis.MarkFailed}
	}
	for key := range c.ByType {
		types = append(types, repair.Type(key))
	}
	slices.Sort(types)
	return types
}

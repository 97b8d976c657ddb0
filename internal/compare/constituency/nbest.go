package constituency

import (
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/oracle"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// NBest is what is kept of the n-best lists that an output was chosen from.
type NBest struct {
	// Depths holds the K of each oracle, from 1 up to the length of the longest list.
	Depths []int
	// Picks holds, for each depth, the best of so many candidates for each
	// sentence. Picks[0] is the first stage's own choice.
	Picks []*Parses
	// Unlisted marks the sentences whose output is none of the candidates.
	Unlisted []bool
}

// Lists hands each n-best list of a file to visit, as format.ReadNBest does.
type Lists func(visit func(format.List)) (problem.List, error)

// ReadNBest scores the lists that the parses were chosen from, one list at a
// time. The problems are warnings. If the lists are of no use, it returns nil.
func (p *Parses) ReadNBest(name string, lists Lists) (*NBest, problem.List) {
	g := p.Gold
	r := &listScorer{
		output: p, scorer: bracket.NewScorer(g.Rules), cleaner: cleaner{Scoring: g.Scoring},
		projector: align.Projector{Punctuation: g.Unscored},
	}
	faults, err := lists(r.visit)
	faults = faults.AtMost(problem.Warning)
	if err == nil {
		err = r.checkStep(name)
	}
	if err != nil {
		for _, fault := range problem.From(err).AtMost(problem.Warning) {
			fault.Cause = "these n-best lists are left out: " + fault.Cause
			faults = append(faults, fault)
		}
		return nil, faults
	}
	nbest := &NBest{Depths: oracle.Depths(r.longest), Unlisted: r.unlisted}
	for k := range nbest.Depths {
		picks := make([]align.Projection, len(r.picks))
		for i, ofSentence := range r.picks {
			picks[i] = ofSentence[min(k, len(ofSentence)-1)]
		}
		nbest.Picks = append(nbest.Picks, g.Count(name, picks).Parses.(*Parses))
	}
	return nbest, slices.Concat(faults,
		r.empty.warning(name, "this n-best list is empty, and counts as a failed parse", "have the first stage give at least one tree"),
		r.foreign.warning(name, "this candidate's words are not the gold's, so it counts as a failed parse", "have the parser keep the words as they are"))
}

// A listScorer takes the lists of one file in order, one for each gold sentence.
type listScorer struct {
	output    *Parses
	scorer    *bracket.Scorer
	cleaner   cleaner
	projector align.Projector

	picks    [][]align.Projection // by sentence, then by oracle.Cutoffs as far as its list goes
	unlisted []bool
	longest  int

	firsts         []tree.Tree // each list's first parse, clean, to tell where the file is out of step
	gaps           []int       // the blank lines that may yet stand for empty lists
	empty, foreign recurring
}

// A recurring fault is one that many lists may have. Only the first place is kept.
type recurring struct{ count, line, sentence int }

func (f *recurring) add(line, index int) {
	if f.count == 0 {
		f.line, f.sentence = line, index+1
	}
	f.count++
}

func (f recurring) warning(file, cause, fix string) problem.List {
	if f.count == 0 {
		return nil
	}
	if f.count > 1 {
		cause += fmt.Sprintf("; so do %d more", f.count-1)
	}
	return problem.List{{Severity: problem.Warning, File: file, Line: f.line, Sentence: f.sentence, Cause: cause, Fix: fix}}
}

func (r *listScorer) visit(next format.List) {
	r.gaps = append(r.gaps, next.Gaps...)
	for i := range next.Trees {
		Relabel(r.cleaner.Scoring, next.Trees[i])
		r.cleaner.clean(&next.Trees[i])
	}
	r.cleaner.written = nil // oracles are not scored as evalb would
	var first tree.Tree
	if i := slices.IndexFunc(next.Trees, func(t tree.Tree) bool { return !t.Failed() }); i >= 0 {
		first = next.Trees[i].Clone()
	}
	first.Line = next.Line
	unused := len(r.gaps) - r.emptyLists(first, next.End)
	for _, line := range r.gaps[unused:] {
		r.add(nil, tree.Tree{Line: line})
	}
	r.gaps = r.gaps[:unused]
	if !next.End {
		r.add(next.Trees, first)
	}
}

// emptyLists returns how many blank lines stand for sentences before a list, as
// its words show, or before the end of the file.
func (r *listScorer) emptyLists(first tree.Tree, end bool) int {
	const farthest = 500
	due := r.output.Gold.Trees[min(len(r.firsts), r.output.Len()):]
	if end && len(due) <= len(r.gaps) {
		return len(due)
	}
	if len(r.gaps) == 0 || first.Failed() {
		return 0
	}
	best, mostShared := 0, -1
	for n := range min(len(r.gaps)+1, len(due), farthest) {
		if r.projector.Onto(due[n], first.Clone()).Tree.Failed() {
			continue
		}
		// Any sentence of the right length can be scored by position, so the words decide.
		shared := len(list.Filter(first.Words, func(word tree.Sym) bool { return slices.Contains(due[n].Words, word) }))
		if shared == len(first.Words) {
			return n
		}
		if shared > mostShared {
			best, mostShared = n, shared
		}
	}
	return best
}

// add scores the clean candidates of the next sentence.
func (r *listScorer) add(trees []tree.Tree, first tree.Tree) {
	i := len(r.firsts)
	r.firsts = append(r.firsts, first)
	if i >= r.output.Len() {
		return
	}
	if first.Failed() {
		r.empty.add(first.Line, i)
		trees = []tree.Tree{first}
	}
	r.longest = max(r.longest, len(trees))
	gold, output := r.output.Gold.Trees[i], r.output.Sentences[i].Tree
	candidates, counts := make([]align.Projection, len(trees)), make([]compare.Counts, len(trees))
	unlisted := !output.Failed()
	for n, t := range trees {
		candidates[n] = r.projector.Onto(gold, t)
		if candidates[n].Tree.Failed() && !t.Failed() {
			r.foreign.add(t.Line, i)
		}
		counts[n] = r.scorer.Compare(gold, candidates[n].Tree).Labelled
		counts[n].Predicted += candidates[n].Stray
		unlisted = unlisted && !slices.Equal(candidates[n].Tree.Nodes, output.Nodes)
	}
	best := oracle.Picks(counts)
	picks := make([]align.Projection, len(oracle.Depths(len(trees))))
	for k := range picks {
		picks[k] = candidates[best[k]]
		picks[k].Tree = picks[k].Tree.Clone() // the reader reuses a list's memory
	}
	r.picks, r.unlisted = append(r.picks, picks), append(r.unlisted, unlisted)
}

// checkStep returns a problem.Problem unless there is one list for each gold sentence.
func (r *listScorer) checkStep(name string) error {
	g := r.output.Gold
	if len(r.firsts) == len(g.Trees) && r.foreign.count == 0 {
		return nil
	}
	batch, _, err := align.All(g.Side(), align.Trees(name, tree.SliceStream(r.firsts)), align.Options{Punctuation: g.Unscored})
	if err != nil {
		return err
	}
	for _, link := range batch.Links {
		if link.GoldEnd != link.ParseEnd {
			return problem.Problem{
				File: name, Line: link.Line, Sentence: link.ParseStart + 1,
				Cause: "the sentence breaks are not the gold's from here on", Fix: "give one list for each gold sentence",
			}
		}
	}
	return nil
}

package dependency

import (
	"fmt"
	"slices"
	"sync"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/convention"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/convert/stanford"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/scratch"
	"github.com/corral/corral/internal/tree"
)

// Score implements structure.Gold.
func (g *Gold) Score(output *format.Reader, o structure.Options) (*structure.Outcome, error) {
	scorer := g.newScorer(output.Name(), len(g.Sentences))
	err := scorer.lineUp(tree.SliceStream(g.Sentences), output, o)
	if err != nil {
		return nil, err
	}
	return scorer.finish()
}

// LineUp takes over sentences that are in memory, such as converted trees, and
// pairs them with the gold's. Messages call them by the given name.
func (g *Gold) LineUp(name string, sentences []tree.Sentence) ([]attach.Pair, error) {
	gold, parses := g.side(tree.SliceStream(g.Sentences)), align.Dependencies(name, tree.SliceStream(sentences))
	pairs, _, err := attach.PairAll(gold, parses, align.Options{}, attach.Rules{Universal: g.Rules.Universal})
	return pairs, err
}

func (g *Gold) side(sentences tree.Stream[tree.Sentence]) align.Side[tree.Sentence] {
	side := align.Dependencies(g.facts.Name, sentences)
	side.Parts = g.Parts
	return side
}

// A scorer scores one output.
type scorer struct {
	gold    *Gold
	name    string
	keep    bool
	pairs   []attach.Pair // of all sentences if they are kept, or else of one batch
	counter *structure.Counter[Comparison]

	relations tree.Counter // as the output has them
	heads     convention.Tally
	layers    structure.Layers
	collapsed bool // the output is collapsed Stanford Dependencies, a graph with no tree
	faults    problem.List
	lining    align.Summary
	rooted    problem.List // the first sentence that is no tree with one root, if any
}

// newScorer returns a scorer that keeps the given number of sentences, or none.
func (g *Gold) newScorer(name string, sentences int) *scorer {
	possible := structure.AllLayers
	if !g.Rules.Universal {
		possible &^= structure.Universal
	}
	if sentences > 0 {
		possible = g.facts.Layers
	}
	return &scorer{
		gold: g, name: name, keep: sentences > 0, pairs: make([]attach.Pair, sentences),
		counter: structure.NewCounter(measures.Within(possible), sentences), layers: structure.Universal,
	}
}

// lineUp reads an output beside the gold, and counts it batch by batch.
func (s *scorer) lineUp(gold tree.Stream[tree.Sentence], output *format.Reader, o structure.Options) (err error) {
	typed := output.Format() == format.Typed
	parses := structure.Prepare(output.Dependencies(), s.keep, func(sentence *tree.Sentence, i int) { s.note(sentence, i, typed) })
	options := align.Options{Partial: typed, Mend: o.Mend}
	s.lining, err = align.LineUp(s.gold.side(gold), align.Dependencies(s.name, parses), options, func(batch align.Batch[tree.Sentence]) {
		pairs := s.count(batch)
		if o.Visit != nil {
			gold := &Gold{Scoring: s.gold.Scoring, Rules: s.gold.Rules, Sentences: batch.Gold}
			o.Visit(batch.First, gold, &Parses{Gold: gold, Rules: gold.Rules, Pairs: pairs})
		}
	})
	s.faults = parses.Problems
	return err
}

// note adds what one sentence says of the whole output.
func (s *scorer) note(sentence *tree.Sentence, i int, typed bool) {
	for w := range sentence.Words {
		s.relations.Add(sentence.Words[w].Relation, 1)
	}
	broken := sentence.Fault == tree.FaultCycle || sentence.Fault == tree.FaultHeads
	if broken && s.rooted == nil {
		s.rooted = problem.List{{Line: sentence.Line, Sentence: i + 1, Cause: "a sentence is no tree", Fix: "mend its heads"}}
	}
	if s.rooted == nil && sentence.Roots() > 1 {
		s.rooted = problem.List{{
			Line: sentence.Line, Sentence: i + 1, Cause: "a sentence has several roots", Fix: "attach all roots but one to that one",
		}}
	}
	switch {
	case typed:
		s.collapsed = s.collapsed || stanford.IsCollapsed(*sentence)
	case sentence.Graph != nil:
		s.layers |= structure.Graph
	}
}

// pairers holds pairers for their scratch memory.
var pairers = sync.Pool{New: func() any { return new(attach.Pairer) }}

// count pairs and counts a batch, and returns its pairs.
func (s *scorer) count(batch align.Batch[tree.Sentence]) []attach.Pair {
	const linksPerWorker = 64
	n := len(batch.Gold)
	if !s.keep {
		s.pairs = scratch.Sized(s.pairs, n)
	}
	pairs := s.pairs
	if s.keep {
		pairs = s.pairs[batch.First : batch.First+n]
	}
	s.counter.Batch(batch.First, n, func(count func(int, *Comparison)) []compare.Slice {
		par.Blocks(len(batch.Links), linksPerWorker, func(start, end int) {
			pairer := pairers.Get().(*attach.Pairer)
			defer pairers.Put(pairer)
			pairer.Rules = s.gold.Rules
			for _, link := range batch.Links[start:end] {
				pairer.Pair(batch, link, pairs)
			}
			compareAll(s.gold.Rules, pairs, batch.Links[start].GoldStart, batch.Links[end-1].GoldEnd, count)
		})
		return nil
	})
	for i := range pairs {
		s.heads.Add(pairs[i].Gold, pairs[i].Parse)
	}
	return pairs
}

// compareAll hands the comparison of each pair in a range to count.
func compareAll(rules attach.Rules, pairs []attach.Pair, start, end int, count func(int, *Comparison)) {
	var c Comparison
	for i := start; i < end; i++ {
		c.Pair, c.Words = &pairs[i], rules.Agree(&pairs[i], c.Words)
		count(i, &c)
	}
}

// finish returns the outcome, once the gold has been read to its end.
func (s *scorer) finish() (*structure.Outcome, error) {
	g, used := s.gold, &s.relations
	if g.Rules.Relations != nil {
		used = used.Mapped(g.Rules.Relations.Of)
	}
	if err := s.checkScheme(stanford.SchemeOf(used)); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(used.Commonest(), func(relation tree.Sym) bool { return relation != 0 }) {
		s.layers |= structure.Relations
	}
	o := s.counter.Outcome(g.facts.Layers, s.layers)
	o.Problems = slices.Concat(s.faults.AtMost(problem.Warning), s.lining.Problems)
	labelled := o.Totals.Has(LAS)
	if s.keep {
		parses := &Parses{Gold: g, Rules: g.Rules, Pairs: s.pairs, Labelled: labelled, Collapsed: s.collapsed}
		parses.keepCounts(o.Table)
		o.Parses = parses
	}
	if s.collapsed {
		o.Keep(structure.Failed)
		return o, nil
	}
	o.Problems = append(o.Problems, s.heads.Problems(s.name)...)
	var valid tree.Set
	if g.Rules.Universal {
		valid = attach.UniversalRelations
	}
	if labelled {
		compared := g.Rules.Relation
		o.Problems = append(o.Problems, structure.CheckLabels(s.name, used.Mapped(compared), g.relations.Mapped(compared), valid)...)
	}
	if reason, rejected := s.rejection(); rejected && g.Rules.Universal {
		reason.File = s.name
		if err := o.Reject(g.Scoring, reason); err != nil {
			return nil, err
		}
	}
	return o, nil
}

// checkScheme refuses to score an output whose heads are chosen by other rules than the gold's.
func (s *scorer) checkScheme(found stanford.Scheme) error {
	gold := s.gold.Scheme
	switch {
	case gold != stanford.Unknown && found != stanford.Unknown && found != gold:
		return structure.Unscorable{Problem: problem.Problem{
			File: s.name, Fix: "convert it to the gold's scheme, or score it against a gold in its own",
			Cause: fmt.Sprintf("this output is in %s and its gold, %s, in %s; the two choose different heads, so it gets no score",
				found.Name(), s.gold.facts.Name, gold.Name()),
		}}
	case s.collapsed && gold != stanford.Stanford:
		return structure.Unscorable{Problem: problem.Problem{
			File: s.name, Fix: "have the parser print basic dependencies",
			Cause: "this output is a graph, which can be scored only as collapsed Stanford Dependencies against a gold in basic ones",
		}}
	}
	return nil
}

// rejection returns the first reason for which the CoNLL 2018 scorer refuses the file.
func (s *scorer) rejection() (reason problem.Problem, rejected bool) {
	if s.rooted != nil {
		return s.rooted[0], true
	}
	if reason, found := structure.Malformed(s.faults, "sentence"); found {
		return reason, true
	}
	return s.lining.Rejection, !s.lining.OfficialText
}

package bracket

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/scratch"
	"github.com/corral/corral/internal/tree"
)

// A Scorer compares one pair of trees at a time. It reuses its memory, so each
// goroutine needs its own, and what it returns is good until its next call.
type Scorer struct {
	rules       Rules
	punctuation tree.Set
	drop        []bool
	gold, parse tree.Pruner
	matcher     Matcher
}

// NewScorer returns a scorer that follows the rules.
func NewScorer(r Rules) *Scorer {
	return &Scorer{rules: r, punctuation: tree.NewSet(r.Punctuation...)}
}

// Prepare returns both trees as they are scored: without punctuation, with
// merged labels, and with the wrapper as Nodes[0]. A failed parse stays one.
func (s *Scorer) Prepare(gold, parse tree.Tree) (g, p tree.Tree) {
	s.drop = scratch.Sized(s.drop, len(gold.Tags))
	for i, tag := range gold.Tags {
		s.drop[i] = s.punctuation.Has(tag)
	}
	return s.gold.Prune(gold, s.drop, s.rules.Merge), s.parse.Prune(parse, s.drop, s.rules.Merge)
}

// A Score is the counts of one sentence.
type Score struct {
	Labelled, Unlabelled compare.Counts
	Tags                 compare.Counts
	Crossing             int // the parse's brackets that cross one of the gold's
}

// Complete reports whether the parse has exactly the gold's brackets.
func (s Score) Complete() bool { return s.Labelled.Errors() == 0 }

// A Diff is a pair of prepared trees with the state of each of their nodes.
type Diff struct {
	Score
	Gold, Parse             tree.Tree
	GoldStates, ParseStates []State // by index in Nodes; only Scorer.States finds the gold's that are Crossing
}

// Compare prepares and matches a pair of trees.
func (s *Scorer) Compare(gold, parse tree.Tree) Diff {
	var d Diff
	d.Gold, d.Parse = s.Prepare(gold, parse)
	s.matcher.reset(d.Gold.Nodes, d.Parse.Nodes)
	d.GoldStates, d.ParseStates = s.matcher.gold, s.matcher.parse
	s.ignore(d.Gold, d.GoldStates)
	s.ignore(d.Parse, d.ParseStates)
	d.Score = s.matcher.match(d.Gold.Nodes, d.Parse.Nodes, len(d.Gold.Words))
	d.Tags = compare.Of(0, len(d.Gold.Tags))
	for i, tag := range d.Parse.Tags {
		d.Tags.Correct += compare.One(tag == d.Gold.Tags[i])
	}
	return d
}

// ignore marks the nodes that are not scored.
func (s *Scorer) ignore(t tree.Tree, states []State) {
	if len(states) > 0 {
		states[0] = Ignored
	}
	for i := 1; s.rules.NoTrivial && i < len(t.Nodes); i++ {
		if n := t.Nodes[i]; n.End-n.Start == 1 || sameSpan(n, t.Nodes[i-1]) {
			states[i] = Ignored
		}
	}
}

// States returns the state of every node of both trees, with their punctuation
// in place. The slices are new.
func (s *Scorer) States(gold, parse tree.Tree) (g, p []State) {
	d := s.Compare(gold, parse)
	s.matcher.markCrossing(d.Gold.Nodes, d.GoldStates, d.Parse.Nodes, len(d.Gold.Words))
	spread := func(t tree.Tree, prepared []State) []State {
		states := make([]State, len(t.Nodes))
		for i, n := range t.Nodes {
			states[i] = Ignored
			if i == 0 || slices.Contains(s.drop[n.Start:n.End], false) {
				states[i], prepared = prepared[0], prepared[1:]
			}
		}
		return states
	}
	return spread(gold, d.GoldStates), spread(parse, d.ParseStates)
}

// Punctuation reports whether a word with the given gold tag is left out.
func (s *Scorer) Punctuation(tag tree.Sym) bool { return s.punctuation.Has(tag) }

// WithPunctuation undoes Prepare. It returns a clean tree without tags over all the gold's
// words, from brackets over its scored words. It may be called from several goroutines.
func (s *Scorer) WithPunctuation(gold tree.Tree, brackets []tree.Node) tree.Tree {
	var scored []int32
	for i, tag := range gold.Tags {
		if !s.Punctuation(tag) {
			scored = append(scored, int32(i))
		}
	}
	t := tree.Tree{Words: gold.Words, Tags: make([]tree.Sym, len(gold.Words)), Nodes: []tree.Node{gold.Nodes[0]}}
	for _, n := range brackets {
		t.Nodes = append(t.Nodes, tree.Node{Label: n.Label, Start: scored[n.Start], End: scored[n.End-1] + 1})
	}
	return t
}

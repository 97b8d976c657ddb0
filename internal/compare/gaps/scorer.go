package gaps

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/scratch"
	"github.com/corral/corral/internal/tree"
)

// A Scorer compares one pair of trees at a time. It reuses its memory, so each
// goroutine needs its own, and what it returns is good until its next call.
type Scorer struct {
	rules         Rules
	labels, words tree.Set

	drop        []bool // by place in the sentence
	gold, parse side
	inGold      []tree.Node // the parse's nodes, as spans in the gold's order of words
	taken       []bool      // by gold node: it has a partner, if labels are ignored
	lineages    lineages
}

// A side is the gold or the parse, as it is scored.
type side struct {
	tree.Discontinuous
	pruner tree.DiscontinuousPruner
	ranks  []int32
	states []bracket.State
	gaps   []int32

	// The parent of each node, and the lowest node over each word of Nested.
	parents, owners []int32
}

// NewScorer returns a scorer that follows the rules.
func NewScorer(r Rules) *Scorer {
	labels := slices.Clone(r.Labels)
	for _, label := range r.Labels {
		labels = append(labels, Tag.Of(tree.Intern(label)).String())
	}
	return &Scorer{rules: r, labels: tree.NewSet(labels...), words: tree.NewSet(r.Words...)}
}

// Punctuation reports whether a word of the gold is left out.
func (s *Scorer) Punctuation(word, tag tree.Sym) bool {
	return s.labels.Has(Tag.Of(tag)) || s.words.Has(word)
}

// A Diff is a pair of trees as they are scored. Its trees are the Nested ones, so
// the length of a node is its number of words. No bracket counts as crossing.
type Diff struct {
	bracket.Diff
	Gapped              compare.Counts // the labelled brackets that have a gap
	ParsePlaces         []int32        // of the words of Parse
	GoldGaps, ParseGaps []int32        // how many each node has
}

// Compare prepares and matches a pair of trees.
func (s *Scorer) Compare(gold, parse tree.Discontinuous) Diff {
	s.drop = scratch.Sized(s.drop, len(gold.Places))
	for i, place := range gold.Places {
		s.drop[place] = s.Punctuation(gold.Nested.Words[i], gold.Nested.Tags[i])
	}
	s.prepare(&s.gold, gold)
	s.prepare(&s.parse, parse)

	var d Diff
	d.Gold, d.GoldStates, d.GoldGaps = s.gold.Nested, s.gold.states, s.gold.gaps
	d.Parse, d.ParseStates, d.ParseGaps = s.parse.Nested, s.parse.states, s.parse.gaps
	d.ParsePlaces = s.parse.Places
	d.Unlabelled.Correct = s.match()
	d.Labelled.Correct, d.Labelled.Gold, d.Gapped.Correct, d.Gapped.Gold = s.gold.count()
	_, d.Labelled.Predicted, _, d.Gapped.Predicted = s.parse.count()
	d.Unlabelled.Gold, d.Unlabelled.Predicted = d.Labelled.Gold, d.Labelled.Predicted

	d.Tags = compare.Of(0, len(d.Gold.Tags))
	for i, tag := range d.Parse.Tags {
		if Tag.Of(tag) == Tag.Of(d.Gold.Tags[s.gold.ranks[s.parse.Places[i]]]) {
			d.Tags.Correct++
		}
	}
	return d
}

func (s *Scorer) prepare(into *side, t tree.Discontinuous) {
	into.Discontinuous = into.pruner.Prune(t, s.drop, s.rules.Merge)
	into.ranks = into.Ranks(into.ranks)
	into.link()
	into.countGaps()
	into.states = scratch.Sized(into.states, len(into.Nested.Nodes))
	for i, n := range into.Nested.Nodes {
		into.states[i] = bracket.Unmatched
		if !s.isPhrase(i, n) || s.rules.OnlyGapped && into.gaps[i] == 0 || s.rules.NoTrivial && isTrivial(into.Nested.Nodes, i) {
			into.states[i] = bracket.Ignored
		}
	}
}

// isPhrase reports whether node i of a prepared tree is neither its wrapper nor has a label that is left out.
func (s *Scorer) isPhrase(i int, n tree.Node) bool { return i > 0 && !s.labels.Has(n.Label) }

// isTrivial reports whether a node has one word, or the words of its parent.
func isTrivial(nodes []tree.Node, i int) bool {
	return nodes[i].End-nodes[i].Start == 1 || tree.InPreorder(nodes[i], nodes[i-1]) == 0
}

// link finds the parent of each node and word.
func (t *side) link() {
	nodes := t.Nested.Nodes
	t.parents, t.owners = scratch.Sized(t.parents, len(nodes)), scratch.Sized(t.owners, len(t.Places))
	open, next := int32(0), int32(1)
	for word := range int32(len(t.Places)) {
		for nodes[open].End <= word {
			open = t.parents[open]
		}
		for ; int(next) < len(nodes) && nodes[next].Start == word; next++ {
			t.parents[next], open = open, next
		}
		t.owners[word] = open
	}
}

// countGaps counts the gaps of each node. A node of n words has n−1 of them,
// less one for each pair of neighbours in the sentence that it holds.
func (t *side) countGaps() {
	nodes := t.Nested.Nodes
	t.gaps = scratch.Zeroed(t.gaps, len(nodes))
	for place := 1; place < len(t.ranks); place++ {
		before, node := t.ranks[place-1], t.owners[t.ranks[place]]
		for before < nodes[node].Start || before >= nodes[node].End {
			node = t.parents[node]
		}
		t.gaps[node]++
	}
	for i := len(nodes) - 1; i > 0; i-- {
		pairs := t.gaps[i]
		t.gaps[t.parents[i]] += pairs
		t.gaps[i] = nodes[i].End - nodes[i].Start - 1 - pairs
	}
	if len(nodes) > 0 {
		t.gaps[0] = 0
	}
}

// count returns how many brackets are matched and how many are scored, and the same for those with a gap.
func (t *side) count() (matched, all, gappedMatched, gapped int) {
	for i, state := range t.states {
		if state == bracket.Ignored {
			continue
		}
		hit := compare.One(state == bracket.Matched)
		matched, all = matched+hit, all+1
		if t.gaps[i] > 0 {
			gappedMatched, gapped = gappedMatched+hit, gapped+1
		}
	}
	return matched, all, gappedMatched, gapped
}

// match gives the brackets their partners, and returns how many would have one if
// labels were ignored. Of equal brackets, the upper get the partners.
func (s *Scorer) match() (unlabelled int) {
	gold := s.gold.Nested.Nodes
	s.taken = scratch.Zeroed(s.taken, len(gold))
	for p, n := range s.spansInGold() {
		own := s.parse.Nested.Nodes[p]
		if s.parse.states[p] == bracket.Ignored || n.End-n.Start != own.End-own.Start {
			continue
		}
		counted := false
		g, _ := slices.BinarySearchFunc(gold, n, tree.InPreorder)
		for ; g < len(gold) && tree.InPreorder(gold[g], n) == 0 && (!counted || s.parse.states[p] != bracket.Matched); g++ {
			if s.gold.states[g] != bracket.Ignored && !counted && !s.taken[g] {
				s.taken[g], counted = true, true
				unlabelled++
			}
			free := s.gold.states[g] == bracket.Unmatched && s.parse.states[p] == bracket.Unmatched
			if free && (s.rules.Unlabelled || gold[g].Label == n.Label) {
				s.gold.states[g], s.parse.states[p] = bracket.Matched, bracket.Matched
			}
		}
	}
	return unlabelled
}

// spansInGold returns, for each node of the parse, the shortest span in the gold's order of words that holds its words.
func (s *Scorer) spansInGold() []tree.Node {
	s.inGold = s.inGold[:0]
	for _, n := range s.parse.Nested.Nodes {
		s.inGold = append(s.inGold, tree.Node{Label: n.Label, Start: int32(len(s.gold.ranks))})
	}
	widen := func(node, start, end int32) {
		n := &s.inGold[node]
		n.Start, n.End = min(n.Start, start), max(n.End, end)
	}
	for i, place := range s.parse.Places {
		widen(s.parse.owners[i], s.gold.ranks[place], s.gold.ranks[place]+1)
	}
	for i := len(s.inGold) - 1; i > 0; i-- {
		widen(s.parse.parents[i], s.inGold[i].Start, s.inGold[i].End)
	}
	return s.inGold
}

// A Verdict is how one node of a clean tree is scored.
type Verdict struct {
	State bracket.State
	Label tree.Sym // as it is compared
	Words int      // those that are scored
	Gaps  int
}

// Verdicts returns the verdict on every node of both trees, with their punctuation in place. The slices are new.
func (s *Scorer) Verdicts(gold, parse tree.Discontinuous) (g, p []Verdict) {
	s.Compare(gold, parse)
	return s.spread(gold, &s.gold), s.spread(parse, &s.parse)
}

func (s *Scorer) spread(t tree.Discontinuous, scored *side) []Verdict {
	verdicts := make([]Verdict, len(t.Nested.Nodes))
	isScored := func(place int32) bool { return !s.drop[place] }
	next := 0
	for i, n := range t.Nested.Nodes {
		verdicts[i].State = bracket.Ignored
		if i == 0 || slices.ContainsFunc(t.Places[n.Start:n.End], isScored) {
			node := scored.Nested.Nodes[next]
			verdicts[i] = Verdict{scored.states[next], node.Label, int(node.End - node.Start), int(scored.gaps[next])}
			next++
		}
	}
	return verdicts
}

package bracket

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/scratch"
	"github.com/corral/corral/internal/tree"
)

// State is how a bracket fares against the other tree.
type State uint8

const (
	Unmatched State = iota // missing if it is the gold's, extra if the parse's
	Crossing               // unmatched, and it crosses a bracket of the other tree
	Matched
	Ignored // the wrapper, or left out by the rules
)

// A Matcher matches two lists of brackets as multisets. The zero value is ready to use.
type Matcher struct {
	gold, parse  []State
	around, open []span
}

// Match matches brackets over the given number of words. Both lists are in
// pre-order. The score has no tags.
func (m *Matcher) Match(gold, parse []tree.Node, words int) Score {
	m.reset(gold, parse)
	return m.match(gold, parse, words)
}

func (m *Matcher) reset(gold, parse []tree.Node) {
	m.gold = scratch.Zeroed(m.gold, len(gold))
	m.parse = scratch.Zeroed(m.parse, len(parse))
}

func sameSpan(a, b tree.Node) bool { return a.Start == b.Start && a.End == b.End }

// match walks both lists at once: pre-order sorts by start, then by falling end.
func (m *Matcher) match(gold, parse []tree.Node, words int) Score {
	var s Score
	lone := false // some span of the parse is not the gold's
	for g, p := 0, 0; g < len(gold) && p < len(parse); {
		a, b := gold[g], parse[p]
		switch {
		case a == b && m.gold[g]|m.parse[p] == Unmatched && (g+1 == len(gold) || !sameSpan(a, gold[g+1])) && (p+1 == len(parse) || !sameSpan(b, parse[p+1])):
			m.gold[g], m.parse[p] = Matched, Matched // the usual case of the next one
			s.Labelled.Correct++
			s.Unlabelled.Correct++
			g, p = g+1, p+1
		case sameSpan(a, b):
			g, p = m.matchSpan(gold, parse, g, p, &s)
		case a.Start < b.Start || a.Start == b.Start && a.End > b.End:
			g++
		default:
			p, lone = p+1, true
		}
		lone = lone || g == len(gold) && p < len(parse)
	}
	if lone {
		s.Crossing = m.markCrossing(parse, m.parse, gold, words)
	}
	s.Labelled.Gold, s.Labelled.Predicted = scored(m.gold), scored(m.parse)
	s.Unlabelled.Gold, s.Unlabelled.Predicted = s.Labelled.Gold, s.Labelled.Predicted
	return s
}

// matchSpan matches the brackets that share the span of gold[g] and parse[p],
// and returns the places after them. Of equal brackets, the upper get the partners.
func (m *Matcher) matchSpan(gold, parse []tree.Node, g, p int, s *Score) (gEnd, pEnd int) {
	gEnd, pEnd = g+1, p+1
	for gEnd < len(gold) && sameSpan(gold[gEnd], gold[g]) {
		gEnd++
	}
	for pEnd < len(parse) && sameSpan(parse[pEnd], parse[p]) {
		pEnd++
	}
	s.Unlabelled.Correct += min(scored(m.gold[g:gEnd]), scored(m.parse[p:pEnd]))
	for ; g < gEnd; g++ {
		for i := p; i < pEnd && m.gold[g] == Unmatched; i++ {
			if m.parse[i] == Unmatched && parse[i].Label == gold[g].Label {
				m.gold[g], m.parse[i] = Matched, Matched
				s.Labelled.Correct++
			}
		}
	}
	return gEnd, pEnd
}

func scored(states []State) int {
	n := 0
	for _, state := range states {
		n += compare.One(state != Ignored)
	}
	return n
}

// markCrossing marks and counts the nodes that cross one of the others. A span
// crosses a tree if the smallest bracket around one of its ends lacks the other end.
func (m *Matcher) markCrossing(nodes []tree.Node, states []State, others []tree.Node, words int) int {
	count, around := 0, m.smallestAround(others, words)
	for i, n := range nodes {
		if states[i] == Unmatched && (around[n.Start].end < n.End || around[n.End].start > n.Start) {
			states[i] = Crossing
			count++
		}
	}
	return count
}

type span struct{ start, end int32 }

// smallestAround returns, for each place between words, the smallest of the nodes that has words on both sides of it.
func (m *Matcher) smallestAround(nodes []tree.Node, words int) []span {
	around := scratch.Sized(m.around, words+1)
	open := append(m.open[:0], span{-1, int32(words) + 1})
	for at := range int32(words) + 1 {
		for open[len(open)-1].end <= at {
			open = open[:len(open)-1]
		}
		around[at] = open[len(open)-1]
		for ; len(nodes) > 0 && nodes[0].Start == at; nodes = nodes[1:] {
			open = append(open, span{at, nodes[0].End})
		}
	}
	m.around, m.open = around, open
	return around
}

package tregex

import (
	"slices"

	"github.com/corral/corral/internal/compare/pattern"
	"github.com/corral/corral/internal/tree"
)

// Options are what a study decides about matching.
type Options struct {
	Punctuation tree.Set  // the gold tags of the words that spans leave out
	Heads       HeadRules // for <# and >#
}

// A Scorer takes clean gold trees, and parses that stand over the gold's words
// or have failed.
type Scorer = pattern.Scorer[tree.Tree, tree.Tree]

// NewScorer returns a scorer of the patterns.
func NewScorer(patterns []*Pattern, options Options) *Scorer {
	m := &matcher{patterns: patterns, punctuation: options.Punctuation}
	m.own.rules, m.retagged.rules = options.Heads, options.Heads
	for _, p := range patterns {
		if len(p.columns) > len(m.chosen) {
			m.chosen = make([]int32, len(p.columns))
		}
	}
	return pattern.NewScorer[tree.Tree, tree.Tree](m, len(patterns))
}

type matcher struct {
	patterns    []*Pattern
	punctuation tree.Set

	gold   tree.Tree
	scored []int32 // for each place between words, how many scored words come before it

	side     tree.Tree // the gold or a parse
	own      nodes     // of the side
	retagged nodes     // of the side with the gold's tags; empty until a pattern asks for them

	// The search that is under way:
	tree    *nodes
	pattern *Pattern
	chosen  []int32 // the node of each term, or none
	steps   int     // how many are left
	found   *pattern.Found
}

func (m *matcher) LoadGold(gold tree.Tree) {
	m.gold = gold
	m.scored = append(m.scored[:0], 0)
	count := int32(0)
	for _, tag := range gold.Tags {
		if !m.punctuation.Has(tag) {
			count++
		}
		m.scored = append(m.scored, count)
	}
	m.LoadParse(gold)
}

func (m *matcher) LoadParse(parse tree.Tree) {
	m.side = parse
	m.own.load(parse)
	m.retagged.all = m.retagged.all[:0]
}

// nodesFor returns the side that is loaded, as a pattern sees it.
func (m *matcher) nodesFor(p *Pattern) *nodes {
	if !p.goldTags {
		return &m.own
	}
	if len(m.retagged.all) == 0 {
		m.retagged.load(tree.Tree{Words: m.side.Words, Tags: m.gold.Tags, Nodes: m.side.Nodes})
	}
	return &m.retagged
}

func (m *matcher) SameAsGold(parse tree.Tree) bool {
	return slices.Equal(parse.Nodes, m.gold.Nodes) &&
		slices.Equal(parse.Tags, m.gold.Tags) &&
		slices.Equal(parse.Words, m.gold.Words)
}

// A node of a match has this many numbers in the key: its label, start and end.
const keyCells = 3

func (m *matcher) Search(index int, found *pattern.Found) bool {
	p := m.patterns[index]
	m.pattern, m.found, m.steps = p, found, pattern.Budget
	m.tree = m.nodesFor(p)
	found.Start((keyCells+1)*p.width, keyCells*p.width)
	for i := wrapper + 1; i < len(m.tree.all) && m.steps >= 0; i++ {
		if p.first.label == nil || p.first.label.Passes(m.tree.all[i].label) {
			m.chosen[0] = int32(i)
			m.run(p.start)
		}
	}
	clear(m.chosen)
	return m.steps >= 0
}

// run follows a chain and reports whether it reached its end. If so, the nodes
// that it chose stay chosen. The main chain never does: it ends by recording a
// match and failing, so that every other choice is tried.
func (m *matcher) run(s *step) bool {
	if s == nil {
		return true
	}
	switch s.action {
	case choose:
		return m.choose(s)
	case either:
		for _, alternative := range s.chains {
			if m.run(alternative) {
				return true
			}
		}
	case require, forbid:
		holds := m.run(s.chains[0])
		if holds == (s.action == require) && m.run(s.next) {
			return true
		}
		if holds {
			clear(m.chosen[s.firstTerm:s.endTerm])
		}
	case record:
		m.record()
	}
	return false
}

func (m *matcher) choose(s *step) bool {
	from, label := m.chosen[s.from], s.term.label
	m.steps--
	for at := m.tree.first(s.relation, from); at != none && m.steps >= 0; at = m.tree.after(s.relation, from, at) {
		m.steps--
		if label != nil && !label.Passes(m.tree.all[at].label) {
			continue
		}
		m.chosen[s.term.index] = at
		if m.run(s.next) {
			return true
		}
	}
	m.chosen[s.term.index] = none
	return false
}

// record adds the chosen nodes as a match: first their keys, then their indices.
// A name in an alternative that was not taken leaves its cells 0.
func (m *matcher) record() {
	row := m.found.Add()
	m.steps -= len(row) // The budget so bounds memory too.
	clear(row)
	for term, column := range m.pattern.columns {
		at := m.chosen[term]
		if column == unnamed || at == none {
			continue
		}
		n := &m.tree.all[at]
		key := row[keyCells*column:]
		key[0], key[1], key[2] = int32(n.label)+1, m.scored[n.start], m.scored[n.end]
		row[keyCells*m.pattern.width+column] = at
	}
	if m.found.Showing() {
		m.found.Show(m.shown())
	}
}

// shown returns the phrases and words of all chosen nodes. A tag shows as its word.
func (m *matcher) shown() pattern.Match {
	var match pattern.Match
	for _, at := range m.chosen {
		n := &m.tree.all[at]
		switch {
		case at == none:
		case n.phrase > 0:
			match.Nodes = append(match.Nodes, int(n.phrase))
		default:
			match.Words = append(match.Words, int(n.start))
		}
	}
	return match
}

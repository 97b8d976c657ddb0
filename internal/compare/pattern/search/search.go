// Package search applies patterns of either language to a gold and to the
// outputs that are lined up with it. It is for code that serves trees and
// dependencies alike.
package search

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/pattern"
	"github.com/corral/corral/internal/compare/pattern/grew"
	"github.com/corral/corral/internal/compare/pattern/tregex"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/convert/heads"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/tree"
)

// A Pattern is a compiled pattern of either language.
type Pattern struct {
	Text string
	*pattern.Language

	Tregex *tregex.Pattern // for trees
	Grew   *grew.Pattern   // for dependencies
}

// Compile reads a pattern in the language that its text shows. The error is a *pattern.Error.
func Compile(text string) (*Pattern, error) {
	p := &Pattern{Text: text, Language: pattern.LanguageOf(text)}
	var err error
	if p.Language == pattern.Grew {
		p.Grew, err = grew.Compile(text)
	} else {
		p.Tregex, err = tregex.Compile(text)
	}
	return p, err
}

// A Searcher is a pattern.Scorer whose sentences are given by their index in a
// gold. Parses must be of that gold. Each goroutine needs its own.
type Searcher interface {
	SetGold(sentence int) error
	GoldMatches(pattern int) int
	// Count is about the sentence of the last SetGold.
	Count(parses structure.Parses) ([]compare.Counts, error)
	Find(pattern, sentence int) ([]pattern.Match, error)
	Matches(pattern int, parses structure.Parses, sentence int) (inGold, inParse []pattern.Match, err error)

	// Sides returns the gold and the parse that Matches searches. Dependencies come as trees of only words.
	Sides(parses structure.Parses, sentence int) (gold, parse tree.Tree)
	// Draw returns a gold sentence with one of its matches highlighted.
	Draw(sentence int, match pattern.Match) diagram.Panel
}

// New returns a searcher for one or more patterns of one kind, or nil if they
// cannot search the gold's structure. Without head rules, Collins's apply.
func New(gold structure.Gold, patterns []*Pattern, rules *heads.Rules) Searcher {
	switch gold := gold.(type) {
	case *constituency.Gold:
		if patterns[0].Tregex != nil {
			return &searcher[tree.Tree, tree.Tree]{Scorer: TreeScorer(patterns, gold.Unscored, rules), bank: treeBank{gold}}
		}
	case *dependency.Gold:
		if patterns[0].Grew != nil {
			return &searcher[[]tree.Word, *attach.Pair]{Scorer: DependencyScorer(patterns), bank: arcBank{gold}}
		}
	}
	return nil
}

// TreeScorer returns a scorer of patterns for trees. Without head rules, Collins's apply.
func TreeScorer(patterns []*Pattern, punctuation tree.Set, rules *heads.Rules) *tregex.Scorer {
	if rules == nil {
		rules = heads.Collins()
	}
	compiled := list.Map(patterns, func(p *Pattern) *tregex.Pattern { return p.Tregex })
	return tregex.NewScorer(compiled, tregex.Options{Punctuation: punctuation, Heads: rules})
}

// DependencyScorer returns a scorer of patterns for dependencies.
func DependencyScorer(patterns []*Pattern) *grew.Scorer {
	return grew.NewScorer(list.Map(patterns, func(p *Pattern) *grew.Pattern { return p.Grew }))
}

// A bank gives the sentences of one structure: the gold's as G, and an output's as P.
type bank[G, P any] interface {
	gold(sentence int) G
	parse(parses structure.Parses, sentence int) P
	panel(sentence int) diagram.Panel
	Sides(parses structure.Parses, sentence int) (gold, parse tree.Tree)
}

type treeBank struct{ of *constituency.Gold }

func (b treeBank) gold(i int) tree.Tree { return b.of.Trees[i] }

func (b treeBank) parse(p structure.Parses, i int) tree.Tree {
	return p.(*constituency.Parses).Sentences[i].Tree
}

func (b treeBank) panel(i int) diagram.Panel { return diagram.Panel{Tree: diagram.FromTree(b.gold(i))} }

func (b treeBank) Sides(p structure.Parses, i int) (_, _ tree.Tree) { return b.gold(i), b.parse(p, i) }

type arcBank struct{ of *dependency.Gold }

func (b arcBank) gold(i int) []tree.Word { return b.of.Sentences[i].Words }

func (b arcBank) parse(p structure.Parses, i int) *attach.Pair {
	return &p.(*dependency.Parses).Pairs[i]
}

func (b arcBank) panel(i int) diagram.Panel { return diagram.Panel{Arcs: diagram.FromWords(b.gold(i))} }

func (b arcBank) Sides(_ structure.Parses, i int) (_, _ tree.Tree) {
	words := tree.Tree{Words: b.of.Words(i)}
	return words, words
}

type searcher[G, P any] struct {
	*pattern.Scorer[G, P]
	bank[G, P]
	sentence int // of the last SetGold
}

func (s *searcher[G, P]) SetGold(sentence int) error {
	s.sentence = sentence
	return s.Scorer.SetGold(s.gold(sentence))
}

func (s *searcher[G, P]) Count(parses structure.Parses) ([]compare.Counts, error) {
	return s.Scorer.Count(s.parse(parses, s.sentence))
}

func (s *searcher[G, P]) Find(index, sentence int) ([]pattern.Match, error) {
	return s.Scorer.Find(index, s.gold(sentence))
}

func (s *searcher[G, P]) Matches(index int, parses structure.Parses, sentence int) (_, _ []pattern.Match, _ error) {
	return s.Scorer.Matches(index, s.gold(sentence), s.parse(parses, sentence))
}

func (s *searcher[G, P]) Draw(sentence int, match pattern.Match) diagram.Panel {
	panel := s.panel(sentence)
	return panel.Highlight(diagram.Places{Nodes: match.Nodes, Words: match.Words, Above: match.Arcs})
}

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
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/tree"
)

// A Pattern is a compiled pattern of either language.
type Pattern struct {
	Text string
	Kind *compare.Kind // what it searches

	Tregex *tregex.Pattern // for trees
	Grew   *grew.Pattern   // for dependencies
}

// Compile reads a pattern in the language that its text shows. The error is a *pattern.Error.
func Compile(text string) (*Pattern, error) {
	p := &Pattern{Text: text}
	var err error
	if pattern.IsGrew(text) {
		p.Kind = compare.Dependencies
		p.Grew, err = grew.Compile(text)
	} else {
		p.Kind = compare.Trees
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
}

// New returns a searcher for one or more patterns of one kind, or nil if they
// cannot search the gold's structure. Without head rules, Collins's apply.
func New(gold structure.Gold, patterns []*Pattern, rules *heads.Rules) Searcher {
	trees, areTrees := gold.(*constituency.Gold)
	arcs, areArcs := gold.(*dependency.Gold)
	kind := patterns[0].Kind
	switch {
	case areTrees && kind == compare.Trees:
		return &searcher[tree.Tree, tree.Tree]{
			Scorer: TreeScorer(patterns, trees.Unscored, rules),
			gold:   func(i int) tree.Tree { return trees.Trees[i] },
			parse:  func(p structure.Parses, i int) tree.Tree { return p.(*constituency.Parses).Sentences[i].Tree },
		}
	case areArcs && kind == compare.Dependencies:
		return &searcher[[]tree.Word, *attach.Pair]{
			Scorer: DependencyScorer(patterns),
			gold:   func(i int) []tree.Word { return arcs.Sentences[i].Words },
			parse:  func(p structure.Parses, i int) *attach.Pair { return &p.(*dependency.Parses).Pairs[i] },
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

type searcher[G, P any] struct {
	*pattern.Scorer[G, P]
	gold     func(sentence int) G
	parse    func(parses structure.Parses, sentence int) P
	sentence int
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

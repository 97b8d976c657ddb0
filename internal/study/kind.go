package study

import (
	"maps"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/par"
)

// findKinds gives each parser the kind that most of its first files have. If
// they tell nothing, or no corpus can score that kind, it gets the study's own.
func (s *Study) findKinds() {
	scored := func(kind Kind) bool {
		return slices.ContainsFunc(s.Corpora, func(c *Corpus) bool { return c.scores(kind) })
	}
	usual := Dependencies
	if slices.ContainsFunc(s.Corpora, func(c *Corpus) bool { return c.Has(Trees) }) {
		usual = Trees
	}
	par.For(len(s.Parsers), func(i int) {
		p := s.Parsers[i]
		p.Kind = usual
		if other := 1 - usual; scored(other) {
			if votes := s.kindVotes(p); votes[other] > votes[usual] {
				p.Kind = other
			}
		}
	})
}

func (s *Study) kindVotes(p *Parser) (votes [len(Kinds)]int) {
	const enough = 2
	for _, c := range s.Corpora {
		for name := range maps.Keys(p.Reported[c.ID]) {
			for _, kind := range Kinds {
				if metric, ok := compare.MetricNamed(name); ok && kind.Takes(metric) {
					votes[kind]++
				}
			}
		}
		for _, file := range p.Outputs[c.ID] {
			if votes[Trees] >= enough || votes[Dependencies] >= enough {
				return votes
			}
			if f := format.Sniff(file.Path); f.Trees() {
				votes[Trees]++
			} else if f.Dependencies() {
				votes[Dependencies]++
			}
		}
	}
	return votes
}

func kindOf(f *format.File) Kind {
	if f.Format.Dependencies() {
		return Dependencies
	}
	return Trees
}

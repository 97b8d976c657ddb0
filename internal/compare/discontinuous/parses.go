package discontinuous

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/gaps"
	"github.com/corral/corral/internal/diagram"
)

// Parses implements structure.Parses.
type Parses struct {
	Gold      *Gold
	Sentences []Parse
}

// A Parse is a clean tree over the words of a gold sentence, or a failed parse.
type Parse struct {
	gaps.Projection
	Brackets compare.Counts // labelled

	words    int  // those that are scored
	goldTags bool // it had no tags, and now has the gold's
}

func (p *Parses) Len() int                      { return len(p.Sentences) }
func (p *Parses) Length(i int) int              { return len(p.Gold.Trees[i].Places) }
func (p *Parses) ScoredWords(i int) int         { return p.Sentences[i].words }
func (p *Parses) Validity(i int) align.Validity { return p.Sentences[i].Validity }
func (p *Parses) Failed(i int) bool             { return p.Sentences[i].Tree.Failed() }

// Errors returns the number of extra and missing brackets.
func (p *Parses) Errors(i int) int { return p.Sentences[i].Brackets.Errors() }

func (p *Parses) ErrorPhrase() (one, many string) { return new(constituency.Parses).ErrorPhrase() }

// Draw returns two panels, the gold first.
func (p *Parses) Draw(i int, parser string) []diagram.Panel {
	scorer, gold, parse := gaps.NewScorer(p.Gold.Rules), p.Gold.Trees[i], p.Sentences[i].Tree
	return diagram.Versus(diagram.MarkGappedGold(scorer, gold, parse), diagram.MarkGappedParse(scorer, gold, parse), parser)
}

// HideLabels keeps the labels that the rules leave out too, or their phrases would count.
func (p *Parses) HideLabels() {
	hide := p.Gold.labels.Hider(p.Gold.Rules.Merge, p.Gold.Rules.Labels...)
	for i := range p.Sentences {
		hide(p.Sentences[i].Tree.Nested)
	}
}

func (p *Parses) Written(i int) string { return p.Sentences[i].Written }

// Breakdown sums the brackets by label, by length and by their number of gaps.
func (p *Parses) Breakdown() *gaps.Breakdown {
	scorer, breakdown := gaps.NewScorer(p.Gold.Rules), new(gaps.Breakdown)
	for i, gold := range p.Gold.Trees {
		breakdown.Add(scorer.Compare(gold, p.Sentences[i].Tree), p.Length(i))
	}
	return breakdown
}

package dependency

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/tree"
)

// Parses implements structure.Parses.
type Parses struct {
	Gold  *Gold
	Rules attach.Rules // the gold's, unless a view has its own
	Pairs []attach.Pair

	// Labelled says that both the gold and the output have relations.
	Labelled bool
	// Collapsed says that the output is collapsed Stanford Dependencies: only the
	// graph of each pair is the parser's own.
	Collapsed bool

	attached []compare.Counts // the column of LAS, or of UAS without relations; nil if it was not kept
}

// keepCounts spares Errors and ScoredWords counting again what the table holds.
func (p *Parses) keepCounts(table compare.Table) {
	p.attached = table[UAS]
	if p.Labelled {
		p.attached = table[LAS]
	}
}

func (p *Parses) counts(i int) compare.Counts {
	if p.attached != nil {
		return p.attached[i]
	}
	return p.Rules.Attached(&p.Pairs[i], p.Labelled)
}

// Count scores pairs that were made from others, as a vote's are, on the metrics of dependencies.
func (p *Parses) Count() *structure.Outcome { return p.CountOn(measures) }

// CountOn scores the pairs on the given metrics.
func (p *Parses) CountOn(measures structure.Measures[Comparison]) *structure.Outcome {
	const pairsPerWorker = 256
	layers := p.Gold.facts.Layers &^ structure.Graph
	if !p.Labelled {
		layers &^= structure.Relations
	}
	counter := structure.NewCounter(measures.Within(layers), len(p.Pairs))
	counter.Batch(0, len(p.Pairs), func(count func(int, *Comparison)) []compare.Slice {
		par.Blocks(len(p.Pairs), pairsPerWorker, func(start, end int) { compareAll(p.Rules, p.Pairs, start, end, count) })
		return nil
	})
	outcome := counter.Outcome(layers, layers)
	outcome.Parses = p
	p.keepCounts(outcome.Table)
	return outcome
}

func (p *Parses) Len() int                      { return len(p.Pairs) }
func (p *Parses) Length(i int) int              { return len(p.Pairs[i].Gold) }
func (p *Parses) Validity(i int) align.Validity { return p.Pairs[i].Validity }
func (p *Parses) Failed(i int) bool             { return p.Pairs[i].Failed }
func (p *Parses) ScoredWords(i int) int         { return p.counts(i).Gold }

// Errors returns the number of words with a wrong head or, if there are relations, a wrong relation.
func (p *Parses) Errors(i int) int {
	c := p.counts(i)
	return max(c.Gold, c.Predicted) - c.Correct
}

func (p *Parses) ErrorPhrase() (one, many string) { return "word is wrong", "words are wrong" }

// Draw returns one panel, with the gold's arcs above the words and the parser's below.
func (p *Parses) Draw(i int, parser string) []diagram.Panel {
	return []diagram.Panel{{Arcs: diagram.ArcDiff(&p.Pairs[i], p.Rules, parser)}}
}

func (p *Parses) HideLabels() {
	known := p.Gold.relations.Mapped(p.Rules.Relation)
	for _, relation := range p.Gold.relations.Commonest() {
		known.Add(relation, 1)
	}
	relations, tags := structure.Mask(known, p.Rules.Relation), structure.Mask(&p.Gold.tags, nil)
	for i := range p.Pairs {
		for _, words := range [...][]tree.Word{p.Pairs[i].Parse, p.Pairs[i].Stray} {
			for w := range words {
				word := &words[w]
				word.Relation, word.Tag, word.FineTag = relations.Of(word.Relation), tags.Of(word.Tag), tags.Of(word.FineTag)
			}
		}
	}
}

func (p *Parses) Written(i int) string { return p.Pairs[i].Written }

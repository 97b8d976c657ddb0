package slices

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// parserQuery selects a parser's sentences of a ranking, as they were scored.
func (c *comparison) parserQuery(r *ranking, p *study.Parser) page.Query {
	q := analysis.Query(p, r.corpora)
	q.Slice = c.name(r.value)
	if c.league.Metric.Common {
		q.Scale = query.Stanford
	}
	return q
}

// sentencesLink leads to the sentences of a ranking, whichever parser's they are.
func (c *comparison) sentencesLink(r *ranking) page.Link {
	q := c.parserQuery(r, c.parsers[0])
	q.Parser = ""
	hasOtherGold := func(corpus *study.Corpus) bool {
		return slices.ContainsFunc(compare.Kinds, func(kind *compare.Kind) bool {
			return corpus.Has(kind) && corpus.Size(kind).Sentences != c.divisions[corpus].Sentences
		})
	}
	switch {
	case !slices.ContainsFunc(r.corpora, hasOtherGold):
		q.Scale = ""
	case q.Scale == "":
		q.Scale = c.parsers[0].Kind.ID
	}
	return q.Link()
}

// reversalLink leads to the sentences of the slice on which the parser that is ahead makes fewer errors.
func (c *comparison) reversalLink(v reversal) page.Link {
	if !v.slice.hasOutput(v.behind) {
		return page.Link{}
	}
	q := c.parserQuery(v.slice, v.ahead)
	q.Versus = v.behind.ID
	return q.Link()
}

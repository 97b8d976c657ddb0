package analysis

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

// Query selects a parser's sentences on exactly the given corpora.
func Query(p *study.Parser, corpora []*study.Corpus) page.Query {
	return page.Query{Parser: p.ID, Corpus: CorporaInQuery(corpora)}
}

// FirstRunQuery is Query for a table that counts only one run of each of its parsers.
// The sentences are those of the first parser.
func FirstRunQuery(corpora []*study.Corpus, parsers ...*study.Parser) page.Query {
	q := Query(parsers[0], corpora)
	if slices.ContainsFunc(parsers, func(p *study.Parser) bool { return p.HasRuns }) {
		q.Run = query.FirstRun
	}
	return q
}

// PooledQuery selects the sentences of some parsers of one kind on exactly the given corpora.
func PooledQuery(s *study.Results, parsers []*study.Parser, corpora []*study.Corpus) page.Query {
	if len(parsers) == 1 {
		return Query(parsers[0], corpora)
	}
	kind := parsers[0].Kind
	q := page.Query{Corpus: CorporaInQuery(corpora), Scale: kind.ID}
	withOutput := list.Filter(s.Ranked(kind), func(p *study.Parser) bool { return !p.IsReported() })
	isRanked := func(p *study.Parser) bool { return slices.Contains(withOutput, p) }
	if len(parsers) == len(withOutput) && len(list.Filter(parsers, isRanked)) == len(parsers) {
		return q
	}
	var ids []string
	for _, p := range parsers {
		ids = append(ids, p.ID)
	}
	q.Parser = query.List(ids...)
	return q
}

// SizeLink leads to all sentences of a corpus's gold of one kind, if the Sentences page has them.
func SizeLink(s *study.Results, c *study.Corpus, kind *compare.Kind) page.Link {
	switch {
	case hasOneSize(c):
		return page.Query{Corpus: c.ID}.Link()
	case c.Has(kind) && slices.ContainsFunc(s.OfKind(kind), func(p *study.Parser) bool { return !p.IsReported() }):
		return page.Query{Corpus: c.ID, Scale: kind.ID}.Link()
	}
	return page.Link{}
}

// AllSentencesLink leads to all sentences of a study, if their number is the same in the gold of each kind.
func AllSentencesLink(s *study.Results) page.Link {
	if len(list.Filter(s.Corpora, hasOneSize)) < len(s.Corpora) {
		return page.Link{}
	}
	return page.Query{Sort: query.Clearest}.Link() // An empty address would open only one corpus of many.
}

func hasOneSize(c *study.Corpus) bool {
	return !slices.ContainsFunc(compare.Kinds, func(kind *compare.Kind) bool {
		return c.Has(kind) && c.Size(kind).Sentences != c.LargestSize().Sentences
	})
}

// CorporaInQuery names corpora as briefly as it can.
func CorporaInQuery(corpora []*study.Corpus) string {
	scope, named, whole := study.ScopeOf(corpora)
	switch {
	case whole && len(corpora) > 1:
		return ""
	case named:
		return scope.ID
	}
	var ids []string
	for _, c := range corpora {
		ids = append(ids, c.ID)
	}
	return query.List(ids...)
}

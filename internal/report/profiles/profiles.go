// Package profiles counts errors by type, and makes the tables of bars that the
// analyses of errors, dependencies, domains and reranking share.
package profiles

import (
	"cmp"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

// A Type is a type of bracket error or a kind of dependency error.
type Type struct {
	Key, Title, Meaning, Mark string
	Heading, group            string // of its column
}

// nouns name in running text the types whose titles would not do, by title.
var nouns = map[string]string{
	"Wrong label": "wrong labels", "One-word phrase": "one-word phrases", "Unary": "unary brackets", "Other": "errors of no named type",
	"Prepositional": "prepositional attachment", "Clause": "clause attachment", "Argument": "argument attachment",
	"Modifier": "modifier attachment", "Root": "wrong roots", "Label only": "mislabelled relations",
}

// Named names the type in running text, linked to those of the query's sentences that have it.
func (t Type) Named(q page.Query) page.Span {
	noun := cmp.Or(nouns[t.Title], t.Title)
	if first, rest, _ := strings.Cut(noun, " "); first != strings.ToUpper(first) { // not a label, such as PP
		noun = strings.TrimSpace(strings.ToLower(first) + " " + rest)
	}
	q.Mark = t.Mark
	return page.To(q.Link(), noun)
}

// A Profile is what some parses get wrong.
type Profile struct {
	ByType           map[string]repair.Count // by key; a dependency error counts as one bracket
	Sentences, Words int                     // those analysed; the words are the scored ones
	Failed           int                     // sentences
}

// Count adds errors of one type.
func (p *Profile) Count(key string, c repair.Count) {
	if p.ByType == nil {
		p.ByType = map[string]repair.Count{}
	}
	c.Add(p.ByType[key])
	p.ByType[key] = c
}

// Merge adds q to p.
func (p *Profile) Merge(q Profile) {
	for key, c := range q.ByType {
		p.Count(key, c)
	}
	p.Sentences, p.Words, p.Failed = p.Sentences+q.Sentences, p.Words+q.Words, p.Failed+q.Failed
}

// Total sums over the types.
func (p Profile) Total() (sum repair.Count) {
	for _, c := range p.ByType {
		sum.Add(c)
	}
	return sum
}

// Empty reports whether the profile covers no sentence.
func (p Profile) Empty() bool { return p.Sentences+p.Failed == 0 }

// A Unit is what errors are divided by.
type Unit struct {
	Name   string
	Format page.Format
	size   func(Profile) float64
}

var (
	PerSentence = Unit{"wrong brackets per sentence", page.Score, func(p Profile) float64 { return float64(p.Sentences) }}
	PerWord     = Unit{"wrong brackets per word", page.Decimal3, func(p Profile) float64 { return float64(p.Words) }}
	PerHundred  = Unit{"errors per 100 words", page.Score, func(p Profile) float64 { return float64(p.Words) / 100 }}
)

// Rate divides errors by the profile's size.
func (u Unit) Rate(p Profile, errors int) float64 {
	if size := u.size(p); size > 0 {
		return float64(errors) / size
	}
	return 0
}

// Set holds the profile of each parser of one kind on each corpus.
type Set struct {
	Study    *study.Study
	Kind     study.Kind
	ByParser [][]Profile // by Parser.Index, then Corpus.Index
	Types    []Type      // those that occur; known once the owner has reported
}

// A Profiler is an analysis that sorts errors into types.
type Profiler interface{ Profiles() *Set }

// Profiles makes an analysis that embeds a Set a Profiler.
func (e *Set) Profiles() *Set { return e }

// NewSet returns a set of empty profiles.
func NewSet(s *study.Study, kind study.Kind) Set {
	e := Set{Study: s, Kind: kind, ByParser: make([][]Profile, len(s.Parsers))}
	for i := range e.ByParser {
		e.ByParser[i] = make([]Profile, len(s.Corpora))
	}
	return e
}

// Pooled returns the sum of the profiles of parsers on corpora.
func (e *Set) Pooled(corpora []*study.Corpus, parsers ...*study.Parser) (sum Profile) {
	for _, p := range parsers {
		for _, c := range corpora {
			sum.Merge(e.ByParser[p.Index][c.Index])
		}
	}
	return sum
}

// Corpora returns the test corpora that have a profile or, if none has, all that do.
func (e *Set) Corpora() []*study.Corpus {
	if tested := e.Covered(e.Study.Tested(), e.Study.Parsers...); len(tested) > 0 {
		return tested
	}
	return e.Covered(e.Study.Corpora, e.Study.Parsers...)
}

// Covered returns those of the corpora on which one of the parsers has a profile.
func (e *Set) Covered(corpora []*study.Corpus, parsers ...*study.Parser) []*study.Corpus {
	return list.Filter(corpora, func(c *study.Corpus) bool {
		return slices.ContainsFunc(parsers, func(p *study.Parser) bool { return !e.ByParser[p.Index][c.Index].Empty() })
	})

}

// Having returns those of the parsers that have a profile on one of the corpora.
func (e *Set) Having(parsers []*study.Parser, corpora []*study.Corpus) []*study.Parser {
	return list.Without(parsers, func(p *study.Parser) bool { return len(e.Covered(corpora, p)) == 0 })
}

// Ranked returns the listed parsers that have a profile on the corpora, the best first.
func (e *Set) Ranked(corpora []*study.Corpus) []*study.Parser {
	return study.BestFirst(e.Having(e.Study.Ranked(e.Kind), corpora), e.Study.RankBy(e.Kind), corpora)
}

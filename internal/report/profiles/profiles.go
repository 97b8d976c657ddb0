// Package profiles counts errors by type, and makes the tables of bars that the
// analyses of errors, dependencies, domains and reranking share.
package profiles

import (
	"cmp"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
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

// A Pool is the profiles that one row of a table takes together.
type Pool struct{ compare.Pool[Profile] }

// PoolOf returns the pool of some profiles, each of one run.
func PoolOf(profiles ...Profile) (pool Pool) {
	for _, p := range profiles {
		pool.Pool = append(pool.Pool, []Profile{p})
	}
	return pool
}

// All stands for every type together.
var All = Type{Title: "All"}

// AllOf is All with the mark of all errors of the same structure as the given types.
func AllOf(types []Type) Type {
	all := All
	if len(types) > 0 {
		kind, _ := mark.Split(types[0].Mark)
		all.Mark = kind.Of(mark.All)
	}
	return all
}

func (t Type) count(p Profile) repair.Count {
	if t.Key == All.Key {
		return p.Total()
	}
	return p.ByType[t.Key]
}

func (t Type) brackets(p Profile) int    { return t.count(p).Brackets }
func (t Type) occurrences(p Profile) int { return t.count(p).Occurrences }

// Brackets returns the wrong brackets, or wrong words, of a type.
func (p Pool) Brackets(t Type) float64 { return p.Count(t.brackets) }

// Occurrences returns the errors of a type.
func (p Pool) Occurrences(t Type) float64 { return p.Count(t.occurrences) }

// PerOccurrence returns the brackets that one error of a type costs.
func (p Pool) PerOccurrence(t Type) float64 { return p.Ratio(t.brackets, t.occurrences) }

// Share returns a type's percentage of all wrong brackets.
func (p Pool) Share(t Type) float64 { return 100 * p.Ratio(t.brackets, All.brackets) }

// Rate returns the wrong brackets of a type in the given unit.
func (p Pool) Rate(t Type, u Unit) float64 { return u.per * p.Ratio(t.brackets, u.size) }

// Failed returns the number of failed parses.
func (p Pool) Failed() float64 { return p.Count(func(p Profile) int { return p.Failed }) }

// Merged returns the sum of all the profiles, for finding which types occur.
func (p Pool) Merged() (sum Profile) {
	for _, profile := range p.All() {
		sum.Merge(profile)
	}
	return sum
}

// A Unit is what errors are divided by.
type Unit struct {
	Name    string
	Format  page.Format
	Caption string // for a table of errors by type
	size    func(Profile) int
	per     float64
}

func sentences(p Profile) int { return p.Sentences }
func words(p Profile) int     { return p.Words }

// The units of the tables.
var (
	PerSentence = Unit{Name: "wrong brackets per sentence", Format: page.Score, size: sentences, per: 1}
	PerWord     = Unit{
		Name: "wrong brackets per word", Format: page.Decimal3, size: words, per: 1,
		Caption: "Extra and missing brackets per scored word, by type of error.",
	}
	PerHundred = Unit{
		Name: "errors per 100 words", Format: page.Score, size: words, per: 100,
		Caption: "Words with a wrong head or relation per 100 scored words, by type of error.",
	}
)

// A Set holds the profile of each output of one kind. One analysis fills it, and
// others may then read it.
type Set struct {
	analysis.ByOutput[Profile]
	Kind    *compare.Kind
	PerWord Unit   // the unit in which corpora are compared
	Types   []Type // those that occur; known once the analysis that fills it has reported
}

// NewSet returns an empty set.
func NewSet(kind *compare.Kind, perWord Unit) *Set { return &Set{Kind: kind, PerWord: perWord} }

// Pooled returns the profiles of parsers on corpora.
func (e *Set) Pooled(corpora []*study.Corpus, parsers ...*study.Parser) Pool {
	return Pool{e.Pool(corpora, parsers...)}
}

// Covered returns those of the corpora on which one of the parsers has a profile.
func (e *Set) Covered(corpora []*study.Corpus, parsers ...*study.Parser) []*study.Corpus {
	return list.Filter(corpora, func(c *study.Corpus) bool {
		return slices.ContainsFunc(parsers, func(p *study.Parser) bool { return e.Has(p, c) })
	})
}

// Having returns those of the parsers that have a profile on one of the corpora.
func (e *Set) Having(parsers []*study.Parser, corpora []*study.Corpus) []*study.Parser {
	return list.Without(parsers, func(p *study.Parser) bool { return len(e.Covered(corpora, p)) == 0 })
}

// A Report is a set with the results of its study, from which tables are made.
type Report struct {
	*Set
	Study *study.Results
}

// Corpora returns the test corpora that have a profile or, if none has, all that do.
func (e Report) Corpora() []*study.Corpus {
	return list.Prefer(e.Covered(e.Study.Corpora, e.Study.Parsers...), (*study.Corpus).Tested)
}

// Ranked returns the listed parsers that have a profile on the corpora, the best first.
func (e Report) Ranked(corpora []*study.Corpus) []*study.Parser {
	return study.BestFirst(e.Having(e.Study.Ranked(e.Kind), corpora), e.Study.RankBy(e.Kind), corpora)
}

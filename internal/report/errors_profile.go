package report

import (
	"slices"

	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

// An errorType is a type of bracket error or a kind of dependency error.
type errorType struct {
	key, title, meaning, mark string
	heading, group            string // of its column
}

// An errorProfile is what some parses get wrong.
type errorProfile struct {
	byType           map[string]repair.Count // by key; a dependency error counts as one bracket
	sentences, words int                     // those analysed; the words are the scored ones
	failed           int                     // sentences
}

func (p *errorProfile) count(key string, c repair.Count) {
	if p.byType == nil {
		p.byType = map[string]repair.Count{}
	}
	c.Add(p.byType[key])
	p.byType[key] = c
}

func (p *errorProfile) merge(q errorProfile) {
	for key, c := range q.byType {
		p.count(key, c)
	}
	p.sentences, p.words, p.failed = p.sentences+q.sentences, p.words+q.words, p.failed+q.failed
}

func (p errorProfile) total() (sum repair.Count) {
	for _, c := range p.byType {
		sum.Add(c)
	}
	return sum
}

func (p errorProfile) empty() bool { return p.sentences+p.failed == 0 }

// An errorUnit is what errors are divided by.
type errorUnit struct {
	name   string
	format page.Format
	size   func(errorProfile) float64
}

var (
	errorsPerSentence = errorUnit{"wrong brackets per sentence", page.Score, func(p errorProfile) float64 { return float64(p.sentences) }}
	errorsPerWord     = errorUnit{"wrong brackets per word", page.Decimal3, func(p errorProfile) float64 { return float64(p.words) }}
	errorsPerHundred  = errorUnit{"errors per 100 words", page.Score, func(p errorProfile) float64 { return float64(p.words) / 100 }}
)

func (u errorUnit) rate(p errorProfile, errors int) float64 {
	if size := u.size(p); size > 0 {
		return float64(errors) / size
	}
	return 0
}

// errorProfiles holds the profile of each parser of one kind on each corpus.
type errorProfiles struct {
	study    *study.Study
	kind     study.Kind
	byParser [][]errorProfile // by Parser.Index, then Corpus.Index
	types    []errorType      // those that occur; known once the owner has reported
}

// An errorProfiler is an analysis that sorts errors into types.
type errorProfiler interface{ profiles() *errorProfiles }

func (e *errorProfiles) profiles() *errorProfiles { return e }

func newErrorProfiles(s *study.Study, kind study.Kind) errorProfiles {
	e := errorProfiles{study: s, kind: kind, byParser: make([][]errorProfile, len(s.Parsers))}
	for i := range e.byParser {
		e.byParser[i] = make([]errorProfile, len(s.Corpora))
	}
	return e
}

// pooled returns the sum of the profiles of parsers on corpora.
func (e *errorProfiles) pooled(corpora []*study.Corpus, parsers ...*study.Parser) (sum errorProfile) {
	for _, p := range parsers {
		for _, c := range corpora {
			sum.merge(e.byParser[p.Index][c.Index])
		}
	}
	return sum
}

// corpora returns the test corpora that have a profile or, if none has, all that do.
func (e *errorProfiles) corpora() []*study.Corpus {
	if tested := e.covered(e.study.Tested(), e.study.Parsers...); len(tested) > 0 {
		return tested
	}
	return e.covered(e.study.Corpora, e.study.Parsers...)
}

// covered returns those of the corpora on which one of the parsers has a profile.
func (e *errorProfiles) covered(corpora []*study.Corpus, parsers ...*study.Parser) []*study.Corpus {
	return slices.DeleteFunc(slices.Clone(corpora), func(c *study.Corpus) bool {
		return !slices.ContainsFunc(parsers, func(p *study.Parser) bool { return !e.byParser[p.Index][c.Index].empty() })
	})
}

// having returns those of the parsers that have a profile on one of the corpora.
func (e *errorProfiles) having(parsers []*study.Parser, corpora []*study.Corpus) []*study.Parser {
	return slices.DeleteFunc(slices.Clone(parsers), func(p *study.Parser) bool { return len(e.covered(corpora, p)) == 0 })
}

// ranked returns the listed parsers that have a profile on the corpora, the best first.
func (e *errorProfiles) ranked(corpora []*study.Corpus) []*study.Parser {
	return study.BestFirst(e.having(e.study.Ranked(e.kind), corpora), e.study.RankBy(e.kind), corpora)
}

// errorQuery selects sentences of a parser, on a corpus if there is only one.
func errorQuery(p *study.Parser, corpora []*study.Corpus) page.Query {
	if len(corpora) == 1 {
		return page.Query{Parser: p.ID, Corpus: corpora[0].ID}
	}
	return page.Query{Parser: p.ID}
}

// errorCell is a figure that leads, if it stands for any errors, to the sentences with a mark.
func errorCell[N int | float64](value N, errors int, q page.Query, mark string) page.Cell {
	cell := page.Num(value)
	if q.Mark = mark; errors > 0 {
		cell.Link = q.Link()
	}
	return cell
}

// errorScope names the corpora of a table, for its title.
func errorScope(corpora []*study.Corpus) string {
	if len(corpora) == 1 {
		return corpora[0].Name
	}
	return page.Counted(len(corpora), "corpus", "corpora") + " pooled"
}

// errorTabs offers a view of the pooled corpora and, if there are a few, of each one.
func errorTabs(pooled, all []*study.Corpus, view func(idSuffix string, corpora []*study.Corpus) []page.Block) []page.Block {
	const mostTabs = 8
	tabs := []page.Tab{{Title: "All", Blocks: view("", pooled)}}
	for i := 0; len(all) > 1 && len(all) <= mostTabs && i < len(all); i++ {
		tabs = append(tabs, page.Tab{Title: all[i].Name, Blocks: view("-on-"+all[i].ID, all[i:i+1])})
	}
	return choice("Corpus", tabs)
}

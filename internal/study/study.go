// Package study reads what a manifest names, one corpus at a time: it lines up
// every output with the gold, scores it sentence by sentence, hands the corpus
// to the analyses, and keeps only totals.
package study

import (
	"cmp"
	"slices"
	"sync"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
)

// Kind is what a parser produces, and so which gold it is scored against.
type Kind int

const (
	Trees Kind = iota
	Dependencies
)

// Kinds lists both kinds.
var Kinds = [...]Kind{Trees, Dependencies}

// String returns the kind's name in a manifest, which also serves in ids.
func (k Kind) String() string { return [...]string{"trees", "dependencies"}[k] }

// Parsers names the parsers of the kind, for a heading.
func (k Kind) Parsers() string {
	return [...]string{"Phrase-structure parsers", "Dependency parsers"}[k]
}

// Takes reports whether a metric can apply to parsers of the kind.
func (k Kind) Takes(m compare.Metric) bool {
	family := m.Definition().Family
	return family == compare.OfBoth || family == [...]compare.Family{compare.OfTrees, compare.OfDependencies}[k]
}

// A Study is a manifest's corpora and parsers, with their results once Each has run.
type Study struct {
	Manifest *manifest.Manifest
	Corpora  []*Corpus // in the manifest's order
	Parsers  []*Parser // in the manifest's order
	Grids    []*Grid
	Scoring
	Common     Common
	Frameworks Frameworks

	mutex    sync.Mutex
	problems problem.List
}

// A Corpus is a test set. Its figures are known once it has been read.
type Corpus struct {
	manifest.Corpus
	Index     int
	Size      [len(Kinds)]Size // of its gold of each kind
	Universal bool             // its dependencies are scored as in CoNLL 2018

	metrics [len(Kinds)]map[compare.Metric]bool // what is measured here, for parsers of each kind
}

// Size is how much a gold file holds.
type Size struct {
	Sentences, Words int
	LeftOut          int // the words that are not scored, as punctuation
}

// Has reports whether the corpus has gold of the given kind.
func (c *Corpus) Has(kind Kind) bool {
	return len([...][]manifest.File{c.Trees, c.Dependencies}[kind]) > 0
}

// scores reports whether parsers of the given kind get any score on the corpus.
func (c *Corpus) scores(kind Kind) bool {
	return c.Has(kind) || c.Scheme == "stanford" && c.Has(Dependencies)
}

// A Parser is one system.
type Parser struct {
	manifest.Parser
	Index   int
	Kind    Kind
	Results []*Result // by Corpus.Index; each is filled in before its corpus is handed out
	Grid    *Grid     // nil unless it is one setting of many
}

// Converted reports whether the parser's trees come through a learned converter.
func (p *Parser) Converted() bool { return p.Framework != "" }

// IsReported reports whether the parser has published scores in place of output.
func (p *Parser) IsReported() bool { return p.Outputs == nil }

// Open prepares a study. The error is a problem.List.
func Open(m *manifest.Manifest) (*Study, error) {
	s, err := newStudy(m)
	if err != nil {
		return nil, err
	}
	s.Warn(m.Warnings...)
	s.findKinds()
	s.findGrids()
	s.Warn(problem.From(s.openCommon())...)
	s.Warn(problem.From(s.openFrameworks())...)
	return s, nil
}

func newStudy(m *manifest.Manifest) (*Study, error) {
	scoring, err := newScoring(m.Scoring)
	if err != nil {
		return nil, problem.From(err)
	}
	s := &Study{Manifest: m, Scoring: scoring}
	for i, c := range m.Corpora {
		s.Corpora = append(s.Corpora, &Corpus{Corpus: c, Index: i})
	}
	for i, p := range m.Parsers {
		parser := &Parser{Parser: p, Index: i}
		for range s.Corpora {
			parser.Results = append(parser.Results, new(Result))
		}
		s.Parsers = append(s.Parsers, parser)
	}
	return s, nil
}

// Corpus returns the corpus with the given id, or nil.
func (s *Study) Corpus(id string) *Corpus {
	return first(s.Corpora, func(c *Corpus) bool { return c.ID == id })
}

// Parser returns the parser with the given id, or nil.
func (s *Study) Parser(id string) *Parser {
	return first(s.Parsers, func(p *Parser) bool { return p.ID == id })
}

// Warn records problems of any severity; an error stops the build. It is safe
// for concurrent use. A problem that may quote a corpus goes to Data.Warn.
func (s *Study) Warn(problems ...problem.Problem) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.problems = append(s.problems, problems...)
}

// failed reports whether there is an error so far.
func (s *Study) failed() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.problems.Has(problem.Error)
}

// Problems returns all problems so far, the gravest first and then by place.
func (s *Study) Problems() problem.List {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	slices.SortFunc(s.problems, func(a, b problem.Problem) int {
		if order := cmp.Or(cmp.Compare(a.Severity, b.Severity), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line)); order != 0 {
			return order
		}
		return cmp.Compare(a.Message(), b.Message())
	})
	s.problems = slices.Compact(s.problems)
	return slices.Clone(s.problems)
}

func first[T any](items []*T, is func(*T) bool) *T {
	if i := slices.IndexFunc(items, is); i >= 0 {
		return items[i]
	}
	return nil
}

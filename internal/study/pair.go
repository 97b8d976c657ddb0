package study

import (
	"bytes"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/catalog"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/compare/view"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
)

// A Pair is one output scored against one gold file, outside any study.
type Pair struct {
	*structure.Outcome
	Name string // of the output's file
	Kind *compare.Kind
	Gold *structure.Facts

	Mended bool
	// Answers says that the output is taken as a language model's: it is JSON Lines,
	// or was mended. The outcome then has its table and its parses.
	Answers bool
}

// Result returns the pair as a result with one run.
func (p *Pair) Result() *Result {
	return &Result{Status: Scored, Runs: []Run{{Summary: p.Summary, Status: Scored}}}
}

// PairOptions say how outputs are read, and what is kept of them.
type PairOptions struct {
	// Field, Columns and Mend are as for a parser in a manifest.
	Field   string
	Columns []string
	Mend    bool

	KeepParses bool
	Visit      func(before int, gold structure.Gold, parses structure.Parses) // as in structure.Options
}

// ScorePair is ScorePairs for one output with no settings of its own.
func ScorePair(s *structure.Scoring, goldFile, outputFile manifest.File, keep bool) (*Pair, error) {
	pairs, err := ScorePairs(s, goldFile, []manifest.File{outputFile}, PairOptions{KeepParses: keep})
	if err != nil {
		return nil, err
	}
	return pairs[0], nil
}

// ScorePairs scores outputs against a gold file of any structure, which it reads once. A lone output whose parses are
// not kept needs constant memory, and has no table. The gold's warnings go with the first pair. Unlike in a study, an
// invalid output is an error. The error is a problem.List, with the faults of all files.
func ScorePairs(s *structure.Scoring, goldFile manifest.File, outputs []manifest.File, o PairOptions) ([]*Pair, error) {
	scorer := pairScorer{Scoring: s, PairOptions: o, alone: len(outputs) == 1}
	reading := format.Options{Role: format.Submission, Field: o.Field, Columns: o.Columns, Mend: o.Mend}
	reader, err := format.Open(goldFile.Path, goldFile.Name, format.Options{})
	faults := problem.From(err)
	if err == nil {
		defer reader.Close()
		scorer.reader, reading.Gold = reader, reader.Gold()
	}
	var pairs []*Pair
	for _, file := range outputs {
		err := unlogged.file(file, reading)(func(output *format.Reader) error {
			if scorer.reader == nil {
				return nil
			}
			pair, err := scorer.score(output)
			pairs = append(pairs, pair)
			return err
		})
		faults = append(faults, problem.From(err)...)
	}
	if len(faults) > 0 {
		return nil, slices.Concat(scorer.goldProblems, faults).Sorted()
	}
	pairs[0].Problems = append(scorer.goldProblems, pairs[0].Problems...)
	for _, pair := range pairs {
		pair.Problems = pair.Problems.Sorted()
	}
	return pairs, nil
}

// A pairScorer scores outputs against one gold file.
type pairScorer struct {
	*structure.Scoring
	PairOptions
	alone bool // there is only one output

	reader       *format.Reader // of the gold; nil if that is of no use
	gold         structure.Gold // nil until it is loaded
	goldProblems problem.List
}

func (s *pairScorer) score(output *format.Reader) (p *Pair, err error) {
	p = &Pair{Name: output.Name(), Kind: structure.KindOf(s.reader.Format()), Mended: s.Mend}
	p.Answers = s.Mend || output.Format().HasRecords()
	keep := s.KeepParses || p.Answers
	scorer, options := catalog.StructureOf(p.Kind, s.reader.Format(), s.Scoring), structure.Options{Mend: s.Mend, Visit: s.Visit}
	// Typed dependencies may be collapsed, and then only a view can score them.
	if s.alone && !keep && output.Format() != format.Typed {
		p.Outcome, p.Gold, err = scorer.Stream(s.Scoring, s.reader, output, options)
		return p, err
	}
	if s.gold == nil {
		opened := func(read func(*format.Reader) error) error { return read(s.reader) }
		s.gold, s.goldProblems = scorer.Load(s.Scoring, structure.Source{Files: []structure.File{opened}})
		if s.goldProblems.Err() != nil {
			faults := s.goldProblems
			s.reader, s.goldProblems = nil, nil
			return nil, faults
		}
	}
	p.Gold = s.gold.Facts()
	p.Outcome, err = s.gold.Score(output, options)
	if err != nil {
		return nil, err
	}
	if parses, ok := p.Parses.(*dependency.Parses); ok && parses.Collapsed {
		stanford, _ := view.NewStanford(nil, parses.Gold) // only gold trees can give it problems
		p.Include(stanford.Score(output.Name(), parses))
	}
	if !keep {
		p.Parses = nil
	}
	return p, nil
}

// Vet returns why a parser's output, which messages call name, is of no use on a
// corpus: a build would call it invalid, or it holds not one parse. An output of a
// kind that the corpus has no gold for passes.
func Vet(c manifest.Corpus, p manifest.Parser, text []byte, name string) error {
	open := func(gold *format.GoldInfo) (*format.Reader, error) {
		return format.NewReader(bytes.NewReader(text), name, readOptions(p, gold))
	}
	output, err := open(nil)
	if err != nil {
		return err
	}
	gold, problems := loadGold(structure.NewScoring(structure.Settings{}), c, structure.KindOf(output.Format()), unlogged)
	if problems.Err() != nil || gold == nil {
		return problems.Err()
	}
	if output, err = open(gold.Facts().Info); err != nil {
		return err
	}
	outcome, err := gold.Score(output, structure.Options{Mend: p.Mend})
	if err == nil && outcome.Totals[structure.Failed].Correct == gold.Facts().Sentences {
		return problem.Problem{File: name, Cause: "every sentence is a failed parse"}
	}
	return err
}

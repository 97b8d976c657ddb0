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
	Kind *compare.Kind
	Gold *structure.Facts
}

// Result returns the pair as a result with one run.
func (p *Pair) Result() *Result {
	return &Result{Status: Scored, Runs: []Run{{Summary: p.Summary, Status: Scored}}}
}

// ScorePair scores an output against a gold file of any structure. With keep, the
// outcome has its table and its parses. Otherwise it needs constant memory. Unlike
// in a study, an invalid output is an error. The error is a problem.List.
func ScorePair(s *structure.Scoring, goldFile, outputFile manifest.File, keep bool) (*Pair, error) {
	gold, goldErr := format.Open(goldFile.Path, goldFile.Name, format.Options{})
	options := format.Options{Role: format.Submission}
	if goldErr == nil {
		defer gold.Close()
		options.Gold = gold.Gold()
	}
	output, err := format.Open(outputFile.Path, outputFile.Name, options)
	if err == nil {
		defer output.Close()
	}
	if goldErr != nil || err != nil {
		return nil, slices.Concat(problem.From(goldErr), problem.From(err))
	}
	p := &Pair{Kind: structure.KindOf(gold.Format())}
	scorer := catalog.StructureOf(p.Kind, gold.Format(), s)
	// Typed dependencies may be collapsed, and then only a view can score them.
	if keep || output.Format() == format.Typed {
		err = p.loadAndScore(s, scorer, gold, output)
	} else {
		p.Outcome, p.Gold, err = scorer.Stream(s, gold, output, structure.Options{})
	}
	if err != nil {
		return nil, problem.From(err).Sorted()
	}
	p.Problems = p.Problems.Sorted()
	return p, nil
}

func (p *Pair) loadAndScore(s *structure.Scoring, scorer structure.Structure, goldReader, output *format.Reader) (err error) {
	opened := func(read func(*format.Reader) error) error { return read(goldReader) }
	gold, problems := scorer.Load(s, structure.Source{Files: []structure.File{opened}})
	if problems.Err() != nil {
		return problems
	}
	p.Gold = gold.Facts()
	p.Outcome, err = gold.Score(output, structure.Options{})
	if err != nil {
		return append(problems, problem.From(err)...)
	}
	p.Problems = append(problems, p.Problems...)
	if parses, ok := p.Parses.(*dependency.Parses); ok && parses.Collapsed {
		stanford, _ := view.NewStanford(s, nil, parses.Gold) // only gold trees can give it problems
		p.Include(stanford.Score(output.Name(), parses))
	}
	return nil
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

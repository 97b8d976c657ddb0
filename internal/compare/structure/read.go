package structure

import (
	"io"
	"slices"

	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// Prepared is a stream whose sentences pass through a function as they are read.
// It gathers the problems of the file.
type Prepared[S any] struct {
	Problems problem.List
	Count    int // the sentences so far

	source  tree.Stream[S]
	prepare func(sentence *S, index int)
	keep    bool
}

// Prepare wraps a stream. With keep, the memory of its blocks is never reused.
func Prepare[S any](source tree.Stream[S], keep bool, prepare func(sentence *S, index int)) *Prepared[S] {
	return &Prepared[S]{source: source, prepare: prepare, keep: keep}
}

// Next implements tree.Stream.
func (p *Prepared[S]) Next() (*tree.Block[S], error) {
	block, err := p.source.Next()
	if err != nil {
		return nil, err
	}
	p.Problems = append(p.Problems, block.Problems...)
	for i := range block.Sentences {
		p.prepare(&block.Sentences[i], p.Count)
		p.Count++
	}
	return block, nil
}

// Recycle implements tree.Stream.
func (p *Prepared[S]) Recycle(block *tree.Block[S]) {
	if !p.keep {
		p.source.Recycle(block)
	}
}

// Drain reads the rest of a gold file, and returns all its problems.
func (p *Prepared[S]) Drain(name string) problem.List {
	for {
		block, err := p.Next()
		if err == io.EOF {
			return append(p.Problems, checkNotEmpty(name, p.Count)...)
		}
		if err != nil {
			return append(p.Problems, problem.From(err)...)
		}
		p.Recycle(block)
	}
}

func checkNotEmpty(name string, sentences int) problem.List {
	if sentences > 0 {
		return nil
	}
	return problem.List{{File: name, Cause: "the file holds no sentence", Fix: "check that it was written in full"}}
}

// A Treebank is the sentences of one or more gold files, as they were written.
type Treebank[S any] struct {
	Sentences []S
	Parts     align.Parts
	Format    format.Format // of the first file, or CoNLL-U if any file is
	Info      *format.GoldInfo
}

// ReadTreebank reads gold files on all cores, and joins them in order.
func ReadTreebank[S any](files []File, sentences func(*format.Reader) tree.Stream[S]) (Treebank[S], problem.List) {
	blocks, readers := make([]tree.Block[S], len(files)), make([]*format.Reader, len(files))
	faults := make([]problem.List, len(files))
	par.For(len(files), func(i int) {
		err := files[i](func(reader *format.Reader) (err error) {
			readers[i] = reader
			blocks[i], err = tree.ReadAll(sentences(reader))
			return err
		})
		faults[i] = problem.From(err)
		if err == nil {
			faults[i] = append(blocks[i].Problems, checkNotEmpty(readers[i].Name(), len(blocks[i].Sentences))...)
		}
	})
	var all Treebank[S]
	problems := slices.Concat(faults...)
	if problems.Err() != nil {
		return all, problems
	}
	var infos []*format.GoldInfo
	for i, reader := range readers {
		all.Parts = append(all.Parts, align.Part{Name: reader.Name(), Start: len(all.Sentences)})
		all.Sentences = append(all.Sentences, blocks[i].Sentences...)
		infos = append(infos, reader.Gold())
		if i == 0 || reader.Format() == format.CoNLLU {
			all.Format = reader.Format()
		}
	}
	all.Info = format.JoinGold(infos...)
	return all, problems
}

// CheckPunctuation doubts a punctuation rule that leaves out every word of a gold
// or, if it is meant to leave out some, none.
func (f *Facts) CheckPunctuation(s *Scoring, leavesOut bool) problem.List {
	// A few sentences may simply have no punctuation, so a default rule is doubted only on more.
	const enoughWords = 100
	switch {
	case f.Words > 0 && f.LeftOut == f.Words:
		return problem.List{{
			File: f.Name, Cause: "every word of this gold counts as punctuation, so nothing can be scored",
			Fix: "check its tags, or set scoring.punctuation to keep",
		}}
	case leavesOut && f.LeftOut == 0 && (s.Punctuation != "" || f.Words >= enoughWords):
		return problem.List{{
			Severity: problem.Warning, File: f.Name,
			Cause: "the punctuation rule matches no word of this gold, so every word is scored",
			Fix:   "name the gold's own punctuation tags under scoring.punctuation, or set it to keep",
		}}
	}
	return nil
}

// Conclude ends Structure.Stream, once both files are read. It takes the gold's
// problems and the error of lining up. The gold's errors come first, as an output
// cannot be judged against a bad gold.
func Conclude(gold problem.List, facts *Facts, err error, finish func() (*Outcome, error)) (*Outcome, *Facts, error) {
	if gold.Err() != nil {
		return nil, nil, gold
	}
	var outcome *Outcome
	if err == nil {
		outcome, err = finish()
	}
	if err != nil {
		return nil, nil, append(gold, problem.From(err)...)
	}
	outcome.Problems = append(gold, outcome.Problems...)
	return outcome, facts, nil
}

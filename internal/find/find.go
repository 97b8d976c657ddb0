// Package find is the work of gen find. It searches one file for a pattern, or
// scores one output on it, and prints as it reads, so that it needs constant memory.
package find

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/pattern"
	"github.com/corral/corral/internal/compare/pattern/search"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/convert/heads"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// A Finder applies one pattern. Its caller flushes Out, which keeps any error of writing until then.
type Finder struct {
	Pattern   *search.Pattern
	HeadRules *heads.Rules
	Out       *bufio.Writer

	// Problems gathers the warnings and notes about the files.
	Problems problem.List

	form               Form
	matches, sentences int
}

// A Form is what a search prints.
type Form int

const (
	Lines  Form = iota // the number and the words of each matching sentence, with the matches in brackets
	Parses             // each matching sentence as brackets or columns
	Counts             // the numbers of matches and of matching sentences
)

// Search prints what matches in a file.
func (f *Finder) Search(file manifest.File, form Form) error {
	reader, err := format.Open(file.Path, file.Name, format.Options{Role: format.Output})
	if err != nil {
		return err
	}
	defer reader.Close()
	err = f.checkKind(file.Name, structure.KindOf(reader.Format()))
	if err != nil {
		return err
	}

	f.form = form
	if f.Pattern.Tregex != nil {
		err = f.searchTrees(reader)
	} else {
		err = f.searchDependencies(reader)
	}
	if err == nil && form == Counts {
		fmt.Fprintf(f.Out, "matches\tsentences\n%d\t%d\n", f.matches, f.sentences)
	}
	return err
}

// checkKind refuses a file that is not of the kind that the pattern searches.
func (f *Finder) checkKind(name string, held *compare.Kind) error {
	if held == f.Pattern.Kind {
		return nil
	}
	due := pattern.LanguageFor(held)
	fix := fmt.Sprintf("write %s, as in '%s'", due.Name, due.Example)
	cause := fmt.Sprintf("this file holds %s, but the pattern is for %s", held, f.Pattern.Kind)
	return problem.Problem{File: name, Cause: cause, Fix: fix}
}

func (f *Finder) searchTrees(reader *format.Reader) error {
	scorer := search.TreeScorer([]*search.Pattern{f.Pattern}, tree.Punctuation, f.HeadRules)
	var pruner tree.Pruner
	return each(f, reader.Trees(), func(number int, written *tree.Tree) error {
		clean := pruner.Clean(*written, tree.Category)
		if scorer.SetGold(clean) != nil {
			return f.overBudget(reader.Name(), written.Line, number)
		}
		switch {
		case !f.tally(scorer.GoldMatches(0)):
		case f.form == Parses:
			fmt.Fprintln(f.Out, written.String())
		case f.form == Lines:
			matches, _ := scorer.Find(0, clean)
			f.printLine(strconv.Itoa(number), clean, pattern.Union(matches))
		}
		return nil
	})
}

func (f *Finder) searchDependencies(reader *format.Reader) error {
	scorer := search.DependencyScorer([]*search.Pattern{f.Pattern})
	return each(f, reader.Dependencies(), func(number int, s *tree.Sentence) error {
		if s.Failed {
			return nil
		}
		if scorer.SetGold(s.Words) != nil {
			return f.overBudget(reader.Name(), s.Line, number)
		}
		switch {
		case !f.tally(scorer.GoldMatches(0)):
		case f.form == Parses:
			f.Out.Write(format.AppendCoNLL(f.Out.AvailableBuffer(), *s))
		case f.form == Lines:
			matches, _ := scorer.Find(0, s.Words)
			f.printLine(strconv.Itoa(number), tree.Tree{Words: s.Forms()}, pattern.Union(matches))
		}
		return nil
	})
}

// each visits the sentences of a stream, numbered from 1. A fault in one is only a warning.
func each[S any](f *Finder, stream tree.Stream[S], visit func(number int, sentence *S) error) error {
	number := 0
	for {
		block, err := stream.Next()
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return err
		}
		f.Problems = append(f.Problems, block.Problems.AtMost(problem.Warning)...)
		for i := range block.Sentences {
			number++
			err = visit(number, &block.Sentences[i])
			if err != nil {
				return err
			}
		}
		stream.Recycle(block)
	}
}

// tally counts the matches of a sentence, and reports whether there are any.
func (f *Finder) tally(matches int) bool {
	f.matches += matches
	f.sentences += min(1, matches)
	return matches > 0
}

func (f *Finder) overBudget(file string, line, sentence int) error {
	return problem.Problem{
		File: file, Line: line, Sentence: sentence, Fix: pattern.BudgetFix,
		Cause: fmt.Sprintf("the pattern %q %s", f.Pattern.Text, pattern.OverBudget),
	}
}

// printLine prints a heading, a tab and the words of a sentence, with the phrases
// and words of a match in square brackets. Dependencies come as a tree of only words.
func (f *Finder) printLine(heading string, sentence tree.Tree, match pattern.Match) {
	line := append(f.Out.AvailableBuffer(), heading...)
	phrases, separator := match.Nodes, byte('\t')
	var ends []int32 // of the phrases that are open
	for i, word := range sentence.Words {
		line = append(line, separator)
		separator = ' '
		for ; len(phrases) > 0 && int(sentence.Nodes[phrases[0]].Start) == i; phrases = phrases[1:] {
			phrase := sentence.Nodes[phrases[0]]
			line = fmt.Appendf(line, "[%s ", phrase.Label)
			ends = append(ends, phrase.End)
		}
		_, lit := slices.BinarySearch(match.Words, i)
		if lit {
			line = append(line, '[')
			ends = append(ends, int32(i+1))
		}
		line = append(line, word.String()...)
		for ; len(ends) > 0 && int(ends[len(ends)-1]) == i+1; ends = ends[:len(ends)-1] {
			line = append(line, ']')
		}
	}
	f.Out.Write(append(line, '\n'))
}

// Package format reads the files that treebanks and parsers produce. It knows
// a format by its content, and scans bytes into flat arrays of symbols, large
// files on all cores.
package format

import (
	"bytes"
	"cmp"
	"fmt"
	"io"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// Limits on one sentence.
const (
	MaxWords = 10_000
	MaxDepth = 10_000
)

// maxProblems is how many of a file's problems are listed one by one.
const maxProblems = 20

// Role says which side a file is on, which CoNLL-2009 needs to know.
type Role int

const (
	Gold Role = iota
	// Output is a file on its own: its predicted heads are read if it has any.
	Output
	// Submission is an output that is scored by the gold's sentences. Only its predicted
	// heads are read, and its dependency sentences may be of any length, as where a parser found no breaks.
	Submission
)

// A File is a treebank or a parser's output: either Trees or Sentences.
type File struct {
	Name      string
	Format    Format
	Trees     []tree.Tree // as written; see tree.Tree.Clean
	Sentences []tree.Sentence

	// Gaps are the lines between trees that hold none, in order. Some parsers
	// print one for a failed parse.
	Gaps []Gap
	// Problems lists the sentences that could not be read, which stand as failed
	// parses, and text that belongs to no sentence. All are errors.
	Problems problem.List
}

// A Gap is a line without a tree.
type Gap struct {
	Before int // the index of the next tree
	Line   int
}

// Len returns the number of sentences.
func (f *File) Len() int { return len(f.Trees) + len(f.Sentences) }

// Read reads the file at path, which messages call name. The error, a
// problem.Problem, means that nothing could be read; faults in single
// sentences are in File.Problems.
func Read(path, name string, role Role) (*File, error) {
	s, err := Open(path, name)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	return read(s, name, role)
}

// Parse is Read on text that is in memory.
func Parse(text []byte, name string, role Role) (*File, error) {
	return read(bytes.NewReader(text), name, role)
}

func read(r io.Reader, name string, role Role) (*File, error) {
	text, err := appendText(make([]byte, 0, sampleBytes+bytes.MinRead), io.LimitReader(r, sampleBytes), name)
	f := &File{Name: name, Format: Detect(text)}
	if streamed := f.Format == Penn || f.Format.hasColumns(); err == nil && !(streamed && bytes.Contains(text, newline)) {
		text, err = appendText(text, r, name)
		text = unixLines(text)
		err, f.Format = cmp.Or(err, CheckText(name, 1, text)), Detect(text)
	}
	switch rest := io.MultiReader(bytes.NewReader(text), r); {
	case err != nil:
	case f.Format == Penn:
		if err = readPenn(f, rest, Untagged(text)); err == nil {
			err = checkContinuous(f)
		}
	case f.Format.hasColumns():
		err = readColumns(f, rest, layoutOf(f.Format, text, role), role)
	case f.Format == MST:
		readMST(f, text)
	case f.Format == Typed:
		readTyped(f, text)
	default:
		err = unusable(name, f.Format, text)
	}
	if err != nil {
		return nil, err
	}
	if more := len(f.Problems) - maxProblems; more > 1 {
		next := f.Problems[maxProblems]
		f.Problems = append(f.Problems[:maxProblems], problem.Problem{
			Line: next.Line, Cause: fmt.Sprintf("%d more faults follow from this line on", more), Fix: "mend those above first",
		})
	}
	for i := range f.Problems {
		f.Problems[i].File = name
	}
	return f, nil
}

func unusable(name string, format Format, text []byte) problem.Problem {
	p := problem.Problem{File: name}
	switch format {
	case Empty:
		p.Cause, p.Fix = "the file holds no sentence", "check that it was written in full"
	case NBest:
		p.Cause, p.Fix = "this is an n-best list, where one parse for each sentence is due", "name it under nbest or, if it has one tree for each sentence, remove the numbers before the trees"
	default:
		line, number := firstLine(text)
		p.Line, p.Quote = number, Snippet(string(line))
		p.Cause = "this is neither bracketed trees nor a known dependency format"
		p.Fix = "give Penn brackets, or CoNLL columns separated by tabs"
	}
	return p
}

// Snippet returns the start of text in quotes, for a message.
func Snippet(text string) string {
	const most = 48
	if short := fmt.Sprintf("%.*s", most, text); len(short) < len(text) {
		text = short + "…"
	}
	return fmt.Sprintf("%q", text)
}

// Package format reads the files that treebanks and parsers produce.
//
// A Reader knows a file by its content, not its name. It looks at the start of
// the file, the sample, to settle all that holds for the whole: the format, the
// columns, how the leaves of trees are written. It then cuts the text into chunks
// that end between sentences, scans them on all cores into flat arrays of
// symbols, and delivers them in order as a tree.Stream. A caller that recycles
// its blocks reads a file of any size in constant memory.
//
// A fault in a sentence is a Problem of its block, and costs only that sentence.
// An error means that the whole file is of no use; it is a problem.Problem.
package format

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"sync"
	"sync/atomic"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// Role says which side a file is on.
type Role int

const (
	Gold Role = iota
	// Output is a parser's file on its own.
	Output
	// Submission is an output that is scored by the gold's sentences. Its dependency
	// sentences may be of any length, as where a parser found no breaks.
	Submission
)

// Options say how to read a file. The zero value reads gold.
type Options struct {
	Role Role
	// Gold describes the gold that an output is for, and comes from the gold's
	// Reader. It is nil for gold, and for an output on its own.
	Gold *GoldInfo
	// Checksum makes Reader.Checksum work, at the cost of hashing the file.
	Checksum bool
	// Comments keeps each dependency sentence's comments, and its marks of SpaceAfter.
	Comments bool
	// Columns names the columns of a file that gives each word a line; see CheckColumns.
	Columns []string
	// Field is the path of the field of JSON Lines that holds the parses, such as
	// "response.text". It is needed only if several do.
	Field string
	// Mend adds or drops closing brackets at the end of a tree that needs it.
	Mend bool
}

// A Reader reads one file, through Trees, Discontinuous or Dependencies, once.
type Reader struct {
	name    string
	options Options
	format  Format
	text    *Text
	sample  []byte // the start of the text, in whole lines
	chunks  chunker

	style  pennStyle // for brackets
	layout layout    // for columns
	field  string    // for records

	notes problem.List // about the whole file, for the first block

	info *GoldInfo
	size *atomic.Int64 // at most the text's length in bytes; it rises as blocks are delivered
}

// Open opens the file at path, which messages call name.
func Open(path, name string, options Options) (*Reader, error) {
	text, err := openText(path, name, options.Checksum)
	if err != nil {
		return nil, err
	}
	return newReader(text, name, options, func() []sentenceKey {
		if path == Stdin || text.packedSize == 0 {
			return nil
		}
		return readKeys(Open(path, name, options))
	})
}

// NewReader is Open for the bytes of a file, which may be gzipped. Records are matched
// to gold by their ids only if the gold's bytes can be read again, as a bytes.Reader's can.
func NewReader(file io.Reader, name string, options Options) (*Reader, error) {
	text, err := newText(io.NopCloser(file), name, options.Checksum)
	if err != nil {
		return nil, err
	}
	return newReader(text, name, options, func() []sentenceKey {
		again, can := file.(io.ReaderAt)
		if !can {
			return nil
		}
		return readKeys(NewReader(io.NewSectionReader(again, 0, math.MaxInt64), name, options))
	})
}

func newReader(text *Text, name string, options Options, keys func() []sentenceKey) (*Reader, error) {
	r := &Reader{name: name, options: options, text: text, size: new(atomic.Int64)}
	r.chunks = chunker{name: name, size: chunkSize, text: text, line: 1}
	r.size.Store(text.packedSize)
	r.info = &GoldInfo{sizes: []*atomic.Int64{r.size}, readers: []func() []sentenceKey{sync.OnceValue(keys)}}
	err := r.readSample()
	if err == nil {
		err = r.survey()
	}
	if err != nil {
		text.Close()
		return nil, err
	}
	r.info.dependencies = r.format.Dependencies()
	return r, nil
}

// readSample reads enough of the file to know its format.
func (r *Reader) readSample() error {
	for size := sampleBytes; ; size = min(32*size, maxChunk) {
		sample, all, err := r.chunks.peek(size)
		if err != nil {
			return err
		}
		r.sample, r.format = sample, Detect(sample)
		// A few lines are not enough to tell MSTParser's format, or to give up.
		sure := r.format != Unknown && bytes.Count(sample, newline) >= sampleLines/4 || size > sampleBytes
		switch {
		case all, sure && r.format != Empty:
			return CheckText(r.name, 1, sample)
		case size == maxChunk:
			return endless(r.name, 1)
		}
	}
}

// survey settles from the sample what holds for the whole file.
func (r *Reader) survey() error {
	if name := unreadFormat(r.sample, r.format); name != "" {
		return problem.Problem{
			File: r.name, Cause: "this seems to be " + name + ", which cannot be scored",
			Fix: "give Penn brackets, or CoNLL columns separated by tabs",
		}
	}
	if len(r.options.Columns) > 0 && (r.format == Unknown || r.format == MST || r.format == NBest) {
		r.format = Table
	}
	switch {
	case r.format == Penn:
		return r.surveyPenn()
	case r.format.HasRecords():
		return r.surveyRecords()
	case r.format.Discontinuous():
		r.surveyDiscontinuous()
		return nil
	case r.format.hasColumns():
		return r.surveyColumns()
	case r.format.Dependencies():
		return nil
	}
	return unusable(r.name, r.format, r.sample)
}

// Name returns what messages call the file.
func (r *Reader) Name() string { return r.name }

// Format returns the file's format.
func (r *Reader) Format() Format { return r.format }

// Sample returns the start of the file's text. It is good until the sentences are read.
func (r *Reader) Sample() []byte { return r.sample }

// Gold returns what the reading of an output needs to know of this file, its gold.
// It may be called at any time, and shared between goroutines.
func (r *Reader) Gold() *GoldInfo { return r.info }

// Trees returns the trees as they are written; see tree.Tree.Clean.
func (r *Reader) Trees() tree.Stream[tree.Tree] {
	if r.format.Discontinuous() {
		return failedStream[tree.Tree]{r.notContinuous()}
	}
	if !r.format.Trees() {
		return failedStream[tree.Tree]{r.wrongKind("dependencies", "trees")}
	}
	if r.format == TreeRecords {
		return newRecordStream(r, r.newTreeAnswers)
	}
	return newStream(r, r.style.starts(), r.newPennScanner)
}

// Dependencies returns the dependency sentences.
func (r *Reader) Dependencies() tree.Stream[tree.Sentence] {
	switch {
	case r.format.hasColumns():
		return newStream(r, r.layout.startsSentence, r.newColumnScanner)
	case r.format == DependencyRecords:
		return newRecordStream(r, r.newTableAnswers)
	case r.format == MST:
		return newStream(r, afterBlankLine, r.newMSTScanner)
	case r.format == Typed:
		return newStream(r, afterBlankLine, newTypedScanner)
	}
	return failedStream[tree.Sentence]{r.wrongKind("trees", "dependencies")}
}

func (r *Reader) wrongKind(held, due string) problem.Problem {
	p := problem.Problem{File: r.name, Cause: fmt.Sprintf("this file holds %s where %s are due", held, due)}
	p.Fix = "check the path, or score it against gold " + held
	if r.options.Role == Gold {
		p.Fix = "name it under " + held
	}
	return p
}

// Checksum returns the SHA-256 and size of the file's bytes, if Options asked for
// them. It reads what is left of the file, so call it last, before Close.
func (r *Reader) Checksum() (Checksum, error) {
	r.chunks.stop()
	return r.text.checksum(r.name)
}

// Close closes the file. Blocks that were delivered stay good.
func (r *Reader) Close() error { return r.text.Close() }

// Snippet returns the start of text in quotes, for a message.
func Snippet(text string) string {
	const most = 48
	if short := fmt.Sprintf("%.*s", most, text); len(short) < len(text) {
		text = short + "…"
	}
	return fmt.Sprintf("%q", text)
}

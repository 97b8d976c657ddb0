package tree

import (
	"io"

	"github.com/corral/corral/internal/problem"
)

// A Block is a run of consecutive sentences of one file. T is the kind of
// sentence, such as Tree or Sentence. A block may hold no sentence at all.
type Block[T any] struct {
	Sentences []T

	// Gaps are the lines between sentences that hold none, in order. Some
	// parsers print one for a failed parse.
	Gaps []Gap

	// Problems lists the faults of the block's sentences, and text that belongs
	// to no sentence. Problem.Sentence counts through the whole file.
	Problems problem.List
}

// A Gap is a line without a sentence.
type Gap struct {
	Before int // the index, in the whole file, of the next sentence
	Line   int
}

// A Stream gives the sentences of a file in order, a block at a time. Its
// methods are for one goroutine, but for Recycle, which any may call.
type Stream[T any] interface {
	// Next returns the next block, or io.EOF after the last one. Any other
	// error means that the file is of no use. The caller owns the block.
	Next() (*Block[T], error)

	// Recycle says that nothing refers to a block or to its sentences any more,
	// so that a later block may take over its memory. Calling it is optional.
	Recycle(*Block[T])
}

// StreamOf returns a stream of one block, whose memory it never reuses.
func StreamOf[T any](block Block[T]) Stream[T] { return &oneBlock[T]{block: &block} }

// SliceStream returns a stream of sentences that are already in memory.
func SliceStream[T any](sentences []T) Stream[T] { return StreamOf(Block[T]{Sentences: sentences}) }

type oneBlock[T any] struct {
	block *Block[T] // nil once it is handed over
}

func (s *oneBlock[T]) Next() (*Block[T], error) {
	block := s.block
	if block == nil {
		return nil, io.EOF
	}
	s.block = nil
	return block, nil
}

func (s *oneBlock[T]) Recycle(*Block[T]) {}

// ReadAll joins the remaining blocks of a stream into one.
func ReadAll[T any](stream Stream[T]) (Block[T], error) {
	var all Block[T]
	for {
		block, err := stream.Next()
		if err == io.EOF {
			return all, nil
		}
		if err != nil {
			return Block[T]{}, err
		}
		all.Sentences = append(all.Sentences, block.Sentences...)
		all.Gaps = append(all.Gaps, block.Gaps...)
		all.Problems = append(all.Problems, block.Problems...)
	}
}

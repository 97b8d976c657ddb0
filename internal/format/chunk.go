package format

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"math"
	"runtime"
	"slices"
	"sync"

	"github.com/corral/corral/internal/par"
)

// chunkSize is about how many bytes one worker scans at a time.
var chunkSize = 32 << 10

// A startTest says whether a chunk may end before a line. It is asked about the
// lines of a chunk in order, until it says yes.
type startTest func(before, line []byte) bool

// scanChunks cuts a stream of text into chunks, scans them on all cores and
// joins what they hold into f, so that the whole text is never in memory. Each
// chunk gets a File of its own, and the number of its first line.
func scanChunks(f *File, r io.Reader, starts startTest, scan func(part *File, text []byte, line int)) error {
	type piece struct {
		File
		err error
	}
	var (
		mutex    sync.Mutex
		pieces   []*piece
		nextLine = 1
		chunks   = bufio.NewScanner(r)
	)
	chunks.Buffer(make([]byte, 2*chunkSize), math.MaxInt)
	chunks.Split(splitAt(starts))
	par.For(runtime.GOMAXPROCS(0), func(int) {
		text := make([]byte, 0, 2*chunkSize)
		for {
			mutex.Lock()
			if !chunks.Scan() {
				mutex.Unlock()
				return
			}
			p, line := new(piece), nextLine
			text = append(text[:0], chunks.Bytes()...)
			pieces, nextLine = append(pieces, p), line+bytes.Count(text, newline)
			mutex.Unlock()
			if p.err = CheckText(f.Name, line, text); p.err == nil {
				scan(&p.File, text, line)
			}
		}
	})
	if err := chunks.Err(); err != nil {
		return Unreadable(f.Name, err)
	}
	var err error
	parts := make([]*File, len(pieces))
	for i, p := range pieces {
		parts[i], err = &p.File, cmp.Or(err, p.err)
	}
	f.join(parts)
	return err
}

// splitAt ends each chunk at the first line past chunkSize for which starts holds.
func splitAt(starts startTest) bufio.SplitFunc {
	const lookahead = 16
	at := chunkSize // how far this chunk is searched
	return func(text []byte, atEOF bool) (int, []byte, error) {
		for limit := len(text) - lookahead; at < limit; {
			end := bytes.IndexByte(text[at:limit], '\n')
			if end < 0 {
				at = limit
			} else if at += end + 1; starts(text[:at], text[at:]) {
				end, at = at, chunkSize
				return end, text[:end], nil
			}
		}
		if atEOF && len(text) > 0 {
			return len(text), text, nil
		}
		return 0, nil, nil
	}
}

func (f *File) join(parts []*File) {
	var trees, sentences int
	for _, part := range parts {
		trees, sentences = trees+len(part.Trees), sentences+len(part.Sentences)
	}
	f.Trees, f.Sentences = slices.Grow(f.Trees, trees), slices.Grow(f.Sentences, sentences)
	for _, part := range parts {
		for _, gap := range part.Gaps {
			f.Gaps = append(f.Gaps, Gap{gap.Before + f.Len(), gap.Line})
		}
		for _, p := range part.Problems {
			if p.Sentence > 0 {
				p.Sentence += f.Len()
			}
			f.Problems = append(f.Problems, p)
		}
		f.Trees, f.Sentences = append(f.Trees, part.Trees...), append(f.Sentences, part.Sentences...)
		if part.Format == CoNLLU {
			f.Format = CoNLLU
		}
	}
}

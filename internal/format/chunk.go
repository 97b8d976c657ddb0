package format

import (
	"bytes"
	"sync"

	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/tree"
)

// chunkSize is about how many bytes one worker scans at a time.
var chunkSize = 256 << 10

var interners = sync.Pool{New: func() any { return new(tree.Interner) }}

// scanChunks cuts text at the lines for which starts holds, scans the pieces on
// all cores and joins what they hold into f. Each piece gets a File of its own,
// and the number of its first line.
func scanChunks(f *File, text []byte, starts func(before, line []byte) bool, scan func(part *File, text []byte, line int, in *tree.Interner)) {
	var pieces [][]byte
	for len(text) > 0 {
		end := nextStart(text, starts)
		pieces, text = append(pieces, text[:end]), text[end:]
	}
	lines := par.Map(pieces, func(piece []byte) int { return bytes.Count(piece, newline) })
	line := 1
	for i, count := range lines {
		lines[i], line = line, line+count
	}
	parts := make([]File, len(pieces))
	par.For(len(pieces), func(i int) {
		in := interners.Get().(*tree.Interner)
		scan(&parts[i], pieces[i], lines[i], in)
		interners.Put(in)
	})
	f.join(parts)
}

// nextStart returns where the chunk after the first one begins.
func nextStart(text []byte, starts func(before, line []byte) bool) int {
	for at := chunkSize; at < len(text); {
		end := bytes.IndexByte(text[at:], '\n')
		if at += end + 1; end < 0 || at == len(text) {
			break
		}
		if starts(text[:at], text[at:]) {
			return at
		}
	}
	return len(text)
}

func (f *File) join(parts []File) {
	var trees, sentences int
	for _, part := range parts {
		trees, sentences = trees+len(part.Trees), sentences+len(part.Sentences)
	}
	f.Trees, f.Sentences = make([]tree.Tree, 0, trees), make([]tree.Sentence, 0, sentences)
	f.Gaps, f.Problems = nil, nil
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

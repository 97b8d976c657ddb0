package format

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/klauspost/compress/gzip"

	"github.com/corral/corral/internal/problem"
)

// Limits on one sentence.
const (
	MaxWords = 10_000
	MaxDepth = 10_000
)

const (
	// maxProblems is how many of a file's problems are listed one by one.
	maxProblems = 20
	// maxChunk is the longest stretch of text, in bytes, in which no sentence ends.
	maxChunk = 16 << 20
	// maxTokenWords is the most words that a multiword token may stand for.
	maxTokenWords = 1000
)

func endless(name string, line int) problem.Problem {
	return problem.Problem{
		File: name, Line: line, Cause: fmt.Sprintf("%d MB of text follow in which no sentence ends", maxChunk>>20),
		Fix: "check that the file holds parses, each on lines of its own",
	}
}

// A tally is how much of a file has been read.
type tally struct {
	bytes, sentences int
	idleLines        int // that belong to no sentence
}

// checkLimits refuses a file that is too large for its gold, or is nearly all something
// else than sentences. The limits are far past any real file, and bound what a caller keeps.
// An output may be timesGold as large as its gold, which is nil if there is none.
func (read tally) checkLimits(name string, gold *GoldInfo, timesGold int) error {
	const (
		anyBytes            = 16 << 20
		anyLines, linesEach = 100_000, 50
		shortestSentence    = 8 // bytes
	)
	goldSentences := 0 // at most
	if gold != nil {
		goldSentences = gold.size() / shortestSentence
		if read.bytes > anyBytes+timesGold*gold.size() || read.sentences > anyLines+goldSentences {
			return problem.Problem{
				File: name, Cause: "this output is many times the size of its gold",
				Fix: "check that it holds one parse for each sentence, and nothing else",
			}
		}
	}
	if read.idleLines > anyLines+linesEach*read.sentences+goldSentences {
		return problem.Problem{
			File: name, Cause: fmt.Sprintf("over %d lines of this file belong to no sentence", anyLines),
			Fix: "keep the parser's log apart from its parses",
		}
	}
	return nil
}

// maxUnpacked is the most that one gzip file may hold.
var maxUnpacked int64 = 4 << 30

var errTooLarge = errors.New("it unpacks to over 4 GiB; split it into several files")

// limited fails, rather than ends, past maxUnpacked. Once a file proves large it
// is measured, so that one past the limit is refused before it fills the memory.
type limited struct {
	reader io.Reader
	packed *os.File // nil if the bytes are not from a file
	read   int64
	err    error
}

func (l *limited) Read(p []byte) (n int, err error) {
	if l.err != nil {
		return 0, l.err
	}
	n, err = l.reader.Read(p)
	large, before := maxUnpacked/256, l.read
	l.read += int64(n)
	if l.read > maxUnpacked || before <= large && large < l.read && unpacksPastLimit(l.packed) {
		l.err = errTooLarge
		return 0, l.err
	}
	return n, err
}

// unpacksPastLimit reads a gzip file from its start and keeps nothing. It says no for a pipe.
func unpacksPastLimit(file *os.File) bool {
	const greatestRatio = 1032
	info, err := file.Stat()
	if err != nil || info.Size()*greatestRatio <= maxUnpacked {
		return false
	}
	zip, err := gzip.NewReader(io.NewSectionReader(file, 0, info.Size()))
	if err != nil {
		return false
	}
	size, _ := io.CopyN(io.Discard, zip, maxUnpacked+1)
	return size > maxUnpacked
}

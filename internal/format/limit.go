package format

import (
	"errors"
	"io"
	"os"

	"github.com/klauspost/compress/gzip"
)

// maxUnpacked is the most that one gzip file may hold.
var maxUnpacked int64 = 4 << 30

var errTooLarge = errors.New("it unpacks to over 4 GiB; split it into several files")

// limited fails, rather than ends, past maxUnpacked. Once a file proves large it
// is measured, so that one past the limit is refused before it fills the memory.
type limited struct {
	reader io.Reader
	packed *os.File
	read   int64
	err    error
}

func (l *limited) Read(p []byte) (n int, err error) {
	if l.err != nil {
		return 0, l.err
	}
	n, err = l.reader.Read(p)
	large, before := maxUnpacked/256, l.read
	if l.read += int64(n); l.read > maxUnpacked || before <= large && large < l.read && unpacksPastLimit(l.packed) {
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

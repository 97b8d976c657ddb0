package format

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/corral/corral/internal/problem"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// A Stream is a file's text, unpacked and without a byte-order mark. It is not
// checked: pass what is read to CheckText.
type Stream struct {
	io.Reader
	io.Closer
}

// Open opens the file at path, which messages call name. The error is a problem.Problem.
func Open(path, name string) (*Stream, error) {
	file := os.Stdin
	if path != Stdin {
		var err error
		if file, err = os.Open(path); err != nil {
			return nil, Unreadable(name, err)
		}
	}
	s := &Stream{Closer: file}
	text := bufio.NewReader(file)
	if magic, _ := text.Peek(2); string(magic) == "\x1f\x8b" {
		zip, err := gzip.NewReader(text)
		if err != nil {
			file.Close()
			return nil, Unreadable(name, err)
		}
		text = bufio.NewReader(&limited{reader: zip, packed: file})
	}
	if start, _ := text.Peek(8); otherPacking(start) != "" {
		file.Close()
		return nil, problem.Problem{File: name, Cause: "this file is packed with " + otherPacking(start), Fix: "unpack it, or pack it with gzip"}
	}
	// Only a byte-order mark or another non-ASCII start needs the decoder, which copies.
	s.Reader = text
	if first, err := text.Peek(1); err == nil && first[0] >= utf8.RuneSelf {
		s.Reader = transform.NewReader(text, unicode.BOMOverride(transform.Nop))
	}
	return s, nil
}

// otherPacking names the program that packed a file with this start, if any did.
func otherPacking(start []byte) string {
	for _, p := range [][2]string{{"BZh91AY", "bzip2"}, {"\xfd7zXZ", "xz"}, {"PK\x03\x04", "zip"}, {"\x28\xb5\x2f\xfd", "zstd"}} {
		if bytes.HasPrefix(start, []byte(p[0])) {
			return p[1]
		}
	}
	return ""
}

// ReadText returns the whole text of a file, checked. The error is a problem.Problem.
func ReadText(path, name string) ([]byte, error) {
	s, err := Open(path, name)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	text, err := appendText(nil, s, name)
	return text, cmp.Or(err, CheckText(name, 1, text))
}

// appendText appends the rest of the named stream to text.
func appendText(text []byte, r io.Reader, name string) ([]byte, error) {
	all := bytes.NewBuffer(text)
	if _, err := all.ReadFrom(r); err != nil {
		return nil, Unreadable(name, err)
	}
	return all.Bytes(), nil
}

// CheckText returns a problem.Problem if text, which starts on the given line,
// is not UTF-8.
func CheckText(name string, line int, text []byte) error {
	if isText(text) {
		return nil
	}
	for rest := range bytes.Lines(text) {
		if !isText(rest) {
			text = rest
			break
		}
		line++
	}
	fault := problem.Problem{File: name, Line: line, Cause: "this is not UTF-8 text", Fix: "save the file as UTF-8"}
	if utf8.Valid(text) {
		fault.Cause, fault.Fix = "this line holds a NUL byte, so it is not plain UTF-8 text", "remove it, or save the file as UTF-8"
	}
	return fault
}

func isText(text []byte) bool { return utf8.Valid(text) && bytes.IndexByte(text, 0) < 0 }

// Unreadable describes a failure to open or read the named file.
func Unreadable(name string, err error) problem.Problem {
	p := problem.Problem{File: name}
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err // the path may be absolute
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		p.Cause, p.Fix = "there is no such file", "check the path"
	case errors.Is(err, syscall.EISDIR):
		p.Cause, p.Fix = "this is a folder, where a file is due", "name a file in it"
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, gzip.ErrChecksum), errors.Is(err, gzip.ErrHeader):
		p.Cause, p.Fix = "the gzip file is cut short or damaged", "copy or pack it again"
	default:
		p.Cause = "the file cannot be read: " + err.Error()
	}
	return p
}

package format

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"hash"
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

// A Text is a file's text: unpacked, without a byte-order mark, and with line feeds
// if it had only carriage returns. It is not checked: pass what is read to CheckText.
type Text struct {
	io.Reader
	io.Closer
	packedSize int64    // the file's size, or 0 if that is not known
	hashed     *hashing // nil if no checksum is wanted
}

// OpenText opens the file at path, which messages call name. The error is a problem.Problem.
func OpenText(path, name string) (*Text, error) { return openText(path, name, false) }

func openText(path, name string, checksum bool) (*Text, error) {
	if path == Stdin {
		return newText(os.Stdin, name, checksum)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, Unreadable(name, err)
	}
	return newText(file, name, checksum)
}

// newText takes over a file's bytes, and closes them if it fails.
func newText(source io.ReadCloser, name string, checksum bool) (*Text, error) {
	t := &Text{Reader: source, Closer: source}
	file, _ := source.(*os.File)
	if info, err := file.Stat(); err == nil {
		t.packedSize = info.Size()
	}
	if checksum {
		t.hashed = &hashing{source: source, hash: sha256.New()}
		t.Reader = t.hashed
	}
	text := bufio.NewReader(t.Reader)
	if magic, _ := text.Peek(2); string(magic) == "\x1f\x8b" {
		zip, err := gzip.NewReader(text)
		if err != nil {
			source.Close()
			return nil, Unreadable(name, err)
		}
		text = bufio.NewReader(&limited{reader: zip, packed: file})
	}
	start, _ := text.Peek(8)
	if packing := otherPacking(start); packing != "" {
		source.Close()
		return nil, problem.Problem{
			File: name, Cause: "this file is packed with " + packing, Fix: "unpack it, or pack it with gzip",
		}
	}
	// Only a byte-order mark or another non-ASCII start needs the decoder, which copies.
	if len(start) > 0 && start[0] >= utf8.RuneSelf {
		text = bufio.NewReader(transform.NewReader(text, unicode.BOMOverride(transform.Nop)))
	}
	t.Reader = text
	start, _ = text.Peek(text.Size())
	if !bytes.Contains(start, newline) && bytes.Contains(bytes.TrimSuffix(start, carriageReturn), carriageReturn) {
		t.Reader = returnsAsFeeds{text}
	}
	return t, nil
}

// returnsAsFeeds reads text whose lines end in carriage returns alone.
type returnsAsFeeds struct{ text io.Reader }

func (r returnsAsFeeds) Read(p []byte) (int, error) {
	n, err := r.text.Read(p)
	for i, c := range p[:n] {
		if c == '\r' {
			p[i] = '\n'
		}
	}
	return n, err
}

// A Checksum identifies the bytes of a file as it is stored, packed or not.
type Checksum struct {
	SHA256 [sha256.Size]byte
	Size   int64
}

// ChecksumOf returns the checksum of the file at path, whatever it holds.
func ChecksumOf(path string) (Checksum, error) {
	file, err := os.Open(path)
	if err != nil {
		return Checksum{}, err
	}
	defer file.Close()
	return (&Text{hashed: &hashing{source: file, hash: sha256.New()}}).checksum(path)
}

// hashing hashes and counts what is read through it.
type hashing struct {
	source io.Reader
	hash   hash.Hash
	size   int64
}

func (h *hashing) Read(p []byte) (int, error) {
	n, err := h.source.Read(p)
	h.hash.Write(p[:n])
	h.size += int64(n)
	return n, err
}

func (t *Text) checksum(name string) (Checksum, error) {
	if t.hashed == nil {
		return Checksum{}, errors.New("format: Options.Checksum was not set")
	}
	if _, err := io.Copy(io.Discard, t.hashed); err != nil {
		return Checksum{}, Unreadable(name, err)
	}
	return Checksum{SHA256: [sha256.Size]byte(t.hashed.hash.Sum(nil)), Size: t.hashed.size}, nil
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
	source, err := OpenText(path, name)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	text, err := io.ReadAll(source)
	if err != nil {
		return nil, Unreadable(name, err)
	}
	return text, CheckText(name, 1, text)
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

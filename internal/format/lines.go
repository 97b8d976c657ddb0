package format

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"

	"github.com/corral/corral/internal/tree"
)

// Text is searched eight bytes at a time, with these bits of each byte.
const (
	ones  = 0x0101010101010101
	highs = 0x8080808080808080
)

var (
	newline        = []byte{'\n'}
	carriageReturn = []byte{'\r'}
	tab            = []byte{'\t'}
	// A byte-order mark stands inside a file that was joined from several.
	orderMark = []byte("\ufeff")
)

// lastLine returns the last line of text, which ends in a newline, without white space at its ends.
func lastLine(text []byte) []byte {
	line, _ := cutLine(text[bytes.LastIndexByte(text[:len(text)-1], '\n')+1:])
	return line
}

// cutLine returns the first line of text, without white space at its ends, and the rest.
func cutLine(text []byte) (line, rest []byte) {
	line = text
	if end := bytes.IndexByte(text, '\n'); end >= 0 {
		line, rest = text[:end], text[end+1:]
	}
	for len(line) > 0 && line[len(line)-1] <= ' ' {
		line = line[:len(line)-1]
	}
	if len(line) > 0 && line[0] == 0xef {
		line = bytes.TrimPrefix(line, orderMark)
	}
	for len(line) > 0 && line[0] <= ' ' {
		line = line[1:]
	}
	return line, rest
}

// isComment reports whether a line is a comment or part of a copyright header.
// In formats whose lines start with a word, that word may be #.
func isComment(line []byte) bool {
	return bytes.HasPrefix(line, []byte("*x*")) || len(line) > 0 && line[0] == '#' && !bytes.HasPrefix(line, []byte("#\t"))
}

// isMarkup reports whether a line is SGML, such as <S ID=1> in the Chinese Treebank.
// What parsers print in angle brackets for a word or a label is not.
func isMarkup(line []byte) bool {
	if len(line) < 3 || line[0] != '<' || line[len(line)-1] != '>' || bytes.Contains(line, tab) || nameLength(line) > 0 {
		return false
	}
	name, _, _ := bytes.Cut(line[1:], []byte(">"))
	return !slices.Contains([]string{"no-type", "unk", "num"}, strings.ToLower(string(name)))
}

// isFence reports whether a line opens or closes a block of code in Markdown.
func isFence(line []byte) bool {
	return bytes.HasPrefix(line, []byte("```")) && !bytes.ContainsAny(line, "\t(")
}

// isBlank reports whether text is only white space.
func isBlank(text []byte) bool { return len(bytes.TrimSpace(text)) == 0 }

// isSpaceTag reports whether a tag is spaCy's for a token of white space.
func isSpaceTag(tag tree.Sym) bool { return tag.String() == "SPACE" || tag.String() == "_SP" }

// isAside reports whether a line stands beside the sentences of a file: a comment, SGML or a code fence.
func isAside(line []byte) bool { return isComment(line) || isMarkup(line) || isFence(line) }

// firstLine returns the first line that is neither blank nor an aside, and its number.
func firstLine(text []byte) (line []byte, number int) {
	for len(text) > 0 {
		number++
		line, text = cutLine(text)
		if len(line) > 0 && !isAside(line) {
			return line, number
		}
	}
	return nil, 0
}

// columns are the fields of one line. The zero value is ready to use.
type columns struct {
	line []byte
	cuts []int // the place before each column, then the line's length
}

// split cuts a line at its tabs or, if it has none, at its spaces.
func (c *columns) split(line []byte) {
	cuts := append(c.cuts[:0], -1)
	for start := 0; start < len(line); start += 64 {
		for tabs := tabsIn(line[start:min(start+64, len(line))]); tabs != 0; tabs &= tabs - 1 {
			cuts = append(cuts, start+bits.TrailingZeros64(tabs))
		}
	}
	c.line, c.cuts = line, append(cuts, len(line))
	if len(cuts) == 1 {
		if fields := bytes.Fields(line); len(fields) > 1 {
			c.split(bytes.Join(fields, tab))
		}
	}
}

// tabsIn returns a bit for each of up to 64 bytes, which is set if it is a tab.
func tabsIn(text []byte) (tabs uint64) {
	const gather = 0x0102040810204080 // moves the lowest bit of each byte into the top byte
	whole := (len(text) + 7) &^ 7
	padded := text[:min(whole, cap(text))]
	if len(padded) < whole {
		padded = append(make([]byte, 0, 64), text...)[:whole]
	}
	for at := 0; at+8 <= len(padded); at += 8 {
		others := binary.LittleEndian.Uint64(padded[at:at+8]) ^ '\t'*ones
		found := ^(others&^highs + ^uint64(highs) | others) & highs
		tabs |= found >> 7 * gather >> 56 << (at & 63)
	}
	return tabs & (1<<len(text) - 1)
}

func (c *columns) len() int { return len(c.cuts) - 1 }

func (c *columns) at(i int) []byte { return c.line[c.cuts[i]+1 : c.cuts[i+1]] }

func splitColumns(line []byte) [][]byte {
	const usual = 12
	c := columns{cuts: make([]int, 0, usual)}
	c.split(line)
	fields := make([][]byte, c.len())
	for i := range fields {
		fields[i] = c.at(i)
	}
	return fields
}

// number reads a small whole number, or returns -1.
func number(text []byte) int32 {
	n := int32(0)
	for _, c := range text {
		c -= '0'
		if c > 9 {
			if trimmed := bytes.TrimSpace(text); len(trimmed) < len(text) {
				return number(trimmed)
			}
			return -1
		}
		n = n*10 + int32(c)
	}
	if len(text) == 0 || len(text) > 9 {
		return -1
	}
	return n
}

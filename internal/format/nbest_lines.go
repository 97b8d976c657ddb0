package format

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"

	"github.com/corral/corral/internal/problem"
)

// An itemKind is what a line of an n-best file holds.
type itemKind int

const (
	blankItem  itemKind = iota
	headerItem          // Charniak's count and id
	scoreItem           // scores on a line of their own
	numberItem          // Stanford's "# Parse N with score S"
	treeItem            // maybe after scores or an index, and maybe over several lines
	commentItem
	strayItem
)

// An item is a line of an n-best file, or the lines of one tree.
type item struct {
	kind   itemKind
	line   int
	number int // the count, the candidate's number or the sentence's index; -1 if none
	score  float64
	text   []byte // the tree, or a stray line
}

var (
	bars        = []byte("|||")
	parseNumber = []byte("# Parse ")
)

// An itemReader reads an n-best file item by item.
type itemReader struct {
	io.Closer
	name     string
	text     *bufio.Reader
	sample   []byte // the start of the file, until the first item is read
	line     int
	buffer   []byte
	gold     *GoldInfo // nil if there is none
	read     tally
	unclosed int   // the brackets that are open in the buffer
	err      error // a problem.Problem
}

func openItems(path, name string, gold *GoldInfo) (*itemReader, error) {
	s, err := OpenText(path, name)
	if err != nil {
		return nil, err
	}
	r := &itemReader{Closer: s, name: name, gold: gold, text: bufio.NewReaderSize(s, sampleBytes)}
	if r.sample, err = r.text.Peek(sampleBytes); err != nil && err != io.EOF {
		s.Close()
		return nil, Unreadable(name, err)
	}
	return r, nil
}

// all yields each item. Its text is good until the next.
func (r *itemReader) all(yield func(item) bool) {
	for r.buffer = r.buffer[:0]; r.err == nil && r.readLine(); r.buffer = r.buffer[:0] {
		line := r.line
		for r.continues() && r.readLine() {
		}
		it := newItem(r.buffer)
		it.line, r.unclosed = line, 0
		r.count(it)
		if r.err != nil || !yield(it) {
			return
		}
	}
}

// count refuses the file if, with this item, it is past a limit.
func (r *itemReader) count(it item) {
	// Each tree comes with a few other lines, and a list may have thousands of trees.
	const linesEach, timesGold = 4, 5000
	r.read.bytes += len(r.buffer)
	if it.kind == treeItem {
		r.read.idleLines = max(0, r.read.idleLines-linesEach)
	} else {
		r.read.idleLines++
	}
	if r.err == nil {
		r.err = r.read.checkLimits(r.name, r.gold, timesGold)
	}
}

// refuse ends the reading here.
func (r *itemReader) refuse(cause, fix string) {
	r.err = problem.Problem{File: r.name, Line: r.line, Cause: cause, Fix: fix}
}

// readLine appends the next line to the buffer, and reports whether there was one.
func (r *itemReader) readLine() bool {
	start, err := len(r.buffer), bufio.ErrBufferFull
	for errors.Is(err, bufio.ErrBufferFull) && len(r.buffer) <= maxChunk {
		var part []byte
		part, err = r.text.ReadSlice('\n')
		r.buffer = append(r.buffer, part...)
	}
	r.line++
	switch {
	case len(r.buffer) > maxChunk:
		r.err = endless(r.name, r.line)
	case err != nil && err != io.EOF:
		r.err = Unreadable(r.name, err)
	default:
		r.err = CheckText(r.name, r.line, r.buffer[start:])
	}
	r.unclosed += bytes.Count(r.buffer[start:], []byte("(")) - bytes.Count(r.buffer[start:], []byte(")"))
	return r.err == nil && len(r.buffer) > start
}

// continues reports whether the buffer holds an open tree and the next line is indented.
func (r *itemReader) continues() bool {
	next, _ := r.text.Peek(1)
	return len(next) == 1 && (next[0] == ' ' || next[0] == '\t') && r.unclosed > 0
}

func newItem(text []byte) item {
	line := bytes.TrimSpace(bytes.TrimPrefix(text, orderMark))
	switch {
	case number(line) >= 0 && bytes.HasSuffix(bytes.TrimRight(text, "\r\n"), tab): // Berkeley's header may lack the id
		return item{kind: headerItem, number: int(number(line))}
	case isScoreLine(line):
		return item{kind: scoreItem}
	case len(line) == 0:
		return item{kind: blankItem}
	case line[0] == '(' || isFailureMark(line):
		return item{kind: treeItem, number: -1, text: line}
	case bytes.HasPrefix(line, parseNumber):
		n, _, _ := bytes.Cut(line[len(parseNumber):], []byte{' '})
		return item{kind: numberItem, number: int(number(n))}
	case isAside(line):
		return item{kind: commentItem}
	}
	if index, rest, found := bytes.Cut(line, bars); found && number(index) >= 0 {
		score, text, _ := bytes.Cut(rest, bars)
		if value, err := strconv.ParseFloat(string(bytes.TrimSpace(score)), 64); err == nil {
			return item{kind: treeItem, number: int(number(index)), score: value, text: bytes.TrimSpace(text)}
		}
		return item{kind: strayItem, text: line}
	}
	return scoredItem(line)
}

// isScoreLine reports whether a line holds the named scores of Berkeley's -ec_format,
// such as "-61.2, maxRuleScore -3.4".
func isScoreLine(line []byte) bool {
	const longest = 200
	return len(line) < longest && !bytes.Contains(line, []byte("(")) &&
		slices.ContainsFunc([]string{"maxRuleScore ", "sentenceLikelihood ", "confidence "}, func(name string) bool {
			return bytes.HasPrefix(line, []byte(name)) || bytes.Contains(line, []byte(",\t"+name))
		})
}

// scoredItem reads a line that starts with numbers.
func scoredItem(line []byte) item {
	before, _, hasTree := bytes.Cut(line, []byte{'('})
	fields, scores := bytes.Fields(before), 0
	for _, field := range fields {
		if _, err := strconv.ParseFloat(string(field), 64); err == nil {
			scores++
		}
	}
	allScores := scores == len(fields)
	switch {
	case allScores && hasTree:
		return item{kind: treeItem, number: -1, text: line[len(before):]}
	case len(fields) > 1 && number(fields[0]) >= 0 && !hasTree && (!allScores || number(fields[1]) >= 0 || bytes.Contains(line, tab)):
		return item{kind: headerItem, number: int(number(fields[0]))}
	case allScores:
		return item{kind: scoreItem}
	}
	return item{kind: strayItem, text: line}
}

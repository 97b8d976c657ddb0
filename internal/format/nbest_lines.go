package format

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"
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
	name   string
	text   *bufio.Reader
	sample []byte // the start of the file, until the first item is read
	line   int
	buffer []byte
	err    error // a problem.Problem
}

func openItems(path, name string) (*itemReader, error) {
	s, err := OpenText(path, name)
	if err != nil {
		return nil, err
	}
	r := &itemReader{Closer: s, name: name, text: bufio.NewReaderSize(s, sampleBytes)}
	if r.sample, err = r.text.Peek(sampleBytes); err != nil && err != io.EOF {
		s.Close()
		return nil, Unreadable(name, err)
	}
	return r, nil
}

// all yields each item. Its text is good until the next.
func (r *itemReader) all(yield func(item) bool) {
	for r.buffer = r.buffer[:0]; r.readLine(); r.buffer = r.buffer[:0] {
		line := r.line
		for r.continues() && r.readLine() {
		}
		it := newItem(bytes.TrimSpace(bytes.TrimPrefix(r.buffer, orderMark)))
		if it.line = line; r.err != nil || !yield(it) {
			return
		}
	}
}

// readLine appends the next line to the buffer, and reports whether there was one.
func (r *itemReader) readLine() bool {
	start, err := len(r.buffer), bufio.ErrBufferFull
	for errors.Is(err, bufio.ErrBufferFull) {
		var part []byte
		part, err = r.text.ReadSlice('\n')
		r.buffer = append(r.buffer, part...)
	}
	if r.line++; err != nil && err != io.EOF {
		r.err = Unreadable(r.name, err)
	} else {
		r.err = CheckText(r.name, r.line, r.buffer[start:])
	}
	return r.err == nil && len(r.buffer) > start
}

// continues reports whether the buffer holds an open tree and the next line is indented.
func (r *itemReader) continues() bool {
	next, _ := r.text.Peek(1)
	return len(next) == 1 && (next[0] == ' ' || next[0] == '\t') &&
		bytes.Count(r.buffer, []byte{'('}) > bytes.Count(r.buffer, []byte{')'})
}

func newItem(line []byte) item {
	switch {
	case len(line) == 0:
		return item{kind: blankItem}
	case line[0] == '(' || isFailureMark(line):
		return item{kind: treeItem, number: -1, text: line}
	case bytes.HasPrefix(line, parseNumber):
		n, _, _ := bytes.Cut(line[len(parseNumber):], []byte{' '})
		return item{kind: numberItem, number: int(number(n))}
	case isComment(line):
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

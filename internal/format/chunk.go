package format

import (
	"bytes"
	"io"
	"slices"
	"sync"
)

// usualChunk is about how many bytes one worker scans at a time.
const usualChunk = 64 << 10

// chunkSize is the size for readers that are opened from now on. Only tests change it.
var chunkSize = usualChunk

// A startTest says whether a chunk may end before a line. It is asked about the
// lines of a chunk in order, until it says yes. It gets the chunk so far, and
// the text after it, which is at least one byte but may end inside the line.
type startTest func(before, line []byte) bool

// afterBlankLine is the startTest of formats in which a blank line ends each sentence.
func afterBlankLine(before, _ []byte) bool { return len(lastLine(before)) == 0 }

// A chunker cuts a file's text into chunks of whole lines.
type chunker struct {
	name string
	size int // of a chunk

	mutex sync.Mutex
	text  io.Reader
	ahead []byte // read, but in no chunk yet
	line  int    // the number of the first line ahead
	err   error  // io.EOF or a problem.Problem, once nothing more can be read
}

// fill reads on until the buffer, which starts where c.ahead does, holds size bytes or the text ends.
func (c *chunker) fill(buffer []byte, size int) []byte {
	buffer = slices.Grow(buffer, max(0, size-len(buffer)))
	if known := min(size, len(c.ahead)); len(buffer) < known {
		buffer = append(buffer, c.ahead[len(buffer):known]...)
	}
	for len(buffer) < size && c.err == nil {
		n, err := c.text.Read(buffer[len(buffer):size])
		buffer, c.err = buffer[:len(buffer)+n], err
		if err != nil && err != io.EOF {
			c.err = Unreadable(c.name, err)
		}
	}
	return buffer
}

// peek returns the whole lines in the first size bytes, and whether they are all of the text.
// They are good until the first chunk is cut.
func (c *chunker) peek(size int) (lines []byte, all bool, err error) {
	c.ahead = c.fill(c.ahead, size)
	if c.err != nil && c.err != io.EOF {
		return nil, false, c.err
	}
	if c.err == io.EOF {
		return c.ahead, true, nil
	}
	return c.ahead[:bytes.LastIndexByte(c.ahead, '\n')+1], false, nil
}

// next puts the next chunk into the buffer's memory, and returns it with the number of its
// first line. It ends at the first line past the size for which starts holds.
func (c *chunker) next(buffer []byte, starts startTest) (chunk []byte, line int, err error) {
	const slack, lookahead = 4 << 10, 64
	c.mutex.Lock()
	defer c.mutex.Unlock()
	text := buffer[:0]
	end := 0
	for at := c.size; end == 0; {
		if at > maxChunk {
			c.err = endless(c.name, c.line+bytes.Count(text[:c.size], newline))
		}
		text = c.fill(text, at+max(slack, (at-c.size)/2))
		if c.err != nil && c.err != io.EOF {
			return text[:0], 0, c.err
		}
		limit := len(text) - lookahead
		end = firstStart(text, at, limit, starts)
		if end == 0 && c.err == io.EOF && len(text) >= len(c.ahead) {
			end = len(text)
			break
		}
		at = max(at, limit)
	}
	if end == 0 {
		return text, 0, io.EOF
	}
	if len(text) < len(c.ahead) {
		c.ahead = c.ahead[end:]
	} else {
		c.ahead = append(c.ahead[:0], text[end:]...)
	}
	line = c.line
	c.line += bytes.Count(text[:end], newline)
	return text[:end], line, nil
}

// firstStart returns the first place between at and limit where a chunk may end, or 0.
func firstStart(text []byte, at, limit int, starts startTest) int {
	for at < limit {
		length := bytes.IndexByte(text[at:limit], '\n')
		if length < 0 {
			break
		}
		at += length + 1
		if starts(text[:at], text[at:]) {
			return at
		}
	}
	return 0
}

// stop ends the text here. Once it returns, no chunk is being read.
func (c *chunker) stop() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.ahead, c.err = nil, io.EOF
}

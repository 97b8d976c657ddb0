package format

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// FailedParse ends the cause of each error in a sentence of a Submission.
const FailedParse = ", so this is a failed parse"

// A chunkScanner turns the text of a chunk, which starts on the given line, into
// sentences. It owns the arrays that they are slices of, and is used again only
// when they may be overwritten. It may change the text, but not keep it.
type chunkScanner[T any] interface {
	scan(out *part[T], text []byte, line int)
}

// A part is what one chunk holds. Until it is delivered, its gaps and problems
// count sentences from the start of the chunk.
type part[T any] struct {
	tree.Block[T]
	unlisted int   // problems that were only counted
	strays   int   // lines that belong to no sentence, and are no gaps
	err      error // why the whole file is of no use; a problem.Problem gets its File later

	scanner    chunkScanner[T]
	length     int // of the chunk in bytes, as far as they count toward the limit on size
	discounted int // the bytes that do not
}

// report lists a problem, or counts it if there are many.
func (p *part[T]) report(fault problem.Problem) {
	if len(p.Problems) <= maxProblems {
		p.Problems = append(p.Problems, fault)
	} else {
		p.unlisted++
	}
}

// faults returns how many problems were reported.
func (p *part[T]) faults() int { return len(p.Problems) + p.unlisted }

// gap notes a line without a sentence.
func (p *part[T]) gap(line int) {
	p.Gaps = append(p.Gaps, tree.Gap{Before: len(p.Sentences), Line: line})
}

// clear empties the part and keeps its memory.
func (p *part[T]) clear() {
	*p = part[T]{Block: tree.Block[T]{Sentences: p.Sentences[:0], Gaps: p.Gaps[:0]}, scanner: p.scanner}
}

// scanSample returns what a scanner makes of the sample. The last sentence may be cut short.
func scanSample[T any](r *Reader, scanner chunkScanner[T]) *part[T] {
	p := new(part[T])
	scanner.scan(p, bytes.Clone(r.sample[:min(len(r.sample), maxSurveyed)]), 1)
	return p
}

// A stream keeps a few chunks in the works, each in a goroutine of its own that
// ends by itself, and delivers them in order.
type stream[T any] struct {
	reader     *Reader
	starts     startTest
	newScanner func() chunkScanner[T]

	jobs []*job[T] // in the order of the file
	err  error     // what Next returns from now on

	tally    tally
	problems int             // so far, listed or not
	overflow problem.Problem // the first that was not listed

	mutex     sync.Mutex
	delivered []*part[T] // the latest, which may yet be recycled
	spare     []*part[T]
}

// A job cuts one chunk and scans it.
type job[T any] struct {
	part      *part[T]
	cut, done chan struct{}
}

func newStream[T any](r *Reader, starts startTest, newScanner func() chunkScanner[T]) tree.Stream[T] {
	r.sample = nil
	return &stream[T]{reader: r, starts: starts, newScanner: newScanner}
}

func (s *stream[T]) Next() (*tree.Block[T], error) {
	if s.err != nil {
		return nil, s.err
	}
	const mostAhead = 16
	for len(s.jobs) < min(runtime.GOMAXPROCS(0)+2, mostAhead) {
		s.start()
	}
	j := s.jobs[0]
	<-j.done
	s.jobs = slices.Delete(s.jobs, 0, 1)
	s.err = s.take(j.part)
	switch {
	case s.err == nil:
		return &j.part.Block, nil
	case s.err == io.EOF && s.problems > maxProblems:
		return &tree.Block[T]{Problems: problem.List{s.summary()}}, nil
	}
	return nil, s.err
}

// start adds a job for the next chunk.
func (s *stream[T]) start() {
	j := &job[T]{part: s.emptyPart(), cut: make(chan struct{}), done: make(chan struct{})}
	var turn chan struct{}
	if len(s.jobs) > 0 {
		turn = s.jobs[len(s.jobs)-1].cut
	}
	s.jobs = append(s.jobs, j)
	go s.run(j, turn)
}

// run does a job. It cuts its chunk when the job before it has closed turn.
func (s *stream[T]) run(j *job[T], turn chan struct{}) {
	defer close(j.done)
	if turn != nil {
		<-turn
	}
	buffer := spareBuffers.Get().(*[]byte)
	defer spareBuffers.Put(buffer)
	text, line, err := s.reader.chunks.next(*buffer, s.starts)
	close(j.cut)
	*buffer = text
	if err == nil {
		err = CheckText(s.reader.name, line, text)
	}
	p := j.part
	p.err = err
	if err == nil {
		p.scanner.scan(p, text, line)
		p.length = len(text) - p.discounted
	}
}

// spareBuffers holds memory for the text of chunks. All files share it, so that it stays in the processor's cache.
var spareBuffers = sync.Pool{New: func() any { return new([]byte) }}

// take makes a part ready for the caller, or says why the stream ends.
func (s *stream[T]) take(p *part[T]) error {
	r := s.reader
	if fault, ok := p.err.(problem.Problem); ok {
		fault.File = r.name
		return fault
	}
	if p.err != nil {
		return p.err
	}
	s.renumber(p)
	if len(r.notes) > 0 {
		p.Problems, r.notes = slices.Concat(r.notes, p.Problems), nil
	}
	s.tally.bytes += p.length
	s.tally.sentences += len(p.Sentences)
	s.tally.idleLines += len(p.Gaps) + p.strays
	r.size.Store(max(r.size.Load(), int64(s.tally.bytes)))
	const timesGold = 50
	if err := s.tally.checkLimits(r.name, r.options.Gold, timesGold); err != nil {
		return err
	}
	// A caller that never recycles must not keep its blocks alive through the stream.
	const mostRemembered = 64
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.delivered) == mostRemembered {
		s.delivered = slices.Delete(s.delivered, 0, 1)
	}
	s.delivered = append(s.delivered, p)
	return nil
}

// renumber counts a part's sentences through the whole file, and drops the problems past maxProblems.
func (s *stream[T]) renumber(p *part[T]) {
	for i := range p.Gaps {
		p.Gaps[i].Before += s.tally.sentences
	}
	for i := range p.Problems {
		fault := &p.Problems[i]
		fault.File = s.reader.name
		if fault.Sentence == 0 {
			continue
		}
		fault.Sentence += s.tally.sentences
		if fault.Severity == problem.Error && s.reader.options.Role == Submission {
			fault.Cause += FailedParse
		}
	}
	room := maxProblems - s.problems
	s.problems += p.faults()
	if room >= len(p.Problems) {
		return
	}
	if room >= 0 {
		s.overflow = p.Problems[room]
	}
	for _, unlisted := range p.Problems[max(room, 0):] {
		s.overflow.Severity = min(s.overflow.Severity, unlisted.Severity)
	}
	p.Problems = p.Problems[:max(room, 0)]
}

// summary stands for the problems that were not listed.
func (s *stream[T]) summary() problem.Problem {
	more := s.problems - maxProblems
	if more == 1 {
		return s.overflow
	}
	return problem.Problem{
		Severity: s.overflow.Severity, File: s.reader.name, Line: s.overflow.Line,
		Cause: fmt.Sprintf("%d more faults follow from this line on", more), Fix: "mend those above first",
	}
}

func (s *stream[T]) Recycle(block *tree.Block[T]) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	i := slices.IndexFunc(s.delivered, func(p *part[T]) bool { return &p.Block == block })
	if i >= 0 {
		s.spare = append(s.spare, s.delivered[i])
		s.delivered = slices.Delete(s.delivered, i, i+1)
	}
}

func (s *stream[T]) emptyPart() *part[T] {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	last := len(s.spare) - 1
	if last < 0 {
		return &part[T]{scanner: s.newScanner()}
	}
	p := s.spare[last]
	s.spare = s.spare[:last]
	p.clear()
	return p
}

// A failedStream gives only an error.
type failedStream[T any] struct{ err error }

func (s failedStream[T]) Next() (*tree.Block[T], error) { return nil, s.err }
func (s failedStream[T]) Recycle(*tree.Block[T])        {}

package evalb

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/corral/corral/internal/par"
)

// ErrStopped means that a run ended early, as evalb's would, for reasons that its messages have given.
var ErrStopped = errors.New("evalb stops after too many errors")

const (
	batchLines     = 256 // the lines that one goroutine scores at a time
	batchesAtATime = 8

	// maxRepeats bounds how often the message about stray text is repeated. evalb repeats it until it passes its limit
	// on errors, which a script may have set to billions.
	maxRepeats = 20_000
)

// Run does what the evalb program does. It scores each line of parses against the same line of gold, and writes evalb's
// report to out and its messages to messages. It holds only a few thousand lines at a time.
func Run(o Options, gold, parses io.Reader, out, messages io.Writer) error {
	r := run{options: o, out: bufio.NewWriterSize(out, 64<<10), messages: bufio.NewWriter(messages)}
	err := r.compare(newLineScanner(gold), newLineScanner(parses))
	return cmp.Or(r.messages.Flush(), r.out.Flush(), err)
}

func newLineScanner(r io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 64<<10), math.MaxInt)
	return lines
}

// A run is the state of Run. Its writers keep their first error until they are flushed.
type run struct {
	options       Options
	out, messages *bufio.Writer
	errors        int
	all, short    totals
}

func (r *run) compare(gold, parses *bufio.Scanner) error {
	r.out.WriteString(heading)
	batches := make([]batch, batchesAtATime)
	next := 1 // the number of the first line that is not yet read
	for more := true; more; {
		filled := 0
		for more && filled < len(batches) {
			more = batches[filled].fill(gold, parses, next)
			next += len(batches[filled].pairs)
			filled++
		}
		err := cmp.Or(gold.Err(), parses.Err())
		if err != nil {
			return err
		}
		par.For(filled, func(i int) { batches[i].score(r.options.Params) })
		for i := range filled {
			err := r.write(&batches[i])
			if err != nil {
				return err
			}
		}
	}
	if parses.Scan() {
		err := r.complain(next, "Number of lines unmatch (too many lines in test file)")
		if err != nil {
			return err
		}
	}
	writeEnd(r.out, r.all, r.short, r.options.Cutoff)
	return nil
}

// write writes the messages and rows of a batch that is scored, and adds it to the totals.
func (r *run) write(b *batch) error {
	for i := range b.pairs {
		p, number := &b.pairs[i], b.first+i
		for _, fault := range p.faults {
			err := r.complain(number, fault)
			if err != nil {
				return err
			}
		}
		if p.stuck {
			for range maxRepeats {
				if r.complain(number, strayText) != nil {
					break
				}
			}
			return ErrStopped
		}
		if p.goldOnly {
			return r.complain(number, "Number of lines unmatch (too many lines in gold file)")
		}
		r.out.Write(p.row)
		r.all.add(p.sentence)
		if p.sentence.Length <= r.options.Cutoff {
			r.short.add(p.sentence)
		}
	}
	return nil
}

// complain writes a message about a line. It returns ErrStopped if that was one error too many.
func (r *run) complain(number int, message string) error {
	fmt.Fprintf(r.messages, "%d : %s\n", number, message)
	r.errors++
	if r.errors-1 > r.options.MaxErrors {
		return ErrStopped
	}
	return nil
}

// A batch is a run of lines of both files. It is filled, scored and written many times over, in the same memory.
type batch struct {
	first int // the number of its first line
	pairs []pair

	text, rows  []byte // what the slices of the pairs point into
	scorer      *Scorer
	gold, parse line
}

// A pair is the same line of both files, and what evalb makes of it.
type pair struct {
	gold, parse []byte
	goldOnly    bool // the file of parses has ended

	sentence Sentence
	row      []byte
	faults   []string
	stuck    bool // see line.stuck
}

// fill reads the next lines, and reports whether more may follow.
func (b *batch) fill(gold, parses *bufio.Scanner, first int) bool {
	b.first, b.pairs, b.text = first, b.pairs[:0], b.text[:0]
	keep := func(text []byte) []byte {
		b.text = append(b.text, text...)
		return b.text[len(b.text)-len(text):]
	}
	for range batchLines {
		if !gold.Scan() {
			return false
		}
		if !parses.Scan() {
			b.pairs = append(b.pairs, pair{gold: keep(gold.Bytes()), goldOnly: true})
			return false
		}
		b.pairs = append(b.pairs, pair{gold: keep(gold.Bytes()), parse: keep(parses.Bytes())})
	}
	return true
}

func (b *batch) score(params Params) {
	if b.scorer == nil {
		b.scorer = NewScorer(params)
	}
	b.rows = b.rows[:0]
	for i := range b.pairs {
		p := &b.pairs[i]
		if !p.read(&b.gold, p.gold) || !p.read(&b.parse, p.parse) {
			return
		}
		sentence, mismatch := b.scorer.scoreLines(&b.gold, &b.parse)
		if mismatch != "" {
			p.faults = append(p.faults, mismatch)
		}
		// evalb has one status for every error, and prints the counts of an unbalanced tree without adding them up.
		if len(p.faults) > 0 && sentence.Status == Valid {
			sentence.Status = Mismatch
		}
		start := len(b.rows)
		b.rows = appendRow(b.rows, b.first+i, sentence)
		p.sentence, p.row = sentence, b.rows[start:]
	}
}

// read reads one side of the pair into l, and reports whether evalb gets to its end.
func (p *pair) read(l *line, text []byte) bool {
	l.read(text)
	p.faults = append(p.faults, l.faults...)
	p.stuck = l.stuck
	return !l.stuck
}

package store

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/corral/corral/internal/tree"
)

// A Writer appends numbers, texts and symbols in a compact form. The zero value is ready to use.
type Writer struct {
	data    []byte
	symbols []tree.Sym // in the order of first use, so that the bytes do not depend on timing
	numbers map[tree.Sym]int
	lanes   *[laneCount]Writer // nil but in a RecordWriter that has lanes
}

// Number appends a number that is not negative. One below 128 takes one byte.
func (w *Writer) Number(n int) { w.data = binary.AppendUvarint(w.data, uint64(n)) }

// Signed appends a number of either sign.
func (w *Writer) Signed(n int) { w.data = binary.AppendVarint(w.data, int64(n)) }

// Text appends a text in full. One that comes often is smaller as a Symbol.
func (w *Writer) Text(text string) {
	w.Number(len(text))
	w.data = append(w.data, text...)
}

// Symbol appends a symbol's number in the writer's own table.
func (w *Writer) Symbol(s tree.Sym) {
	n, known := w.numbers[s]
	if !known {
		if w.numbers == nil {
			w.numbers = map[tree.Sym]int{}
		}
		n = len(w.symbols)
		w.numbers[s] = n
		w.symbols = append(w.symbols, s)
	}
	w.Number(n)
}

// Append appends all that another writer holds, with its own table, for Reader.Part.
// Like things compress better if they are kept together in this way.
func (w *Writer) Append(part *Writer) {
	table := part.table()
	w.Number(len(table) + len(part.data))
	w.data = append(append(slices.Grow(w.data, len(table)+len(part.data)), table...), part.data...)
}

// Bytes returns the table of symbols and all that was appended, for NewReader.
func (w *Writer) Bytes() []byte { return append(w.table(), w.data...) }

func (w *Writer) table() []byte {
	var table Writer
	table.Number(len(w.symbols))
	for _, s := range w.symbols {
		table.Text(s.String())
	}
	return table.data
}

// A Reader reads what a Writer wrote, in the same order. It trusts its data, which
// comes from the same build as the engine, and panics if that is damaged.
type Reader struct {
	data    []byte
	symbols []tree.Sym
	lanes   *[laneCount]Reader // nil but in a Record that has lanes
}

// NewReader returns a reader of the result of Writer.Bytes.
func NewReader(data []byte) *Reader {
	r := &Reader{data: data}
	r.symbols = make([]tree.Sym, r.Number())
	for i := range r.symbols {
		r.symbols[i] = tree.InternBytes(r.next(r.Number()))
	}
	return r
}

// More reports whether anything is left to read.
func (r *Reader) More() bool { return len(r.data) > 0 }

func (r *Reader) next(size int) []byte {
	data := r.data[:size:size]
	r.data = r.data[size:]
	return data
}

// Number reads what Writer.Number wrote.
func (r *Reader) Number() int {
	n, size := uint64(r.data[0]), 1
	if n >= 0x80 {
		n, size = binary.Uvarint(r.data)
	}
	r.data = r.data[size:]
	return int(n)
}

// Signed reads what Writer.Signed wrote.
func (r *Reader) Signed() int {
	n := r.Number()
	return n>>1 ^ -(n & 1)
}

// Text reads what Writer.Text wrote.
func (r *Reader) Text() string { return string(r.next(r.Number())) }

// Symbol reads what Writer.Symbol wrote.
func (r *Reader) Symbol() tree.Sym { return r.symbols[r.Number()] }

// Part reads what Writer.Append wrote.
func (r *Reader) Part() *Reader { return NewReader(r.next(r.Number())) }

// A Coder either writes or reads the values that it is shown. One function that
// shows it each field of a struct thus defines the stored form in both directions.
// When it writes it changes no value, so other goroutines may read them meanwhile.
type Coder struct {
	writer *Writer
	reader *Reader
}

// Coder returns a coder that writes to w.
func (w *Writer) Coder() Coder { return Coder{writer: w} }

// Coder returns a coder that reads from r.
func (r *Reader) Coder() Coder { return Coder{reader: r} }

// Encode returns the stored form that a coding function gives its value.
func Encode(code func(Coder)) []byte {
	var w Writer
	code(w.Coder())
	return w.Bytes()
}

// Decode reads the result of Encode into a new value, with the same coding method.
// The value's sections share the memory of data.
func Decode[T any](data []byte, code func(*T, Coder)) *T {
	value := new(T)
	code(value, NewReader(data).Coder())
	return value
}

// Reads reports whether the coder reads.
func (c Coder) Reads() bool { return c.reader != nil }

// Number codes a number that is not negative.
func (c Coder) Number(n *int) {
	if c.Reads() {
		*n = c.reader.Number()
	} else {
		c.writer.Number(*n)
	}
}

// Near codes a number as its distance, of either sign, from a guess.
func Near[N ~int | ~int32 | ~uint8](c Coder, n *N, guess N) {
	if c.Reads() {
		*n = guess + N(c.reader.Signed())
	} else {
		c.writer.Signed(int(*n) - int(guess))
	}
}

// Above codes a number as its distance from the least that it can be.
func Above(c Coder, n *int32, least int32) {
	if c.Reads() {
		*n = least + int32(c.reader.Number())
	} else {
		c.writer.Number(int(*n - least))
	}
}

// Symbol codes a symbol by its number in the table.
func (c Coder) Symbol(s *tree.Sym) {
	if c.Reads() {
		*s = c.reader.Symbol()
	} else {
		c.writer.Symbol(*s)
	}
}

// Parts hands a function the coders of so many parts, each of which is kept together as by Writer.Append.
func (c Coder) Parts(count int, code func(parts []Coder)) {
	parts := make([]Coder, count)
	for i := range parts {
		if c.Reads() {
			parts[i].reader = c.reader.Part()
		} else {
			parts[i].writer = new(Writer)
		}
	}
	code(parts)
	for i := 0; i < count && !c.Reads(); i++ {
		c.writer.Append(parts[i].writer)
	}
}

// Floats keeps every bit, so that a number prints in the page just as in the site's own tables.
func (c Coder) Floats(numbers ...*float64) {
	for _, n := range numbers {
		if c.Reads() {
			*n = math.Float64frombits(binary.BigEndian.Uint64(c.reader.next(8)))
		} else {
			c.writer.data = binary.BigEndian.AppendUint64(c.writer.data, math.Float64bits(*n))
		}
	}
}

// Flag codes a truth value.
func (c Coder) Flag(flag *bool) {
	n := 0
	if *flag {
		n = 1
	}
	c.Number(&n)
	if c.Reads() {
		*flag = n == 1
	}
}

// Text codes a text.
func (c Coder) Text(text *string) {
	if c.Reads() {
		*text = c.reader.Text()
	} else {
		c.writer.Text(*text)
	}
}

// Texts codes a list of texts.
func (c Coder) Texts(texts *[]string) { Each(c, texts, c.Text) }

// Section codes bytes. Those that it reads share the memory of the reader's data.
func (c Coder) Section(s *Section) {
	if c.Reads() {
		*s = c.reader.next(c.reader.Number())
	} else {
		c.writer.Number(len(*s))
		c.writer.data = append(c.writer.data, *s...)
	}
}

// Length codes the length of a list, and so makes room for the items that are read next.
func Length[S ~[]T, T any](c Coder, list *S) {
	n := len(*list)
	c.Number(&n)
	if c.Reads() && n > 0 {
		*list = make([]T, n)
	}
}

// Each codes a list, with a function that codes one item.
func Each[S ~[]T, T any](c Coder, list *S, code func(*T)) {
	Length(c, list)
	for i := range *list {
		code(&(*list)[i])
	}
}

// Optional codes a pointer that may be nil, with a function that codes what it points to.
func Optional[T any](c Coder, value **T, code func(*T)) {
	present := *value != nil
	c.Flag(&present)
	if present && c.Reads() {
		*value = new(T)
	}
	if present {
		code(*value)
	}
}

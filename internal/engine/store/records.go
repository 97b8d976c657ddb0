package store

// A Record is one parser's parse of one sentence, not yet decoded.
type Record struct {
	Errors int // as the scorer counted them
	Failed bool
	// Body is what the structure wrote: how the parse differs from the gold.
	Body Reader
}

// A RecordWriter writes the records of one output. The structure appends a
// sentence's body to the Writer, and then calls End. The zero value is ready to use.
type RecordWriter struct {
	Writer
	// Header is for what holds of the whole output.
	Header Writer

	outcomes, sizes Writer
	count, written  int
}

// End closes the record of a sentence.
func (w *RecordWriter) End(errors int, failed bool) {
	outcome := errors << 1
	if failed {
		outcome |= 1
	}
	w.outcomes.Number(outcome)
	w.sizes.Number(len(w.data) - w.written)
	w.written = len(w.data)
	w.count++
}

// Bytes returns all records, for ReadRecords.
func (w *RecordWriter) Bytes() []byte {
	var all Writer
	all.Number(w.count)
	all.Append(&w.Header)
	all.Append(&w.outcomes)
	all.Append(&w.sizes)
	all.Append(&w.Writer)
	return all.Bytes()
}

// Records gives any record of an output without decoding the others.
type Records struct {
	Header Reader

	outcomes []int32
	starts   []int32 // of each body, and then the end of the last
	bodies   Reader
}

// ReadRecords reads the result of RecordWriter.Bytes.
func ReadRecords(data []byte) *Records {
	all := NewReader(data)
	count := all.Number()
	r := &Records{Header: *all.Part(), outcomes: make([]int32, count), starts: make([]int32, count+1)}
	outcomes := all.Part()
	sizes := all.Part()
	for i := range count {
		r.outcomes[i] = int32(outcomes.Number())
		r.starts[i+1] = r.starts[i] + int32(sizes.Number())
	}
	r.bodies = *all.Part()
	return r
}

// At returns the record of a sentence, counted from 0.
func (r *Records) At(i int) Record {
	body := r.bodies
	body.data = body.data[r.starts[i]:r.starts[i+1]]
	return Record{Errors: int(r.outcomes[i] >> 1), Failed: r.outcomes[i]&1 == 1, Body: body}
}

package store

// A Record is one parser's parse of one sentence, not yet decoded.
type Record struct {
	Errors int // as the scorer counted them
	Failed bool
	// Body is what the structure wrote: how the parse differs from the gold.
	Body Reader

	of    *Records
	index int
}

// laneCount is the number of lanes. A lane takes one kind of value, such as heads,
// out of all the bodies of an output, since like values compress far better together.
const laneCount = 3

// UseLanes makes Lane return writers of their own. Each record must then be read through Record.WithLanes.
func (w *RecordWriter) UseLanes() { w.lanes = new([laneCount]Writer) }

// Lane returns the writer for one kind of value, which is w itself unless it uses lanes.
func (w *Writer) Lane(i int) *Writer {
	if w.lanes == nil || i >= laneCount {
		return w
	}
	return &w.lanes[i]
}

// Lane returns the reader of what was written to Writer.Lane.
func (r *Reader) Lane(i int) *Reader {
	if r.lanes == nil || i >= laneCount {
		return r
	}
	return &r.lanes[i]
}

// WithLanes returns the record with its lanes, which are good until the next call for the same output.
//
// Where a record's values start in each lane is not stored. So the first call finds
// that out, by having read go through every record of the output in turn.
func (r Record) WithLanes(read func(sentence int, r Record)) Record {
	if r.Body.lanes != nil {
		return r
	}
	all := r.of
	if all.laneRests == nil {
		all.cursors = all.lanes
		all.laneRests = make([][laneCount]int32, len(all.outcomes))
		for i := range all.laneRests {
			for lane, cursor := range all.cursors {
				all.laneRests[i][lane] = int32(len(cursor.data))
			}
			record := all.At(i)
			record.Body.lanes = &all.cursors
			read(i, record)
		}
	}
	for lane, whole := range all.lanes {
		all.cursors[lane].data = whole.data[len(whole.data)-int(all.laneRests[r.index][lane]):]
	}
	r.Body.lanes = &all.cursors
	return r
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

// Parts returns all records, in parts that compress best one by one. Joined, they are for ReadRecords.
func (w *RecordWriter) Parts() [][]byte {
	var first Writer
	first.Number(w.count)
	first.Append(&w.Header)
	first.Append(&w.outcomes)
	first.Append(&w.sizes)
	parts := [][]byte{first.Bytes()}
	add := func(part *Writer) {
		var framed Writer
		framed.Append(part)
		parts = append(parts, framed.data)
	}
	add(&w.Writer)
	for lane := 0; w.lanes != nil && lane < laneCount; lane++ {
		add(&w.lanes[lane])
	}
	return parts
}

// Records gives any record of an output without decoding the others.
type Records struct {
	Header Reader

	outcomes []int32
	starts   []int32 // of each body, and then the end of the last
	bodies   Reader

	lanes, cursors [laneCount]Reader  // each lane from its start, and from the record in hand
	laneRests      [][laneCount]int32 // how much of each lane is left where each record starts
}

// ReadRecords reads the result of RecordWriter.Parts.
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
	for lane := 0; all.More(); lane++ {
		r.lanes[lane] = *all.Part()
	}
	return r
}

// At returns the record of a sentence, counted from 0.
func (r *Records) At(i int) Record {
	body := r.bodies
	body.data = body.data[r.starts[i]:r.starts[i+1]]
	return Record{Errors: int(r.outcomes[i] >> 1), Failed: r.outcomes[i]&1 == 1, Body: body, of: r, index: i}
}

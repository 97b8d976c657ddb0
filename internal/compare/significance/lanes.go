package significance

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// Resampling is nearly all additions, so columns of counts are packed side by
// side into lanes of machine words, where one addition serves several columns.

const (
	stripWords = 8   // a cache line, and as many sums as stay in registers
	stretch    = 256 // rows that are added before the lanes are emptied
)

// A table holds columns of counts, each with a row for every sentence.
type table struct {
	rows    int
	strips  []*strip
	columns map[string]int // by content: parsers and metrics often share one

	key    []byte   // scratch
	values []uint64 // scratch, for one column
}

// A strip is as many columns as fit into stripWords words.
type strip struct {
	rows  [][stripWords]uint64
	used  [stripWords]int // bits
	lanes []lane
}

// A lane is the place of a column, wide enough for the sum of a stretch of rows.
type lane struct {
	column, word, shift int
	mask                uint64
}

// add returns the number of the column with the given values, adding it if it is new.
func (t *table) add(values []uint64) int {
	t.key = t.key[:0]
	for _, v := range values {
		t.key = binary.AppendUvarint(t.key, v)
	}
	if column, ok := t.columns[string(t.key)]; ok {
		return column
	}
	column := len(t.columns)
	t.columns[string(t.key)] = column
	width := bits.Len64(stretch * slices.Max(values))
	s, word := t.room(width)
	shift := s.used[word]
	s.used[word] += width
	s.lanes = append(s.lanes, lane{column, word, shift, 1<<width - 1})
	for i, v := range values {
		s.rows[i][word] |= v << shift
	}
	return column
}

// room returns the first word with so many bits free.
func (t *table) room(width int) (*strip, int) {
	for _, s := range t.strips {
		for word, used := range s.used {
			if used+width <= 64 {
				return s, word
			}
		}
	}
	s := &strip{rows: make([][stripWords]uint64, t.rows)}
	t.strips = append(t.strips, s)
	return s, 0
}

// sum adds the drawn rows to sums, which is indexed by column.
func (s *strip) sum(drawn []uint32, sums []int64) {
	for some := range slices.Chunk(drawn, stretch) {
		var words [stripWords]uint64
		addRows(s.rows, some, &words)
		for _, l := range s.lanes {
			sums[l.column] += int64(words[l.word] >> (l.shift & 63) & l.mask)
		}
	}
}

// addRows is kept from being inlined so that its sums get the registers.
//
//go:noinline
func addRows(rows [][stripWords]uint64, drawn []uint32, sums *[stripWords]uint64) {
	var a, b, c, d, e, f, g, h uint64
	for _, i := range drawn {
		row := &rows[i]
		a, b, c, d = a+row[0], b+row[1], c+row[2], d+row[3]
		e, f, g, h = e+row[4], f+row[5], g+row[6], h+row[7]
	}
	*sums = [stripWords]uint64{a, b, c, d, e, f, g, h}
}

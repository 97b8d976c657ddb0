// Package sheet works out how a table looks in any medium: which cells are
// bold, how long each bar is, which headers span which columns.
package sheet

import (
	"math"
	"slices"
	"strings"

	"github.com/corral/corral/internal/page"
)

// A Sheet is a table made ready for a writer.
type Sheet struct {
	*page.Table
	Ordered    []page.Row  // header rows, then body rows, then footer rows; one cell for each column
	NameColumn int         // the column that names the rows
	Flags      []page.Flag // those in use, in the order of first use
	Upright    bool        // the headers after the rows' names stand on end
	columns    []scale
}

// scale sums up the body of one column.
type scale struct {
	low, high float64
	best      string // the best value as printed; "" if none stands out
}

// A matrix with few columns, or with short titles, has room for level headers.
const (
	maxLevelColumns = 9
	maxLevelTitle   = 5
)

// New lays out a table.
func New(t *page.Table) *Sheet {
	s := &Sheet{Table: t, columns: make([]scale, len(t.Columns))}
	s.NameColumn = max(0, slices.IndexFunc(t.Columns, func(c page.Column) bool { return c.Format == page.Label }))
	for _, column := range t.Columns {
		s.noteFlags(column.Flags)
	}
	for _, role := range []page.Role{page.Header, page.Body, page.Footer} {
		for _, row := range t.Rows {
			if row.Role == role {
				s.add(row)
			}
		}
	}
	for i := range s.columns {
		s.columns[i] = s.measure(i)
	}
	if t.Matrix {
		s.shareRange()
		s.Upright = len(t.Columns) > maxLevelColumns && slices.ContainsFunc(t.Columns[s.NameColumn+1:], func(c page.Column) bool {
			return len(c.Title) > maxLevelTitle
		})
	}
	return s
}

func (s *Sheet) add(row page.Row) {
	if len(row.Cells) != len(s.Columns) {
		cells := make([]page.Cell, len(s.Columns))
		copy(cells, row.Cells)
		row.Cells = cells
	}
	s.Ordered = append(s.Ordered, row)
	for _, cell := range row.Cells {
		s.noteFlags(cell.Flags)
	}
}

func (s *Sheet) noteFlags(flags []page.Flag) {
	for _, flag := range flags {
		if !slices.Contains(s.Flags, flag) {
			s.Flags = append(s.Flags, flag)
		}
	}
}

func (s *Sheet) measure(i int) scale {
	column := s.Columns[i]
	least, most := math.Inf(1), math.Inf(-1)
	out := scale{low: least, high: most}
	floor := s.floorOfIntervals(i)
	for _, row := range s.Ordered {
		cell := row.Cells[i]
		if row.Role != page.Body || !HasNumber(cell) {
			continue
		}
		least, most = min(least, cell.Value), max(most, cell.Value)
		if column.Shade == page.Interval && (HasInterval(cell) || cell.Value != 0) && cell.Value >= floor {
			low, high := Bounds(cell)
			out.low, out.high = min(out.low, low, cell.Value), max(out.high, high, cell.Value)
		}
	}
	// A bare 0, as of a missing output, stays off a scale of intervals, which it would crush.
	if out.low >= out.high {
		out.low, out.high = least, most
	}
	if column.Shade == page.Heat && !s.Matrix {
		out.low = max(out.low, floorOf(s.values(i, HasNumber)))
	}
	if column.Shade == page.Interval && column.Format == page.Signed {
		out.low, out.high = min(out.low, 0), max(out.high, 0) // a difference is read against zero
	}
	if column.Best == page.Neither || least >= most {
		return out
	}
	if best, worst := column.Format.Text(most), column.Format.Text(least); best != worst {
		out.best = best
		if column.Best == page.Lowest {
			out.best = worst
		}
	}
	return out
}

// values returns the values of those cells of a column's body that pass a test.
func (s *Sheet) values(column int, keep func(page.Cell) bool) (values []float64) {
	for _, row := range s.Ordered {
		if row.Role == page.Body && keep(row.Cells[column]) {
			values = append(values, row.Cells[column].Value)
		}
	}
	return values
}

// floorOf sorts the values, and returns the least that a scale should hold. One failed system would
// otherwise squeeze all the others into a few pixels, or into one colour. It leaves out what lies
// below Tukey's lower fence, if that makes the scale at least half as fine again.
func floorOf(values []float64) float64 {
	const fewest = 6
	if len(values) < fewest {
		return math.Inf(-1)
	}
	slices.Sort(values)
	last := len(values) - 1
	lower, upper := values[len(values)/4], values[last-len(values)/4]
	kept, _ := slices.BinarySearch(values, lower-1.5*(upper-lower))
	if lower == upper || values[last]-values[0] < 1.5*(values[last]-values[kept]) {
		return math.Inf(-1)
	}
	return values[kept]
}

// floorOfIntervals returns the value below which a column's intervals stay off its scale.
// Where that would hide many, they are no exceptions, and the scale holds them all.
func (s *Sheet) floorOfIntervals(i int) float64 {
	const mostHidden = 5
	if column := s.Columns[i]; column.Shade != page.Interval || column.Format == page.Signed {
		return math.Inf(-1)
	}
	values := s.values(i, HasInterval)
	floor := floorOf(values)
	if slices.Index(values, floor) > mostHidden {
		return math.Inf(-1)
	}
	return floor
}

// HasOffScale reports whether some interval lies below the scale of its column.
func (s *Sheet) HasOffScale() bool {
	for _, row := range s.Ordered {
		for i, cell := range row.Cells {
			if s.Shade(row, i) == page.Interval && HasInterval(cell) && !s.OnScale(i, cell.Value) {
				return true
			}
		}
	}
	return false
}

// shareRange gives all shaded columns one scale.
func (s *Sheet) shareRange() {
	low, high := math.Inf(1), math.Inf(-1)
	var heats []float64
	for i, c := range s.columns {
		if s.Columns[i].Shade != page.NoShade {
			low, high = min(low, c.low), max(high, c.high)
		}
		if s.Columns[i].Shade == page.Heat {
			heats = append(heats, s.values(i, HasNumber)...)
		}
	}
	low = max(low, floorOf(heats))
	for i := range s.columns {
		s.columns[i].low, s.columns[i].high = low, high
	}
}

// Text prints a cell of a column. It is "" for an absent cell.
func (s *Sheet) Text(column int, cell page.Cell) string {
	return Text(s.Columns[column].Format, cell)
}

// Bold reports whether a cell, which prints as text, is set in bold. Values
// that print like the best one are bold too.
func (s *Sheet) Bold(row page.Row, column int, text string) bool {
	cell := row.Cells[column]
	return cell.Strong || row.Role == page.Body && HasNumber(cell) && text == s.columns[column].best
}

// Shade returns the graphic that a cell gets.
func (s *Sheet) Shade(row page.Row, column int) page.Shade {
	if row.Role != page.Body || !HasNumber(row.Cells[column]) {
		return page.NoShade
	}
	return s.Columns[column].Shade
}

// Fraction places a value on its column's scale, from 0 to 1. On a diverging
// scale it is the distance from zero.
func (s *Sheet) Fraction(column int, value float64) float64 {
	low, high := s.columns[column].low, s.columns[column].high
	if shade := s.Columns[column].Shade; shade == page.ZeroBar || shade == page.Diverging {
		low, high, value = 0, max(-low, high), math.Abs(value)
	}
	if high <= low {
		return 0
	}
	return min(max((value-low)/(high-low), 0), 1)
}

// A Group is a header over neighbouring columns. Its Title may be "".
type Group struct {
	Title       string
	First, Span int
}

// Groups returns the upper header row of some columns, or nil if they need none.
func Groups(columns []page.Column) []Group {
	var groups []Group
	for i, column := range columns {
		if last := len(groups) - 1; last >= 0 && groups[last].Title == column.Group {
			groups[last].Span++
		} else {
			groups = append(groups, Group{column.Group, i, 1})
		}
	}
	if len(groups) == 1 && groups[0].Title == "" {
		return nil
	}
	return groups
}

// Text prints a cell in a format. A cell's own text goes before its number.
func Text(format page.Format, cell page.Cell) string {
	if cell.Text != "" || !HasNumber(cell) {
		return cell.Text
	}
	return format.Text(cell.Value)
}

// Spread prints a cell's standard deviation, which has no sign.
func Spread(format page.Format, cell page.Cell) string {
	if format == page.Signed {
		format = page.Score
	}
	return format.Text(cell.Spread)
}

// HasNumber reports whether a cell holds a finite number.
func HasNumber(cell page.Cell) bool {
	return cell.IsNumber && !math.IsNaN(cell.Value) && !math.IsInf(cell.Value, 0)
}

// HasInterval reports whether a cell has a confidence interval.
func HasInterval(cell page.Cell) bool { return HasNumber(cell) && (cell.Low != 0 || cell.High != 0) }

// Stop returns the full stop that a title needs before more text, if any.
func Stop(title string) string {
	if title == "" || strings.ContainsAny(title[len(title)-1:], ".?!:") {
		return ""
	}
	return "."
}

// Bounds returns a cell's interval or, if it has none, its value twice.
func Bounds(cell page.Cell) (low, high float64) {
	if HasInterval(cell) {
		return cell.Low, cell.High
	}
	return cell.Value, cell.Value
}

// OnScale reports whether a value lies within its column's scale.
func (s *Sheet) OnScale(column int, value float64) bool {
	return s.columns[column].low <= value && value <= s.columns[column].high
}

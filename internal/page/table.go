package page

import "slices"

// A Table is rows of cells under declared columns. The first column that holds
// text names the row.
type Table struct {
	ID      string
	Title   string
	Caption Text // how to read it
	Columns []Column
	Rows    []Row
	Notes   []Text
	Matrix  bool // many narrow columns of one scale: upright headers, one range for all shading, no sorting of columns
}

// A Column says what its cells mean and how they look.
type Column struct {
	Title   string
	Group   string // a header above neighbouring columns with the same Group
	Meaning string // a tooltip
	Link    Link
	Format  Format
	Best    Direction // which body cell is set in bold
	Shade   Shade
	Flags   []Flag // of what the column stands for, such as a parser
}

// Format says how a number is printed.
type Format int

const (
	Label    Format = iota // the column holds text
	Count                  // 12,345
	Score                  // 91.23
	Decimal1               // 1.2
	Decimal3               // 0.123
	Signed                 // +1.23
	PValue                 // 0.032, 8.6e-5
	Rate                   // three significant digits: 4.3, 320, 12,400
	Rank                   // like Count, but sorts from the lowest
)

// Direction says whether high or low values are good.
type Direction int

const (
	Neither Direction = iota
	Highest
	Lowest
)

// Shade is a graphic behind a column's numbers, scaled over its body rows.
type Shade int

const (
	NoShade   Shade = iota
	Bar             // empty at the column's minimum and full at its maximum
	ZeroBar         // empty at zero and full at the maximum
	Heat            // light at the minimum and dark at the maximum
	Diverging       // one hue below zero and another above
	Interval        // a dot and whiskers from Cell.Low to Cell.High
)

// A Row is one cell for each column.
type Row struct {
	Cells []Cell
	Role  Role
}

// Role says where a row stands.
type Role int

const (
	Body   Role = iota // sorts, and sets the scale of shading
	Header             // stays above the body: "Min errors"
	Footer             // stays below it: "Max errors", totals
)

// A Cell is a number, text or nothing. The zero Cell is shown as absent, not as 0.
type Cell struct {
	Text      string
	Value     float64
	IsNumber  bool
	Low, High float64 // a 95% interval; none if both are 0
	Spread    float64 // the standard deviation over runs; none if 0
	Detail    string  // small print beneath the value
	Strong    bool
	Link      Link
	Flags     []Flag
}

// A Flag is a footnote mark. The table explains each flag that it uses.
type Flag struct {
	Sign    string // one character
	Meaning string
}

// FlagInvalid marks a score that holds an invalid output, on the pages and in the browser alike.
var FlagInvalid = Flag{Sign: "x", Meaning: "An output is invalid, and counts as 0 on its corpus."}

// Num returns a number cell.
func Num[N int | float64](value N) Cell { return Cell{Value: float64(value), IsNumber: true} }

// Str returns a text cell.
func Str(text string) Cell { return Cell{Text: text} }

// Linked returns the cell with a link.
func (c Cell) Linked(link Link) Cell {
	c.Link = link
	return c
}

// Flagged returns the cell with more flags.
func (c Cell) Flagged(flags ...Flag) Cell {
	c.Flags = append(c.Flags[:len(c.Flags):len(c.Flags)], flags...)
	return c
}

// FlaggedIf returns the cell with the flag if the condition holds.
func (c Cell) FlaggedIf(holds bool, flag Flag) Cell {
	if holds {
		return c.Flagged(flag)
	}
	return c
}

// Add appends a body row.
func (t *Table) Add(cells ...Cell) { t.Rows = append(t.Rows, Row{Cells: cells}) }

// AddFooter appends a row that stays below the body.
func (t *Table) AddFooter(cells ...Cell) { t.Rows = append(t.Rows, Row{cells, Footer}) }

// DropEmptyColumns drops the columns in which no cell has anything to show, and returns t.
func (t *Table) DropEmptyColumns() *Table {
	for i := len(t.Columns) - 1; i >= 0; i-- {
		if !slices.ContainsFunc(t.Rows, func(row Row) bool { return row.Cells[i].IsNumber || row.Cells[i].Text != "" }) {
			t.DropColumn(i)
		}
	}
	return t
}

// DropColumn drops a column with its cells.
func (t *Table) DropColumn(i int) {
	t.Columns = slices.Delete(t.Columns, i, i+1)
	for r := range t.Rows {
		t.Rows[r].Cells = slices.Delete(t.Rows[r].Cells, i, i+1)
	}
}

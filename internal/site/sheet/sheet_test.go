package sheet

import (
	"math"
	"slices"
	"testing"

	"github.com/corral/corral/internal/page"
)

func column(c page.Column, values ...float64) *Sheet {
	t := &page.Table{Columns: []page.Column{c}}
	t.Rows = append(t.Rows, page.Row{Role: page.Footer, Cells: []page.Cell{page.Num(1000)}})
	for _, value := range values {
		t.Add(page.Num(value))
	}
	return New(t)
}

func TestBold(t *testing.T) {
	for _, c := range []struct {
		best   page.Direction
		values []float64
		want   []bool // the footer comes last
	}{
		{page.Highest, []float64{1, 2.001, 2.002, math.NaN()}, []bool{false, true, true, false, false}},
		{page.Lowest, []float64{1, 2}, []bool{true, false, false}},
		{page.Highest, []float64{2, 2.001}, []bool{false, false, false}},
		{page.Highest, []float64{2}, []bool{false, false}},
		{page.Neither, []float64{1, 2}, []bool{false, false, false}},
	} {
		s := column(page.Column{Format: page.Score, Best: c.best}, c.values...)
		var got []bool
		for _, row := range s.Ordered {
			got = append(got, s.Bold(row, 0, s.Text(0, row.Cells[0])))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%v: got %v, want %v", c.values, got, c.want)
		}
	}
}

func TestFraction(t *testing.T) {
	for _, c := range []struct {
		shade        page.Shade
		values, want []float64
	}{
		{page.Bar, []float64{2, 3, 6}, []float64{0, 0.25, 1}},
		{page.Bar, []float64{2, 2}, []float64{0, 0}},
		{page.ZeroBar, []float64{2, 8}, []float64{0.25, 1}},
		{page.ZeroBar, []float64{0, 0}, []float64{0, 0}},
		{page.Diverging, []float64{-4, 0, 2}, []float64{1, 0, 0.5}},
	} {
		s := column(page.Column{Format: page.Score, Shade: c.shade}, c.values...)
		for i, value := range c.values {
			if got := s.Fraction(0, value); got != c.want[i] {
				t.Errorf("shade %d, %v of %v: got %v, want %v", c.shade, value, c.values, got, c.want[i])
			}
		}
	}
}

func TestAMatrixHasOneScale(t *testing.T) {
	heat := page.Column{Format: page.Count, Shade: page.Heat}
	table := &page.Table{Matrix: true, Columns: []page.Column{{Format: page.Count}, {}, heat, heat}}
	table.Add(page.Num(99), page.Str("a"), page.Num(0), page.Num(8))
	table.Add(page.Num(99), page.Str("b"), page.Num(2))
	s := New(table)
	if got := s.Fraction(2, 2); got != 0.25 || s.NameColumn != 1 || len(s.Ordered[1].Cells) != 4 {
		t.Errorf("fraction %v, name column %d, rows %v", got, s.NameColumn, s.Ordered)
	}
}

func TestAMissingOutputStaysOffAScaleOfIntervals(t *testing.T) {
	table := &page.Table{Columns: []page.Column{{Format: page.Score, Shade: page.Interval}}}
	table.Add(page.Cell{IsNumber: true, Value: 91, Low: 90, High: 92})
	table.Add(page.Num(88))
	table.Add(page.Num(0))
	if s := New(table); s.Fraction(0, 90) != 0.5 || !s.OnScale(0, 88) || s.OnScale(0, 0) {
		t.Errorf("the scale is %v", s.columns[0])
	}
}

func TestOneFailedSystemDoesNotFlattenAHeatMap(t *testing.T) {
	values := []float64{80, 79, 78, 77, 76, 75, 74, 72, 2}
	for _, isMatrix := range []bool{false, true} {
		table := &page.Table{Matrix: isMatrix, Columns: []page.Column{{Format: page.Score, Shade: page.Heat}}}
		for _, value := range values {
			table.Add(page.Num(value))
		}
		if s := New(table); s.Fraction(0, 76) != 0.5 || s.Fraction(0, 2) != 0 {
			t.Errorf("the scale is %v", s.columns[0])
		}
	}
}

func TestOnlyAFewIntervalsStayOffTheScale(t *testing.T) {
	for low, wantOff := range map[int]bool{2: true, 10: false} {
		table := &page.Table{Columns: []page.Column{{Format: page.Score, Shade: page.Interval}}}
		for i := range 70 {
			value := 80 + float64(i)/10
			if i < low {
				value = 20
			}
			table.Add(page.Cell{IsNumber: true, Value: value, Low: value - 1, High: value + 1})
		}
		if got := New(table).HasOffScale(); got != wantOff {
			t.Errorf("with %d low scores, some are off the scale: %v", low, got)
		}
	}
}

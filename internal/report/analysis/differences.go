package analysis

import (
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/page"
)

// AdjustedColumn heads the cells of AdjustedCell.
var AdjustedColumn = page.Column{Title: "Adjusted p", Meaning: "Two-sided, and adjusted by Holm's method", Format: page.PValue}

// LeastP is the least p-value that is printed in full: the far tail is an approximation.
const LeastP = 0.001

// AdjustedCell is a difference's adjusted p.
func AdjustedCell(d significance.Difference) page.Cell { return PCell(d.Adjusted) }

// PCell is a p-value that prints as one in any column, and as a bound below LeastP.
func PCell(p float64) page.Cell {
	cell := page.Cell{Value: p, IsNumber: true, Text: page.PValue.Text(max(p, LeastP))}
	if p < LeastP {
		cell.Text = "<" + cell.Text
	}
	return cell
}

// DifferenceCell is a difference: bold if it is real, and marked if not.
func DifferenceCell(d significance.Difference) page.Cell {
	return page.Cell{Value: d.Value, IsNumber: true, Strong: d.Real()}.FlaggedIf(!d.Real(), flagClose)
}

// MarginCell is DifferenceCell with the interval.
func MarginCell(d significance.Difference) page.Cell {
	cell := DifferenceCell(d)
	cell.Low, cell.High = d.Low, d.High
	return cell
}

// IntervalColumn is a metric's column with whiskers.
func IntervalColumn(m *compare.Metric) page.Column {
	column := PlainColumn(m)
	column.Shade = page.Interval
	return column
}

// MarginText is a difference with its interval, for running text.
func MarginText(d significance.Difference) string {
	text := page.Score.Text(d.Value) + " points (95% interval " + page.Score.Text(d.Low) + " to " + page.Score.Text(d.High) + ")"
	return strings.ReplaceAll(text, "-", "−")
}

package page

import (
	"github.com/corral/corral/internal/compare/significance"
	"github.com/corral/corral/internal/numeral"
)

// AdjustedColumn heads the cells of AdjustedCell.
var AdjustedColumn = Column{Title: "Adjusted p", Meaning: "Two-sided, and adjusted by Holm's method", Format: PValue}

var flagClose = Flag{Sign: "≈", Meaning: "Not significant: the adjusted p is 0.05 or more."}

// LeastP is the least p-value that is printed in full: the far tail is an approximation.
const LeastP = 0.001

// AdjustedCell is a difference's adjusted p.
func AdjustedCell(d significance.Difference) Cell { return PCell(d.Adjusted) }

// PCell is a p-value that prints as one in any column, and as a bound below LeastP.
func PCell(p float64) Cell {
	cell := Cell{Value: p, IsNumber: true, Text: PValue.Text(max(p, LeastP))}
	if p < LeastP {
		cell.Text = "<" + cell.Text
	}
	return cell
}

// DifferenceKey says in a caption how the cells of DifferenceCell are marked.
const DifferenceKey = "bold if it is significant and marked ≈ if not"

// DifferenceCell is a difference: bold if it is real, and marked if not.
func DifferenceCell(d significance.Difference) Cell {
	return Cell{Value: d.Value, IsNumber: true, Strong: d.Real()}.FlaggedIf(!d.Real(), flagClose)
}

// MarginCell is DifferenceCell with the interval.
func MarginCell(d significance.Difference) Cell {
	cell := DifferenceCell(d)
	cell.Low, cell.High = d.Low, d.High
	return cell
}

// MarginText is a difference with its interval, for running text.
func MarginText(d significance.Difference) string {
	text := Score.Text(d.Value) + " points (95% interval " + Score.Text(d.Low) + " to " + Score.Text(d.High) + ")"
	return numeral.TrueMinus(text)
}

// AllowingFor ends a sentence with the number of pairs that a test is adjusted for, if there are several.
func AllowingFor(pairs int) string {
	if pairs < 2 {
		return ""
	}
	return ", allowing for all " + numeral.Of(pairs) + " pairs"
}

// Package numeral writes numbers as they stand in English prose, for pages and messages alike.
package numeral

import (
	"math"
	"strconv"
	"strings"
)

// Counted returns a count with its noun: "1 sentence", "1,200 sentences", "2.5 errors".
func Counted[N int | float64](n N, one, many string) string {
	number := Of(n)
	if number == "1" {
		return "1 " + one
	}
	return number + " " + many
}

// Of writes a count with its thousands set off. A mean of counts that is not whole gets one decimal.
func Of[N int | float64](n N) string {
	value, decimals := float64(n), 1
	if math.Abs(value-math.Round(value)) < 1e-6 {
		decimals = 0
	}
	return Grouped(strconv.FormatFloat(value, 'f', decimals, 64))
}

// Grouped sets off the thousands of a decimal number: "-12,345.678".
func Grouped(text string) string {
	whole, _, _ := strings.Cut(text, ".")
	first := strings.IndexAny(text, "0123456789")
	for at := len(whole) - 3; first >= 0 && at > first; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

// TrueMinus sets the hyphens of printed numbers as minus signs.
func TrueMinus(text string) string { return strings.ReplaceAll(text, "-", "−") }

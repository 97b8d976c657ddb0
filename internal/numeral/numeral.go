// Package numeral writes numbers as they stand in English prose, for pages and messages alike.
package numeral

import (
	"strconv"
	"strings"
)

// Counted returns a number with its noun: "1 sentence", "1,200 sentences".
func Counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return Grouped(strconv.Itoa(n)) + " " + many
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

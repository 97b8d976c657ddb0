package engine

import (
	"math"
	"strconv"
	"strings"
)

// Summary says what the search has found, in the numbers that a table shows for
// it: "206 errors, 418 brackets, in 160 sentences". Over several runs it gives
// the sum and then the mean.
func (s *Search) Summary() string {
	total := s.Total
	sentences := Counted(float64(total.Sentences), "sentence")
	onlySentences := s.Query.Mark == "" && s.Query.Versus == ""
	if onlySentences || s.Unit == "" && total.Runs < 2 && total.Sum.Count == float64(total.Sentences) {
		return sentences
	}
	summary := s.counts(total.Sum) + " in " + sentences
	if total.Sum.Brackets > 0 {
		summary = s.counts(total.Sum) + ", in " + sentences
	}
	if total.Runs > 1 {
		summary += ", over " + strconv.Itoa(total.Runs) + " runs: a mean of " + s.counts(total.Mean)
	}
	return summary
}

func (s *Search) counts(c Counts) string {
	if s.Unit == "" {
		return Counted(c.Count, "parse")
	}
	if c.Brackets == 0 {
		return Counted(c.Count, s.Unit)
	}
	return Counted(c.Count, s.Unit) + ", " + Counted(c.Brackets, "bracket")
}

// Counted returns a number with a noun, whose plural ends in s.
func Counted(n float64, noun string) string {
	number := Number(n)
	if number == "1" {
		return "1 " + noun
	}
	if strings.HasSuffix(noun, "ch") {
		noun += "e"
	}
	return number + " " + noun + "s"
}

// Number writes a count with commas between its thousands, and a mean that is not whole with one decimal.
func Number(n float64) string {
	whole, decimal, _ := strings.Cut(strconv.FormatFloat(n, 'f', 1, 64), ".")
	for at := len(whole) - 3; at > 0; at -= 3 {
		whole = whole[:at] + "," + whole[at:]
	}
	if math.Abs(n-math.Round(n)) < 1e-6 {
		return whole
	}
	return whole + "." + decimal
}

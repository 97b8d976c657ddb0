package engine

import (
	"strconv"

	"github.com/corral/corral/internal/numeral"
)

// Summary says what the search has found, in the numbers that a table shows for
// it: "206 errors, 418 brackets, in 160 sentences". Over several runs it gives
// the sum and then the mean.
func (s *Search) Summary() string {
	total := s.Total
	sentences := numeral.Counted(total.Sentences, "sentence", "sentences")
	onlySentences := s.Query.Mark == "" && s.Query.Versus == ""
	oneParseEach := s.unit == unitParse && total.Runs < 2 && total.Sum.Count == float64(total.Sentences)
	if onlySentences || oneParseEach {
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
	text := s.unit.counted(c.Count)
	if c.Brackets > 0 {
		text += ", " + unitBracket.counted(c.Brackets)
	}
	return text
}

// A unit is what a number counts, in the singular and the plural.
type unit struct{ one, many string }

var (
	unitParse   = unit{"parse", "parses"}
	unitError   = unit{"error", "errors"}
	unitBracket = unit{"bracket", "brackets"}
	unitArc     = unit{"arc", "arcs"}
	unitWord    = unit{"word", "words"}
	unitMatch   = unit{"match", "matches"}
)

func (u unit) counted(n float64) string { return numeral.Counted(n, u.one, u.many) }

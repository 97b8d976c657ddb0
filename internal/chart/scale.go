package chart

import (
	"math"
	"slices"
	"strconv"

	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
)

// A scale places the values of one axis.
type scale struct {
	low, high float64 // the values at its ends
	log       bool
	ticks     []float64
	labels    []string // one for each tick
	from, to  float64  // where its ends are, in pixels
}

func (s *scale) at(value float64) float64 {
	share := (value - s.low) / (s.high - s.low)
	if s.log {
		share = math.Log(value/s.low) / math.Log(s.high/s.low)
	}
	return s.from + share*(s.to-s.from)
}

// band returns the pixels from one category to the next.
func (s *scale) band() float64 { return math.Abs(s.to-s.from) / (s.high - s.low) }

// newScale returns a scale that holds the values with a margin, given as a share of their range.
func newScale(axis page.Axis, values []float64, margin float64) scale {
	if len(axis.Categories) > 0 {
		s := scale{low: -0.5, high: float64(len(axis.Categories)) - 0.5}
		for i, name := range axis.Categories {
			s.ticks, s.labels = append(s.ticks, float64(i)), append(s.labels, name)
		}
		return s
	}
	if len(values) == 0 {
		values = []float64{1}
	}
	low, high := slices.Min(values), slices.Max(values)
	if axis.Log {
		return logScale(low, high, margin)
	}
	s := scale{low: low, high: high}
	pad := (high - low) * margin
	if high-low <= 1e-9*max(1, math.Abs(high)) {
		pad = 1
	}
	s.low, s.high = low-pad, high+pad
	if low >= 0 {
		s.low = max(s.low, 0)
	}
	least := 0.0
	if axis.Format == page.Count {
		least = 1
	}
	s.tickEvenly(least)
	if axis.Format == page.Score && high <= 100 {
		s.dropTicksAbove(100)
	}
	return s
}

// tickEvenly puts ticks at round values, at least the given step apart.
func (s *scale) tickEvenly(least float64) {
	const mostSteps = 7
	rough := max((s.high-s.low)/mostSteps, least)
	step := math.Pow10(int(math.Floor(math.Log10(rough))))
	for _, factor := range []float64{2, 2.5, 2} {
		if step < rough {
			step *= factor
		}
	}
	decimals := max(0, -int(math.Floor(math.Log10(step)+1e-9)))
	s.ticks, s.labels = nil, nil
	for n := math.Ceil(s.low/step - 1e-9); n*step <= s.high+step*1e-9; n++ {
		label := page.Count.Text(n * step)
		if decimals > 0 {
			label = strconv.FormatFloat(n*step+0, 'f', decimals, 64) // adding 0 turns -0 into 0
		}
		s.ticks, s.labels = append(s.ticks, n*step), append(s.labels, numeral.TrueMinus(label))
	}
}

func (s *scale) dropTicksAbove(limit float64) {
	if i := slices.IndexFunc(s.ticks, func(tick float64) bool { return tick > limit+1e-9 }); i >= 0 {
		s.ticks, s.labels = s.ticks[:i], s.labels[:i]
	}
}

func logScale(low, high, margin float64) scale {
	pad := math.Pow(max(high/low, 2), margin)
	s := scale{low: low / pad, high: high * pad, log: true}
	decades := math.Log10(s.high / s.low)
	if decades < 1 {
		s.tickEvenly(0)
		return s
	}
	multiples := []float64{1, 2, 5}
	if decades > 3.5 {
		multiples = multiples[:1]
	}
	for power := int(math.Floor(math.Log10(s.low))); math.Pow10(power) <= s.high; power += 1 + int(decades/9) {
		for _, multiple := range multiples {
			if tick := multiple * math.Pow10(power); s.low <= tick && tick <= s.high {
				s.ticks, s.labels = append(s.ticks, tick), append(s.labels, page.Rate.Text(tick))
			}
		}
	}
	return s
}

func printed(axis page.Axis, value float64) string { return numeral.TrueMinus(axis.Format.Text(value)) }

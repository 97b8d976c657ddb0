package compare

import "math"

// Counts are the three numbers behind precision, recall and F1. For a plain
// accuracy, Gold and Predicted are the same.
type Counts struct {
	Correct, Gold, Predicted int
}

// Add adds d to c.
func (c *Counts) Add(d Counts) {
	c.Correct += d.Correct
	c.Gold += d.Gold
	c.Predicted += d.Predicted
}

// Sum returns the total of counts.
func Sum(counts []Counts) Counts {
	var total Counts
	for _, c := range counts {
		total.Add(c)
	}
	return total
}

// Of returns the counts of an accuracy: correct out of total.
func Of(correct, total int) Counts { return Counts{correct, total, total} }

// Hit returns the counts of one trial.
func Hit(right bool) Counts { return Of(One(right), 1) }

// One returns 1 if something holds, and 0 if not. Adding it spares a loop a branch that is hard to foresee.
func One(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// Fraction returns the counts of one score from 0 to 1, in millionths. The sum
// of such counts gives the mean of the scores, whatever the order of adding.
func Fraction(score float64) Counts {
	const whole = 1_000_000
	return Of(int(math.Round(score*whole)), whole)
}

// Precision is the percentage of predictions that are correct.
func (c Counts) Precision() float64 { return Percent(c.Correct, c.Predicted) }

// Recall is the percentage of the gold that was found.
func (c Counts) Recall() float64 { return Percent(c.Correct, c.Gold) }

// F1 is the harmonic mean of precision and recall, from 0 to 100.
func (c Counts) F1() float64 { return Percent(2*c.Correct, c.Gold+c.Predicted) }

// SentenceF1 is F1 from 0 to 1 for the counts of one sentence, which is perfect if neither side has any item.
func (c Counts) SentenceF1() float64 {
	if c.Errors() == 0 {
		return 1
	}
	return c.F1() / 100
}

// Errors is the number of missing and extra items.
func (c Counts) Errors() int { return c.Gold + c.Predicted - 2*c.Correct }

// Percent returns part of whole from 0 to 100, and 0 of nothing.
func Percent(part, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return 100 * float64(part) / float64(whole)
}

package compare

import "slices"

// A Pool is counts that a table takes together: for each parser on each corpus,
// those of its runs. Every number that it gives is the mean over the runs.
type Pool[T any] [][]T

// All returns the counts of every run.
func (p Pool[T]) All() []T { return slices.Concat(p...) }

// Count returns the sum of a count.
func (p Pool[T]) Count(count func(T) int) float64 {
	sum := 0.0
	for _, runs := range p {
		sum += meanOver(runs, count)
	}
	return sum
}

// Ratio returns the sum of one count divided by that of another, or 0 of nothing.
// It is taken for each run, and then averaged. Where a corpus has fewer runs than
// another, their mean stands in for each.
func (p Pool[T]) Ratio(part, whole func(T) int) float64 {
	most := 0
	for _, runs := range p {
		most = max(most, len(runs))
	}
	sum, n := 0.0, 0
	for run := range most {
		var parts, wholes float64
		for _, runs := range p {
			if len(runs) == most {
				runs = runs[run : run+1]
			}
			parts += meanOver(runs, part)
			wholes += meanOver(runs, whole)
		}
		if wholes > 0 {
			sum, n = sum+parts/wholes, n+1
		}
	}
	return sum / float64(max(1, n))
}

func meanOver[T any](runs []T, count func(T) int) float64 {
	sum := 0
	for _, run := range runs {
		sum += count(run)
	}
	return float64(sum) / float64(max(1, len(runs)))
}

// Rates are the means, over runs, of some Counts and of the scores that they give.
type Rates struct {
	Correct, Gold, Predicted float64
	Precision, Recall, F1    float64
}

// Errors is the number of missing and extra items.
func (r Rates) Errors() float64 { return r.Gold + r.Predicted - 2*r.Correct }

// Rates returns the rates of one part of the counts, such as those of a label.
func (p Pool[T]) Rates(part func(T) Counts) Rates {
	parts := Map(p, part)
	correct := func(c Counts) int { return c.Correct }
	gold := func(c Counts) int { return c.Gold }
	predicted := func(c Counts) int { return c.Predicted }
	return Rates{
		Correct: parts.Count(correct), Gold: parts.Count(gold), Predicted: parts.Count(predicted),
		Precision: 100 * parts.Ratio(correct, predicted), Recall: 100 * parts.Ratio(correct, gold),
		F1: 200 * parts.Ratio(correct, func(c Counts) int { return c.Gold + c.Predicted }),
	}
}

// Map returns the pool of one part of each run's counts.
func Map[T, U any](p Pool[T], part func(T) U) Pool[U] {
	parts, all := make(Pool[U], len(p)), make([]U, 0, len(p))
	for i, runs := range p {
		first := len(all)
		for _, run := range runs {
			all = append(all, part(run))
		}
		parts[i] = all[first:]
	}
	return parts
}

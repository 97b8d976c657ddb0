package analysis

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/study"
)

// ByOutput keeps what an analysis counts in each run of each parser on each
// corpus. The zero value is ready to use.
type ByOutput[T any] struct {
	runs map[outputKey][]T
}

type outputKey struct {
	entry  *study.Entry
	corpus *study.Corpus
}

// Observe counts the outputs on all cores, and keeps the counts.
func (b *ByOutput[T]) Observe(outputs []*study.Output, count func(*study.Output) T) {
	for i, counts := range par.Map(outputs, count) {
		b.Add(outputs[i].Entry, outputs[i].Corpus, counts)
	}
}

// Add keeps the counts of a parser's next run on a corpus.
func (b *ByOutput[T]) Add(e *study.Entry, c *study.Corpus, counts T) {
	if b.runs == nil {
		b.runs = map[outputKey][]T{}
	}
	key := outputKey{e, c}
	b.runs[key] = append(b.runs[key], counts)
}

// Has reports whether anything is kept of a parser on a corpus.
func (b *ByOutput[T]) Has(p *study.Parser, c *study.Corpus) bool {
	return b.runs[outputKey{p.Entry, c}] != nil
}

// Pool returns the counts of the parsers on the corpora.
func (b *ByOutput[T]) Pool(corpora []*study.Corpus, parsers ...*study.Parser) Pool[T] {
	var pool Pool[T]
	for _, p := range parsers {
		for _, c := range corpora {
			if runs := b.runs[outputKey{p.Entry, c}]; runs != nil {
				pool = append(pool, runs)
			}
		}
	}
	return pool
}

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
func (p Pool[T]) Rates(part func(T) compare.Counts) Rates {
	parts := Map(p, part)
	correct := func(c compare.Counts) int { return c.Correct }
	gold := func(c compare.Counts) int { return c.Gold }
	predicted := func(c compare.Counts) int { return c.Predicted }
	return Rates{
		Correct: parts.Count(correct), Gold: parts.Count(gold), Predicted: parts.Count(predicted),
		Precision: 100 * parts.Ratio(correct, predicted), Recall: 100 * parts.Ratio(correct, gold),
		F1: 200 * parts.Ratio(correct, func(c compare.Counts) int { return c.Gold + c.Predicted }),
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

// FirstRunNotes returns the note for a table that can count only one run of each
// parser, if any of the parsers has several.
func FirstRunNotes(parsers ...*study.Parser) []page.Text {
	var names []page.Span
	for _, p := range parsers {
		if p.HasRuns {
			names = append(names, ParserName(p))
		}
	}
	if names == nil {
		return nil
	}
	return []page.Text{page.Textf("Only the first run is counted here, not the mean of the runs, for %v.", page.Join(names, ", "))}
}

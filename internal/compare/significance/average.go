package significance

import (
	"maps"
	"slices"
)

// An Average gathers the samples of several corpora, which must have the same
// systems. It is the mean over groups of the means over each group's corpora, and
// so the plain mean if all are in one group. The zero Average has no corpus yet.
type Average struct {
	groups map[string]*Sample
}

// Add takes a corpus into a group. It may keep the sample, but never changes it.
func (a *Average) Add(group string, corpus *Sample) {
	if a.groups == nil {
		a.groups = map[string]*Sample{}
	}
	sum := a.groups[group]
	if sum == nil {
		a.groups[group] = corpus
		return
	}
	if sum.terms == 1 {
		first := sum
		sum = new(Sample)
		sum.addTerm(first)
		a.groups[group] = sum
	}
	sum.addTerm(corpus)
}

// Sample returns the scores of the average, or nil if a is nil or has no corpus.
// It has as many resamples as the corpus with the fewest.
func (a *Average) Sample() *Sample {
	if a == nil || len(a.groups) == 0 {
		return nil
	}
	mean := new(Sample)
	for _, name := range slices.Sorted(maps.Keys(a.groups)) {
		if len(a.groups) == 1 {
			return a.groups[name]
		}
		mean.addTerm(a.groups[name])
	}
	return mean
}

// addTerm adds the scores of another sample as one more term of the mean.
func (s *Sample) addTerm(term *Sample) {
	if s.terms == 0 {
		s.systems, s.differ = make([]scores, len(term.systems)), make([]uint8, len(term.differ))
	}
	s.terms++
	s.corpora += term.corpora
	s.sentences += term.sentences
	for i, from := range term.systems {
		to := &s.systems[i]
		to.runs = addRuns(to.runs, divided(from.runs, term.terms))
		if to.resampled == nil {
			to.resampled = make([]fixed, len(from.resampled))
		}
		to.resampled = to.resampled[:min(len(to.resampled), len(from.resampled))]
		for r, score := range divided(from.resampled[:len(to.resampled)], term.terms) {
			to.resampled[r] += score
		}
	}
	for i, n := range term.differ {
		s.differ[i] = min(plenty, s.differ[i]+n)
	}
}

// divided turns sums of so many terms into their means.
func divided(sums []fixed, terms int) []fixed {
	if terms == 1 {
		return sums
	}
	means := make([]fixed, len(sums))
	for i, sum := range sums {
		means[i] = sum / fixed(terms)
	}
	return means
}

// addRuns adds the scores of a system's runs on one more corpus. Where one side
// has fewer runs, their mean stands in for those that it lacks.
func addRuns(sums, terms []fixed) []fixed {
	of := func(runs []fixed, i int) fixed {
		if i < len(runs) {
			return runs[i]
		}
		return fixed(spreadOf(runs).mean)
	}
	added := make([]fixed, max(len(sums), len(terms)))
	for i := range added {
		added[i] = of(sums, i) + of(terms, i)
	}
	return added
}

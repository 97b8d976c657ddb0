package agreement

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/agreement"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/study"
)

// metrics are those in which outputs of each kind are scored against each other.
var metrics = map[*compare.Kind][]*compare.Metric{
	compare.Trees:        {constituency.F1, constituency.SentenceF1},
	compare.Dependencies: {dependency.LAS, dependency.UAS},
}

// Scores holds how far the parsers of a study agree on each corpus. The analysis fills it, and others may read it when
// they report. The zero value is ready to use.
type Scores struct {
	tables map[tableKey]*table
}

type tableKey struct {
	metric *compare.Metric
	corpus *study.Corpus
}

// A table holds, for every two parsers, the mean score over all pairs of a run of one and a run of the other. For a
// parser and itself, those are the pairs of different runs.
type table struct {
	sums  []float64 // by cell
	pairs []int32
}

// cell numbers the pairs of parsers, row by row.
func cell(a, b *study.Entry) int {
	row, column := max(a.Index, b.Index), min(a.Index, b.Index)
	return row*(row+1)/2 + column
}

func (s *Scores) observe(d *study.Data) {
	for _, kind := range compare.Kinds {
		for _, m := range metrics[kind] {
			outputs := list.Filter(d.Of(kind), func(o *study.Output) bool {
				_, hasParts := o.Parses.(agreement.Output)
				return hasParts && o.Totals.Has(m)
			})
			if len(outputs) < 2 {
				continue
			}
			if s.tables == nil {
				s.tables = map[tableKey]*table{}
			}
			s.tables[tableKey{m, d.Corpus}] = newTable(outputs, m)
		}
	}
}

// newTable takes outputs in the order of their parsers.
func newTable(outputs []*study.Output, m *compare.Metric) *table {
	parses := make([]agreement.Output, len(outputs))
	for i, o := range outputs {
		parses[i] = o.Parses.(agreement.Output)
	}
	options := agreement.Options{Unlabelled: m == dependency.UAS, Mean: m.Sum == compare.Mean}
	matrix := agreement.Compare(parses, outputs[0].Parses.Len(), options)

	last := outputs[len(outputs)-1].Entry
	t := &table{make([]float64, cell(last, last)+1), make([]int32, cell(last, last)+1)}
	for a := range outputs {
		for b := range a {
			counts := matrix.Between(a, b)
			if counts.Gold+counts.Predicted > 0 { // two outputs that are both empty have no score
				at := cell(outputs[a].Entry, outputs[b].Entry)
				t.sums[at] += counts.F1()
				t.pairs[at]++
			}
		}
	}
	return t
}

// Between returns how far two parsers agree, on average over the corpora. Where either has no output they agree on
// nothing, so that leaving out a hard corpus raises no average.
//
// For a parser and itself, it returns how far its runs agree with each other, on the corpora where it has several.
func (s *Scores) Between(a, b *study.Parser, m *compare.Metric, corpora ...*study.Corpus) study.Score {
	at := cell(a.Entry, b.Entry)
	isShared := func(c *study.Corpus) bool {
		t := s.tables[tableKey{m, c}]
		return t != nil && at < len(t.pairs) && t.pairs[at] > 0
	}
	if !slices.ContainsFunc(corpora, isShared) {
		return study.Score{}
	}
	if a == b {
		corpora = list.Filter(corpora, isShared)
	}
	mean := study.Mean(corpora, func(c *study.Corpus) float64 {
		if !isShared(c) {
			return 0
		}
		t := s.tables[tableKey{m, c}]
		return t.sums[at] / float64(t.pairs[at])
	})
	return study.Score{Value: mean, Known: true}
}

package structure

import (
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/list"
)

// Layers is a set of the layers of annotation that a file may have beside its
// bare structure. A metric applies where both the gold and the output have the
// layers that it needs.
type Layers uint8

const (
	Tags      Layers = 1 << iota // parts of speech on the words of trees
	Relations                    // labels on arcs
	Graph                        // an enhanced graph
	Universal                    // the columns of CoNLL-U, which any output is taken to have

	NoLayers  Layers = 0
	AllLayers        = Tags | Relations | Graph | Universal
)

// Has reports whether l holds all of the other layers.
func (l Layers) Has(other Layers) bool { return l&other == other }

// String names the layers for a message.
func (l Layers) String() string {
	var names []string
	for i, name := range []string{"tags", "relations", "enhanced graph", "CoNLL-U columns"} {
		if l.Has(1 << i) {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

// A Measure declares a metric, with the way to count it. C is a structure's
// comparison of one parse with its gold.
type Measure[C any] struct {
	Metric *compare.Metric
	Needs  Layers
	Count  func(*C) compare.Counts
}

// Measures lists the metrics of a structure, in the order in which tables show them.
type Measures[C any] []Measure[C]

// Declare adds a metric to the list and returns it. It is for initialising a
// package's variables: the order of the declarations is that of the list. Go takes
// files in the order of their names, so a metric with a file of its own goes in
// metrics_name.go, and follows those of metrics.go.
func (l *Measures[C]) Declare(m *compare.Metric, needs Layers, count func(*C) compare.Counts) *compare.Metric {
	*l = append(*l, Measure[C]{m, needs, count})
	return m
}

// Within returns the measures that need no more than the given layers.
func (l Measures[C]) Within(layers Layers) Measures[C] {
	return list.Filter(l, func(m Measure[C]) bool { return layers.Has(m.Needs) })
}

// Without returns the measures but for those of the given metrics.
func (l Measures[C]) Without(metrics ...*compare.Metric) Measures[C] {
	return list.Without(l, func(m Measure[C]) bool { return slices.Contains(metrics, m.Metric) })
}

// Metrics returns the metrics themselves.
func (l Measures[C]) Metrics() []*compare.Metric {
	metrics := make([]*compare.Metric, len(l))
	for i, m := range l {
		metrics[i] = m.Metric
	}
	return metrics
}

// Failed counts the sentences without a parse. Every structure declares it.
var Failed = &compare.Metric{
	Name: "Failed", Title: "Failed", Meaning: "Sentences without a parse", Sum: compare.Share, Role: compare.Tally,
}

// A Counter counts one output on a list of metrics, a batch of sentences at a time.
type Counter[C any] struct {
	measures Measures[C]
	columns  [][]compare.Counts // by measure: of all sentences if they are kept, or else of one batch
	keep     bool
	totals   compare.Totals
	slices   map[string]compare.Totals
}

// NewCounter returns a counter that keeps a table of the given number of
// sentences. For 0 it keeps only totals, and so needs constant memory.
func NewCounter[C any](measures Measures[C], sentences int) *Counter[C] {
	c := &Counter[C]{measures: measures, keep: sentences > 0, totals: compare.Totals{}, slices: map[string]compare.Totals{}}
	for range measures {
		c.columns = append(c.columns, make([]compare.Counts, sentences))
	}
	return c
}

// Batch counts n sentences, from the one with the given index. It calls compared,
// which must hand each sentence's comparison to count, and may do so from several
// goroutines. It also sums the slices that compared returns. Both number the
// sentences within the batch.
func (c *Counter[C]) Batch(first, n int, compared func(count func(i int, comparison *C)) []compare.Slice) {
	table, columns := compare.Table{}, make([][]compare.Counts, len(c.measures))
	for k, m := range c.measures {
		if c.keep {
			columns[k] = c.columns[k][first : first+n]
		} else {
			c.columns[k] = slices.Grow(c.columns[k][:0], n)
			columns[k] = c.columns[k][:n]
		}
		table[m.Metric] = columns[k]
	}
	parts := compared(func(i int, comparison *C) {
		for k, m := range c.measures {
			columns[k][i] = m.Count(comparison)
		}
	})
	c.totals.Add(table.Totals())
	for _, slice := range parts {
		sums := table.TotalsOf(slice)
		sums.Add(c.slices[slice.Name])
		c.slices[slice.Name] = sums
	}
}

// Outcome returns the counts of the metrics that both sides have the layers for.
// These are known only at the end: one labelled arc makes a file labelled.
func (c *Counter[C]) Outcome(gold, output Layers) *Outcome {
	o := &Outcome{Summary: Summary{Totals: c.totals, Slices: c.slices}, Lacks: map[*compare.Metric]Layers{}}
	if c.keep {
		o.Table = compare.Table{}
	}
	for k, m := range c.measures {
		if gold.Has(m.Needs) && output.Has(m.Needs) {
			if c.keep {
				o.Table[m.Metric] = c.columns[k]
			}
			continue
		}
		if gold.Has(m.Needs) {
			o.Lacks[m.Metric] = m.Needs &^ output
		}
		delete(c.totals, m.Metric)
		for _, totals := range c.slices {
			delete(totals, m.Metric)
		}
	}
	return o
}

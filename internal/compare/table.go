package compare

// A Table holds the counts of one output: for each metric that the output has,
// a column with a row for each gold sentence.
type Table map[*Metric][]Counts

// Totals are the sums of the columns of a table.
type Totals map[*Metric]Counts

// A Slice is a named set of the sentences of a corpus.
type Slice struct {
	Name      string
	Sentences []int // rows of a table
}

// Short names the slice of the sentences that are no longer than the cut-off of
// the bracket scores, usually 40 words.
const Short = "short"

// Totals sums all the rows of the table.
func (t Table) Totals() Totals {
	totals := make(Totals, len(t))
	for metric, column := range t {
		totals[metric] = Sum(column)
	}
	return totals
}

// TotalsOf sums the rows of a slice.
func (t Table) TotalsOf(slice Slice) Totals {
	totals := make(Totals, len(t))
	for metric, column := range t {
		var sum Counts
		for _, i := range slice.Sentences {
			sum.Add(column[i])
		}
		totals[metric] = sum
	}
	return totals
}

// Add adds other totals to t, which must not be nil.
func (t Totals) Add(other Totals) {
	for metric, counts := range other {
		counts.Add(t[metric])
		t[metric] = counts
	}
}

// Has reports whether the metric was counted.
func (t Totals) Has(m *Metric) bool {
	_, counted := t[m]
	return counted
}

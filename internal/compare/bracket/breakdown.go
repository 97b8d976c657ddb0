package bracket

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/tree"
)

// SpanLengths are the ranges of bracket length, in scored words.
var SpanLengths = compare.Buckets{1, 2, 3, 4, 6, 11, 21}

// A Breakdown sums brackets by label and by length. The zero value is ready to use.
type Breakdown struct {
	BySentence []compare.Counts // by compare.SentenceLengths
	BySpan     []compare.Counts // by SpanLengths

	matched, gold, predicted tree.Counter
}

// Add counts a sentence of the given length.
func (b *Breakdown) Add(d Diff, length int) {
	if b.Empty() {
		b.BySentence, b.BySpan = make([]compare.Counts, len(compare.SentenceLengths)), make([]compare.Counts, len(SpanLengths))
	}
	b.BySentence[compare.SentenceLengths.Of(length)].Add(d.Labelled)
	for i, n := range d.Gold.Nodes {
		if d.GoldStates[i] != Ignored {
			found := compare.One(d.GoldStates[i] == Matched)
			b.gold.Add(n.Label, 1)
			b.matched.Add(n.Label, found)
			b.BySpan[SpanLengths.Of(int(n.End-n.Start))].Add(compare.Counts{Correct: found, Gold: 1})
		}
	}
	for i, n := range d.Parse.Nodes {
		if d.ParseStates[i] != Ignored {
			b.predicted.Add(n.Label, 1)
			b.BySpan[SpanLengths.Of(int(n.End-n.Start))].Predicted++
		}
	}
}

// Empty reports whether no sentence was added.
func (b *Breakdown) Empty() bool { return b.BySentence == nil }

// Labels returns the labels of the gold and of the parses, sorted.
func (b *Breakdown) Labels() []string {
	labels := tree.Strings(append(b.gold.Commonest(), b.predicted.Commonest()...))
	slices.Sort(labels)
	return slices.Compact(labels)
}

// Label returns the counts of one label.
func (b *Breakdown) Label(label string) compare.Counts {
	s := tree.Intern(label)
	return compare.Counts{Correct: b.matched.Of(s), Gold: b.gold.Of(s), Predicted: b.predicted.Of(s)}
}

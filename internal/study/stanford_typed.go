package study

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/problem"
)

// scoreGraphs scores an output that is already collapsed, and so has no other score.
func (d *Data) scoreGraphs(o *Output, f *format.File) error {
	pairs, summary, err := d.Dependencies.pair(f)
	if err != nil {
		return err
	}
	d.Warn(summary.Problems...)
	if at := slices.IndexFunc(pairs, func(p attach.Pair) bool { return !p.SameSplit && !p.Failed }); at >= 0 {
		return problem.Problem{
			File: f.Name, Line: pairs[at].Line, Sentence: at + 1,
			Cause: "the words are not split as in the gold, and a collapsed graph leaves out too many to align them", Fix: "parse the gold's tokens",
		}
	}
	graphs := d.Common.graphs
	if graphs == nil {
		graphs = collapseAll(d.Dependencies.Sentences)
	}
	counts, scored := make([]compare.Counts, len(graphs)), d.Study.ScoredInStanford()
	for i, s := range pairs {
		counts[i] = countGraph(d.Dependencies.Sentences[i].Words, scored, graphs[i], attach.SortArcs(s.Graph))
		o.Result.Failed += compare.Hit(s.Failed).Correct
	}
	o.Scores[compare.Collapsed] = counts
	return nil
}

package study

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/convert/stanford"
	"github.com/corral/corral/internal/tree"
)

// countStanford scores basic dependencies as they are and, if they have relations, collapsed.
func (d *Data) countStanford(o *Output, pairs []attach.Pair, labelled bool) {
	unlabelled, basic, collapsed := make([]compare.Counts, len(pairs)), make([]compare.Counts, len(pairs)), make([]compare.Counts, len(pairs))
	scored := d.Study.ScoredInStanford()
	for i := range pairs {
		pair := &pairs[i]
		stray := 0
		for _, w := range pair.Stray {
			stray += compare.Hit(scored(w)).Correct
		}
		unlabelled[i], basic[i] = countWords(pair, scored, pair.RightHead), countWords(pair, scored, pair.Right)
		if labelled {
			graph := stanford.Collapse(tree.Sentence{Words: pair.Parse, Failed: pair.Failed})
			collapsed[i] = countGraph(pair.Gold, scored, d.Common.graphs[i], graph)
		}
		for _, counts := range [...][]compare.Counts{unlabelled, basic, collapsed} {
			counts[i].Predicted += stray
		}
	}
	o.Common.Basic, o.Scores[compare.BasicUAS] = pairs, unlabelled
	if labelled {
		o.Scores[compare.Basic], o.Scores[compare.Collapsed] = basic, collapsed
	}
}

func countWords(pair *attach.Pair, scored func(tree.Word) bool, right func(int) bool) (c compare.Counts) {
	for i, w := range pair.Gold {
		if scored(w) {
			aligned := pair.Parse[i].Head != tree.Unaligned
			c.Add(compare.Counts{Correct: compare.Hit(right(i)).Correct, Gold: 1, Predicted: compare.Hit(aligned).Correct})
		}
	}
	return c
}

func countGraph(words []tree.Word, scored func(tree.Word) bool, gold, parse []tree.Arc) compare.Counts {
	return attach.CountGraph(gold, parse, func(word int32) bool { return scored(words[word-1]) })
}

// ScoredInStanford tells which gold words count in the scores of Stanford
// Dependencies: all but punctuation, unless the manifest has a rule of its own.
func (s *Scoring) ScoredInStanford() func(tree.Word) bool {
	if s.settings.Punctuation.Rule != "" {
		return s.attachment(false).Scored
	}
	return func(w tree.Word) bool { return !stanford.IsPunctuation(w) }
}

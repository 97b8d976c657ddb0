package scores

import (
	"slices"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/explorer"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// The marks that the scores put on sentences.
const (
	markDropped = "evalb"
	markLabel   = "label:" // followed by the label of a wrong bracket
)

// annotate marks failed parses, the sentences that evalb leaves out, and the labels of wrong brackets.
func annotate(c explorer.Case) explorer.Notes {
	var notes explorer.Notes
	mark := func(key, group, title string) {
		notes.Marks = append(notes.Marks, explorer.Mark{Key: key, Group: group, Title: title})
	}
	if c.Pair != nil && c.Pair.Failed || c.Pair == nil && c.Parse.Failed() {
		mark(analysis.MarkFailed, "Scoring", "Failed parse")
	}
	if c.Pair != nil {
		return notes
	}
	if _, dropped := slices.BinarySearch(c.Corpus.Result(c.Parser).With(study.Scored)[0].LeftOut, c.Index+1); dropped {
		mark(markDropped, "Scoring", "Left out by evalb")
	}
	for _, label := range bracket.NewScorer(c.Study.Rules).Compare(c.Gold, c.Parse).WrongLabels() {
		mark(markLabel+label, "", "Extra or missing "+label)
	}
	return notes
}

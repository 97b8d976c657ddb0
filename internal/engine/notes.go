package engine

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/engine/mark"
	"github.com/corral/corral/internal/engine/store"
)

// ScoringMarks heads the marks that say how a parse was scored.
const ScoringMarks = "Scoring"

// faultTitles say what is wrong with the form of a parse.
var faultTitles = map[align.Validity]string{
	align.NoParse:   "The parser gave no parse",
	align.Brackets:  "The brackets do not balance",
	align.Words:     "Words are dropped or added",
	align.Respelled: "Some words are not spelled as in the gold",
	align.Cycle:     "The heads form a cycle",
	align.Heads:     "A head is missing or out of range",
	align.Roots:     "There are several roots",
}

// Notes returns what only the reading of an output's file has shown, with the marks of it.
// Only with mayQuote do they hold any of the output's own words.
func Notes(o *structure.Outcome, kind *compare.Kind, mayQuote bool) (notes []store.Note, marks []store.Mark) {
	add := func(m store.Mark, sentence int) {
		m.Noted = true
		if !slices.Contains(marks, m) {
			marks = append(marks, m)
		}
		notes = append(notes, store.Note{Key: m.Key, Sentence: sentence})
	}
	for i := range o.Parses.Len() {
		v := o.Parses.Validity(i)
		if v == align.Valid {
			continue
		}
		add(store.Mark{Key: mark.Fault(v), Title: faultTitles[v], Group: ScoringMarks, Remark: v != align.NoParse}, i)
		if mayQuote && o.Parses.Written(i) != "" {
			notes = append(notes, store.Note{Key: mark.Written + o.Parses.Written(i), Sentence: i})
		}
	}
	for _, number := range o.LeftOut {
		add(store.Mark{Key: mark.LeftOut, Title: "Left out by evalb", Group: ScoringMarks, Kind: kind.ID}, number-1)
	}
	slices.SortStableFunc(notes, func(a, b store.Note) int { return a.Sentence - b.Sentence })
	return notes, marks
}

package study

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// withGoldWords returns the sentences of a file of typed dependencies, each with
// the words that it leaves out taken from the gold sentence that it fits. If the
// file has too few sentences, its spare blank lines stand for failed parses.
func withGoldWords(gold []tree.Sentence, f *format.File) []tree.Sentence {
	const farthest = 50                                // how many gold sentences may be passed over
	blanks := make([][]format.Gap, len(f.Sentences)+1) // by the sentence that follows
	for _, gap := range f.Gaps {
		blanks[gap.Before] = append(blanks[gap.Before], gap)
	}
	var sentences []tree.Sentence
	next, lacking := 0, len(gold)-len(f.Sentences)
	fail := func(gaps []format.Gap, n int) {
		if n > len(gaps) || n > lacking {
			return
		}
		for i := range n {
			sentences = append(sentences, filled(tree.Sentence{Line: gaps[i].Line, Failed: true}, gold[next+i]))
		}
		lacking -= n
	}
	for i, s := range f.Sentences {
		ahead := gold[next:min(len(gold), next+farthest)]
		if passed := slices.IndexFunc(ahead, func(g tree.Sentence) bool { return fitsTyped(s, g) }); passed >= 0 {
			fail(blanks[i], passed)
			s, next = filled(s, ahead[passed]), next+passed+1
		} else if len(f.Sentences) <= len(gold) {
			next = min(next+1, len(gold))
		}
		sentences = append(sentences, s)
	}
	fail(blanks[len(f.Sentences)], len(gold)-next)
	return sentences
}

// fillPlaceholders gives the gold's words to the failed parses that gen convert
// writes without any, if the output has a sentence for each of the gold's.
func fillPlaceholders(gold, parses []tree.Sentence) {
	for i := 0; len(parses) == len(gold) && i < len(gold); i++ {
		if format.IsPlaceholder(parses[i]) {
			parses[i] = filled(parses[i], gold[i])
		}
	}
}

// fitsTyped reports whether each word that s names stands at the same place in the gold sentence.
func fitsTyped(s, gold tree.Sentence) bool {
	for i, w := range s.Words {
		if i >= len(gold.Words) || w.Form != 0 && align.Characters.Of(w.Form) != align.Characters.Of(gold.Words[i].Form) {
			return false
		}
	}
	return true
}

func filled(s, gold tree.Sentence) tree.Sentence {
	words := make([]tree.Word, len(gold.Words))
	for i, w := range gold.Words {
		if words[i].Head = tree.NoHead; i < len(s.Words) {
			words[i] = s.Words[i]
		}
		words[i].Form = w.Form
	}
	s.Words, s.Multiwords = words, gold.Multiwords
	return s
}

// scoreGraphs scores an output that is already collapsed, and so has no other score.
func (d *Data) scoreGraphs(o *Output, f *format.File) error {
	gold, parse := d.Dependencies.Side(), align.Dependencies(f.Name, f.Sentences)
	links := align.LineUp(gold, parse, tree.Set{})
	if err := align.Diagnose(gold, parse, links, 0); err != nil {
		return err
	}
	if at := slices.IndexFunc(links, func(l align.Link) bool { return l.Gold != 1 || l.Parse != 1 || l.Relation == align.Resplit }); at >= 0 {
		return problem.Problem{
			File: f.Name, Line: f.Sentences[links[at].ParseStart].Line, Sentence: at + 1,
			Cause: "the words are not split as in the gold, and a collapsed graph leaves out too many to align them", Fix: "parse the gold's tokens",
		}
	}
	graphs := d.Common.graphs
	if graphs == nil {
		graphs = collapseAll(d.Dependencies.Sentences)
	}
	counts, scored := make([]compare.Counts, len(graphs)), d.Study.ScoredInStanford()
	for i, s := range f.Sentences {
		for j := 0; d.Dependencies.Relations != nil && j < len(s.Graph); j++ {
			s.Graph[j].Relation = d.Dependencies.Relations.Of(s.Graph[j].Relation)
		}
		counts[i] = countGraph(d.Dependencies.Sentences[i].Words, scored, graphs[i], attach.SortArcs(s.Graph))
		o.Result.Failed += compare.Hit(s.Failed).Correct
	}
	o.Scores[compare.Collapsed] = counts
	return nil
}

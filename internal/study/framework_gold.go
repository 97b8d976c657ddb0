package study

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/convert/learned"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// checkParallel returns a problem.Problem unless both treebanks have the same
// sentences in the same words. It names the first difference, with both lines.
func checkParallel(own, gold *Treebank) error {
	const fix = "give both sides the same sentences, in the same order and the same tokens"
	same := func(a, b tree.Sym) bool { return align.Characters.Of(a) == align.Characters.Of(b) }
	both := min(len(own.Trees), len(gold.Trees))
	for i := range both {
		a, b := own.Trees[i].Words, gold.Trees[i].Words
		if slices.EqualFunc(a, b, same) {
			continue
		}
		at := 0
		for at < min(len(a), len(b)) && same(a[at], b[at]) {
			at++
		}
		fault := own.faultAt(i)
		fault.Cause = fmt.Sprintf("from word %d on, the words differ from those of the parallel tree at %s", at+1, gold.Place(i))
		if len(own.Trees) != len(gold.Trees) {
			fault.Cause += fmt.Sprintf(", and the numbers of trees differ too: %d and %d", len(own.Trees), len(gold.Trees))
		}
		fault.Quote, fault.Fix = fmt.Sprintf("here: %s, there: %s", wordsAround(a, at), wordsAround(b, at)), fix
		return fault
	}
	if len(own.Trees) == len(gold.Trees) {
		return nil
	}
	longer, shorter := own, gold
	if len(own.Trees) == both {
		longer, shorter = gold, own
	}
	fault := longer.faultAt(both)
	fault.Cause = fmt.Sprintf("this tree has no parallel one: the other side has only %d of this side's %d, and ends at %s",
		both, len(longer.Trees), shorter.Place(both-1))
	fault.Fix = fix
	return fault
}

// faultAt returns a problem that has only the place of sentence i.
func (t *Treebank) faultAt(i int) problem.Problem {
	line := t.Trees[i].Line
	return problem.Problem{File: strings.TrimSuffix(t.Place(i), fmt.Sprintf(":%d", line)), Line: line, Sentence: i + 1}
}

func wordsAround(words []tree.Sym, at int) string {
	return fmt.Sprintf("“%.120s”", strings.Join(tree.Strings(words[max(0, at-2):min(len(words), at+3)]), " "))
}

// telling is the length from which a sentence in two treebanks is no accident,
// as "Thank you ." would be.
const telling = 8

func sentenceText(words []tree.Sym) string {
	var text strings.Builder
	for _, word := range words {
		text.WriteString(align.Characters.Of(word).String())
	}
	return text.String()
}

func sentenceTexts(trees []tree.Tree) map[string]bool {
	texts := make(map[string]bool, len(trees))
	for _, t := range trees {
		texts[sentenceText(t.Words)] = true
	}
	return texts
}

// Overlap returns how many of the corpus's sentences the framework's converters
// were trained on, and warns of them. A few short ones count as none.
func (d *Data) Overlap(f *Framework) int {
	gold := d.Treebank
	if gold == nil {
		gold = d.flatTreebank()
	}
	var shared []int
	firstLong := -1
	for i := range gold.Trees {
		if words := gold.Trees[i].Words; f.texts[sentenceText(words)] {
			if shared = append(shared, i); firstLong < 0 && len(words) >= telling {
				firstLong = i
			}
		}
	}
	if firstLong < 0 && 2*len(shared) <= len(gold.Trees) {
		return 0
	}
	d.Warn(problem.Problem{
		Severity: problem.Warning, File: f.Target[0].Name, Fix: "take them out of the parallel treebank",
		Cause: fmt.Sprintf("training and test sentences overlap, which flatters the converters of %s: %d of the %d sentences of %s are in the parallel treebank, such as the one at %s",
			f.ID, len(shared), len(gold.Trees), d.Corpus.ID, gold.Place(max(firstLong, shared[0]))),
	})
	return len(shared)
}

// FrameworkGold reads the corpus's gold trees in another framework. It returns
// nil if there are none, or after recording what is wrong with them.
func (d *Data) FrameworkGold(f *Framework) *Treebank {
	file, ok := f.Gold[d.Corpus.ID]
	if !ok || d.Treebank == nil {
		return nil
	}
	gold, err := d.Study.ReadTreebank([]manifest.File{file})
	if err == nil {
		err = checkParallel(gold, d.Treebank)
	}
	if err != nil {
		d.Warn(problem.From(err)...)
		return nil
	}
	return gold
}

// ScoreIn scores one of the Scored outputs against a framework's gold: the
// parser's own trees if they are of that framework, and otherwise converted ones.
func (d *Data) ScoreIn(f *Framework, gold *Treebank, o *Output) (compare.Counts, learned.BackOff) {
	trees, stray := o.Trees, o.Stray
	var backOff learned.BackOff
	if o.Parser.Framework == f.ID {
		own := &Output{File: o.File, Result: &Result{}, gaps: o.gaps}
		if _, _, err := d.Treebank.LineUp(own, o.Converted.own); err == nil {
			trees, stray = own.Trees, own.Stray
		}
	} else {
		trees, backOff = f.Converter(ToFramework, f.InUse()).ConvertAll(trees)
	}
	counts := d.ScoreTrees(gold, trees)
	for _, n := range stray {
		counts.Predicted += n
	}
	return counts, backOff
}

// ScoreTrees counts the labelled brackets of trees over the corpus's words
// against its gold in any framework. The corpus's own gold says what is punctuation.
func (d *Data) ScoreTrees(gold *Treebank, trees []tree.Tree) (counts compare.Counts) {
	scorer := bracket.NewScorer(d.Study.Rules)
	for i, right := range gold.Trees {
		right.Tags = d.Treebank.Trees[i].Tags
		counts.Add(scorer.Compare(right, trees[i]).Labelled)
	}
	return counts
}

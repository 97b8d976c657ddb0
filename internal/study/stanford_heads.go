package study

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/convert/heads"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/tree"
)

// openHeadRules reads the table of head rules. Collins's would say nothing of
// trees that are scored without their labels.
func (s *Study) openHeadRules() (err error) {
	file := s.settings.HeadRules
	if file.Path != "" || !s.Rules.NoTrivial {
		s.Common.Heads, err = heads.Read(file.Path, file.Name)
	}
	s.Common.HeadScoring = attach.Rules{SkipTags: s.punctuation}
	return err
}

// prepareHeads finds the heads of the gold trees.
func (d *Data) prepareHeads() {
	rules := d.Study.Common.Heads
	if rules == nil || d.Treebank == nil {
		return
	}
	d.Common.heads = convertAll(d.Treebank.Trees, rules.Sentence)
	for i, part := range d.Treebank.Parts {
		trees := d.Treebank.Trees
		if next := d.Treebank.Parts[i+1:]; len(next) > 0 {
			trees = trees[:next[0].Start]
		}
		if warning := rules.Check(part.Name, trees[part.Start:]); warning != nil {
			d.Common.lacksRules = true
			d.Warn(warning...)
			return
		}
	}
}

// scoreHeads compares the heads of an output's trees with the gold's.
func (d *Data) scoreHeads(o *Output) {
	if d.Common.heads == nil || o.Trees == nil {
		return
	}
	rules := d.Study.Common.Heads
	if !d.Common.lacksRules {
		d.Warn(rules.Check(o.File, o.Trees)...)
	}
	o.Common.Heads = pairUp(d.Common.heads, convertAll(o.Trees, rules.Sentence))
	o.Scores[compare.Dep] = d.Study.Common.HeadScoring.Count(o.Common.Heads)[compare.UAS]
}

// HeadPair returns the head dependencies of a case's trees. The study must have head rules.
func (s *Study) HeadPair(c Case) attach.Pair {
	return attach.PairOf(s.Common.Heads.Sentence(c.Gold), s.Common.Heads.Sentence(c.Parse))
}

func convertAll(trees []tree.Tree, convert func(tree.Tree) tree.Sentence) []tree.Sentence {
	sentences := make([]tree.Sentence, len(trees))
	par.Blocks(len(trees), block, func(start, end int) {
		for i := start; i < end; i++ {
			sentences[i] = convert(trees[i])
		}
	})
	return sentences
}

// pairUp pairs gold sentences with parses that are over the same words, or failed.
func pairUp(gold, parses []tree.Sentence) []attach.Pair {
	pairs := make([]attach.Pair, len(gold))
	for i := range gold {
		pairs[i] = attach.PairOf(gold[i], parses[i])
	}
	return pairs
}

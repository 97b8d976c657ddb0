package study

import (
	"slices"

	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/tree"
)

// block is how many sentences one worker takes at a time.
const block = 512

// clean cleans trees in place, by the study's rules.
func (s *Scoring) clean(trees []tree.Tree) {
	par.Blocks(len(trees), block, func(start, end int) {
		var pruner tree.Pruner
		for i := start; i < end; i++ {
			trees[i] = s.cleanOne(&pruner, trees[i])
		}
	})
}

func (s *Scoring) cleanOne(pruner *tree.Pruner, t tree.Tree) tree.Tree {
	t = pruner.CleanInPlace(t, s.Rules.Category)
	for i := 0; s.Rules.Tag != nil && i < len(t.Tags); i++ {
		t.Tags[i] = s.Rules.Tag.Of(t.Tags[i])
	}
	return t
}

// relabel gives a parser's tree the gold's labels and tags, as the manifest maps them.
func (s *Scoring) relabel(t tree.Tree) {
	if s.labels == nil {
		return
	}
	for i, n := range t.Nodes {
		if t.Nodes[i].Label = s.labels.Of(n.Label); t.Nodes[i].Label == n.Label {
			if category := s.Rules.Category.Of(n.Label); s.labels.Of(category) != category {
				t.Nodes[i].Label = s.labels.Of(category)
			}
		}
	}
	for i, tag := range t.Tags {
		t.Tags[i] = s.labels.Of(tag)
	}
}

func cloneAll(trees []tree.Tree) []tree.Tree {
	clones := make([]tree.Tree, len(trees))
	for i, t := range trees {
		clones[i] = t.Clone()
	}
	return clones
}

// blankTags are what parsers that do not tag print for every word.
var blankTags = tree.NewSet("", "XX", "UNK", "_")

// fillTags gives a parse over the gold's words the gold's tags if it has none
// of its own, and reports whether it had any.
func fillTags(gold, parse tree.Tree) (tagged bool) {
	if slices.ContainsFunc(parse.Tags, func(tag tree.Sym) bool { return !blankTags.Has(tag) }) {
		return true
	}
	copy(parse.Tags, gold.Tags)
	return false
}

// A Fitter treats single trees, such as the candidates of an n-best list, as
// those of an output are treated. Each goroutine needs its own.
type Fitter struct {
	gold      *Treebank
	pruner    tree.Pruner
	projector align.Projector
}

// Fitter returns a new fitter for the treebank's sentences.
func (t *Treebank) Fitter() *Fitter {
	return &Fitter{gold: t, projector: align.Projector{Punctuation: t.scoring.punctuation}}
}

// Fit takes over a tree as it was read and returns it clean and over the words
// of gold sentence i, with the number of its stray
// brackets. A tree of another text gives a failed parse, and false.
func (f *Fitter) Fit(i int, t tree.Tree) (fitted tree.Tree, stray int, ok bool) {
	s, gold := f.gold.scoring, f.gold.Trees[i]
	s.relabel(t)
	p := f.projector.Onto(gold, s.cleanOne(&f.pruner, t))
	fillTags(gold, p.Tree)
	return p.Tree, p.Stray, p.Validity != align.Words
}

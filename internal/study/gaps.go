package study

import (
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/tree"
)

// withFailures returns a file's trees with a failed parse for each line without
// a tree that stands for one. Such lines count only if they make the number of
// trees the gold's. If there are more than that takes, the words say which.
func withFailures(gold align.Side, f *format.File, punctuation tree.Set) []tree.Tree {
	lacking := gold.Len - len(f.Trees)
	if lacking <= 0 || lacking > len(f.Gaps) {
		return f.Trees
	}
	gaps := make([][]format.Gap, len(f.Trees)+1) // by the tree that follows
	for _, gap := range f.Gaps {
		gaps[gap.Before] = append(gaps[gap.Before], gap)
	}
	// Lines that stand between all trees only set them apart.
	spacing := 0
	for i := 1; i < len(f.Trees); i++ {
		if i == 1 || len(gaps[i]) < spacing {
			spacing = len(gaps[i])
		}
	}
	trees := make([]tree.Tree, 0, gold.Len)
	for i, before := range gaps {
		if lacking != len(f.Gaps) {
			if i > 0 && len(f.Trees) > 2 {
				before = before[min(spacing, len(before)):]
			}
			before = before[:min(len(before), lacking-(len(trees)-i))]
			if i < len(f.Trees) && len(before) > 0 {
				before = before[:sentencesBefore(gold, len(trees), len(before), f.Trees[i], punctuation)]
			}
		}
		for _, gap := range before {
			trees = append(trees, tree.Tree{Line: gap.Line})
		}
		trees = append(trees, f.Trees[i:min(i+1, len(f.Trees))]...)
	}
	if len(trees) != gold.Len {
		return f.Trees
	}
	return trees
}

// sentencesBefore returns how many gold sentences, from the given one and up to
// most, come before the one that a tree is of; 0 if it is of none of them.
func sentencesBefore(gold align.Side, from, most int, t tree.Tree, punctuation tree.Set) int {
	parse := align.Trees("", []tree.Tree{t.Clean()}).At(0)
	for n := 0; n <= most && from+n < gold.Len; n++ {
		if align.Relate(gold.At(from+n), parse, punctuation) != align.Mismatch {
			return n
		}
	}
	return 0
}

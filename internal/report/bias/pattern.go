package bias

import (
	"slices"

	"github.com/corral/corral/internal/compare/bias"
	"github.com/corral/corral/internal/compare/pattern"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/tree"
)

// A notation writes a mined subtree as a pattern, in the files' own labels.
type notation struct {
	write func(bias.Tree) string

	phrases    tree.Counter // of trees, as the files have them
	coarseTags bool         // the gold dependencies have UPOS
}

func (s treeSource) teach(n *notation) {
	addPhrases := func(t tree.Tree) {
		for _, node := range t.Brackets() {
			n.phrases.Add(node.Label, 1)
		}
	}
	for _, parses := range s.parses {
		for i := range parses.Sentences {
			addPhrases(s.gold[i])
			addPhrases(parses.Sentences[i].Tree)
		}
	}
	merge := s.parses[0].Gold.Rules.Merge
	minedAs := func(mined tree.Sym) []string {
		return tree.Strings(list.Filter(n.phrases.Commonest(), func(label tree.Sym) bool { return merge.Of(label) == mined }))
	}
	n.write = func(subtree bias.Tree) string { return subtree.Tregex(minedAs) }
}

func (s arcSource) teach(n *notation) {
	n.coarseTags = n.coarseTags || slices.ContainsFunc(s.gold[0].Words, func(w tree.Word) bool { return w.Tag != 0 })
	column := "xpos"
	if n.coarseTags {
		column = "upos"
	}
	n.write = func(subtree bias.Tree) string { return subtree.Grew(column) }
}

// patternLink opens a finding on the Sentences page as a pattern.
func (m *mining) patternLink(f bias.Finding) page.Link {
	q := analysis.FirstRunQuery(nil, m.shownOn(f))
	q.Mark = pattern.All.Mark(m.notation.write(f.Pattern))
	return q.Link()
}

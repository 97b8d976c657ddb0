package bias

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bias"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/pattern"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

// labels holds what is needed to write a mined subtree in the files' own labels.
type labels struct {
	phrases    tree.Counter  // as the files have them
	merge      *tree.Mapping // to the labels that are mined
	coarseTags bool          // the gold dependencies have UPOS
}

func (l *labels) observe(outputs []*study.Output) {
	addPhrases := func(t tree.Tree) {
		for _, node := range t.Brackets() {
			l.phrases.Add(node.Label, 1)
		}
	}
	for _, o := range outputs {
		switch parses := o.Parses.(type) {
		case *constituency.Parses:
			l.merge = parses.Gold.Rules.Merge
			for i := range parses.Sentences {
				addPhrases(parses.Gold.Trees[i])
				addPhrases(parses.Sentences[i].Tree)
			}
		case *dependency.Parses:
			hasTag := func(w tree.Word) bool { return w.Tag != 0 }
			l.coarseTags = l.coarseTags || slices.ContainsFunc(parses.Gold.Sentences[0].Words, hasTag)
		}
	}
}

// sources returns the labels of phrases that are mined as the given one.
func (l *labels) sources(mined tree.Sym) []string {
	merged := func(label tree.Sym) bool { return l.merge.Of(label) == mined }
	return tree.Strings(list.Filter(l.phrases.Commonest(), merged))
}

// patternLink opens a finding on the Sentences page as a pattern.
func (m *mining) patternLink(f bias.Finding) page.Link {
	var text string
	switch {
	case m.parser.Kind == compare.Trees:
		text = f.Pattern.Tregex(m.labels.sources)
	case m.labels.coarseTags:
		text = f.Pattern.Grew("upos")
	default:
		text = f.Pattern.Grew("xpos")
	}
	q := analysis.FirstRunQuery(nil, m.shownOn(f))
	q.Mark = pattern.All.Mark(text)
	return q.Link()
}

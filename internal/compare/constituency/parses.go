package constituency

import (
	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/tree"
)

// Parses implements structure.Parses.
type Parses struct {
	Gold      *Gold
	Sentences []Parse
}

// A Parse is a clean tree over the words of a gold sentence, or a failed parse.
type Parse struct {
	align.Projection

	// Brackets are its labelled brackets by Gold.Rules, even where the scores are evalb's.
	Brackets compare.Counts
	// LeftOut says that evalb would not score it.
	LeftOut bool

	words    int  // those that are scored
	short    bool // it is in the slice compare.Short
	goldTags bool // it had no tags, and now has the gold's
}

// Trees returns the tree of each sentence.
func (p *Parses) Trees() []tree.Tree {
	trees := make([]tree.Tree, len(p.Sentences))
	for i := range trees {
		trees[i] = p.Sentences[i].Tree
	}
	return trees
}

// With returns the same parses with other brackets, for Gold.Count. Tags that were
// filled in are blank again.
func (p *Parses) With(trees []tree.Tree) []align.Projection {
	projections := make([]align.Projection, len(trees))
	for i, t := range trees {
		projections[i] = p.Sentences[i].Projection
		projections[i].Tree.Nodes = t.Nodes
		if p.Sentences[i].goldTags {
			projections[i].Tree.Tags = make([]tree.Sym, len(t.Tags))
		}
	}
	return projections
}

func (p *Parses) Len() int              { return len(p.Sentences) }
func (p *Parses) Length(i int) int      { return len(p.Gold.Trees[i].Words) }
func (p *Parses) ScoredWords(i int) int { return p.Sentences[i].words }
func (p *Parses) Failed(i int) bool     { return p.Sentences[i].Tree.Failed() }

// Validity takes other spellings for no fault in grammar induction, where models see words in lower case and with
// stand-ins for numbers.
func (p *Parses) Validity(i int) align.Validity {
	if p.Gold.Rules.NoTrivial && p.Sentences[i].Validity == align.Respelled {
		return align.Valid
	}
	return p.Sentences[i].Validity
}

// Errors returns the number of extra and missing brackets.
func (p *Parses) Errors(i int) int { return p.Sentences[i].Brackets.Errors() }

func (p *Parses) ErrorPhrase() (one, many string) {
	return "bracket is extra or missing", "brackets are extra or missing"
}

// Draw returns two panels, the gold first.
func (p *Parses) Draw(i int, parser string) []diagram.Panel {
	gold, parse := diagram.TreeDiff(bracket.NewScorer(p.Gold.Rules), p.Gold.Trees[i], p.Sentences[i].Tree)
	return diagram.Versus(gold, parse, parser)
}

func (p *Parses) HideLabels() {
	hide := p.Gold.labels.Hider(p.Gold.Rules.Merge)
	for i := range p.Sentences {
		hide(p.Sentences[i].Tree)
	}
}

func (p *Parses) Written(i int) string { return p.Sentences[i].Written }

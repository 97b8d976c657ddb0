package frameworks

import (
	"fmt"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/view"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

// bestLength is the length of sentence that is best to draw.
const bestLength = 8

// examples are sentences that one converter gets right and wrong.
type examples struct{ right, wrong conversion }

// A conversion is a gold tree, what a converter makes of it, and the gold of that format if there is any.
type conversion struct {
	corpus                 *study.Corpus // nil until a sentence is picked
	index                  int
	input, converted, gold tree.Tree
}

// yieldsTo reports whether t is nearer to the best length than the example so far.
func (e *conversion) yieldsTo(t tree.Tree) bool {
	off := func(t tree.Tree) int { return max(len(t.Words)-bestLength, bestLength-len(t.Words)) }
	return e.corpus == nil || off(t) < off(e.input)
}

// conversions are the gold trees of a corpus, what a converter makes of them, and the
// gold of that bracketing. Without such a gold, there are only the inputs.
type conversions struct{ inputs, converted, gold []tree.Tree }

// quote takes the sentences of a corpus that make better examples than those so far.
func (v *observer) quote(text study.Text) {
	scorer := bracket.NewScorer(text.Rules)
	for direction, c := range v.converted {
		e := &v.examples[direction]
		for i, input := range c.inputs {
			switch {
			case c.gold != nil:
				example := &e.wrong
				if scorer.Compare(c.gold[i], c.converted[i]).Complete() {
					example = &e.right
				}
				if example.yieldsTo(input) {
					*example = conversion{text.Corpus, i, input.Clone(), c.converted[i].Clone(), c.gold[i].Clone()}
				}
			case e.right.yieldsTo(input):
				converted, _ := v.Converter(view.Direction(direction), v.InUse).Convert(input.Clone())
				e.right = conversion{corpus: text.Corpus, index: i, input: input.Clone(), converted: converted}
			}
		}
	}
}

func (e conversion) source() page.Text {
	return page.Textf("Sentence %d of %v", e.index+1, analysis.CorpusName(e.corpus))
}

// drawn returns the examples of both directions.
func (v *framework) drawn() []page.Block {
	var tabs []page.Tab
	for _, direction := range view.Directions {
		from, to := v.names(direction)
		tab, id := page.Tab{Title: from + " → " + to}, fmt.Sprintf("conversion-%s-%s", [...]string{"from", "to"}[direction], v.ID)
		if e := v.examples[direction].right; e.corpus != nil {
			tab.Blocks = append(tab.Blocks, &page.Example{
				ID: id, Title: "A conversion", Caption: page.Textf("%v: its gold tree, and what the %s makes of it.", e.source(), methodName(v.InUse)),
				Panels: []diagram.Panel{{Title: from, Tree: diagram.FromTree(e.input)}, {Title: to + ", converted", Tree: diagram.FromTree(e.converted)}},
			})
		}
		if e := v.examples[direction].wrong; e.corpus != nil {
			gold, converted := diagram.TreeDiff(bracket.NewScorer(v.study.Rules), e.gold, e.converted)
			tab.Blocks = append(tab.Blocks, &page.Example{
				ID: id + "-wrong", Title: "A conversion that goes wrong", Panels: diagram.Versus(gold, converted, "Converted"),
				Caption: page.Textf("%v: its gold tree in this framework, and the conversion of its other gold tree.", e.source()),
			})
		}
		if len(tab.Blocks) > 0 {
			tabs = append(tabs, tab)
		}
	}
	return analysis.Choice("Conversion", tabs)
}

package frameworks

import (
	"fmt"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/convert/learned"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

// bestLength is the length of sentence that is best to draw.
const bestLength = 8

// examples are sentences that one converter gets right and wrong.
// None comes from a corpus whose text is hidden.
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

func (e *examples) consider(d *study.Data, inputs, converted, gold []tree.Tree) {
	scorer := bracket.NewScorer(d.Study.Rules)
	for i := 0; i < len(inputs) && !d.Corpus.Hidden; i++ {
		example := &e.wrong
		if scorer.Compare(gold[i], converted[i]).Complete() {
			example = &e.right
		}
		if example.yieldsTo(inputs[i]) {
			*example = conversion{d.Corpus, i, inputs[i].Clone(), converted[i].Clone(), gold[i].Clone()}
		}
	}
}

// considerUnscored picks from a corpus that has no gold in the framework.
func (e *examples) considerUnscored(d *study.Data, converter *learned.Converter) {
	for i, t := range d.Treebank.Trees {
		if !d.Corpus.Hidden && e.right.yieldsTo(t) {
			converted, _ := converter.Convert(t.Clone())
			e.right = conversion{corpus: d.Corpus, index: i, input: t.Clone(), converted: converted}
		}
	}
}

func (e conversion) source() page.Text {
	return page.Textf("Sentence %d of %v", e.index+1, analysis.CorpusName(e.corpus))
}

// drawn returns the examples of both directions.
func (v *view) drawn() []page.Block {
	var tabs []page.Tab
	for _, direction := range study.Directions {
		from, to := v.names(direction)
		tab, id := page.Tab{Title: from + " → " + to}, fmt.Sprintf("conversion-%s-%s", [...]string{"from", "to"}[direction], v.ID)
		if e := v.examples[direction].right; e.corpus != nil {
			tab.Blocks = append(tab.Blocks, &page.Example{
				ID: id, Title: "A conversion", Caption: page.Textf("%v: its gold tree, and what the %s makes of it.", e.source(), methodName(v.InUse())),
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

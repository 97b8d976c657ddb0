package report

import (
	"fmt"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/convert/learned"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

// frameworkWords is the length of sentence that is best to draw.
const frameworkWords = 8

// frameworkExamples are sentences that one converter gets right and wrong.
// None comes from a corpus whose text is hidden.
type frameworkExamples struct{ right, wrong frameworkExample }

// A frameworkExample is a gold tree, its conversion, and the gold of that format if there is any.
type frameworkExample struct {
	corpus                 *study.Corpus // nil until a sentence is picked
	index                  int
	input, converted, gold tree.Tree
}

// yieldsTo reports whether t is nearer to the best length than the example so far.
func (e *frameworkExample) yieldsTo(t tree.Tree) bool {
	off := func(t tree.Tree) int { return max(len(t.Words)-frameworkWords, frameworkWords-len(t.Words)) }
	return e.corpus == nil || off(t) < off(e.input)
}

func (e *frameworkExamples) consider(d *study.Data, inputs, converted, gold []tree.Tree) {
	scorer := bracket.NewScorer(d.Study.Rules)
	for i := 0; i < len(inputs) && !d.Corpus.Hidden; i++ {
		example := &e.wrong
		if scorer.Compare(gold[i], converted[i]).Complete() {
			example = &e.right
		}
		if example.yieldsTo(inputs[i]) {
			*example = frameworkExample{d.Corpus, i, inputs[i].Clone(), converted[i].Clone(), gold[i].Clone()}
		}
	}
}

// considerUnscored picks from a corpus that has no gold in the framework.
func (e *frameworkExamples) considerUnscored(d *study.Data, converter *learned.Converter) {
	for i, t := range d.Treebank.Trees {
		if !d.Corpus.Hidden && e.right.yieldsTo(t) {
			converted, _ := converter.Convert(t.Clone())
			e.right = frameworkExample{corpus: d.Corpus, index: i, input: t.Clone(), converted: converted}
		}
	}
}

func (e frameworkExample) source() page.Text {
	return page.Textf("Sentence %d of %v", e.index+1, corpusName(e.corpus))
}

// drawn returns the examples of both directions.
func (v *frameworkView) drawn() []page.Block {
	var tabs []page.Tab
	for _, direction := range study.Directions {
		from, to := v.names(direction)
		tab, id := page.Tab{Title: from + " → " + to}, fmt.Sprintf("conversion-%s-%s", [...]string{"from", "to"}[direction], v.ID)
		if e := v.examples[direction].right; e.corpus != nil {
			tab.Blocks = append(tab.Blocks, &page.Example{
				ID: id, Title: "A conversion", Caption: page.Textf("%v: its gold tree, and what the %s makes of it.", e.source(), frameworkMethodName(v.InUse())),
				Panels: []diagram.Panel{{Title: from, Tree: diagram.FromTree(e.input)}, {Title: to + ", converted", Tree: diagram.FromTree(e.converted)}},
			})
		}
		if e := v.examples[direction].wrong; e.corpus != nil {
			gold, converted := diagram.TreeDiff(bracket.NewScorer(v.study.Rules), e.gold, e.converted)
			tab.Blocks = append(tab.Blocks, &page.Example{
				ID: id + "-wrong", Title: "A conversion that goes wrong", Panels: diagram.Versus(gold, converted, "Converted"),
				Caption: page.Textf("%v: its gold tree in this format, and the conversion of its other gold tree.", e.source()),
			})
		}
		if len(tab.Blocks) > 0 {
			tabs = append(tabs, tab)
		}
	}
	return choice("Conversion", tabs)
}

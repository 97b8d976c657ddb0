package errortypes

import (
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/explorer"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/profiles"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

// drawnNodes is the most nodes and words in all the drawn steps of one sentence.
const drawnNodes = 40_000

// A trace is the repair of one case, ready for drawing.
type trace struct {
	diff   bracket.Diff
	steps  []repair.Step
	trees  []tree.Tree // before and after the steps that are drawn
	marker *bracket.Scorer
}

func (a *observer) trace(c explorer.Case) trace {
	t := trace{diff: bracket.NewScorer(c.Study.Rules).Compare(c.Gold, c.Parse), marker: bracket.NewScorer(c.Study.Rules)}
	most := max(1, drawnNodes/(1+len(c.Parse.Nodes)+len(c.Gold.Nodes)+len(c.Gold.Words)))
	t.steps, t.trees = repair.New(a.labels[c.Corpus]).Trace(t.diff.Gold, t.diff.Parse, most)
	return t
}

// stages returns the trees before and after a step, each with the step's subject.
func (t trace) stages(step int) (stages [2]explorer.Stage) {
	for i := range stages {
		stages[i].Tree = t.trees[step+i]
		stages[i].Nodes, stages[i].Words = t.steps[step].Subject(stages[i].Tree, i == 1)
	}
	return stages
}

// draw returns the trees before and after a step, with its subject highlighted and the errors that remain marked.
func (t trace) draw(step int) (before, after *diagram.Node) {
	var drawn [2]*diagram.Node
	for i, stage := range t.stages(step) {
		drawn[i] = diagram.MarkParse(t.marker, t.diff.Gold, stage.Tree).Highlight(stage.Places)
	}
	return drawn[0], drawn[1]
}

func (t trace) describe(step int) string {
	s := t.steps[step]
	return fmt.Sprintf("%s This mends %s.", s.Describe(t.diff.Gold.Words), numeral.Counted(s.Gain, "bracket", "brackets"))
}

// annotate marks a sentence with its types of error and its wrong brackets, and gives its repair.
func (a *observer) annotate(c explorer.Case) (notes explorer.Notes) {
	if c.Pair != nil || c.Errors == 0 || c.Parse.Failed() || a.labels[c.Corpus] == nil {
		return notes
	}
	t := a.trace(c)
	_, states := t.marker.States(c.Gold, c.Parse)
	unprepared := []int{0} // the index in c.Parse of each prepared node
	for i, state := range states {
		if state != bracket.Ignored {
			unprepared = append(unprepared, i)
		}
	}
	for i, step := range t.steps {
		mark := explorer.Mark{Key: profiles.Mark(step.Type), Group: "Error type", Title: step.Type.Title()}
		for _, fault := range step.Mended {
			if at := slices.Index(t.diff.Parse.Nodes, fault.Node); at > 0 && !fault.Missing {
				mark.Nodes = append(mark.Nodes, unprepared[at])
			}
		}
		notes.Marks = append(notes.Marks, mark)
		if i+1 < len(t.trees) {
			stages := t.stages(i)
			notes.Steps = append(notes.Steps, explorer.Step{Mark: mark.Key, Text: t.describe(i), Before: stages[0], After: stages[1]})
		}
	}
	if rest := len(t.steps) - len(notes.Steps); rest > 0 {
		notes.Steps[len(notes.Steps)-1].Text += fmt.Sprintf(" %s counted but not drawn.", numeral.Counted(rest, "further step is", "further steps are"))
	}
	surfaceErrors(t.diff, t.steps, func(e surfaceError) {
		notes.Marks = append(notes.Marks, explorer.Mark{Key: e.mark(), Title: e.title()})
	})
	return notes
}

// addExamples defines each type, with a real example if some corpus may be quoted.
func (a bracketErrors) addExamples(p *page.Page, corpora []*study.Corpus) {
	best := examples{}
	for _, parser := range a.Ranked(corpora) {
		if !parser.Converted() { // its errors may be the converter's
			best.merge(a.examples[parser.Entry])
		}
	}
	var gallery page.Gallery
	var undrawn page.List
	for _, kind := range a.Types {
		if example := a.example(kind, best); example != nil {
			gallery = append(gallery, example)
		} else {
			undrawn = append(undrawn, page.Textf("%v %s", page.As(page.Strong, kind.Title+"."), kind.Meaning))
		}
	}
	if len(gallery) > 0 {
		p.Add("types", "The types", page.Plain("Each example is a parser's own mistake, cut down to the phrase that matters and shown without punctuation. "+
			"The highlighted node is the one that the repair moves or changes."), gallery)
	}
	if len(undrawn) > 0 {
		p.Add("types", "The types", undrawn)
	}
}

func (a bracketErrors) example(kind profiles.Type, best examples) *page.Example {
	e, found := best[repair.Type(kind.Key)]
	if !found {
		return nil
	}
	t := a.trace(e.Case)
	if e.step+1 >= len(t.trees) {
		return nil
	}
	a.exhibits = append(a.exhibits, e.Case)
	parts := diagram.Focus(t.draw(e.step))
	source := page.Query{Corpus: e.Corpus.ID, Parser: e.Parser.ID, Sentence: e.Index + 1}
	return &page.Example{
		ID: "error-" + kind.Key, Title: kind.Title,
		Caption: page.Textf("%s %s (%s, %v.)", kind.Meaning, t.describe(e.step), e.Parser.Name,
			page.To(source.Link(), fmt.Sprintf("%s, sentence %d", e.Corpus.Name, e.Index+1))),
		Panels: []diagram.Panel{{Title: "Before", Tree: parts[0]}, {Title: "After", Tree: parts[1]}},
	}
}

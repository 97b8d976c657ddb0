package errortypes

import (
	"fmt"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/profiles"
	"github.com/corral/corral/internal/study"
)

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
	// The trees are drawn as they are scored, so the replay gets no punctuation to put back.
	scorer := bracket.NewScorer(a.Study.Rules)
	gold, parse := scorer.Prepare(e.gold, e.parse)
	gold, parse = gold.Clone(), parse.Clone()
	replay := repair.New(a.labels[e.corpus]).Replay(scorer, gold, parse)
	stage := func(steps int) *diagram.Node {
		nodes, words := replay.Subject(e.step, steps > e.step)
		return diagram.MarkParse(scorer, gold, replay.Stage(steps)).Highlight(diagram.Places{Nodes: nodes, Words: words})
	}
	parts := diagram.Focus(stage(e.step), stage(e.step+1))
	step := replay.Steps[e.step]
	source := page.Query{Corpus: e.corpus.ID, Parser: e.parser.ID, Sentence: e.sentence + 1, Mark: kind.Mark}
	return &page.Example{
		ID: "error-" + kind.Key, Title: kind.Title,
		Caption: page.Textf("%s %s This mends %s. (%s, %v.)", kind.Meaning, step.Describe(gold.Words),
			numeral.Counted(step.Gain, "bracket", "brackets"), e.parser.Name,
			page.To(source.Link(), fmt.Sprintf("%s, sentence %d", e.corpus.Name, e.sentence+1))),
		Panels: []diagram.Panel{{Title: "Before", Tree: parts[0]}, {Title: "After", Tree: parts[1]}},
	}
}

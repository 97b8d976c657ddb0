package constructions

import (
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/pattern"
	"github.com/corral/corral/internal/compare/pattern/search"
	"github.com/corral/corral/internal/compare/pattern/suite"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/tree"
)

// An example is a drawn sentence with one match of a construction lit.
type example struct {
	panel   diagram.Panel
	caption page.Text
	words   int
}

// longestExample is the most words in a sentence that is drawn as an example.
const longestExample = 40

// builtinExample draws the sentence that a suite gives for a construction.
func builtinExample(c suite.Construction, p *search.Pattern) *example {
	var gold structure.Gold = &dependency.Gold{Sentences: []tree.Sentence{{Words: c.Words}}}
	if c.Words == nil {
		gold = &constituency.Gold{Scoring: &structure.Scoring{}, Trees: []tree.Tree{c.Tree}}
	}
	matches, _ := search.New(gold, []*search.Pattern{p}, nil).Find(0, 0)
	return &example{
		panel:   draw(gold, 0, matches[0]),
		caption: page.Plain("An invented example, model-labelled, with the match highlighted."),
	}
}

// findExamples gives each of the manifest's constructions the shortest gold sentence so far that matches it.
func (s *set) findExamples(text study.Text) {
	if s.builtin || s.failed || s.gold[text.Corpus] == nil {
		return
	}
	gold := text.Gold(s.kind)
	searcher := search.New(gold, s.patterns, text.HeadRules)
	for _, c := range s.constructions {
		for sentence := 0; sentence < gold.Facts().Sentences && s.gold[text.Corpus][c.index] > 0; sentence++ {
			words := lengthOf(gold, sentence)
			if words > longestExample || c.example != nil && words >= c.example.words {
				continue
			}
			matches, _ := searcher.Find(c.index, sentence) // It was within the budget when it was counted.
			if matches == nil {
				continue
			}
			link := page.Query{Corpus: text.Corpus.ID, Sentence: sentence + 1, Mark: pattern.All.Mark(c.Pattern)}.Link()
			source := page.To(link, "sentence "+numeral.Of(sentence+1)+" of "+text.Corpus.Name)
			c.example = &example{
				panel:   draw(gold, sentence, matches[0]),
				caption: page.Textf("The gold of %v, with a match highlighted.", source),
				words:   words,
			}
		}
	}
}

func lengthOf(gold structure.Gold, sentence int) int {
	trees, areTrees := gold.(*constituency.Gold)
	if areTrees {
		return len(trees.Trees[sentence].Words)
	}
	return len(gold.(*dependency.Gold).Sentences[sentence].Words)
}

func draw(gold structure.Gold, sentence int, match pattern.Match) diagram.Panel {
	var panel diagram.Panel
	switch gold := gold.(type) {
	case *constituency.Gold:
		panel.Tree = diagram.FromTree(gold.Trees[sentence])
	case *dependency.Gold:
		panel.Arcs = diagram.FromWords(gold.Sentences[sentence].Words)
	}
	return panel.Highlight(diagram.Places{Nodes: match.Nodes, Words: match.Words, Above: match.Arcs})
}

package constructions

import (
	"github.com/corral/corral/internal/compare/pattern"
	"github.com/corral/corral/internal/compare/pattern/search"
	"github.com/corral/corral/internal/compare/pattern/suite"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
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
	searcher := search.New(c.Example, []*search.Pattern{p}, nil)
	matches, _ := searcher.Find(0, 0)
	return &example{
		panel:   searcher.Draw(0, matches[0]),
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
			words := len(gold.Words(sentence))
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
				panel:   searcher.Draw(sentence, matches[0]),
				caption: page.Textf("The gold of %v, with a match highlighted.", source),
				words:   words,
			}
		}
	}
}

package subjects

import (
	"strings"
	"testing"

	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/analysis/analysistest"
)

// contentOf returns the paragraphs of a parser's page and the titles of its examples.
func contentOf(r *page.Report, parser string) string {
	var lines []string
	r.Find(page.Parser, parser).Walk(func(block page.Block) {
		switch block := block.(type) {
		case page.Text:
			lines = append(lines, block.String())
		case *page.Example:
			lines = append(lines, block.Title)
		}
	})
	return strings.Join(lines, "\n")
}

func TestTheWorstSentencesAreNotThoseOfTheTokeniser(t *testing.T) {
	r := analysistest.Report(t, []analysis.Analysis{New(), NewWorst()}, map[string]string{
		"gold.conllu":      fixture.CoNLL("We/2 ate/0 soup/2", "They/2 drank/0 tea/2"),
		"p.conllu":         fixture.CoNLL("W/2 e/3 a/0 te/3 so/3 up/3", "They/3 drank/0 tea/2"),
		"experiments.yaml": "corpora: [{id: c, dependencies: gold.conllu}]\nparsers: [{id: p, output: p.conllu}]\n",
	})
	const want = "The parses with the most errors. Sentences that the parser split differently from the gold are left out. " +
		"The Sentences page has more.\nc, sentence 2"
	if got := contentOf(r, "p"); got != want {
		t.Errorf("the page says:\n%s", got)
	}
}

func TestASettingSaysWhyItIsNotRanked(t *testing.T) {
	r := analysistest.Report(t, []analysis.Analysis{New()}, map[string]string{
		"gold.conllu": fixture.CoNLL("We/2 ate/0 soup/2"), "worse.conllu": fixture.CoNLL("We/3 ate/0 soup/2"),
		"experiments.yaml": `
corpora: [{id: c, dependencies: gold.conllu}]
parsers:
  - {id: best, series: s, params: {a: 1, b: 1}, output: gold.conllu}
  - {id: other, series: s, params: {a: 2, b: 2}, output: worse.conllu}
`,
	})
	if got := contentOf(r, "other"); !strings.HasPrefix(got, "This setting is not ranked, as the best one, best,") {
		t.Errorf("the page says:\n%s", got)
	}
}

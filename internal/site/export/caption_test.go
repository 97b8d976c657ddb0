package export

import (
	"strings"
	"testing"

	"github.com/corral/corral/internal/page"
)

func TestACaptionOnPaperSaysNothingOfLinks(t *testing.T) {
	methods := page.To(page.Link{Page: page.Methods}, "Methods")
	for want, caption := range map[string]page.Text{
		"Percentages. The best is bold.":  page.Plain("Percentages. A lead opens the comparison. The best is bold."),
		"Wins are counted.":               page.Plain("Wins are counted; the count opens those sentences, with both parses."),
		"Errors are per sentence.":        page.Plain("Errors are per sentence, and lead to their sentences."),
		"":                                page.Plain("Each figure leads to its sentences."),
		"Means. Failures count.":          page.Textf("Means. %v defines the measures. Failures count.", methods),
		"Lead is the margin; see Methods": page.Textf("Lead is the margin; see %v", methods),
	} {
		if got := strings.TrimSpace(onPaper(caption).String()); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

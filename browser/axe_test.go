package browser

import (
	"os"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

const seriousIssues = `axe.run({ resultTypes: ["violations"] }).then((results) => results.violations
	.filter((v) => v.impact === "serious" || v.impact === "critical")
	.map((v) => v.id + " (" + v.nodes.length + " times): " + v.nodes[0].html.slice(0, 200) + "\n" + v.nodes[0].failureSummary))`

func TestAxeFindsNoSeriousIssue(t *testing.T) {
	axe, err := os.ReadFile("node_modules/axe-core/axe.min.js")
	if err != nil {
		t.Fatalf("run npm ci first: %v", err)
	}
	r, b := example(t), newTab(t)
	urls := []string{r.url(true, "index", "")}
	for _, page := range r.kinds(t) {
		urls = append(urls, r.url(false, page, ""))
	}
	for _, scheme := range []string{"light", "dark"} {
		call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
		})
		for _, url := range urls {
			b.open(url)
			b.settle()
			eval[chromedp.Void](b, string(axe))
			for _, issue := range eval[[]string](b, seriousIssues) {
				t.Errorf("%s, %s: %s", url, scheme, issue)
			}
		}
	}
}

package browser

import (
	"fmt"
	"os"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

const seriousIssues = `axe.run({ runOnly: %s, resultTypes: ["violations"], preload: false }).then((results) => results.violations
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
	for _, url := range urls {
		b.open(url)
		eval[chromedp.Void](b, string(axe))
		// Only the colours differ in the dark.
		for _, pass := range []struct{ scheme, rules string }{{"light", "undefined"}, {"dark", `["color-contrast", "link-in-text-block"]`}} {
			call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
				Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: pass.scheme}},
			})
			b.settle()
			for _, issue := range eval[[]string](b, fmt.Sprintf(seriousIssues, pass.rules)) {
				t.Errorf("%s, %s: %s", url, pass.scheme, issue)
			}
		}
	}
}

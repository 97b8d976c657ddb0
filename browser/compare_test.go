package browser

import (
	"slices"
	"strings"
	"testing"
)

func TestCompareShowsAnyPair(t *testing.T) {
	const widget = `[data-widget="compare"] `
	inBothForms(t, func(t *testing.T, visit func(page, fragment string) *tab) {
		b := visit("compare", "")
		shows := func(names ...string) {
			t.Helper()
			for _, name := range names {
				b.until(`document.querySelector('` + widget + `figcaption')?.textContent.includes("` + name + `")`)
			}
		}

		// The widget opens on the best pair, with the very figures of the static table.
		shows("Charniak-Johnson")
		cells := func(within string) []string {
			return eval[[]string](b, `[...document.querySelector('`+within+` table').querySelectorAll("tbody td")].map((c) => c.textContent.replace(/\s/g, ""))`)
		}
		if live, static := cells(widget), cells(`[id$="compare-trees-corpora"]`); len(live) == 0 || !slices.Equal(live, static) {
			t.Errorf("the widget shows %q, the static table %q", live, static)
		}

		b.fill(widget+`[name="a"]`, "mst2")
		b.fill(widget+`[name="b"]`, "mst2")
		b.until(`document.querySelector(".compare-verdict").textContent.includes("two different")`)
		b.fill(widget+`[name="b"]`, "malt-eager")
		shows("MST second order", "Malt arc-eager")
		if address := eval[string](b, "location.hash"); !strings.HasSuffix(address, "a=mst2&b=malt-eager") {
			t.Errorf("the address is %s", address)
		}

		saved := strings.Join(eval[[]string](b, `Promise.all([...document.querySelectorAll('`+widget+`.files a')].map(async (a) => a.download + ": " + await (await fetch(a.href)).text()))`), "\n")
		for _, want := range []string{"compare-mst2-malt-eager-corpora.tsv: Corpus\t", "\nNewswire\t", `\label{tab:compare-mst2-malt-eager-mistakes}`} {
			if !strings.Contains(saved, want) {
				t.Errorf("the downloads lack %q: %s", want, saved)
			}
		}

		b = visit("compare", "a=berkeley&b=stanford-pcfg")
		shows("Berkeley", "Stanford unlexicalised")
		if captions := strings.Join(b.texts(widget+"figcaption"), " "); !strings.Contains(captions, "who makes which mistake") {
			t.Errorf("parsers of trees have no table of mistakes: %s", captions)
		}
		b.open(eval[string](b, `document.querySelector('`+widget+`tbody a[href*="versus"]').href`))
		b.until(`[...document.querySelectorAll('[data-widget="sentences"] svg')].some((e) => e.checkVisibility())`)
	})
}

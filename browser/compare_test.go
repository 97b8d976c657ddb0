package browser

import (
	"slices"
	"strings"
	"testing"
)

const (
	compareWidget = `[data-widget="compare"] `
	verdict       = compareWidget + `[data-region="verdict"]`
)

func TestCompareShowsAnyPair(t *testing.T) {
	inBothForms(t, func(t *testing.T, visit func(page, fragment string) *tab) {
		b := visit("compare", "")
		choose := func(menu, id string) {
			t.Helper()
			b.fill(compareWidget+`[name="`+menu+`"]`, id)
			b.until(`document.querySelector('[data-widget="compare"][aria-busy="false"]')`)
		}
		wantAddress := func(want string) {
			t.Helper()
			if address := eval[string](b, "location.hash"); !strings.HasSuffix(address, want) {
				t.Errorf("the address is %s, want %s", address, want)
			}
		}
		cells := func(within string) []string {
			return eval[[]string](b, `[...document.querySelector('`+within+` table').querySelectorAll("tbody td")].map((c) => c.innerHTML)`)
		}

		// The best pair is in the page, and needs no engine.
		const written = `[id$="compare-trees-corpora"]`
		b.shows(written, "Charniak-Johnson")
		b.until(`document.querySelector('` + compareWidget + `select')`)
		if eval[bool](b, `Boolean(document.querySelector('`+verdict+`'))`) {
			t.Error("the engine has started for the best pair")
		}

		// With another corpus the engine makes the same table, to the last digit and link.
		choose("corpus", "web")
		b.shows(verdict, "on Web text")
		if live, static := cells(compareWidget), cells(written); len(live) == 0 || !slices.Equal(live, static) {
			t.Errorf("the engine shows %q, and the page itself %q", live, static)
		}
		b.until("!" + showing(written, ""))

		choose("a", "mst2")
		choose("b", "mst2")
		b.shows(compareWidget+".failure", "two different")
		choose("b", "malt-eager")
		choose("metric", "UAS")
		b.shows(verdict, "in UAS, on Web text")
		b.shows(verdict, "Malt arc-eager")
		wantAddress("a=mst2&b=malt-eager&metric=UAS&corpus=web")

		saved := b.text(`new Promise((resolve) => {
			window.Corral.save = (name, text) => resolve(name + ": " + text);
			document.querySelector('` + compareWidget + `.files a').click();
		})`)
		if !strings.HasPrefix(saved, "compare-mst2-malt-eager-uas-web-corpora.tsv: Corpus\t") || !strings.Contains(saved, "\nNewswire\t") {
			t.Errorf("the download is %s", saved)
		}

		b.text("history.back()")
		b.shows(verdict, "in LAS, on Web text")

		b = visit("compare", "a=nobody&b=mst1&corpus=nowhere")
		b.shows(compareWidget+".failure", "There is no parser “nobody”. There is no corpus or group “nowhere”.")
		b.until("!" + showing(written, ""))

		// A count of a parser of trees against one of dependencies opens just its sentences.
		b = visit("compare", "a=berkeley&b=mst2")
		b.shows(verdict, "Berkeley")
		const wins = `document.querySelector('` + compareWidget + `tbody a[href*="versus"]')`
		count := b.text(wins + ".textContent")
		b.open(b.text(wins + ".href"))
		b.shows(sentenceTotal, count+" sentences")
	})
}

package browser

import "strings"

// typePatterns follows a construction's cell to its matches, changes the pattern, and opens a Bias finding as one.
func typePatterns(r reader) {
	const box, scores = "[name=pattern]", "[data-region=pattern-scores]"
	typed := func() string { return r.text(`document.querySelector("` + box + `").value`) }

	r.visit("constructions", "")
	r.text(`document.querySelector('[id$=constructions-penn-f1] tbody td:nth-child(3) a').click()`)
	r.sees(sentenceTotal, "Matches in the gold or the parse")
	r.sees(scores, "Berkeley")
	r.until(`document.querySelector(".sentences-stage .spot")`)
	if !strings.HasPrefix(typed(), "SBAR > NP") {
		r.t.Errorf("the box holds %q", typed())
	}

	r.choose("pattern", "PP > (NP")
	r.sees("[data-region=pattern-fault]", "column 6: this ( is never closed")
	r.choose("corpus", "news")
	r.choose("pattern", "PP > NP=host")
	r.sees(scores+" tr", "Berkeley67.574.370.71103853")
	r.act(scores, `[...e.querySelectorAll("tr")].find((row) => row.textContent.startsWith("Berkeley67")).cells[5].firstChild.click()`)
	r.sees(sentenceTotal, "Missed matches: 38 matches")

	// The address brings all of it back.
	address := r.text("location.href")
	r.open("about:blank")
	r.open(address)
	r.sees(sentenceTotal, "Missed matches: 38 matches")
	r.settle()
	if typed() != "PP > NP=host" || !strings.Contains(r.read("[data-region=pattern-manifest]"), "my-pattern: 'PP > NP=host'") {
		r.t.Errorf("the box holds %q", typed())
	}

	r.visit("bias", "")
	r.text(`[...document.links].find((link) => link.textContent === "Open as a pattern.").click()`)
	r.sees(scores, "Precision")
	r.until(`document.querySelector(".sentences-stage .spot")`)
}

package browser

import (
	"slices"
	"testing"
)

// In this study every name, word and note would raise an error if it ran as code.
func TestHostileTextStaysText(t *testing.T) {
	r, err := build("browser/testdata/hostile/experiments.yaml", "hostile")
	if err != nil {
		t.Fatal(err)
	}
	checkSite(t, r)
	checkSingleFile(t, r, r.pages(t))
	for _, single := range []bool{false, true} {
		b := newTab(t)
		b.open(r.url(single, "scores", ""))
		if names, want := b.texts("tbody th a"), `</script><img src=x onerror="throw 1">`; !slices.Contains(names, want) {
			t.Errorf("the parsers are %q; want %q among them", names, want)
		}
	}
}

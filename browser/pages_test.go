package browser

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// pages returns the names of a report's pages.
func (r report) pages(t testing.TB) []string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(r.site, "*.html"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no pages in %s: %v", r.site, err)
	}
	for i, file := range files {
		files[i] = strings.TrimSuffix(filepath.Base(file), ".html")
	}
	return files
}

// kinds returns every main page, and the first and last of each kind of sub-page.
func (r report) kinds(t *testing.T) []string {
	pages := r.pages(t)
	kind := func(i int) string { return strings.SplitAfter(pages[i], "-")[0] }
	var kept []string
	for i, page := range pages {
		if i == 0 || i == len(pages)-1 || kind(i-1) != kind(i) || kind(i+1) != kind(i) {
			kept = append(kept, page)
		}
	}
	return kept
}

// settle waits for the widgets in view, and scrolls to each chart so that it comes alive.
func (b *tab) settle() {
	b.t.Helper()
	b.until(`[...document.querySelectorAll("[data-widget]")].every((w) => !w.checkVisibility() ||
		w.querySelector(":scope > :not(.fallback)") && w.ariaBusy !== "true")`)
	eval[chromedp.Void](b, `(async () => {
		const frame = () => new Promise(requestAnimationFrame);
		for (const chart of [...document.querySelectorAll(".chart")].filter((c) => c.checkVisibility())) {
			chart.scrollIntoView();
			while (!chart.querySelector("[_echarts_instance_]")) await frame();
		}
		scrollTo(0, 0);
		await frame();
		await frame();
	})()`)
}

// contents is what a file holds and what it links to.
type contents struct {
	IDs   []string `json:"ids"`
	Links []string `json:"links"`
}

func (b *tab) contents() contents {
	b.t.Helper()
	c := eval[contents](b, `({
		ids: [...document.querySelectorAll("[id]")].map((e) => e.id),
		links: [...new Set([...document.querySelectorAll("a[href]")].map((a) => a.getAttribute("href")))],
	})`)
	slices.Sort(c.IDs)
	for i := 1; i < len(c.IDs); i++ {
		if c.IDs[i] == c.IDs[i-1] {
			b.t.Errorf("the id %q stands twice", c.IDs[i])
		}
	}
	return c
}

// isOutside reports whether a link needs no file of the report. A blob holds its own content.
func isOutside(link string) bool {
	return strings.Contains(link, "://") && link[0] != '#' || strings.HasPrefix(link, "mailto:") || strings.HasPrefix(link, "blob:")
}

// checkFitsPhone fails if the page itself scrolls sideways at phone width.
func (b *tab) checkFitsPhone(page string) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(360, 740))
	b.settle()
	if width := eval[int](b, `document.documentElement.scrollWidth`); width > 360 {
		b.t.Errorf("%s is %d pixels wide on a phone of 360", page, width)
	}
	b.do(chromedp.EmulateViewport(1280, 900))
}

// checkSite opens every page of a site, and follows every link within it.
func checkSite(t *testing.T, r report) {
	b, files := newTab(t), map[string]contents{}
	for _, page := range r.pages(t) {
		b.open(r.url(false, page, ""))
		b.checkFitsPhone(page)
		files[page+".html"] = b.contents()
	}
	for from, c := range files {
		for _, link := range slices.DeleteFunc(c.Links, isOutside) {
			file, anchor, _ := strings.Cut(link, "#")
			if file == "" {
				file = from
			}
			info, err := os.Stat(filepath.Join(r.site, file))
			isAnchor := anchor != "" && !strings.Contains(anchor, "=")
			if err != nil || info.Size() == 0 || isAnchor && !slices.Contains(files[file].IDs, anchor) {
				t.Errorf("%s has the dead link %s", from, link)
			}
		}
	}
}

func TestEveryPageOpensFitsAPhoneAndHasNoDeadLink(t *testing.T) { checkSite(t, example(t)) }

func TestPagesReadWithoutJavaScript(t *testing.T) {
	r, b := example(t), newTab(t)
	call(b, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	urls, seen := []string{r.url(true, "index", "")}, 0
	for _, page := range r.kinds(t) {
		urls = append(urls, r.url(false, page, ""))
	}
	for _, url := range urls {
		b.open(url)
		if eval[bool](b, `"Corral" in window`) {
			t.Fatal("scripts ran")
		}
		parts := `[...document.querySelectorAll(".side nav > ul > li > a, h1, figure table, figure .chart > svg, .panel svg, .fallback")].filter((e) => !e.closest("details"))`
		seen += eval[int](b, parts+".length")
		if hidden := eval[[]string](b, parts+`.filter((e) => !e.checkVisibility()).map((e) => e.outerHTML.slice(0, 80))`); len(hidden) > 0 {
			t.Errorf("%s hides %v", url, hidden)
		}
		if dead := b.texts("button, select, input"); len(dead) > 0 {
			t.Errorf("%s shows controls that do nothing: %q", url, dead)
		}
	}
	if seen < 100 {
		t.Errorf("only %d parts were checked", seen)
	}
}

func TestTheMenuFoldsOnAPhone(t *testing.T) {
	inBothForms(t, func(t *testing.T, visit func(page, fragment string) *tab) {
		b := visit("index", "")
		b.do(chromedp.EmulateViewport(360, 740))
		if links := b.texts(".side nav a"); len(links) > 0 {
			t.Errorf("the folded menu shows %v", links)
		}
		b.click(".masthead button")
		b.click(`.side nav a[href*="methods"]`)
		b.do(chromedp.WaitVisible(chromedp.CSS(`article#methods h1, html:not([data-single]):has([aria-current][href="methods.html"]) h1`)))
		if got := b.texts("h1, .side nav a"); !slices.Equal(got, []string{"Methods"}) {
			t.Errorf("after the choice, %q show", got)
		}
	})
}

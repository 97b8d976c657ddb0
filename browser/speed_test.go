package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// timed returns the site in $CORRAL_SITE, or else the example's.
func timed(b *testing.B) report {
	site := os.Getenv("CORRAL_SITE")
	if site == "" {
		return example(b)
	}
	site, err := filepath.Abs(site)
	if err != nil {
		b.Fatal(err)
	}
	return report{site: site}
}

// usable is true once Sentences shows its first drawing, and any other widget its controls.
const usable = `[...document.querySelectorAll("[data-widget]")].every((w) =>
	w.querySelector(w.dataset.widget === "sentences" ? ".scroll svg" : ":scope > :not(.fallback)"))`

// painted settles after the next frame has been drawn.
const painted = `new Promise((done) => requestAnimationFrame(() => setTimeout(done)))`

// reportMean gives the mean of the browser's own timings in place of Go's, which include the driver.
func reportMean(b *testing.B, milliseconds func() float64) {
	total, rounds := 0.0, 0
	for ; b.Loop(); rounds++ {
		total += milliseconds()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(total/float64(rounds), "ms")
}

// BenchmarkLoad times the largest page of each kind, from the request until it is drawn and usable.
func BenchmarkLoad(b *testing.B) {
	r := timed(b)
	size := func(page string) int64 {
		info, err := os.Stat(filepath.Join(r.site, page+".html"))
		if err != nil {
			b.Fatal(err)
		}
		return info.Size()
	}
	pages, seen := r.pages(b), map[string]bool{}
	slices.SortStableFunc(pages, func(p, q string) int { return int(size(q) - size(p)) })
	for _, page := range pages {
		kind, _, _ := strings.Cut(page, "-")
		if seen[kind] {
			continue
		}
		seen[kind] = true
		b.Run(page, func(b *testing.B) {
			tab := newTab(b)
			reportMean(b, func() float64 {
				tab.open(r.url(false, page, ""))
				return eval[float64](tab, `(async () => {
					do await `+painted+`; while (!`+usable+`);
					return performance.now();
				})()`)
			})
			b.ReportMetric(float64(size(page))/1000, "kB")
		})
	}
}

// BenchmarkClick times a reader's action, until the part of the page that answers it is drawn anew.
func BenchmarkClick(b *testing.B) {
	choose := func(selector string) string {
		return fmt.Sprintf(`const menu = document.querySelector(%q);
			menu.selectedIndex = 1 + (menu.selectedIndex %% (menu.length - 1));
			for (const type of ["input", "change"]) menu.dispatchEvent(new Event(type, { bubbles: true }));`, selector)
	}
	for _, c := range []struct{ name, page, action, answer string }{
		{"sort", "scores", `const head = document.querySelector(".sorts thead tr:last-child").cells[1];
			const first = head.closest("table").tBodies[0].rows[0];
			for (let i = 0; i < 3 && first === first.parentElement.rows[0]; i++) head.click();`, "tbody tr"},
		{"filter", "sentences", choose(`select[name="parser"]`), ".sentences-list button"},
		{"next-sentence", "sentences", `document.querySelector(".sentences-bar button:nth-child(2)").click();`, ".scroll svg"},
		{"pair", "compare", choose(`select[name="b"]`), ".widget table"},
	} {
		b.Run(c.name, func(b *testing.B) {
			tab := newTab(b)
			tab.open(timed(b).url(false, c.page, ""))
			tab.until(usable)
			eval[chromedp.Void](tab, painted+".then(() => "+painted+")")
			reportMean(b, func() float64 {
				return eval[float64](tab, fmt.Sprintf(`(async () => {
					const part = () => document.querySelector(%q);
					const [before, start] = [part(), performance.now()];
					%s
					do await %s; while (part() === before && performance.now() - start < 10000);
					if (part() === before) throw new Error("nothing changed");
					return performance.now() - start;
				})()`, c.answer, c.action, painted))
			})
		})
	}
}

package browser

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// changeEverything does as a reader might: it picks the last of each set of tabs,
// opens a fold, picks the last option of a widget, and sorts the tables in view.
const changeEverything = `(async () => {
	const shown = (selector) => [...Corral.view.article().querySelectorAll(selector)].filter((e) => e.checkVisibility());
	const pause = () => new Promise((done) => setTimeout(done, 100));
	for (const menu of [...shown(".chooser select"), ...shown('[data-widget="compare"] [name="b"]')]) {
		menu.selectedIndex = menu.matches("[name]") ? 3 : menu.length - 1;
		for (const type of ["input", "change"]) menu.dispatchEvent(new Event(type, { bubbles: true }));
	}
	for (const button of shown(".chooser button:last-child")) button.click();
	shown("details[id] > summary")[0]?.click();
	for (const chart of shown(".chart").slice(0, 1)) {
		chart.scrollIntoView();
		while (!chart.querySelector(".chart-live")) await pause();
		chart.querySelector(".chart-legend button")?.click();
	}
	await pause();
	await pause();
	for (const button of shown(".sorts thead tr:last-child > :last-child .sort").slice(0, 3)) button.click();
	scrollTo(0, 0);
	await pause();
})()`

// wholeView describes all that a reader can change on a page, but for the place.
const wholeView = `[...Corral.view.article().querySelectorAll(".tab.chosen, details[open], [aria-sort], .sorts:has([aria-sort]) tbody th, .widget select")]
	.filter((e) => e.checkVisibility()).map((e) => e.id || e.value || e.textContent + (e.ariaSort ?? "")).join("|")`

// placeOf gives the part of the page at the top of the window, and how far it is scrolled.
const placeOf = `[...Corral.view.article().querySelectorAll("section, figure")].filter((e) => e.checkVisibility())
	.map((e, i) => [i, e.getBoundingClientRect().top]).findLast(([, top]) => top <= 0) ?? [-1, -scrollY]`

// isAt is the condition that the place is the given one, but for the rounding of pixels.
func isAt(place [2]float64) string {
	return fmt.Sprintf("(([part, top]) => part === %v && Math.abs(top - (%v)) < 3)(%s)", place[0], place[1], placeOf)
}

func TestEveryPageKeepsItsViewThroughBackReloadAndALink(t *testing.T) {
	r := example(t)
	for _, single := range []bool{false, true} {
		b, changed := newTab(t), 0
		for _, page := range r.kinds(t) {
			b.open(r.url(single, page, ""))
			b.settle()
			before := eval[string](b, wholeView)
			eval[chromedp.Void](b, changeEverything)
			b.settle() // The charts of the chosen tabs must not move the page once its place is taken.
			view := eval[string](b, wholeView)
			if view != before {
				changed++
			}
			eval[chromedp.Void](b, `scrollTo(0, 700); new Promise((done) => setTimeout(done, 200))`)
			address, place := eval[string](b, "location.href"), eval[[2]float64](b, placeOf)
			sameView := fmt.Sprintf("%s === %q", wholeView, view)
			samePlace := fmt.Sprintf("/* %s */ %s && %s", address, sameView, isAt(place))

			other := `.masthead a`
			if page == "index" {
				other = `.side a[href*="methods"]`
			}
			eval[chromedp.Void](b, fmt.Sprintf("void setTimeout(() => document.querySelector(%q).click())", other))
			b.until(fmt.Sprintf(`location.href !== %q && document.readyState === "complete" && scrollY === 0`, address))
			eval[int](b, "setTimeout(() => history.back())")
			b.until(samePlace)
			b.do(chromedp.Reload())
			b.until(samePlace)
			if !single { // The single file reads its address in the same way on a reload.
				b.open(address)
				b.until(sameView)
			}
		}
		if changed < 12 {
			t.Errorf("only %d pages had a view to keep", changed)
		}
	}
}

func TestTheSkipLinkAndTheContentsKeepTheView(t *testing.T) {
	inBothForms(t, func(t *testing.T, visit func(page, fragment string) *tab) {
		b := visit("scores", "")
		b.settle()
		eval[chromedp.Void](b, changeEverything)
		view, address := eval[string](b, wholeView), eval[string](b, "location.href")
		eval[chromedp.Void](b, `document.querySelector(".skip").click()`)
		if got := eval[string](b, `document.activeElement.tagName + " " + location.href`); got != "MAIN "+address {
			t.Errorf("after the skip link: %s, want %s", got, address)
		}
		b.click(b.mark(".contents li:nth-child(2) a", "contents"))
		b.until("scrollY > 0")
		b.do(chromedp.Reload())
		b.until(fmt.Sprintf("%s === %q", wholeView, view))
	})
}

func TestALinkMarksItsRow(t *testing.T) {
	inBothForms(t, func(t *testing.T, visit func(page, fragment string) *tab) {
		b := visit("index", "at=leaderboard-trees&row=Berkeley")
		b.shows("tr.named", "Berkeley")
		if rows := b.texts("tr.named th"); !slices.Equal(rows, []string{"Berkeley"}) {
			t.Errorf("the marked rows are %s", strings.Join(rows, "; "))
		}
		b.until(`document.querySelector("tr.named").getBoundingClientRect().bottom < innerHeight`)
	})
}

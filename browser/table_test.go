package browser

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// mark gives the first match of a selector that is shown an attribute, and returns a selector for it.
func (b *tab) mark(selector, name string) string {
	b.t.Helper()
	eval[chromedp.Void](b, fmt.Sprintf(`[...document.querySelectorAll(%q)].find((e) => e.checkVisibility()).dataset.test = %q`, selector, name))
	return fmt.Sprintf("[data-test=%q]", name)
}

func TestATableSortsByMouseAndKeyboard(t *testing.T) {
	inBothForms(t, func(t *testing.T, visit func(page, fragment string) *tab) {
		b := visit("scores", "")
		b.until(`document.querySelector(".sort")`)
		table := b.mark("table.sorts", "table")
		column := func() (values []float64) {
			for _, text := range eval[[]string](b, fmt.Sprintf(
				`[...document.querySelectorAll('%s tbody td:last-child')].map((c) => c.parentElement.cells[3].firstChild.textContent)`, table)) {
				value, err := strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64)
				if err != nil {
					t.Fatal(err)
				}
				values = append(values, value)
			}
			return values
		}
		first, header := column(), table+" thead tr:last-child > :nth-child(4)"
		ascending := slices.Sorted(slices.Values(first))
		descending := slices.Clone(ascending)
		slices.Reverse(descending)
		b.click(header + " .sort")
		for step, want := range [][]float64{descending, ascending, first} {
			if got := column(); len(got) < 3 || !slices.Equal(got, want) {
				t.Errorf("step %d: got %v, want %v", step, got, want)
			}
			b.do(chromedp.KeyEvent(kb.Enter))
		}
	})
}

func TestRanksSortFromTheLowestAndHeatMapsSort(t *testing.T) {
	b := newTab(t)
	b.open(example(t).url(false, "rankings", ""))
	for _, c := range []struct{ header, want string }{
		{"table.sorts thead tr:last-child > :first-child", "ascending"},
		{"table.matrix:has(.heat) thead tr:last-child > :nth-child(3)", "descending"},
	} {
		b.until(fmt.Sprintf("document.querySelector(%q)", c.header+" .sort"))
		header := b.mark(c.header, c.want)
		b.click(header + " .sort")
		b.until(fmt.Sprintf("document.querySelector(%q).ariaSort === %q", header, c.want))
	}
}

func TestFocusIsNeverUnderAPinnedCell(t *testing.T) {
	b := newTab(t)
	b.do(chromedp.EmulateViewport(360, 400))
	b.open(example(t).url(false, "errors", ""))
	b.until(`document.querySelector(".scroll.more")`)
	eval[chromedp.Void](b, `[...document.querySelector(".scroll.more").querySelectorAll("a")].at(-1).focus()`)
	for range 100 {
		b.do(chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(kb.ModifierShift)))
		covered := eval[string](b, painted+`.then(() => {
			const { x, y, width, height } = document.activeElement.getClientRects()[0];
			const top = document.elementFromPoint(x + width / 2, y + height / 2);
			return top && !document.activeElement.contains(top) && top.closest("th") ? document.activeElement.outerHTML : "";
		})`)
		if covered != "" {
			t.Fatalf("%s has the focus, but is covered", covered)
		}
	}
}

func TestTabsShowOneAtATimeAndLinksOpenThem(t *testing.T) {
	inBothForms(t, func(t *testing.T, visit func(page, fragment string) *tab) {
		b := visit("scores", "")
		tabs := b.mark(".tabs", "tabs")
		all := eval[[]string](b, fmt.Sprintf(`[...document.querySelectorAll('%s > .tab')].map((e) => e.querySelector("figure").id)`, tabs))
		shown := fmt.Sprintf(`[...document.querySelectorAll('%s > .tab')].filter((e) => e.checkVisibility()).map((e) => e.querySelector("figure").id)`, tabs)
		b.click(tabs + ` > .chooser button[value="1"]`)
		if got := eval[[]string](b, shown); !slices.Equal(got, all[1:2]) {
			t.Errorf("after a click %v show, want %v", got, all[1:2])
		}
		eval[string](b, fmt.Sprintf("location.hash = %q", all[2]))
		b.until(fmt.Sprintf("%s.join() === %q", shown, all[2]))
	})
}

func TestAMistakeKeepsItsHeadsInViewOnAPhone(t *testing.T) {
	const table = "#compare-trees-mistakes "
	b := newTab(t)
	b.do(chromedp.EmulateViewport(360, 740))
	b.open(example(t).url(false, "compare", "compare-trees-mistakes"))
	b.until(`document.querySelector("` + table + `.pinned")`)
	covered := eval[[]string](b, `{
		const box = document.querySelector("`+table+`.scroll");
		box.scrollIntoView();
		box.scrollLeft = 1000;
		[...box.querySelector("tbody tr").cells].slice(0, 3).filter((cell) => {
			const { x, y, width, height } = cell.getBoundingClientRect();
			return !cell.contains(document.elementFromPoint(x + width / 2, y + height / 2));
		}).map((cell) => cell.outerHTML);
	}`)
	if len(covered) > 0 {
		t.Errorf("%q are out of view", covered)
	}
}

func TestATableThatScrollsDownSaysSo(t *testing.T) {
	const box = `document.querySelector("#bias-matrix-trees .scroll")`
	b := newTab(t)
	b.do(chromedp.EmulateViewport(390, 700))
	b.open(example(t).url(false, "bias", "bias-matrix-trees"))
	b.until(box + `.matches(".more-below")`)
	eval[chromedp.Void](b, box+".scrollTo(0, 100000)")
	b.until(box + `.matches(".more:not(.more-below)")`)
}

func TestALinkLandsOnARowFarDownALongTable(t *testing.T) {
	b := newTab(t)
	b.do(chromedp.EmulateViewport(1280, 300))
	b.open(example(t).url(false, "rankings", "at=ranking-both-sd-basic&row=Easy-first"))
	b.until(`document.querySelector("#ranking-both-sd-basic .fits")`)
	b.until(`(({ top, bottom }) => top > 0 && bottom < innerHeight)(document.querySelector("tr.named").getBoundingClientRect())`)
}

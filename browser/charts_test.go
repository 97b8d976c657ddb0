package browser

import (
	"encoding/base64"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestAChartHidesSeriesExplainsPointsAndFollowsLinks(t *testing.T) {
	const chart = `[id$="speed-trees"] .chart `
	labelled := func(name string) string {
		return `[...document.querySelectorAll('` + chart + `.chart-plot text')].some((e) => e.textContent === "` + name + `")`
	}
	inBothForms(t, func(t *testing.T, visit func(page, fragment string) *tab) {
		b := visit("speed", "speed-trees")
		b.until(labelled("T = 50"))

		const seriesKey = chart + ".chart-legend button:nth-child(2)"
		b.click(seriesKey)
		b.until("!" + labelled("T = 50") + " && " + labelled("Berkeley"))
		b.do(chromedp.Reload())
		b.until("!" + labelled("T = 50") + " && " + labelled("Berkeley"))
		b.click(seriesKey)
		b.until(labelled("T = 50"))

		// Puts the mouse on the first point of the first series.
		eval[bool](b, `(() => {
			const host = document.querySelector('`+chart+`[_echarts_instance_]');
			const live = echarts.getInstanceByDom(host);
			const [x, y] = live.convertToPixel({ seriesIndex: 0 }, live.getOption().series[0].data[0].value);
			const box = host.getBoundingClientRect();
			window.mouse = (type) => host.querySelector("svg").dispatchEvent(new MouseEvent(type, { bubbles: true, clientX: box.x + x, clientY: box.y + y }));
			return mouse("mousemove");
		})()`)
		b.until(`!!document.querySelector(".chart-tip")`)
		if tip := eval[string](b, `document.querySelector(".chart-tip").innerText`); !strings.HasPrefix(tip, "Charniak\n") || !strings.Contains(tip, ": 5.1\nF1: 9") {
			t.Errorf("the tooltip is %q", tip)
		}
		eval[bool](b, `!!(HTMLAnchorElement.prototype.click = function () { window.followed = this.href; })`)
		eval[bool](b, `["mousedown", "mouseup", "click"].map(mouse)[0]`)
		b.until(`window.followed?.includes("parser-charniak")`)
	})
}

func TestDownloadsAndPrintFollowTheChosenSeries(t *testing.T) {
	const figure = `[id$="by-sentence-length"].figure `
	inBothForms(t, func(t *testing.T, visit func(page, fragment string) *tab) {
		b := visit("scores", "at=by-sentence-length&series.by-sentence-length=Berkeley&series.by-sentence-length=Charniak")
		b.shows(figure+`.chart-legend [aria-pressed="true"]`, "Berkeley")
		follows := func(form, text string) {
			t.Helper()
			if !strings.Contains(text, "Berkeley") || strings.Contains(text, "Johnson") {
				t.Errorf("%s does not have the chosen series: %.300s", form, text)
			}
		}
		for _, ending := range []string{"h.svg", "h.pdf", "--column.pdf"} {
			encoded := eval[string](b, `new Promise((resolve) => {
				Corral.save = async (_, content) => resolve((await new Blob([content]).bytes()).toBase64());
				document.querySelector('`+figure+`.files a[href$="`+ending+`"]').click();
			})`)
			saved, err := base64.StdEncoding.DecodeString(encoded)
			if err != nil {
				t.Fatal(err)
			}
			if strings.HasSuffix(ending, ".pdf") {
				follows(ending, textOfPDF(t, saved))
			} else {
				follows(ending, string(saved))
			}
		}
		eval[bool](b, `dispatchEvent(new Event("beforeprint"))`)
		follows("the printout", eval[string](b, `document.querySelector('`+figure+`.chart > svg').textContent`))
	})
}

func TestAChartSurvivesRotationAndSaysThatItScrolls(t *testing.T) {
	b := newTab(t)
	b.do(chromedp.EmulateViewport(900, 360))
	b.open(example(t).url(false, "scores", "by-label"))
	b.until(`document.querySelector("#by-label [_echarts_instance_]")`)
	if hints := b.texts("#by-label .chart-hint"); len(hints) > 0 {
		t.Errorf("a chart that fits says %q", hints)
	}
	eval[chromedp.Void](b, `echarts.getInstanceByDom(document.querySelector("#by-label [_echarts_instance_]"))
		.dispatchAction({ type: "showTip", seriesIndex: 0, dataIndex: 0, x: 100, y: 100 })`)
	b.do(chromedp.EmulateViewport(300, 900))
	b.shows("#by-label .chart-hint", "sideways")
	eval[chromedp.Void](b, "new Promise((done) => setTimeout(done, 300))") // The tab fails the test on any error.
}

func TestAShortLogAxisKeepsThePowersOfTen(t *testing.T) {
	b := newTab(t)
	b.do(chromedp.EmulateViewport(390, 900))
	b.open(example(t).url(false, "speed", "speed-dependencies"))
	b.shows("#speed-dependencies .chart-plot text", "1,000")
	if labels := b.texts("#speed-dependencies .chart-plot text"); slices.Contains(labels, "500") {
		t.Errorf("the labels are %q", labels)
	}
}

func TestALongLegendListsTheHiddenSeriesOnRequest(t *testing.T) {
	const figure = ".figure:has(.chart-others:not([hidden])) "
	b := newTab(t)
	b.open(example(t).url(false, "slices", ""))
	// The last chart has all 17 parsers.
	eval[chromedp.Void](b, `[...document.querySelectorAll(".chooser button")].findLast((e) => e.textContent === "Chart").click()`)
	b.settle()
	b.shows(figure+".chart-others", "Choose from 9 more")
	if keys := b.texts(".chart-legend [aria-pressed]"); len(keys) != 8 {
		t.Errorf("at first the legend has %q", keys)
	}
	b.click(figure + ".chart-others")
	if keys := b.texts(".chart-legend [aria-pressed]"); len(keys) != 17 {
		t.Errorf("then the legend has %q", keys)
	}
}

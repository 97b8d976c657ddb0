package browser

import (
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

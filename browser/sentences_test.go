package browser

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// shows waits until some match of a CSS selector contains the text.
func (b *tab) shows(selector, text string) {
	b.t.Helper()
	b.until(fmt.Sprintf(`[...document.querySelectorAll(%q)].some((e) => e.checkVisibility() && e.textContent.includes(%q))`, selector, text))
}

const (
	sentenceHeading = ".sentences-viewer h2"
	sentenceStatus  = ".sentences-bar [role=status]"
	panelTitles     = ".sentences-stage .panel-title"
)

func TestErrorCellLeadsToADrawnSentence(t *testing.T) {
	inBothForms(t, func(t *testing.T, visit func(page, fragment string) *tab) {
		b := visit("errors", "")
		eval[chromedp.Void](b, `[...document.querySelectorAll('td a[href$="mark=error%3App&parser=berkeley"]')]
			.find((link) => link.checkVisibility()).classList.add("followed")`)
		b.click(".followed")
		b.do(chromedp.WaitVisible(chromedp.CSS(".sentences-stage svg")))
		b.shows(".sentences-note", "PP attachment")
		b.shows(panelTitles, "Berkeley")
		if wrong := eval[int](b, `document.querySelectorAll(".sentences-stage :is(.extra, .missing, .crossing)").length`); wrong == 0 {
			t.Error("the drawings mark no bracket")
		}
		b.click(".sentences-steps .lit")
		b.shows(panelTitles, "Before this step")
		b.shows(`.sentences-steps [aria-pressed="true"]`, "PP attachment")
		b.until(`document.querySelector(".sentences-stage .spot")`)
	})
}

func TestSentenceFilters(t *testing.T) {
	inBothForms(t, func(t *testing.T, visit func(page, fragment string) *tab) {
		b := visit("sentences", "")
		b.shows(sentenceStatus, "1 of 480 sentences")
		b.fill(".sentences [name=corpus]", "news")
		b.shows(sentenceStatus, "1 of 180 sentences")
		b.fill(".sentences [name=word]", "THE  union")
		for _, text := range b.texts(".sentences-list [dir]") {
			if !strings.Contains(strings.ToLower(text), "the union ") {
				t.Errorf("the word filter lets through %q", text)
			}
		}
		b.shows(".sentences-text", "he union ")
		b.fill(".sentences [name=max]", "2")
		b.shows(sentenceStatus, "No sentence passes")
		if drawn := b.texts(panelTitles); len(drawn) > 0 {
			t.Errorf("%q are still drawn", drawn)
		}
	})
}

func TestSentenceKeysAndAddresses(t *testing.T) {
	inBothForms(t, func(t *testing.T, visit func(page, fragment string) *tab) {
		b := visit("sentences", "corpus=web&parser=stanford-pcfg&sort=corpus&sentence=33")
		b.shows(sentenceHeading, "sentence 33")
		b.do(chromedp.KeyEvent("j"))
		b.shows(sentenceHeading, "sentence 34")
		b.do(chromedp.KeyEvent("h"))
		b.shows(panelTitles, "Berkeley")
		b.do(chromedp.KeyEvent("n"))
		b.shows(panelTitles, "Before this step")
		step, address := b.texts(".sentences-note"), eval[string](b, "location.href")

		eval[chromedp.Void](b, "history.back()")
		b.shows(panelTitles, "Gold")
		b.open(address)
		b.shows(panelTitles, "Before this step")
		if again := b.texts(".sentences-note"); !slices.Equal(again, step) {
			t.Errorf("the address of the step %q opens %q", step, again)
		}
	})
}

func TestTwoParsersSideBySide(t *testing.T) {
	b := newTab(t)
	for _, c := range []struct {
		state  string
		panels int
	}{{"parser=cj&versus=berkeley", 3}, {"parser=mst2&versus=malt-eager", 2}} {
		b.open(example(t).url(false, "sentences", c.state))
		b.shows(panelTitles, "error")
		if titles := b.texts(panelTitles); len(titles) != c.panels {
			t.Errorf("%s draws %q", c.state, titles)
		}
		for _, text := range b.texts(".sentences-list span:last-child") {
			var first, second int
			if _, err := fmt.Sscanf(text, "%d against %d", &first, &second); err != nil || first >= second {
				t.Errorf("%s lists a sentence with %q", c.state, text)
			}
		}
	}
}

func TestSavedDrawingIsAnImage(t *testing.T) {
	b := newTab(t)
	b.open(example(t).url(false, "sentences", "parser=cj"))
	b.shows(panelTitles, "Gold")
	width := eval[int](b, `new Promise((resolve, reject) => {
		Corral.save = (name, text) => {
			const image = Object.assign(new Image(), { onload: () => resolve(image.width), onerror: reject });
			image.src = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
		};
		document.querySelector(".sentences-foot button").click();
	})`)
	if width < 200 {
		t.Errorf("the saved drawing is %d pixels wide", width)
	}
}

// The layout knows no font but one, so the browser's own measures are the test of the rest.
func TestScriptsDoNotOverlapInRealFonts(t *testing.T) {
	words := strings.Fields(`WWWWWWWWWW жоспарланып ЖҰЛДЫЗШАЛАР 中华人民共和国 ありがとうございます 대한민국입니다 והמשפחות استشفائياتها الشخصيات
		ประเทศไทยสวยงาม अंतर्राष्ट्रीयकरण தமிழ்நாட்டில் Հայաստանում საქართველოში ኢትዮጵያውያን 👩‍👩‍👧🎉🎉🎉 🇬🇧🇰🇿 chuồng ———— <script>&`)
	var trees, rows string
	for i, word := range words {
		trees += fmt.Sprintf("(%s %[1]s)(%[1]s %[1]s)", word)
		rows += fmt.Sprintf("%d\t%s\t_\t%[2]s\t_\t_\t%d\t%[2]s\t_\t_\n", i+1, word, i)
	}
	b := newTab(t)
	for _, text := range []string{"(S " + trees + ")", rows} {
		draw := exec.Command(filepath.Join(scratch, "gen"), "draw", "-")
		draw.Stdin = strings.NewReader(text)
		drawing, err := draw.Output()
		path := filepath.Join(t.TempDir(), "drawing.svg")
		if err != nil || os.WriteFile(path, drawing, 0o644) != nil {
			t.Fatalf("drawing: %v", err)
		}
		b.open("file://" + path)
		overlaps := eval[[]string](b, `{
			const texts = [...document.querySelectorAll("text")];
			if (texts.length < 50) throw new Error("too few texts");
			const apart = (a, b) => a.x + a.width + 4 < b.x || b.x + b.width + 4 < a.x;
			const clash = (a, b) => a.getAttribute("y") === b.getAttribute("y") && !apart(a.getBBox(), b.getBBox());
			texts.filter((a, i) => texts.slice(0, i).some((b) => clash(a, b))).map((a) => a.textContent);
		}`)
		if len(overlaps) > 0 {
			t.Errorf("%q run into their neighbours", overlaps)
		}
	}
}

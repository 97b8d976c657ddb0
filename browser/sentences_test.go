package browser

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

// shows waits until some match of a CSS selector contains the text.
func (b *tab) shows(selector, text string) {
	b.t.Helper()
	b.until(showing(selector, text))
}

func showing(selector, text string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].some((e) => e.checkVisibility() && e.textContent.includes(%q))`, selector, text)
}

func (b *tab) text(expression string) string {
	b.t.Helper()
	return eval[string](b, "Promise.resolve("+expression+").then(String)")
}

const (
	sentenceHeading = ".sentences-viewer h2"
	sentenceTotal   = ".sentences [role=status]"
	sentenceNote    = ".sentences-note"
	panelTitles     = ".sentences-stage .panel-title"
)

// A driver is either browser.
type driver interface {
	open(url string)
	text(expression string) string
}

// A reader uses the Sentences page of one report in one browser.
type reader struct {
	driver
	t      *testing.T
	report report
	single bool
}

func (r reader) visit(page, fragment string) {
	r.t.Helper()
	r.open(r.report.url(r.single, page, fragment))
	r.text("Corral.ready")
}

func (r reader) until(condition string) {
	r.t.Helper()
	if b, isChromium := r.driver.(*tab); isChromium { // It waits across a change of page, as Firefox does by itself.
		b.until(condition)
		return
	}
	for deadline := time.Now().Add(*patience); r.text("Boolean("+condition+")") != "true"; {
		if time.Now().After(deadline) {
			r.t.Fatalf("gave up waiting for %s; the page says %q", condition, r.text(`document.querySelector(".sentences")?.innerText.slice(-1500)`))
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// settle waits until the search has ended and all actions are answered.
func (r reader) settle() {
	r.t.Helper()
	r.until(`document.querySelector('.sentences[aria-busy="false"]')`)
}

// read returns the text of all matches of a selector, once the page has settled.
func (r reader) read(selector string) string {
	r.t.Helper()
	r.settle()
	return r.text(fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.textContent).join(" | ")`, selector))
}

func (r reader) sees(selector, text string) {
	r.t.Helper()
	r.until(showing(selector, text))
}

// act runs a statement on the first match of a selector, which it knows as e.
func (r reader) act(selector, statement string) {
	r.t.Helper()
	r.settle()
	r.text(fmt.Sprintf(`((e) => { %s })(document.querySelector(%q))`, statement, selector))
}

func (r reader) choose(name, value string) {
	r.t.Helper()
	r.act(".sentences [name="+name+"]", fmt.Sprintf(
		`e.value = %q; for (const type of ["input", "change"]) e.dispatchEvent(new Event(type, { bubbles: true }));`, value))
}

func (r reader) press(key string) {
	r.t.Helper()
	r.act(".sentences", fmt.Sprintf(`e.dispatchEvent(new KeyboardEvent("keydown", { key: %q, bubbles: true }));`, key))
}

// TestSentences runs each story in Chromium and in Firefox, on the example's site and on its single file.
func TestSentences(t *testing.T) {
	stories := []struct {
		name string
		run  func(reader)
	}{
		{"counts", followCounts}, {"repair", followRepair}, {"filters", useFilters}, {"keys", useKeys},
		{"pairs", compareParsers}, {"oracle", seeFirstStage}, {"folding", foldAndZoom}, {"saving", saveViews},
		{"patterns", typePatterns},
		{"slices", openSlices},
	}
	for _, browser := range []string{"chromium", "firefox"} {
		t.Run(browser, func(t *testing.T) {
			var fox *firefox
			if browser == "firefox" {
				fox = newFirefox(t)
			}
			for _, form := range []string{"site", "single"} {
				for _, story := range stories {
					t.Run(form+"/"+story.name, func(t *testing.T) {
						r := reader{t: t, report: example(t), single: form == "single"}
						if fox != nil {
							fox.t, r.driver = t, fox
						} else {
							r.driver = newTab(t)
						}
						story.run(r)
					})
				}
			}
		})
	}
}

// followCounts follows a sample of the links. A test of package sentences follows them all, without a browser.
func followCounts(r reader) {
	for _, c := range []struct{ page, link string }{
		{"parser-berkeley", "mark=error%3App"}, {"parser-berkeley", "mark=label%3ANP"},
		{"parser-mst2", "mark=arc%3Aprepositional"}, {"dependencies", "mark=relation%3A"},
	} {
		r.visit(c.page, "")
		link := fmt.Sprintf(`document.querySelector('article:is(.shown, :only-of-type) td a[href*="%s"]')`, c.link)
		count := r.text(link + ".textContent")
		r.open(r.text(link + ".href"))
		if total := r.read(sentenceTotal); !regexp.MustCompile(`: ` + count + ` \w+`).MatchString(total) {
			r.t.Errorf("the count %s on %s opens %q", count, c.page, total)
		}
		r.until(`document.querySelector(".sentences-stage :is(.spot, .halo)")`)
	}
}

func followRepair(r reader) {
	r.visit("sentences", "mark=error:pp&parser=berkeley")
	r.sees(sentenceNote, "PP attachment")
	r.sees(panelTitles, "Berkeley")
	r.act(".sentences-steps .lit", "e.click()")
	r.sees(panelTitles, "Before this step")
	r.sees(`.sentences-steps [aria-pressed="true"]`, "PP attachment")
	r.until(`document.querySelector(".sentences-stage .spot")`)
	r.act(".sentences-steps button:last-child", "e.click()")
	r.sees(sentenceNote, "This is the last step")
}

func useFilters(r reader) {
	r.visit("sentences", "")
	r.sees(sentenceTotal, "480 sentences")
	length, _ := strconv.Atoi(strings.Fields(r.read(sentenceHeading + " span"))[0])
	if length < 5 || length > 15 {
		r.t.Errorf("the page opens on a sentence of %d words", length)
	}
	r.choose("word", "DON’T")
	for text := range strings.SplitSeq(r.read(".sentences-list [dir]"), " | ") {
		if !strings.Contains(strings.ToLower(text), "do n't") {
			r.t.Errorf("the search for don’t finds %q", text)
		}
	}
	r.choose("word", "")
	r.choose("corpus", "news")
	r.sees(sentenceTotal, "180 sentences")
	r.choose("min", "200")
	r.sees(sentenceTotal, "No sentence passes")
	if drawn := r.read(panelTitles); drawn != "" {
		r.t.Errorf("%q is still drawn", drawn)
	}
	r.visit("sentences", "parser=nobody")
	r.sees(sentenceTotal, "There is no parser “nobody”")
}

func useKeys(r reader) {
	r.visit("sentences", "corpus=web&parser=stanford-pcfg&sort=corpus&sentence=33")
	r.sees(sentenceHeading, "sentence 33")
	r.press("j")
	r.sees(sentenceHeading, "sentence 34")
	before := r.read(panelTitles)
	r.press("h")
	if r.read(panelTitles) == before {
		r.t.Errorf("the key for the previous parser leaves %q", before)
	}
	r.press("l")
	r.press("n")
	r.sees(panelTitles, "Before this step")
	step, address := r.read(sentenceNote), r.text("location.href")

	r.text("history.back()")
	r.sees(panelTitles, "Gold")
	r.open(address)
	if again := r.read(sentenceNote); again != step {
		r.t.Errorf("the address of the step %q opens %q", step, again)
	}
}

func compareParsers(r reader) {
	r.visit("sentences", "parser=cj")
	sentence, _, _ := strings.Cut(r.read(sentenceHeading), " words")
	for _, c := range []struct {
		control, parser string
		panels          int
	}{{"versus", "berkeley", 3}, {"parser", "mst2", 2}, {"versus", "malt-eager", 2}} {
		r.choose(c.control, c.parser)
		if heading := r.read(sentenceHeading); !strings.HasPrefix(heading, sentence) {
			r.t.Errorf("choosing %s goes from %q to %q", c.parser, sentence, heading)
		}
		if titles := r.read(panelTitles); strings.Count(titles, " | ")+1 != c.panels {
			r.t.Errorf("choosing %s draws %q", c.parser, titles)
		}
		for text := range strings.SplitSeq(r.read(".sentences-list span:last-child"), " | ") {
			var first, second int
			if _, err := fmt.Sscanf(text, "%d against %d", &first, &second); err != nil || first >= second {
				r.t.Errorf("choosing %s lists a sentence with %q", c.parser, text)
			}
		}
	}
}

func seeFirstStage(r reader) {
	r.visit("sentences", "mark=error:pp&parser=cj:oracle-1")
	titles := strings.Split(r.read(panelTitles), " | ")
	if len(titles) != 3 || !strings.Contains(titles[1], "first candidate") || strings.HasSuffix(titles[1], " 0 wrong brackets") {
		r.t.Errorf("an error of the first stage is drawn as %q", titles)
	}
}

func foldAndZoom(r reader) {
	width := func() float64 {
		r.settle()
		w, _ := strconv.ParseFloat(r.text(`document.querySelector(".sentences-stage svg").getBoundingClientRect().width`), 64)
		return w
	}
	r.visit("sentences", "parser=berkeley&mark=error:pp&min=28&zoom=100")
	folded := width()
	r.act("[data-tool=fold]", "e.click()")
	whole := width()
	r.act(`[data-tool="Zoom in"]`, "e.click()")
	zoomed := width()
	r.act("[data-tool=fit]", "e.click()")
	if fitted := width(); folded >= whole || zoomed < 1.2*whole || fitted > whole {
		r.t.Errorf("the drawing is %.0f wide folded, %.0f whole, %.0f zoomed and %.0f fitted", folded, whole, zoomed, fitted)
	}
}

func saveViews(r reader) {
	r.visit("sentences", "corpus=news&parser=berkeley&sentence=4")
	r.settle()
	saved := func(format, then string) string {
		return r.text(`new Promise((resolve, reject) => {
			window.Corral.save = (name, text) => { ` + then + ` };
			document.querySelector("[data-save=` + format + `]").click();
		})`)
	}
	image := saved("svg", `
		const image = Object.assign(new Image(), { onload: () => resolve(name + " " + (image.width > 200)), onerror: reject });
		image.src = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));`)
	latex := saved("tex", `resolve(name + " " + text.includes("{forest}"))`)
	if image != "news-4-berkeley.svg true" || latex != "news-4-berkeley.tex true" {
		r.t.Errorf("saving gives %q and %q", image, latex)
	}
}

// The policy is read from the manual, so that it is the one that people copy.
func TestSentencesUnderAContentSecurityPolicy(t *testing.T) {
	manual, err := os.ReadFile("../docs/analyses/sentences.md")
	if err != nil {
		t.Fatal(err)
	}
	_, policy, _ := strings.Cut(string(manual), "Content-Security-Policy: ")
	policy, _, _ = strings.Cut(policy, "\n")
	fox := newFirefox(t)
	for _, c := range []struct{ without, selector, want string }{
		{"", panelTitles, "Gold"},
		{"'wasm-unsafe-eval'", ".failure", "must allow script-src 'wasm-unsafe-eval'"},
		{"worker-src blob:", ".failure", "must allow script-src 'wasm-unsafe-eval'"},
	} {
		files := http.FileServer(http.Dir(example(t).site))
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Security-Policy", strings.Replace(policy, c.without, "", 1))
			files.ServeHTTP(w, r)
		}))
		t.Cleanup(server.Close)
		b := newTab(t)
		b.mutex.Lock()
		b.server = server.URL
		b.mutex.Unlock()
		for _, d := range []driver{b, fox} {
			d.open(server.URL + "/sentences.html#parser=cj")
			reader{driver: d, t: t}.sees(c.selector, c.want)
			d.open(server.URL + "/compare.html")
			reader{driver: d, t: t}.sees("section > p", "Charniak-Johnson")
			d.open(server.URL + "/compare.html#a=mst1&b=mst2")
			if c.without == "" {
				reader{driver: d, t: t}.sees(verdict, "MST second order")
			} else {
				reader{driver: d, t: t}.sees(c.selector, c.want)
				d.open(server.URL + "/your-parser.html")
				reader{driver: d, t: t}.sees(c.selector, c.want)
			}
		}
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

// openSlices follows the size of a slice to its sentences, and then picks the other slice.
func openSlices(r reader) {
	r.visit("slices", "")
	link := `document.querySelector('main table a[href*="slice=coordination%3Dyes"]')`
	size := r.text(link + ".textContent")
	r.visit("sentences", "slice=coordination%3Dyes")
	r.sees(sentenceTotal, size+" sentences")
	r.choose("slice", "coordination=no")
	r.sees(sentenceTotal, "248 sentences")
}

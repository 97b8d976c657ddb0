package browser

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

const yours = `[data-widget="your-parser"] `

// drop drops a file on the page under the given name, and waits until all is worked out.
func (b *tab) drop(name string, content []byte) {
	b.t.Helper()
	const idle = `document.querySelector('[data-widget="your-parser"][aria-busy="false"] .your-drop')`
	b.until(idle)
	b.text(fmt.Sprintf(`(() => {
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([Uint8Array.from(atob(%q), (c) => c.charCodeAt(0))], %q));
		%s.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
	})()`, base64.StdEncoding.EncodeToString(content), name, idle))
	b.shows(yours+".your-files code", name)
	b.until(idle)
}

func readFile(t testing.TB, path ...string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// figure returns the value in the report's results.tsv of the row that starts with the given fields.
func (r report) figure(t *testing.T, fields ...string) float64 {
	t.Helper()
	_, rest, _ := strings.Cut(string(readFile(t, r.site, "data", "results.tsv")), "\n"+strings.Join(fields, "\t")+"\t")
	text, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		t.Fatalf("%v: %v", fields, err)
	}
	return value
}

// showsFiguresOf wants the score and the place that an entry has on a scope of the report.
func (b *tab) showsFiguresOf(t *testing.T, r report, entry, scope, metric string) {
	t.Helper()
	place := strings.Join(b.texts(yours+`[data-region="your-place"]`), "")
	for _, want := range []string{
		fmt.Sprintf("scores %.2f in %s", r.figure(t, "ranking", scope, entry, metric, "score"), metric),
		fmt.Sprintf("rank %.0f of", r.figure(t, "ranking", scope, entry, metric, "rank")),
	} {
		if !strings.Contains(place, want) {
			t.Errorf("the page says %q, want %q", place, want)
		}
	}
}

func TestYourParserGivesAnEntryItsOwnFigures(t *testing.T) {
	inBothForms(t, func(t *testing.T, visit func(page, fragment string) *tab) {
		b := visit("your-parser", "")
		b.shows("p", "Nothing leaves your browser.")
		b.drop("news.mrg", readFile(t, "../example/outputs/berkeley/news.mrg"))
		b.showsFiguresOf(t, example(t), "berkeley", "news", "F1")
		b.drop("<i>second</i>", readFile(t, "../example/outputs/berkeley/web.mrg"))
		b.drop("third", readFile(t, "../example/outputs/berkeley/fiction.mrg"))
		b.showsFiguresOf(t, example(t), "berkeley", "*", "F1")

		b.fill(yours+`[name="your-rival"]`, "berkeley")
		b.shows(yours+`[data-region="your-verdict"]`, "Your parser and Berkeley cannot be told apart")
		b.shows(yours+`[data-region="your-verdict"]`, "0.00 points (95% interval 0.00 to 0.00)")

		const count = yours + `[data-region="your-errors"] tbody a`
		b.until(`document.querySelector('[data-widget="your-parser"][aria-busy="false"]')`)
		errors := b.texts(count)[0]
		b.click(count)
		b.shows(yours+`[data-region="total"]`, errors+" errors")
		b.shows(yours+`[data-region="stage"]`, "Your parser")

		b.drop("web.txt", []byte("Loading the model\n"))
		b.shows(yours+".your-problems", "warning: invalid output, which scores 0")
		b.checkFitsPhone("your-parser")
	})
}

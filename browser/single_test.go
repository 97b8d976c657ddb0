package browser

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// checkSingleFile shows every page of a single file, and follows every link within it.
func checkSingleFile(t *testing.T, r report, pages []string) {
	b := newTab(t)
	b.open(r.url(true, "index", ""))
	for _, page := range pages {
		eval[string](b, fmt.Sprintf("location.hash = %q", page))
		b.until(fmt.Sprintf(`[...document.querySelectorAll("main > article")].filter((a) => a.checkVisibility()).map((a) => a.id).join() === %q`, page))
		b.checkFitsPhone(page)
	}
	c := b.contents()
	packed := eval[[]string](b, `Promise.all([Corral.load("_texts"), Corral.load("_pdfs")]).then((packs) => packs.flatMap(Object.keys))`)
	for _, link := range slices.DeleteFunc(c.Links, isOutside) {
		target, inside := strings.CutPrefix(link, "#")
		if strings.Contains(target, "=") {
			target, _, _ = strings.Cut(target, "/")
		}
		if !inside || !slices.Contains(c.IDs, target) && !slices.Contains(packed, strings.TrimPrefix(target, "_file/")) {
			t.Errorf("dead link %s", link)
		}
	}
}

func TestTheSingleFileHoldsEveryPageWithinItsBudget(t *testing.T) {
	r := example(t)
	if info, err := os.Stat(r.single); err != nil || info.Size() >= 10_000_000 {
		t.Errorf("the file is %v, %v; want under 10 MB", info.Size(), err)
	}
	checkSingleFile(t, r, r.kinds(t))
}

func TestBackReturnsToThePlaceInTheSingleFile(t *testing.T) {
	b := newTab(t)
	b.open(example(t).url(true, "errors", ""))
	eval[chromedp.Void](b, `scrollTo(0, 1500); document.querySelector('.side a[href="#speed"]').click()`)
	b.until(`document.querySelector("#speed.shown") && scrollY === 0 && document.title.startsWith("Speed")`)
	eval[chromedp.Void](b, "history.back()")
	b.until(`document.querySelector("#errors.shown") && scrollY === 1500`)
}

func TestTheSingleFileDownloadsWhatTheSiteDoes(t *testing.T) {
	r, b, dir := example(t), newTab(t), t.TempDir()
	call(b, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: dir})
	b.open(r.url(true, "scores", ""))
	for _, extension := range []string{"tsv", "pdf"} {
		link := b.mark(`.files a[href$=".`+extension+`"]`, extension)
		file := strings.TrimPrefix(eval[string](b, fmt.Sprintf("document.querySelector(%q).hash", link)), "#_file/")
		want, err := os.ReadFile(filepath.Join(r.site, file))
		if err != nil {
			t.Fatal(err)
		}
		b.click(link)
		for end := time.Now().Add(*patience); ; time.Sleep(50 * time.Millisecond) {
			if got, _ := os.ReadFile(filepath.Join(dir, filepath.Base(file))); bytes.Equal(got, want) {
				break
			} else if time.Now().After(end) {
				t.Fatalf("%s: got %d bytes that differ from the site's %d", file, len(got), len(want))
			}
		}
	}
}

func TestPrintKeepsEveryColumnAndNoControls(t *testing.T) {
	r, b := example(t), newTab(t)
	b.open(r.url(false, "scores", ""))
	headers := b.texts(`thead th:last-child > span`)
	printed := strings.Fields(b.printed())
	for _, word := range strings.Fields(strings.Join(headers, " ")) {
		if !slices.Contains(printed, word) {
			t.Errorf("%q, of a table's last column, is cut off", word)
		}
	}
	for _, word := range []string{"TSV", "Menu", "Skip"} {
		if slices.Contains(printed, word) {
			t.Errorf("%q is printed", word)
		}
	}
}

// printed returns the text of the page on A4.
func (b *tab) printed() string {
	b.t.Helper()
	return textOfPDF(b.t, result(b, "printing", chromedp.PrintToPDF(chromedp.PDFPaper(chromedp.PaperA4))))
}

func textOfPDF(t testing.TB, file []byte) string {
	t.Helper()
	var complaints bytes.Buffer
	pdftotext := exec.Command("pdftotext", "-layout", "-", "-")
	pdftotext.Stdin, pdftotext.Stderr = bytes.NewReader(file), &complaints
	out, err := pdftotext.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("pdftotext, of Poppler: %v: %s", err, &complaints)
	}
	return string(out)
}

func TestPrintWithoutJavaScriptLosesNoColumnAndNoSection(t *testing.T) {
	r, b := example(t), newTab(t)
	call(b, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	b.open(r.url(false, "methods", ""))
	if !strings.Contains(b.printed(), "example/gold/news.mrg") {
		t.Error("the section of input files, which is one fold, is not printed")
	}
	const textWidth = 672 // of A4 within the margins, in pixels
	call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	b.do(chromedp.EmulateViewport(textWidth, 900))
	for _, page := range r.kinds(t) {
		b.open(r.url(false, page, ""))
		cut := eval[[]string](b, `[...document.querySelectorAll("figure table")]
			.filter((table) => table.getBoundingClientRect().right > innerWidth + 1).map((table) => table.closest("figure").id)`)
		if len(cut) > 0 {
			t.Errorf("on %s, %q run off the sheet", page, cut)
		}
	}
}

package browser

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// A publication is a small study whose site is served as GitHub Pages would: any file may be kept for ten minutes.
type publication struct {
	t        *testing.T
	dir, url string
}

func newPublication(t *testing.T) publication {
	dir := t.TempDir()
	files := http.FileServer(http.Dir(filepath.Join(dir, "site")))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "max-age=600")
		r.Header.Del("If-Modified-Since") // Two builds may fall within one second.
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return publication{t, dir, server.URL}
}

// publish builds the site of the given parsers of the example.
func (p publication) publish(parsers ...string) {
	p.t.Helper()
	if err := os.CopyFS(filepath.Join(p.dir, "example"), os.DirFS("../example")); err != nil && !os.IsExist(err) {
		p.t.Fatal(err)
	}
	text := "corpora: [{id: news, trees: example/gold/news.mrg}]\nanalyses: {bias: false}\nparsers:\n"
	for _, id := range parsers {
		text += "  - {id: " + id + ", output: example/outputs/" + id + "/news.mrg}\n"
	}
	manifest := filepath.Join(p.dir, "experiments.yaml")
	if err := os.WriteFile(manifest, []byte(text), 0o666); err != nil {
		p.t.Fatal(err)
	}
	if err := command(filepath.Join(scratch, "gen"), "build", manifest); err != nil {
		p.t.Fatal(err)
	}
}

func (p publication) visit(page string) *tab {
	b := newTab(p.t)
	b.mutex.Lock()
	b.server = p.url
	b.mutex.Unlock()
	b.open(p.url + "/" + page)
	return b
}

func TestARepublishedSiteIsNotMixedWithTheCachedOne(t *testing.T) {
	const widget = `[data-widget="compare"] `
	p := newPublication(t)
	p.publish("berkeley", "stanford-pcfg", "stanford-factored")
	b := p.visit("compare.html#a=stanford-pcfg&b=stanford-factored")
	b.shows(widget+"figcaption", "stanford-factored")

	// The new parser is the best, so every other moves down by one.
	p.publish("berkeley", "stanford-pcfg", "stanford-factored", "cj")
	b.do(chromedp.Reload())
	b.until(`document.querySelector('option[value="cj"]')`)
	b.fill(widget+`[name="a"]`, "berkeley")
	b.fill(widget+`[name="b"]`, "stanford-pcfg")
	b.shows(widget+"figcaption", "berkeley")
	b.shows(widget+"figcaption", "stanford-pcfg")
	if shown := strings.Join(b.texts(widget+"figcaption, .outdated"), " "); strings.Contains(shown, "factored") || strings.Contains(shown, "reload") {
		t.Errorf("the page shows %q", shown)
	}
}

func TestAPageWhoseDataIsGoneAsksForAReload(t *testing.T) {
	p := newPublication(t)
	p.publish("berkeley", "stanford-pcfg", "stanford-factored")
	b := p.visit("compare.html")
	if shown := b.texts(".outdated"); len(shown) > 0 {
		t.Errorf("a whole page says %q", shown)
	}

	p.publish("cj", "charniak", "berkeley")
	eval[chromedp.Void](b, `Promise.allSettled(
		Object.keys(JSON.parse(document.getElementById("_addresses").textContent)).map(Corral.unpack)).then(() => {})`)
	b.shows(".outdated", "reload")
	b.click(".outdated button")
	b.until(`document.querySelector('option[value="charniak"]')`)
	if shown := b.texts(".outdated"); len(shown) > 0 {
		t.Errorf("after the reload the page says %q", shown)
	}
}

package main

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/net/html"
)

var update = flag.Bool("update", false, "rewrite the golden files with what the command gives now")

// TestGolden pins what the pages say. Each testdata/golden/NAME.txtar is a small study, which is laid over a copy of
// the example. Its comment names the pages to pin, and testdata/golden/NAME/ has the text of each.
//
// After a change that is meant, run `go test ./cmd/gen -run Golden -update` and read the diff.
func TestGolden(t *testing.T) {
	studies, _ := filepath.Glob("testdata/golden/*.txtar")
	for _, path := range studies {
		folder := strings.TrimSuffix(path, ".txtar")
		t.Run(filepath.Base(folder), func(t *testing.T) {
			t.Parallel()
			got := pinnedPages(t, txtar.Parse([]byte(read(t, path))))
			if *update {
				rewriteFolder(t, folder, got)
			}
			want := files(t, folder)
			both := maps.Clone(want)
			maps.Copy(both, got)
			for _, name := range slices.Sorted(maps.Keys(both)) {
				if !bytes.Equal(got[name], want[name]) {
					changes := diff.Diff(filepath.Join(folder, name), want[name], "now", got[name])
					t.Errorf("the page has changed; if that is meant, run with -update\n%s", changes)
				}
			}
		})
	}
}

// pinnedPages builds a study and returns the text of the pages that its "pages:" lines name, by golden file.
func pinnedPages(t *testing.T, study *txtar.Archive) map[string][]byte {
	dir := copyOfExample(t)
	if err := os.Remove(filepath.Join(dir, "experiments.yaml")); err != nil {
		t.Fatal(err)
	}
	if err := txtar.Write(study, dir); err != nil {
		t.Fatal(err)
	}
	gen(t, "build", filepath.Join(dir, "experiments.yaml"))
	checkDeclared(t, read(t, filepath.Join(dir, "site", "data", "results.tsv")))

	pages := map[string][]byte{}
	for line := range strings.Lines(string(study.Comment)) {
		names, found := strings.CutPrefix(line, "pages:")
		if !found {
			continue
		}
		for name := range strings.FieldsSeq(names) {
			document, err := html.Parse(strings.NewReader(read(t, filepath.Join(dir, "site", name+".html"))))
			if err != nil {
				t.Fatal(err)
			}
			var text pageText
			text.block(elements(document, "main")[0])
			pages[name+".txt"] = text.Bytes()
		}
	}
	if len(pages) == 0 {
		t.Fatal("the study names no pages")
	}
	return pages
}

func rewriteFolder(t *testing.T, folder string, content map[string][]byte) {
	if err := os.RemoveAll(folder); err != nil {
		t.Fatal(err)
	}
	var archive txtar.Archive
	for name, data := range content {
		archive.Files = append(archive.Files, txtar.File{Name: name, Data: data})
	}
	if err := txtar.Write(&archive, folder); err != nil {
		t.Fatal(err)
	}
}

// These bounds keep the golden files short enough to review.
const (
	mostTabs    = 2  // of a set of tabs; the others are only named
	mostRows    = 6  // of the body of a table; the others are only counted
	mostColumns = 12 // of a row; the others are only counted
	linkedRows  = 2  // of the body of a table; in the others, links show no target
)

// A pageText is a page as plain text, with a line for each heading, paragraph, caption and row. It shows **bold**,
// ^flags^ and [links](their.html#targets), and leaves out drawings, controls and download links.
type pageText struct{ bytes.Buffer }

func (p *pageText) line(prefix, text string) {
	text = strings.Join(strings.Fields(text), " ")
	if text == "" {
		return
	}
	// Captions repeat from tab to tab, after their bold titles.
	title, rest, _ := strings.Cut(text, ".** ")
	if rest != "" && bytes.Contains(p.Bytes(), []byte(rest+"\n")) {
		text = title + ".** (as above)"
	}
	fmt.Fprintln(p, prefix+text)
}

func (p *pageText) block(n *html.Node) {
	switch {
	case n.Type != html.ElementNode || isLeftOut(n):
	case n.Data == "h1" || n.Data == "h2" || n.Data == "h3" || n.Data == "summary":
		p.line("\n# ", inlineText(n))
	case n.Data == "p" || n.Data == "figcaption" || n.Data == "dt" || n.Data == "pre":
		p.line("", inlineText(n))
	case n.Data == "li" || n.Data == "dd":
		p.line("- ", inlineText(n))
	case n.Data == "figure":
		p.line("\n", "["+attribute(n, "class")+" "+attribute(n, "id")+"]")
		p.children(n)
	case n.Data == "tr":
		p.line("| ", rowText(n))
	case n.Data == "tbody":
		p.rows(elements(n, "tr"))
	case hasClass(n, "tabs"):
		p.tabs(n)
	default:
		p.children(n)
	}
}

func (p *pageText) children(n *html.Node) {
	for child := range n.ChildNodes() {
		p.block(child)
	}
}

func (p *pageText) tabs(n *html.Node) {
	shown := 0
	for tab := range n.ChildNodes() {
		switch {
		case !hasClass(tab, "tab"):
		case shown < mostTabs:
			p.children(tab)
			shown++
		default:
			p.line("", inlineText(elements(tab, "p")[0])+" …")
		}
	}
}

func (p *pageText) rows(rows []*html.Node) {
	for i, row := range rows[:min(len(rows), mostRows)] {
		text := rowText(row)
		if i >= linkedRows {
			text = linkTarget.ReplaceAllString(text, "]")
		}
		p.line("| ", text)
	}
	if len(rows) > mostRows {
		fmt.Fprintf(p, "| … %d more\n", len(rows)-mostRows)
	}
}

var linkTarget = regexp.MustCompile(`\]\(\S+?\)`)

func rowText(n *html.Node) string {
	var cells []string
	for cell := range n.ChildNodes() {
		if cell.Type == html.ElementNode {
			cells = append(cells, inlineText(cell))
		}
	}
	if len(cells) > mostColumns {
		cells = append(cells[:mostColumns], fmt.Sprintf("… %d more", len(cells)-mostColumns))
	}
	return strings.Join(cells, " | ")
}

func inlineText(n *html.Node) string {
	if n.Type == html.TextNode {
		return n.Data
	}
	if isLeftOut(n) {
		return ""
	}
	var text string
	for child := range n.ChildNodes() {
		text += inlineText(child)
	}
	switch n.Data {
	case "b", "strong":
		return "**" + text + "**"
	case "sup":
		return "^" + text + "^"
	case "a":
		return "[" + text + "](" + attribute(n, "href") + ")"
	}
	return text
}

func isLeftOut(n *html.Node) bool {
	return slices.Contains([]string{"svg", "script", "style", "template", "nav"}, n.Data) ||
		slices.ContainsFunc([]string{"needs-script", "files", "inventory", "panels", "legend"}, func(class string) bool {
			return hasClass(n, class)
		})
}

func elements(root *html.Node, tag string) []*html.Node {
	var found []*html.Node
	for n := range root.Descendants() {
		if n.Type == html.ElementNode && n.Data == tag {
			found = append(found, n)
		}
	}
	return found
}

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func hasClass(n *html.Node, class string) bool {
	return slices.Contains(strings.Fields(attribute(n, "class")), class)
}

package site

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/page"
)

const (
	hostile = `=</script><img src=x>"&_%$#{}\^~[*]`
	foreign = "Hajič Þórð «Mąka» ș Việt Δ≤±†‡§▲ 中文 עברית ไทย λόγος слово 🙂"
)

// leaderboard has a column of every shade and a cell with every part.
func leaderboard() *page.Table {
	tie := page.Flag{Sign: "†", Meaning: "Tied with " + hostile}
	t := &page.Table{
		ID: "leaders", Title: "Leaders", Caption: page.Textf("How to read %v.", page.As(page.Code, hostile)), Notes: []page.Text{page.Plain(foreign)},
		Columns: []page.Column{
			{Title: "Rank", Format: page.Count}, {Title: "Parser", Meaning: hostile},
			{Title: "F1", Group: hostile, Format: page.Score, Best: page.Highest, Shade: page.Interval},
			{Title: "Errors", Group: hostile, Format: page.Count, Best: page.Lowest, Shade: page.Bar},
			{Title: "Change", Format: page.Signed, Shade: page.Diverging}, {Title: "p", Format: page.PValue, Flags: []page.Flag{{Sign: "u", Meaning: "Unofficial"}}},
		},
	}
	t.Add(page.Num(1), page.Str(hostile).Linked(page.Link{Page: page.Parser, Subject: "../A"}),
		page.Cell{IsNumber: true, Value: 91.23456, Low: 90, High: 92, Spread: 0.25}, page.Num(1200), page.Num(-1.5), page.Num(0.000086))
	t.Add(page.Num(2), page.Cell{Text: foreign, Detail: hostile, Link: page.Link{URL: "https://lab.example/parser"}},
		page.Cell{IsNumber: true, Value: 89, Low: 88, High: 90}.Flagged(tie), page.Num(1500), page.Num(0.75), page.Cell{})
	t.Rows = append(t.Rows, page.Row{Role: page.Header, Cells: []page.Cell{{}, page.Str("Min errors"), {}, page.Num(1200), {}, {}}})
	return t
}

func matrix(id string, size int) *page.Table {
	t := &page.Table{ID: id, Title: "Matrix", Matrix: true, Columns: []page.Column{{Title: "Parser"}}}
	for row := range size {
		t.Columns = append(t.Columns, page.Column{Title: "corpus " + letters(row), Format: page.Score, Shade: page.Heat, Best: page.Highest})
		cells := []page.Cell{page.Str("parser " + letters(row))}
		for column := range size {
			cells = append(cells, page.Num(row*column%97).Linked(page.Query{Corpus: letters(column), Parser: letters(row)}.Link()))
		}
		t.Add(cells...)
	}
	return t
}

// sample is a report with every kind of block, and hostile text wherever text goes.
func sample(intro page.Markdown) *page.Report {
	r := &page.Report{Title: hostile, Authors: []string{"The Secret Lab"}}
	r.Result("brackets", "news", "cj", "all", "f1", 91.23456)
	r.Result("brackets", page.Average, hostile, page.None, "matched", 12345678)
	r.Numbers = []page.Number{{ID: "best-f1", Meaning: "Two\nlines", Value: page.Num(91.23456), Format: page.Score}, {ID: "best", Value: page.Str(hostile)}}
	citation := page.Citation{Key: "zeman2018", Authors: []string{"Zeman, Daniel", "Hajič, Jan"}, Title: hostile, Venue: "CoNLL", Year: 2018}
	citation.Pages, citation.URL = "1–21", "https://lab.example/paper_1"
	r.Methods = []page.Method{{Citations: []page.Citation{citation}}, {Citations: []page.Citation{citation}}}
	r.Attachments = []page.Attachment{page.Attach("sentences/0", []string{hostile})}

	word := func(text string) *diagram.Node { return &diagram.Node{Label: "NN", Word: text} }
	example := &page.Example{ID: "leaders", Title: hostile, Panels: []diagram.Panel{
		{Title: hostile, Tree: &diagram.Node{Label: "NP", Mark: diagram.Extra, Kids: []*diagram.Node{word(hostile), word("中文")}}},
		{Arcs: &diagram.Arcs{Words: []diagram.Word{{Text: hostile}, {Text: "слово"}}, Above: []diagram.Arc{{Head: 1, Dependent: 2, Label: "a_b"}}}},
	}}
	figure := &page.Figure{ID: "by length", Title: hostile, Series: []page.Series{{Name: hostile, Points: []page.Point{{X: 1, Y: 2}, {X: 2, Y: 3}}}}}
	r.Page(page.Methods).Add("downloads", "Downloads", page.Downloads{})
	r.Page(page.Overview).Add("intro", "", intro, page.List{page.Textf("%v, %v, %v and %v",
		page.To(page.At(page.Scores, "leaders"), "leaders"), page.To(page.At(page.Grids, "x"), "left out"),
		page.To(page.Link{URL: "javascript:alert(1)"}, "script"), page.To(page.Link{URL: "https://lab.example/"}, "www.lab.example"))})
	r.Page(page.Scores).Add("all", hostile, leaderboard(), figure, page.Tabs{Label: hostile, Tabs: []page.Tab{
		{Title: hostile, Blocks: []page.Block{matrix("con", 2)}},
		{Title: "Two", Blocks: []page.Block{page.Folded{Title: hostile, Blocks: []page.Block{matrix("../../Leaders", 45)}}}},
	}}, &page.Table{ID: "empty", Columns: []page.Column{{Title: "Nothing"}}})
	r.Page(page.Sentences).Add("explorer", "", page.Widget{Name: "sentences", Fallback: page.Plain(hostile)})
	for _, id := range []string{"../A", "../a", "中文"} {
		r.PageAbout(page.Parser, id, hostile).Add("about", "", page.Facts{{Name: hostile, Value: page.Plain(hostile)}}, page.Gallery{example})
	}
	return r
}

// written builds a site, and returns its folder and its files by name.
func written(t *testing.T, r *page.Report, options Options) (string, map[string]string) {
	t.Helper()
	dir, files := filepath.Join(t.TempDir(), "site"), map[string]string{}
	if err := Write(dir, r, options); err != nil {
		t.Fatal(err)
	}
	if err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(text)
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return dir, files
}

func singleFile(t *testing.T, r *page.Report, options Options) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "report.html")
	file, err := WriteFile(path, r, options)
	text, _ := os.ReadFile(path)
	if err != nil || file.Size != len(text) {
		t.Fatalf("size %d of %d: %v", file.Size, len(text), err)
	}
	return string(text)
}

func has(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("lacks %s in\n%s", part, text[:min(len(text), 6000)])
		}
	}
}

func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if at := strings.Index(text, part); at >= 0 {
			t.Errorf("has %s in %s", part, text[max(at-80, 0):min(at+80, len(text))])
		}
	}
}

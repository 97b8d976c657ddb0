package site

import (
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/page"
)

func TestTablesShowEveryPart(t *testing.T) {
	_, files := written(t, sample(page.Markdown{}), Options{})
	has(t, files["scores.html"],
		`<figure class="table" id="leaders">`, "Table\u00a01. Leaders.", "Table\u00a02a.", "<b>Matrix.</b>", "Table\u00a03.", "Figure\u00a01.",
		`<th colspan="2" scope="colgroup">`, `<tbody class="fixed">`,
		`style="--v:81;--low:50;--high:100"><b>91.23</b> <small class="range">±0.25, 90.00–92.00</small>`,
		`<td class="bar" style="--v:0"><b>1,200</b></td>`, `<td class="bar" style="--v:100">1,500</td>`,
		`<td class="heat below" style="--v:100">−1.50</td>`, `<td class="heat" style="--v:50">+0.75</td>`,
		`<span class="absent">–</span>`, "<sup>†</sup> Tied with", `p<sup title="Unofficial">u</sup>`, "<sup>u</sup> Unofficial.",
		`href="sentences.html#corpus=b&amp;parser=a"`)
}

func TestFoldsLeaveNoGapInTheNumbers(t *testing.T) {
	r := &page.Report{}
	r.Page(page.Scores).Add("all", "", matrix("a", 2), page.Folded{Title: "More", Blocks: []page.Block{matrix("b", 2)}}, matrix("c", 2))
	_, files := written(t, r, Options{})
	has(t, files["scores.html"], "Table\u00a01.", "Table\u00a02.")
	lacks(t, files["scores.html"], "Table\u00a03.")
}

func TestAPageCanStandInAListOfItsOwn(t *testing.T) {
	r := &page.Report{}
	for _, id := range []string{"a", "b", "c"} {
		r.PageAbout(page.Parser, id, id)
	}
	r.Find(page.Parser, "b").List = "Other settings"
	_, files := written(t, r, Options{})
	has(t, files["index.html"], `Parsers <span class="muted">2<`, `Other settings <span class="muted">1<`)
}

func TestLinksThatLeadNowhereAreText(t *testing.T) {
	r := sample(page.Markdown{})
	_, files := written(t, r, Options{})
	has(t, files["index.html"], `<a href="scores.html#leaders">leaders</a>, left out, script and <a href="https://lab.example/">`)
	has(t, singleFile(t, r, Options{}), `<a href="#scores/leaders">leaders</a>, left out, script and`, `id="scores/leaders"`)
}

func TestHostileTextStaysText(t *testing.T) {
	r := sample(page.Markdown{})
	_, files := written(t, r, Options{})
	files["single.html"] = singleFile(t, r, Options{})
	for name, text := range files {
		if strings.HasSuffix(name, ".html") || strings.HasSuffix(name, ".svg") {
			lacks(t, text, "<img src=x", "=</script>", "javascript:alert")
		}
		if strings.HasSuffix(name, ".tsv") {
			lacks(t, "\n"+text, "\t=", "\n=")
		}
	}
	has(t, files["data/results.tsv"], "analysis\tcorpus\tparser\titem\tmetric\tvalue\n",
		"brackets\tnews\tcj\tall\tf1\t91.23456\n", "brackets\t*\t'"+hostile+"\t-\tmatched\t12345678\n")
}

func TestTSVHasAColumnForEachPartOfACell(t *testing.T) {
	_, files := written(t, sample(page.Markdown{}), Options{})
	got := strings.NewReplacer(hostile, "H", foreign, "F", "\t", "|").Replace(files["data/tables/leaders.tsv"])
	want := `Rank|Parser|Parser detail|'H F1|'H F1 low|'H F1 high|'H F1 sd|'H F1 flags|'H Errors|Change|p
|Min errors|||||||1200||
1|'H||91.23456|90|92|0.25||1200|-1.5|0.000086
2|F|'H|89|88|90||Tied with H|1500|0.75|
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestAnonymousDropsAuthorsAndOutsideLinks(t *testing.T) {
	r := sample(page.Markdown{Source: "See [our code](https://lab.example/code), https://lab.example/x, me@lab.example and ![logo](//lab.example/a.png)."})
	_, named := written(t, r, Options{})
	has(t, named["index.html"], "The Secret Lab", `<a href="https://lab.example/code">`, `href="mailto:me@lab.example"`)
	_, files := written(t, r, Options{Anonymous: true})
	has(t, files["index.html"], "See our code, [link removed], [link removed] and logo.")
	files["single"] = singleFile(t, r, Options{Anonymous: true})
	for _, text := range files {
		lacks(t, text, "Secret Lab", "lab.example")
	}
}

func TestAnonymousDropsAddressesWhereverTheyStand(t *testing.T) {
	dir := fixture.Folder(t, map[string]string{"a.svg": `<svg xmlns="http://www.w3.org/2000/svg"><!-- /home/ourlab --></svg>`})
	r := sample(page.Markdown{Dir: dir, Source: `## [Code](https://example.org/ourlab)

[**example.org/our_lab_x/ourlab**](#intro), [OurLab/parser](https://example.org/ourlab/parser), ourlab&#64;example.org,
<a href="https://example.org/ourlab">raw</a>, ![by ourlab.example.org](a.svg), ` + "`git clone git@example.org:ourlab/x`" + `

    curl https://example.org/ourlab

<div>example.org/ourlab</div>

It reaches {{number best-f1}} with eval.pl.
`})
	warnings := &page.Table{ID: "warnings", Columns: []page.Column{{Title: "Message"}}}
	warnings.Add(page.Str("line 1 is not a tree: Loading https://example.org/ourlab/model"))
	r.Page(page.Methods).Add("warnings", "", page.Folded{Blocks: []page.Block{warnings}})
	_, files := written(t, r, Options{Anonymous: true})
	has(t, files["index.html"], ">Code</h2>", "git clone [link removed]", "It reaches 91.23 with eval.pl.")
	for _, text := range files {
		lacks(t, strings.ToLower(text), "ourlab")
	}
}

func TestAnImageOfTheProseIsAnInput(t *testing.T) {
	dir := fixture.Folder(t, map[string]string{"a.png": "\x89PNG picture", ".corral-files": "a.png\n"})
	if err := Write(dir, sample(page.Markdown{Dir: dir, Source: "![](a.png)"}), Options{}); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Join(dir, "a.png")); err != nil {
		t.Error(err)
	}
}

func TestTheBytesDoNotDependOnTheCores(t *testing.T) {
	build := func(cores int) map[string]string {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		r := sample(page.Markdown{Source: "{{table leaders}}"})
		_, files := written(t, r, Options{})
		files["single"] = singleFile(t, r, Options{})
		return files
	}
	if !maps.Equal(build(1), build(8)) {
		t.Error("the builds differ")
	}
}

func BenchmarkWrite(b *testing.B) {
	r := &page.Report{}
	r.Page(page.Sentences)
	for n := range 100 {
		for m := range 10 {
			r.PageAbout(page.Corpus, letters(n), letters(n)).Add("all", "", matrix(letters(n)+" "+letters(m), 26))
		}
	}
	dir := b.TempDir()
	for b.Loop() {
		if err := Write(dir, r, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

func TestAnAssetsAddressChangesWithItsContent(t *testing.T) {
	r := sample(page.Markdown{})
	_, before := written(t, r, Options{})
	r.Attachments[0] = page.Attach(r.Attachments[0].Name, "other data")
	_, after := written(t, r, Options{})
	for name, content := range before {
		if strings.HasPrefix(name, "assets/") && after[name] != "" && after[name] != content {
			t.Errorf("%s has changed, but its address has not", name)
		}
	}
	loaded := regexp.MustCompile(`"(assets/[^"]*)"`)
	for _, files := range []map[string]string{before, after} {
		has(t, files["sentences.html"], `"sentences/0":"assets/data/sentences/0.`)
		has(t, files["scores.html"], `"assets/third_party/echarts/echarts.min.`)
		for _, match := range loaded.FindAllStringSubmatch(files["sentences.html"]+files["scores.html"], -1) {
			if files[match[1]] == "" {
				t.Errorf("a page loads %s, which the site lacks", match[1])
			}
		}
	}
	if before["scores.html"] != after["scores.html"] {
		t.Error("a page without a widget changed with a widget's data")
	}
}

func TestALinkCanNameATabARowAndAFiguresSeries(t *testing.T) {
	r := sample(page.Markdown{})
	r.Page(page.Bias).Add("patterns", "", page.Tabs{Tabs: []page.Tab{{Title: "First"}, {ID: "of-b", Title: "Second"}}})
	r.Page(page.Overview).Add("links", "", page.Text{
		page.To(page.At(page.Bias, "of-b"), "tab"),
		page.To(page.At(page.Scores, "leaders").Marking("A & B", "C"), "rows"),
		page.To(page.At(page.Scores, "by length").Showing("A"), "series"),
	})
	_, files := written(t, r, Options{})
	has(t, files["index.html"], `"bias.html#of-b"`, `"scores.html#at=leaders&amp;row=A+%26+B&amp;row=C"`,
		`"scores.html#at=by-length&amp;series.by-length=A"`)
	has(t, files["bias.html"], `<div class="tab chosen" id="patterns-first">`, `<div class="tab" id="of-b">`)
}

func TestTheMenuIsGroupedByQuestion(t *testing.T) {
	_, files := written(t, sample(page.Markdown{}), Options{})
	has(t, files["index.html"], "<ul aria-label=\"Who is ahead?\">\n<li><a href=\"scores.html\">Scores</a></li>\n</ul>")
	lacks(t, files["index.html"], "What goes wrong?")
}

func TestAFailedSystemDoesNotSqueezeTheOthersIntervals(t *testing.T) {
	table := &page.Table{ID: "board", Columns: []page.Column{{Title: "Parser"}, {Title: "LAS", Format: page.Score, Shade: page.Interval}}}
	for _, score := range []float64{75, 74, 73, 72, 71, 70, 67, 2} {
		table.Add(page.Str("p"), page.Cell{IsNumber: true, Value: score, Low: score - 1, High: score + 1})
	}
	r := &page.Report{}
	r.Page(page.Scores).Add("all", "", table)
	_, files := written(t, r, Options{})
	has(t, files["scores.html"], `style="--v:10;--low:0;--high:20">67.00`, `1.00–3.00</small><i class="below">`, "An arrowhead stands for")
}

func TestTheSingleFileGivesUpNoMoreThanItsBudgetNeeds(t *testing.T) {
	const perParser = 100_000
	sentences := &store.Store{Layers: [][]store.Layer{{{Scale: "trees"}}}}
	sentences.Corpora = []store.Corpus{{ID: "news"}}
	var links page.Text
	for _, id := range []string{"best", "second", "worst"} {
		records := make([]byte, perParser)
		_, _ = rand.NewChaCha8([32]byte{id[0]}).Read(records) // It never fails.
		layer := &sentences.Layers[0][0]
		layer.Outputs = append(layer.Outputs, store.Output{Parser: id, Records: records})
		sentences.Parsers = append(sentences.Parsers, store.Parser{ID: id})
		links = append(links, page.To(page.Query{Parser: id}.Link(), "the count of "+id))
	}
	bundled := func(budget int) string {
		r := sample(page.Markdown{})
		r.Sentences = sentences
		r.Page(page.Overview).Add("counts", "", links)
		r.PageAbout(page.Corpus, "news", "News").Add("all", "", matrix("large", 30))
		s, err := newSite(r, Options{}, true)
		if err != nil {
			t.Fatal(err)
		}
		text, err := s.bundleWithin(budget, perParser/10)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	whole := bundled(SingleFileBudget)
	has(t, whole, `<article id="corpus-news"`, "parser=worst")
	packed := bundled(len(whole) - 1)
	has(t, packed, `<article id="index"`, `data-pack="_pages"`, "<noscript>", "parser=worst")
	lacks(t, packed, `<article id="corpus-news"`)
	budget := len(packed) - perParser
	cut := bundled(budget)
	has(t, cut, "parser=best", "parser=second", "the count of worst")
	lacks(t, cut, "parser=worst")
	if len(cut) > budget {
		t.Errorf("%d bytes for a budget of %d", len(cut), budget)
	}
}

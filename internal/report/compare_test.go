package report

import (
	"fmt"
	"html"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/engine/pair"
	"github.com/corral/corral/internal/engine/pairwidget"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis/analysistest"
)

// pairStudy has both kinds, runs, a grid, missing outputs, groups, a development corpus and a hidden one.
const pairStudy = `
corpora:
  - {id: news, trees: EXAMPLE/gold/news.mrg, dependencies: EXAMPLE/gold/news.conll, scheme: stanford, role: dev}
  - {id: web, trees: EXAMPLE/gold/web.mrg, dependencies: EXAMPLE/gold/web.conll, scheme: stanford}
  - {id: fiction, trees: EXAMPLE/gold/fiction.mrg, dependencies: EXAMPLE/gold/fiction.conll, scheme: stanford, text: hidden}
groups: {prose: [news, fiction]}
analyses: {significance: {resamples: 400, seed: 7}, bias: off, errors: off, combination: off, constructions: off}
parsers:
  - {id: cj, output: "EXAMPLE/outputs/cj/{corpus}.mrg"}
  - {id: stanford, output: "EXAMPLE/outputs/stanford-{run}/{corpus}.mrg"}
  - {id: partial, output: {web: EXAMPLE/outputs/berkeley/web.mrg}}
  - {id: malt, grid: {system: [eager, standard, svm]}, output: "EXAMPLE/outputs/malt-{system}/{corpus}.conll"}
  - {id: mst1, name: "<MST>", output: "EXAMPLE/outputs/mst1/{corpus}.conll"}
  - {id: mst2, output: "EXAMPLE/outputs/mst2/{corpus}.conll"}
  - {id: paper, reported: {web: {F1: 90}}}
`

// A comparePage is the page's widget at rest, with the HTML of each of its regions.
type comparePage struct {
	*pairwidget.Widget
	report  *page.Report
	regions map[string]string
}

func openCompare(r *page.Report) *comparePage {
	return &comparePage{pairwidget.New(analysistest.Attachment(r, pair.CatalogFile)), r, map[string]string{}}
}

func (p *comparePage) visit(address string) {
	links := pair.Links{Pages: []pair.Address{{Page: page.Sentences, Before: "sentences.html#"}}}
	if p.report.Sentences != nil {
		links.Sentences = &p.report.Sentences.Catalog
	}
	p.Show(address)
	for _, name := range p.Needs() {
		data := analysistest.Attachment(p.report, name)
		if name == pair.LinksFile {
			data = links.Bytes()
		}
		p.Load(name, data)
	}
	for working := true; working; working = p.Step() {
		p.update()
	}
	p.update()
}

func (p *comparePage) update() {
	for name, content := range p.Changes() {
		p.regions[name] = content
	}
}

var tags = regexp.MustCompile(`<[^>]*>`)

func (p *comparePage) says() string {
	text := tags.ReplaceAllString(p.regions["notice"]+" "+p.regions["verdict"]+" "+p.regions["progress"], "")
	return strings.TrimSpace(html.UnescapeString(text))
}

func TestCompareSaysWhatTheAddressAsks(t *testing.T) {
	const lasVerdict = "mst2 and <MST> cannot be told apart in LAS, averaged over 2 corpora, " +
		"allowing for all 3 pairs. The difference is 0.03 points (95% interval −0.78 to 0.95)."
	p := openCompare(reportOnExample(t, pairStudy))
	for _, c := range []struct{ address, want string }{
		{"a=mst2&b=cj&corpus=fiction", "cj is ahead of mst2 in SD basic, on fiction, by 13.01 points (95% interval 10.77 to 15.59)."},
		{"b=mst1", lasVerdict},
		{"a=mst1&b=mst2&metric=F1", "<MST> and mst2 do not both have F1, so they are compared by LAS. " + lasVerdict},
		{"a=mst1&b=mst2&metric=UAS&corpus=web", "mst2 and <MST> cannot be told apart in UAS, on web, " +
			"allowing for all 3 pairs. The difference is 0.84 points (95% interval −0.59 to 2.36)."},
		{"a=mst2&b=mst1&corpus=*prose", "<MST> and mst2 cannot be told apart in LAS, on fiction, " +
			"allowing for all 3 pairs. The difference is 0.29 points (95% interval −0.83 to 1.29)."},
		{"a=malt-systemeager&b=malt-systemstandard", "malt, system = standard and malt, system = eager cannot be told apart " +
			"in LAS, averaged over 2 corpora, allowing for all 10 pairs. The difference is 0.46 points (95% interval −0.94 to 1.69)."},
		{"a=cj&b=cj", "Choose two different parsers."},
		{"a=cj&b=paper", "paper has only published scores, which cannot be tested."},
		{"a=%3Cx%3E&b=cj&metric=BLEU&corpus=wsj",
			"There is no parser “<x>”. No parsers are ranked by a metric “BLEU”. There is no corpus or group “wsj”."},
	} {
		p.visit(c.address)
		if got := p.says(); got != c.want {
			t.Errorf("%s says\n%s\nwant\n%s", c.address, got, c.want)
		}
		if hasTables := p.regions["tables"] != ""; p.Busy() || hasTables != (p.regions["verdict"] != "") {
			t.Errorf("%s is busy, or has tables without a verdict", c.address)
		}
		for _, content := range p.regions {
			if strings.Contains(content, "<MST>") || strings.Contains(content, "<x>") || strings.Contains(content, "…") {
				t.Errorf("%s shows %s", c.address, content)
			}
		}
	}
}

func TestCompareLinksAndDownloads(t *testing.T) {
	r := reportOnExample(t, pairStudy)
	if counts := analysistest.FollowLinks(t, r, analysistest.Every); counts < 500 {
		t.Errorf("only %d counts have links", counts)
	}
	p := openCompare(r)
	p.visit("a=mst1&b=cj&corpus=web")
	tables := html.UnescapeString(p.regions["tables"])
	if !strings.Contains(tables, `"sentences.html#corpus=web&parser=cj&scale=stanford&versus=mst1"`) {
		t.Errorf("the sentences that cj wins on the common scale have no link in %s", tables)
	}
	if strings.Contains(tables, "corpus=fiction") {
		t.Error("a count on the hidden corpus has a link")
	}
	for href, want := range map[string]string{
		"compare-cj-mst1-web-corpora.tsv":  "\nfiction\t",
		"compare-cj-mst1-web-mistakes.tex": `\label{tab:compare-cj-mst1-web-mistakes}`,
	} {
		name, content := p.File(href)
		if !strings.Contains(tables, `href="`+href) || name != href || !strings.Contains(string(content), want) {
			t.Errorf("%s is saved as %q: %s", href, name, content)
		}
	}
}

// checkAgainstRankings holds the page's own test of each pair to the one in results.tsv,
// which the build has made for all parsers together. It returns how many pairs it has checked.
func checkAgainstRankings(t *testing.T, r *page.Report, every int) (checked int) {
	t.Helper()
	stored := analysistest.Pairs(r)
	for i, row := range r.Results {
		if !strings.HasSuffix(row.Analysis, "significance") || row.Metric != "difference" || i/5%every != 0 {
			continue
		}
		a, b, _ := strings.Cut(row.Parser, ">")
		c, err := stored.Start(pair.Choice{A: b, B: a, Metric: row.Item, Corpus: row.Corpus})
		if err != nil || c.Notice != "" {
			t.Fatalf("%v: %v", row, err)
		}
		for c.Step() {
		}
		cells := c.Tables("")[0].Rows[0].Cells
		got := []float64{cells[3].Value, cells[3].Low, cells[3].High, cells[4].Value, cells[5].Value}
		for j, want := range r.Results[i : i+len(got)] {
			if c.Choice().A == a && math.Abs(got[j]-want.Value) > 1e-9*math.Abs(want.Value) {
				t.Errorf("%v is %v on Compare", want, got[j])
			}
		}
		checked++
	}
	return checked
}

func TestCompareRepeatsTheTestsOfRankings(t *testing.T) {
	shown := strings.Replace(pairStudy, ", text: hidden", "", 1) // Then the page runs every test itself.
	for _, manifest := range []string{pairStudy, shown, shown + "scoring: {average: groups}"} {
		if checked := checkAgainstRankings(t, reportOnExample(t, manifest), 1); checked < 30 {
			t.Errorf("only %d pairs were checked", checked)
		}
	}
}

func TestTwoSettingsOfAGridAreAdjustedByBonferroni(t *testing.T) {
	stored := analysistest.Pairs(reportOnExample(t, pairStudy))
	c, _ := stored.Start(pair.Choice{A: "malt-systemeager", B: "malt-systemsvm", Corpus: "web"})
	for c.Step() {
	}
	for _, row := range c.Tables("")[0].Rows {
		p, adjusted := row.Cells[4], row.Cells[5]
		if adjusted.Value != min(1, 10*p.Value) || len(adjusted.Flags) != 1 || adjusted.Flags[0].Sign != "b" {
			t.Errorf("among five parsers, p = %g is adjusted to %+v", p.Value, adjusted)
		}
	}
}

func TestAStudyOfOneGridComparesItsCheckpoints(t *testing.T) {
	files := map[string]string{}
	for step, wrongHeads := range []int{60, 3, 30, 6} {
		files[fmt.Sprint("step", step)] = taskArcs(wrongHeads, 0)
	}
	files["gold"] = taskArcs(0, 0)
	files["experiments.yaml"] = `
corpora: [{id: c, dependencies: gold}]
parsers: [{id: run, grid: {step: [0, 1, 2, 3]}, output: "step{step}"}]`
	r := analysistest.Report(t, analyses(), files)
	verdict := r.Find(page.Compare, "").Sections[0].Blocks[1].(page.Text).String()
	if want := "run, step = 1 and run, step = 3 cannot be told apart in LAS, on c, allowing for all 6 pairs."; !strings.HasPrefix(verdict, want) {
		t.Errorf("the page opens with %q", verdict)
	}
	p := openCompare(r)
	p.visit("a=run-step0&b=run-step2")
	if !strings.HasPrefix(p.says(), "run, step = 2 is ahead of run, step = 0 in LAS, on c, by 10.00 points") {
		t.Errorf("two other checkpoints: %s", p.says())
	}
}

func TestReferenceCompareRepeatsTheTestsOfRankings(t *testing.T) {
	checkAgainstRankings(t, reportOf(t, fixture.Reference(t, "studies/conll18/experiments.yaml")), 97)
}

// A study that is slow to resample stores the tests of near rivals, which must change nothing.
func TestStoredTestsAreThoseThatThePageWouldRun(t *testing.T) {
	manifest := "analyses: {significance: {resamples: 110000}}\nparsers: [{id: z, output: 30-0}, {id: x, output: 0-45}, {id: y, output: 6-0}]"
	stored := analysistest.Pairs(task(t, manifest, nil))
	var tables [2]string
	for i := range tables {
		c, _ := stored.Start(pair.Choice{A: "x", B: "z"})
		if isStored := c.Left() == 0; isStored != (i == 0) {
			t.Fatalf("round %d has %d corpora to resample", i, c.Left())
		}
		for c.Step() {
		}
		for _, row := range c.Tables("")[0].Rows {
			tables[i] += fmt.Sprintln(row.Cells[3].Value, row.Cells[3].Low, row.Cells[3].High, row.Cells[4].Value)
		}
		for _, results := range stored.Results {
			results.Tests = nil
		}
	}
	if tables[0] != tables[1] {
		t.Errorf("stored:\n%srun:\n%s", tables[0], tables[1])
	}
}

func TestWhatIsStoredOfAHiddenCorpusHasNoOrder(t *testing.T) {
	sources := map[string]string{"gold": "gold", "a": "outputs/cj", "b": "outputs/berkeley"}
	stored := func(text string, reversed bool) (content string) {
		files := map[string]string{"experiments.yaml": "corpora: [{id: c, trees: gold" + text + "}]\n" +
			"parsers: [{id: a, output: a}, {id: b, output: b}]"}
		for name, folder := range sources {
			trees := fixture.Trees(t, fixture.Path(t, "example/"+folder+"/web.mrg"))
			if reversed {
				slices.Reverse(trees)
			}
			for _, tree := range trees {
				files[name] += tree.String() + "\n"
			}
		}
		pairs := analysistest.Pairs(analysistest.Report(t, analyses(), files))
		for _, results := range pairs.Results {
			content += fmt.Sprint(pairs.Corpora[0].Gold, results.Outputs[0].Counts, results.Outputs[0].Errors)
		}
		return content
	}
	if stored("", false) == stored("", true) {
		t.Fatal("the counts of a shown corpus were not read")
	}
	if stored(", text: hidden", false) != stored(", text: hidden", true) {
		t.Error("the stored counts of a hidden corpus tell the order of its sentences")
	}
}

func TestTypesOfMistakeHoldNoWord(t *testing.T) {
	stored := analysistest.Pairs(reportOnExample(t, pairStudy))
	content := ""
	for _, corpus := range stored.Corpora {
		for _, cases := range corpus.Cases {
			content += string(cases.Section.Inflate())
		}
	}
	if !strings.Contains(content, "ROOT") {
		t.Fatal("the types of mistake were not read")
	}
	for _, tree := range fixture.Trees(t, fixture.Path(t, "example/gold/fiction.mrg")) {
		for _, word := range tree.Words {
			if len(word.String()) > 6 && strings.Contains(content, word.String()) {
				t.Errorf("the data holds %q", word)
			}
		}
	}
}

func TestWhatCompareStoresGrowsWithTheParsers(t *testing.T) {
	size := func(parsers int) (bytes int) {
		manifest := "corpora: [{id: c, dependencies: 0}]\nanalyses: {significance: {resamples: 100}, bias: off}\nparsers:\n"
		files := map[string]string{}
		for i := range parsers {
			manifest += fmt.Sprintf("  - {id: p%d, output: %d}\n", i, i%10)
			files[fmt.Sprint(i%10)] = taskArcs(i%10*5, i%10)
		}
		files["experiments.yaml"] = manifest
		r := reportOf(t, filepath.Join(fixture.Folder(t, files), "experiments.yaml"))
		last := fmt.Sprint("p", parsers-1)
		p := openCompare(r)
		p.visit("a=" + last + "&b=p0")
		if !strings.HasPrefix(p.says(), "p0 is ahead of "+last) {
			t.Errorf("the first and the last of %d parsers: %s", parsers, p.says())
		}
		for _, a := range r.Attachments {
			if strings.HasPrefix(a.Name, "compare/") {
				bytes += len(a.Gzip)
			}
		}
		return bytes
	}
	if few, many := size(20), size(100); many > 5*few {
		t.Errorf("20 parsers take %d bytes, and 100 take %d", few, many)
	}
}

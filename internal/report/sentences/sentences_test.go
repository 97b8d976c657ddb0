package sentences_test

import (
	"bytes"
	"flag"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/engine/widget"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report"
	"github.com/corral/corral/internal/report/analysis/analysistest"
	"github.com/corral/corral/internal/study"
)

func build(t *testing.T, path string) *page.Report {
	t.Helper()
	s := analysistest.Open(t, path, report.Names())
	r, err := report.Build(s, func(*study.Corpus) {})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// buildFiles builds a study whose manifest may name the example's files as EXAMPLE/….
func buildFiles(t *testing.T, files map[string]string) *page.Report {
	t.Helper()
	example := filepath.ToSlash(fixture.Path(t, "example"))
	files["experiments.yaml"] = strings.ReplaceAll(files["experiments.yaml"], "EXAMPLE", example)
	return build(t, filepath.Join(fixture.Folder(t, files), "experiments.yaml"))
}

func followLinks(t *testing.T, r *page.Report, leastCounts int) {
	t.Helper()
	counts := analysistest.FollowLinks(t, r, analysistest.Every)
	t.Logf("followed %d counts", counts)
	if counts < leastCounts {
		t.Errorf("only %d counts have links", counts)
	}
}

func TestEveryCountOfTheExampleOpensItsSentences(t *testing.T) {
	followLinks(t, build(t, fixture.Path(t, "experiments.yaml")), 5000)
}

var allLinks = flag.Bool("all-links", false, "follow all links of conll18 but those to patterns, which is slow, and not a sample")

func TestReferenceEveryCountOpensItsSentences(t *testing.T) {
	for _, name := range []string{"conll18", "gum", "gum-ud"} {
		t.Run(name, func(t *testing.T) {
			r := build(t, fixture.Reference(t, "studies/"+name+"/experiments.yaml"))
			most := analysistest.Every
			if name == "conll18" && !*allLinks {
				most = 1000
			}
			counts := analysistest.FollowLinks(t, r, most)
			t.Logf("followed %d counts", counts)
			if counts < 100 {
				t.Errorf("only %d counts have links", counts)
			}
		})
	}
}

// withRuns has a development corpus, a group, runs of which one is missing, and missing outputs.
const withRuns = `
corpora:
  - {id: news, trees: EXAMPLE/gold/news.mrg, dependencies: EXAMPLE/gold/news.conll, scheme: stanford, role: dev}
  - {id: web, trees: EXAMPLE/gold/web.mrg, dependencies: EXAMPLE/gold/web.conll, scheme: stanford}
  - {id: fiction, trees: EXAMPLE/gold/fiction.mrg, dependencies: EXAMPLE/gold/fiction.conll, scheme: stanford}
groups: {prose: [news, fiction]}
slices: {question: {pattern: SQ}}
analyses: {significance: {resamples: 100}}
parsers:
  - {id: seeds, output: "seeds/{run}/{corpus}.mrg", nbest: "EXAMPLE/outputs/cj/{corpus}.nbest.gz"}
  - {id: pcfg, output: "EXAMPLE/outputs/stanford-pcfg/{corpus}.mrg"}
  - {id: partial, output: {web: EXAMPLE/outputs/stanford-factored/web.mrg}}
  - {id: malt, output: "EXAMPLE/outputs/malt-{run}/{corpus}.conll"}
  - {id: mst, output: {news: EXAMPLE/outputs/mst1/news.conll, web: EXAMPLE/outputs/mst1/web.conll}}
  - {id: mst2, output: "EXAMPLE/outputs/mst2/{corpus}.conll"}
`

// buildWithRuns builds that study, with more settings for its analyses.
func buildWithRuns(t *testing.T, analyses string) *page.Report {
	files := map[string]string{"experiments.yaml": strings.Replace(withRuns, "analyses: {", "analyses: {"+analyses, 1)}
	for run, parser := range []string{"cj", "cj-t10", "berkeley"} {
		for _, corpus := range []string{"news", "web", "fiction"} {
			text, err := os.ReadFile(fixture.Path(t, "example/outputs/"+parser+"/"+corpus+".mrg"))
			if err != nil {
				t.Fatal(err)
			}
			files[fmt.Sprintf("seeds/%d/%s.mrg", run+1, corpus)] = string(text)
		}
	}
	delete(files, "seeds/1/web.mrg")
	return buildFiles(t, files)
}

// A visit is the page at rest, with the text of each of its regions.
type visit struct {
	*widget.Widget
	files   map[string][]byte
	regions map[string]string
}

func open(r *page.Report, address string) *visit {
	files := r.Sentences.Files()
	v := &visit{widget.New(files[store.CatalogFile]), files, map[string]string{}}
	v.Show(address)
	return v
}

var tags = regexp.MustCompile(`<[^>]*>`)

func (v *visit) html(region string) string {
	for v.Busy() {
		for _, name := range v.Needs() {
			v.Load(name, v.files[name])
		}
		v.Step()
	}
	for name, content := range v.Changes() {
		v.regions[name] = content
	}
	return v.regions[region]
}

func (v *visit) text(region string) string { return tags.ReplaceAllString(v.html(region), "") }

func TestDevelopmentCorporaAndRuns(t *testing.T) {
	r := buildWithRuns(t, "")
	followLinks(t, r, 1000)
	for address, want := range map[string]string{
		"corpus=*":                           `^300 sentences\.$`,
		"parser=pcfg&mark=error:pp":          `^PP attachment: \d+ errors, \d+ brackets, in \d+ sentences\.$`,
		"parser=seeds&mark=label:NP&run=2":   `^Extra or missing NP: \d+ brackets in \d+ sentences\.$`,
		"parser=seeds&mark=error:pp":         `, over 3 runs: a mean of [\d.]+ errors, [\d.]+ brackets\.$`,
		"parser=pcfg&mark=arc:root":          `The mark “arc:root” does not apply to these parses\.$`,
		"parser=nobody&corpus=nowhere":       `There is no corpus “nowhere”\. There is no parser “nobody”\.$`,
		"parser=pcfg&versus=mst2&corpus=web": `^\d+ sentences\.$`,
	} {
		if got := open(r, address).text("total"); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%s says %q", address, got)
		}
	}
}

func TestTheOpenSentenceStaysOpen(t *testing.T) {
	v := open(buildWithRuns(t, ""), "parser=pcfg&corpus=fiction&mark=error:pp")
	sentence, _, _ := strings.Cut(v.text("sentence"), " words")
	for _, c := range []struct{ key, value, drawn string }{
		{"versus", "seeds", "seeds, run 1: "}, {"versus", "mst2", "mst2: "}, {"versus", "", "pcfg: "},
		{"parser", "partial", "partial: no valid output"}, {"parser", "malt", "malt, run "}, {"run", "2", "malt, run 2: "},
	} {
		v.Edit(c.key, c.value)
		if got := v.text("sentence"); !strings.HasPrefix(got, sentence) || !strings.Contains(v.text("stage"), c.drawn) {
			t.Errorf("%s=%s goes from %q to %q, and draws %q", c.key, c.value, sentence, got, v.text("stage"))
		}
	}
	if name, _ := v.File("tex"); !regexp.MustCompile(`^fiction-\d+-malt-run-2\.tex$`).MatchString(name) {
		t.Errorf("the view saves as %s", name)
	}
}

func TestALimitKeepsWholeParsersAndOnlyTheirLinks(t *testing.T) {
	r := buildWithRuns(t, "sentences: {drawings: 3000}, ")
	followLinks(t, r, 100)
	if total := r.Sentences.Total(store.Parses); total > 3000 || r.Sentences.Opens(query.Query{Parser: "partial"}) {
		t.Errorf("the page has %d parses", total)
	}
	if got := open(r, "parser=partial").text("total"); !strings.Contains(got, "The parses of partial are left out") {
		t.Errorf("the page says %q", got)
	}
}

func conllu(words ...string) string {
	var rows string
	for i, word := range words {
		form, lemma, _ := strings.Cut(word, "/")
		rows += fmt.Sprintf("%d\t%s\t%s\tNOUN\t_\t_\t%d\tdep\t_\t_\n", i+1, form, lemma+"_", i)
	}
	return rows + "\n"
}

// A team may put a hidden corpus's words into its output on another corpus, as lemmas or inside multiword tokens.
func TestNoHiddenWordIsStored(t *testing.T) {
	token := "1-2\tshown\t_\t_\t_\t_\t_\t_\t_\t_\n"
	files := map[string]string{
		"open.conllu": conllu("shown", "words"), "secret.conllu": conllu("quillon", "staithe"),
		"p/open.conllu": token + conllu("quillon", "x", "words/staithe"), "p/secret.conllu": conllu("quill", "on", "staithe"),
	}
	for text, wantsWords := range map[string]bool{"": true, ", text: hidden": false} {
		files["experiments.yaml"] = "corpora: [{id: open, dependencies: open.conllu}, {id: secret, dependencies: secret.conllu" + text + "}]\n" +
			`parsers: [{id: p, output: "p/{corpus}.conllu"}]`
		r := buildFiles(t, files)
		followLinks(t, r, 1)
		var stored []byte
		for name, data := range r.Sentences.Files() {
			stored = append(stored, data...)
			if name != store.CorpusFile(0) && wantsWords || name == store.CatalogFile || name == store.BenchmarkFile(0) {
				continue
			}
			for _, layer := range store.ReadLayers(data) {
				stored = append(stored, layer.Gold.Inflate()...)
				for _, o := range layer.Outputs {
					stored = append(stored, o.Records.Inflate()...)
				}
			}
		}
		for word, want := range map[string]bool{"shown": true, "quill": wantsWords, "staithe": wantsWords} {
			if bytes.Contains(stored, []byte(word)) != want {
				t.Errorf("with %q, it is %v that %q is stored", text, !want, word)
			}
		}
		if got := open(r, "parser=p").text("total"); strings.Contains(got, "The text of secret is hidden") == wantsWords {
			t.Errorf("with %q, the page says %q", text, got)
		}
	}
}

func TestAParserOfCollapsedDependenciesIsDrawn(t *testing.T) {
	const start = "nsubj(sit-2, Cats-1)\nroot(ROOT-0, sit-2)\n"
	r := buildFiles(t, map[string]string{
		"gold.conll": "1\tCats\t_\tNNS\tNNS\t_\t2\tnsubj\t_\t_\n2\tsit\t_\tVBP\tVBP\t_\t0\troot\t_\t_\n" +
			"3\ton\t_\tIN\tIN\t_\t2\tprep\t_\t_\n4\tmats\t_\tNNS\tNNS\t_\t3\tpobj\t_\t_\n\n",
		"out.txt": start + "prep_on(Cats-1, mats-4)\n\n",
		"experiments.yaml": "corpora: [{id: c, dependencies: gold.conll, scheme: stanford}]\n" +
			"parsers: [{id: graph, output: out.txt}, {id: basic, output: gold.conll}]",
	})
	followLinks(t, r, 1)
	drawn := open(r, "parser=basic&versus=graph").html("stage")
	for _, want := range []string{"basic: 0 wrong arcs", "graph: 2 wrong arcs", "missing prep_on arc into mats", "extra prep_on arc into mats"} {
		if !strings.Contains(drawn, want) {
			t.Errorf("the drawing lacks %q", want)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	const hostile = `"><img/src=x>`
	trees := func(label string) string { return fmt.Sprintf("(S (%s (%s %[2]s)) (V שלום))\n", label, hostile) }
	r := buildFiles(t, map[string]string{
		"gold.mrg": trees("NP"), "out.mrg": trees(hostile),
		"experiments.yaml": "corpora: [{id: c, name: '" + hostile + "', trees: gold.mrg}]\n" +
			"parsers: [{id: p, name: '" + hostile + "', output: out.mrg}, {id: q, output: gold.mrg}]",
	})
	for _, q := range []query.Query{{Parser: "p", Mark: "label:" + hostile, Zoom: hostile}, {Parser: "p", Step: 1}, {Corpus: hostile}} {
		v := open(r, q.String())
		v.html("")
		if all := fmt.Sprint(v.regions) + v.Frame(); strings.Contains(all, "<img") || !strings.Contains(all, "&lt;img") {
			t.Errorf("%s gives %s", q, all)
		}
	}
}

func TestASentenceFromTheRightSaysSo(t *testing.T) {
	sentence := conllu("Corral", "שלום", "עולם")
	v := open(buildFiles(t, map[string]string{
		"gold.conllu":      sentence,
		"experiments.yaml": "corpora: [{id: c, dependencies: gold.conllu}]\nparsers: [{id: p, output: gold.conllu}]",
	}), "")
	for region, want := range map[string]string{"list": `dir="rtl"`, "sentence": `dir="rtl"`, "stage": `class="tree rtl"`} {
		if !strings.Contains(v.html(region), want) {
			t.Errorf("the region %s lacks %s", region, want)
		}
	}
}

func TestAFaultyAnswerIsQuotedBesideTheGold(t *testing.T) {
	for _, preset := range []string{"collins", "discontinuous"} {
		t.Run(preset, func(t *testing.T) { testQuoting(t, preset) })
	}
}

func testQuoting(t *testing.T, preset string) {
	const gold = "(S (N Old) (N dogs) (V bark))\n(S (N Wet) (N cats) (V hiss))\n(S (N Fat) (N owls) (V hoot))\n(S (N Mice) (V hide))\n"
	const answers = `{"output": "I can't <b>parse</b> it."}
{"output": "Sure:\n[S [N Wet] [N cats]\n  [V hiss]"}
{"output": "(S (N Fat) (N owls) (V do) (V hoot))"}
{"output": "(S (N Mice) (V hide))"}
`
	study := func(otherText string) *page.Report {
		return buildFiles(t, map[string]string{
			"experiments.yaml": "corpora: [{id: c, trees: gold}, {id: d, trees: gold" + otherText + "}]\nparsers: [{id: m, output: {c: answers, d: gold}}]\n" +
				"scoring: {preset: " + preset + "}",
			"gold": gold, "answers": answers,
		})
	}
	shown, hidden := study(""), study(", text: hidden")
	for fault, want := range map[string]string{
		"no-parse": "The parser gave no parse. m wrote: “I can't <b>parse</b> it.”",
		"brackets": "The brackets do not balance. m wrote: “[S [N Wet] [N cats] [V hiss]”",
		"words":    "Words are dropped or added. m wrote: “Fat owls do hoot”",
	} {
		address := "corpus=c&parser=m&mark=fault:" + fault
		if got := html.UnescapeString(open(shown, address).text("notes")); got != want {
			t.Errorf("%s: got %q, want %q", fault, got, want)
		}
		if got := open(hidden, address).text("notes"); strings.Contains(got, "wrote") {
			t.Errorf("with a hidden corpus, %s shows %q", fault, got)
		}
	}
}

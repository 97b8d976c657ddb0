package yourparser_test

import (
	"bytes"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/catalog"
	"github.com/corral/corral/internal/engine/pair"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/report/analysis/analysistest"
)

// checkEntries drops the files of every nth entry, and wants that entry's own figures.
func checkEntries(t *testing.T, b *built, n int) {
	checked := 0
	for i, e := range list.Distinct(list.Map(b.outputs, func(o output) string { return o.entry.ID })) {
		outputs := list.Filter(b.outputs, func(o output) bool { return o.entry.ID == e && o.corpus.Has(o.entry.Kind) })
		if i%n != 0 || len(outputs) == 0 {
			continue
		}
		entry := outputs[0].entry
		if entry.Converted() || entry.Mend || entry.Field != "" || entry.Columns != nil || len(outputs[0].Totals) <= 2 {
			continue
		}
		t.Run(e, func(t *testing.T) {
			r := b.open(t)
			for j, o := range outputs {
				r.dropOutput(o, fmt.Sprint("file", j)) // Only its text tells its corpus.
			}
			for j, o := range outputs {
				checkCounts(r, j, o)
			}
			checkErrorLinks(r)
			if !entry.HasRuns {
				checkPlacesAndTests(r, outputs)
			}
		})
		checked++
	}
	if checked == 0 {
		t.Error("no entry was checked")
	}
}

func checkCounts(r *reader, file int, o output) {
	t, f := r.t, r.Files[file]
	if f.Corpus != o.corpus.Index {
		t.Fatalf("%s is taken for corpus %d", o.file.Name, f.Corpus)
	}
	// The page names files without their folders.
	places := func(p problem.Problem) string { return fmt.Sprint(p.Severity, p.Line, p.Sentence, p.Quote, p.Fix) }
	_, problems := r.Status(f)
	if got, want := list.Map(problems, places), list.Map(o.Problems, places); !slices.Equal(got, want) {
		t.Errorf("%s has the problems\n%v\nwant\n%v", o.file.Name, problems, o.Problems)
	}
	rows := r.Standing().Counts()[file].Rows
	for _, m := range list.Filter(catalog.MetricsOf(o.entry.Kind), o.Totals.Has) {
		at := slices.IndexFunc(rows, func(row page.Row) bool { return row.Cells[0].Text == m.Title })
		if at < 0 {
			t.Errorf("%s has no %s", o.file.Name, m)
			continue
		}
		want, cells := o.Totals[m], rows[at].Cells
		got := compare.Counts{Correct: int(cells[4].Value), Gold: int(cells[5].Value), Predicted: int(cells[6].Value)}
		if cells[1].Value != want.F1() || m.Sum == compare.Matches && got != want {
			t.Errorf("%s has %s %v from %v, want %v from %v", o.file.Name, m, cells[1].Value, got, want.F1(), want)
		}
	}
}

// checkErrorLinks wants the commonest type of error to open just as many errors.
func checkErrorLinks(r *reader) {
	errors := r.Standing().Errors()
	if errors == nil {
		return
	}
	count := errors.Rows[0].Cells[1]
	r.Show(count.Link.State)
	r.wait()
	r.sees("total", "<strong>"+numeral.Of(int(count.Value))+" error")
	r.sees("stage", "Your parser")
}

// checkPlacesAndTests wants the entry's ranks, and the tests that Compare makes of it.
func checkPlacesAndTests(r *reader, outputs []output) {
	t, entry, st := r.t, outputs[0].entry, r.Standing()
	scopes := list.Map(outputs, func(o output) string { return o.corpus.ID })
	places := st.Places().Rows
	if len(outputs) > 1 && len(outputs) == len(r.site.Sentences.Corpora) {
		scopes = slices.Insert(scopes, 0, page.Average)
	}
	places = places[len(places)-len(scopes):]
	for _, row := range r.site.Results {
		at := slices.Index(scopes, row.Corpus)
		if at < 0 || row.Analysis != "ranking" || row.Parser != entry.ID || row.Item != st.Metric.Name {
			continue
		}
		score, rank := places[at].Cells[1].Value, places[at].Cells[2].Value
		if row.Metric == "score" && math.Abs(score-row.Value) > 1e-9 || row.Metric == "rank" && rank != row.Value {
			t.Errorf("on %s the score is %v and the place %v, want the %s %v", row.Corpus, score, rank, row.Metric, row.Value)
		}
	}

	rival := st.Rivals[len(st.Rivals)/2]
	if rival.ID == entry.ID {
		rival = st.Rivals[0]
	}
	r.edit("your-rival", rival.ID)
	comparison, err := analysistest.Pairs(r.site.Report).Start(pair.Choice{A: entry.ID, B: rival.ID, Metric: st.Metric.Name})
	if err != nil {
		return // The entry is the best of two, or alone.
	}
	for comparison.Step() {
	}
	stored, tests := comparison.Tables("")[0].Rows, r.Standing().Tests().Rows
	for i, row := range tests[len(tests)-len(scopes):] {
		at := slices.IndexFunc(stored, func(other page.Row) bool { return other.Cells[0].Text == row.Cells[0].Text })
		if scopes[i] == page.Average {
			at = 0
		}
		got, want := row.Cells[3], stored[at].Cells[3]
		if comparison.Choice().A != entry.ID {
			want.Low, want.High = -want.High, -want.Low
		}
		if math.Abs(got.Low-want.Low)+math.Abs(got.High-want.High) > 1e-6 || row.Cells[4].Text != stored[at].Cells[4].Text {
			t.Errorf("against %s on %s the test gives %v, and Compare %v", rival.ID, scopes[i], row.Cells[3:5], stored[at].Cells[3:5])
		}
	}
}

func (r *reader) sees(region, text string) {
	r.t.Helper()
	if !strings.Contains(r.regions[region], text) {
		r.t.Errorf("%s lacks %q:\n%.1500s", region, text, r.regions[region])
	}
}

func TestTheExamplesEntriesGetTheirOwnFigures(t *testing.T) {
	checkEntries(t, build(t, "../../../experiments.yaml"), 3)
}

func TestReferenceEntriesGetTheirOwnFigures(t *testing.T) {
	for name, every := range map[string]int{"conll18": 5, "gum": 3, "gum-ud": 2, "alpino": 1, "gpt4o": 1, "induction": 3} {
		t.Run(name, func(t *testing.T) {
			checkEntries(t, build(t, filepath.Join(fixture.Reference(t, "studies/"+name), "experiments.yaml")), every)
		})
	}
}

// conllu turns rows whose columns are parted by spaces into a file.
func conllu(rows string) string {
	lines := strings.Split(rows, "\n")
	for i, line := range lines {
		if !strings.HasPrefix(line, "#") {
			lines[i] = strings.ReplaceAll(line, " ", "\t")
		}
	}
	return strings.Join(lines, "\n") + "\n\n"
}

var (
	otters = conllu(`# newdoc
# sent_id = first
# annotator = Confidential
1 Otters otter NOUN NNS Number=Plur 2 nsubj 2:nsubj|4:nsubj _
2 swim swim VERB VBP Tense=Pres 0 root 0:root _
3 and and CCONJ CC _ 4 cc 4:cc _
4 dive dive VERB VBP Tense=Pres 2 conj 2:conj:and _

1 Otters otter NOUN NNS Number=Plur 2 nsubj 2:nsubj _
2 swim swimming VERB VBP _ 0 root 0:root _

# newdoc
1 Otters otter NOUN NNS Number=Plur 2 nsubj 2:nsubj _
2 sleep sleep VERB VBP Tense=Pres 0 root 0:root _`)
	badgers = strings.NewReplacer("Otters", "Badgers", "otter", "badger", "swim", "dig", "dive", "hide", "sleep", "rest").Replace(otters)
)

func worse(gold string) string {
	return strings.NewReplacer("4\tcc\t4:cc", "2\tcc\t2:cc", "swimming", "swim", "|4:nsubj", "").Replace(gold)
}

// riverStudy has the corpora river and wood, and the given further keys of the second and of the manifest.
func riverStudy(wood, keys string) map[string]string {
	return map[string]string{
		"experiments.yaml": "title: T\ncorpora: [{id: river, dependencies: river.conllu}, {id: wood, dependencies: wood.conllu" + wood + "}]\n" +
			"parsers: [{id: a, output: 'a/{corpus}'}, {id: b, output: 'b/{corpus}'}]\n" + keys,
		"river.conllu": otters, "a/river": otters, "b/river": worse(otters),
		"wood.conllu": badgers, "a/wood": worse(badgers), "b/wood": strings.ReplaceAll(worse(badgers), "nsubj", "obj"),
	}
}

func TestEnhancedGraphsAndDocuments(t *testing.T) {
	checkEntries(t, buildFiles(t, riverStudy("", "analyses: {significance: {unit: document}}")), 1)
}

func TestTreesUnderAParameterFileAndWithGaps(t *testing.T) {
	const gold = "(TOP (S (NP-SBJ (NNS Otters)) (VP (VBP try) (S (NP (-NONE- *)) (VP (VB swimming)))) (. .)))\n"
	const flat = "(TOP (S (NP (NNS Otters)) (VBP try) (VP (VB swimming)) (. .)))\n"
	const gapped, gapless = "(ROOT (S (VP (WP 0=What) (VB 2=eat)) (NNS 1=otters)))\n", "(ROOT (S (WP 0=What) (NNS 1=otters) (VP (VB 2=eat))))\n"
	const study = "title: T\ncorpora: [{id: c, trees: gold}]\nparsers: [{id: a, output: a}, {id: b, output: gold}]\n"
	for _, files := range []map[string]string{
		{"experiments.yaml": study + "scoring: {prm: own.prm}", "own.prm": "LABELED 1\nDELETE_LABEL -NONE-\n", "gold": gold + gold, "a": flat + gold},
		{"experiments.yaml": study, "gold": gapped + gapped, "a": gapless + gapped},
	} {
		checkEntries(t, buildFiles(t, files), 1)
	}
}

func TestWhatThePageSays(t *testing.T) {
	r := buildFiles(t, riverStudy("", "")).open(t)
	r.sees("your-corpora", "<code>river</code> and <code>wood</code>")

	r.drop("mine-River.conllu", worse(otters))
	r.sees("your-files", "Scored, with no problems.")
	r.sees("your-place", "Your parser scores 87.50 in LAS, on river, and would rank 2 of 3.")
	r.sees("your-verdict", "Your parser and a cannot be told apart")
	r.sees("your-errors", "Coordination")
	r.sees("total", "3 sentences")

	// A name wins over the text, and the menu over both.
	r.drop("river <b>2</b>", badgers)
	r.sees("your-files", "river &lt;b&gt;2&lt;/b&gt;:")
	r.sees("your-files", "warning: ")
	r.edit("your-corpus:river <b>2</b>", "wood")
	r.sees("your-place", "93.75 in LAS, on average over 2 corpora, and would rank 1 of 3.")
	if name, content := r.File("your-parser-places.tsv"); name == "" || !bytes.Contains(content, []byte("wood\t100")) {
		t.Errorf("the download is %s", content)
	}

	r.drop("river <b>2</b>", "<script>")
	r.sees("your-files", "warning: invalid output, which scores 0: ")
	r.drop("notes", "(S (NN Hello))")
	r.sees("your-files", "Not scored until you choose its corpus.")
	r.edit("your-corpus:notes", "wood")
	r.sees("your-files", "this file holds trees where dependencies are due")
	r.sees("your-place", "43.75 in LAS")
	r.sees("your-verdict", "The difference is −50.00")
	for name, content := range r.regions {
		if strings.Contains(content, "<script") || strings.Contains(content, "<b>2") {
			t.Errorf("%s holds the reader's markup: %s", name, content)
		}
	}
}

func TestAHiddenCorpusAndCommentsStayOut(t *testing.T) {
	b := buildFiles(t, riverStudy(", text: hidden", ""))
	r := b.open(t)
	r.sees("your-corpora", "A file is scored on river.")
	if b.files()[store.BenchmarkFile(1)] != nil || bytes.Contains(analysistest.Attachment(b.Report, "your-parser/catalog"), []byte("Badgers")) {
		t.Error("the site holds something of the hidden corpus")
	}
	// Such a study keeps no lemmas with its sentences, but scores them all the same.
	b.outputs = list.Filter(b.outputs, func(o output) bool { return !o.corpus.Hidden })
	for _, o := range b.outputs {
		r.dropOutput(o, "mine")
		checkCounts(r, 0, o)
	}
	if rest := r.rest(0); !bytes.Contains(rest, []byte("first")) || bytes.Contains(rest, []byte("Confidential")) {
		t.Errorf("the site holds %q of the gold", rest)
	}
}

// rest returns what the site holds of a corpus's gold for this page alone.
func (r *reader) rest(corpus int) []byte {
	benchmark := store.NewReader(store.ReadBenchmarks(r.site.files()[store.BenchmarkFile(corpus)])[0])
	benchmark.Text()
	var rest store.Section
	benchmark.Coder().Section(&rest)
	return rest.Inflate()
}

func TestALoneEntryIsTestedAgainst(t *testing.T) {
	files := riverStudy("", "")
	files["experiments.yaml"] = strings.Replace(files["experiments.yaml"], ", {id: b, output: 'b/{corpus}'}", "", 1)
	r := buildFiles(t, files).open(t)
	r.drop("river", worse(otters))
	r.sees("your-verdict", "The difference is −12.50 points")
}

func TestFaultyParsesCanBeFound(t *testing.T) {
	r := buildFiles(t, riverStudy("", "")).open(t)
	r.drop("river", strings.Replace(otters, "2\tconj", "0\tconj", 1))
	r.sees("your-files", "the official scorer rejects it")
	r.edit("mark", "fault:roots")
	r.sees("total", "There are several roots: <strong>1 sentence")
}

func TestTracksAndUnofficialEntries(t *testing.T) {
	files := riverStudy("", "")
	files["experiments.yaml"] = strings.Replace(files["experiments.yaml"], "{id: a,",
		"{id: c, official: false, track: open, output: 'a/{corpus}'}, {id: a, track: closed,", 1)
	files["experiments.yaml"] = strings.Replace(files["experiments.yaml"], "{id: b,", "{id: b, track: open,", 1)
	r := buildFiles(t, files).open(t)
	r.drop("river", worse(otters))
	r.sees("your-place", "rank 2 of 2 (closed) or 1 of 2 (open).")
}

func TestSwitches(t *testing.T) {
	for _, off := range []string{"your_parser", "sentences"} {
		b := buildFiles(t, riverStudy("", "analyses: {"+off+": false}"))
		if b.Find(page.YourParser, "") != nil || b.Sentences != nil && b.files()[store.BenchmarkFile(0)] != nil {
			t.Errorf("without %s, the site has the page or its data", off)
		}
	}
	r := buildFiles(t, riverStudy("", "analyses: {compare: false}")).open(t)
	r.drop("river", otters)
	r.sees("your-place", "rank 1 of 3")
	r.sees("your-verdict", "leaves out the counts that a test needs")
}

package slices

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/analysis/analysistest"
	"github.com/corral/corral/internal/report/rankings"
	"github.com/corral/corral/internal/report/sentences"
	"github.com/corral/corral/internal/study"
)

// treebank returns 100 sentences of four words, in ten documents. The last three
// documents are talk, and the others prose. A sentence for which errs holds has one wrong head.
func treebank(errs func(sentence int) bool) string {
	var text strings.Builder
	for i := range 100 {
		if i%10 == 0 {
			fmt.Fprintf(&text, "# newdoc id = d%d\n# genre = %s\n", i/10, map[bool]string{false: "prose", true: "talk"}[isTalk(i)])
		}
		head := map[bool]int{false: 2, true: 3}[errs(i)]
		fmt.Fprintf(&text, "# sent_id = s%d\n1\tThe\t_\tDET\t_\t_\t%d\tdet\t_\t_\n2\totter%d\t_\tNOUN\t_\t_\t3\tnsubj\t_\t_\n", i, head, i)
		text.WriteString("3\tswam\t_\tVERB\t_\t_\t0\troot\t_\t_\n4\toff\t_\tADV\t_\t_\t3\tadvmod\t_\t_\n\n")
	}
	return text.String()
}

func numbers(lines int) (text string) {
	for i := range lines {
		text += fmt.Sprintln(i)
	}
	return text
}

func isTalk(sentence int) bool { return sentence >= 70 }

// files returns a study with the given manifest. Of its outputs, reader errs on all talk, and talker on all prose.
func files(manifest string) map[string]string {
	return map[string]string{
		"experiments.yaml": manifest,
		"gold.conllu":      treebank(func(int) bool { return false }),
		"reader.conllu":    treebank(isTalk),
		"talker.conllu":    treebank(func(i int) bool { return !isTalk(i) }),
		"lines.txt":        strings.Repeat("Swam\n", 100),
		"plain.conllu":     strings.ReplaceAll(treebank(isTalk), "swam", "dived"),
		"numbers.txt":      numbers(600),
		"run1.conllu":      treebank(isTalk),
		"run2.conllu":      treebank(func(int) bool { return false }),
	}
}

func analyses() []analysis.Analysis {
	ranks := rankings.New()
	return []analysis.Analysis{ranks.Significance(), ranks.Rankings(), New(), sentences.New()}
}

func build(t *testing.T, manifest string) *page.Report {
	t.Helper()
	return analysistest.Report(t, analyses(), files(manifest))
}

var absent = math.NaN()

// checkRows checks rows of results.tsv, each given by its first five fields with spaces between.
func checkRows(t *testing.T, r *page.Report, want map[string]float64) {
	t.Helper()
	got := map[string]float64{}
	for _, row := range r.Results {
		got[strings.Join([]string{row.Analysis, row.Corpus, row.Parser, row.Item, row.Metric}, " ")] = row.Value
	}
	for key, value := range want {
		actual, found := got[key]
		if found == math.IsNaN(value) || math.Abs(actual-value) > 0.005 {
			t.Errorf("%s is %v (present: %v), want %v", key, actual, found, value)
		}
	}
}

func findingsOn(r *page.Report, kind page.Kind) (texts []string) {
	for _, f := range r.Findings {
		if f.Evidence.Page == kind {
			texts = append(texts, f.Text.String())
		}
	}
	return texts
}

const oneCorpus = `
corpora: [{id: c, dependencies: gold.conllu}]
parsers: [{id: reader, output: reader.conllu}, {id: talker, output: talker.conllu}]
slices: {genre: {comment: genre}}
`

func TestAnUnofficialParserComesBetweenNoTwoRankedOnes(t *testing.T) {
	r := build(t, strings.Replace(oneCorpus, "parsers: [{id: reader, output: reader.conllu},",
		"parsers: [{id: reader, output: reader.conllu}, {id: late, output: run1.conllu, official: false},", 1))
	// On prose, late is level with reader, and talker has one word in four wrong.
	checkRows(t, r, map[string]float64{
		"slices c reader genre=prose:LAS lead": 25, "slices c late genre=prose:LAS lead": 25,
		"slices c talker genre=prose:LAS lead": absent,
	})
	var rivals []string
	r.Find(page.Slices, "").Walk(func(block page.Block) {
		if table, ok := block.(*page.Table); ok && table.ID == "slices-genre-dependencies" {
			lead := slices.IndexFunc(table.Columns, func(c page.Column) bool { return c.Title == "Lead" })
			for _, row := range table.Rows {
				rivals = append(rivals, row.Cells[0].Text+": "+row.Cells[lead].Detail)
			}
		}
	})
	if want := []string{"All sentences: over talker", "prose: over talker", "talk: "}; !slices.Equal(rivals, want) {
		t.Errorf("the leads of the best parsers are %q, want %q", rivals, want)
	}
}

func TestAChangeOfPlacesIsFound(t *testing.T) {
	r := build(t, oneCorpus)
	checkRows(t, r, map[string]float64{
		"slices c - genre=talk sentences":                  30,
		"slices c reader genre=talk:LAS correct":           90,
		"slices c reader genre=talk:LAS gold":              120,
		"slices c reader genre=talk:LAS rank":              2,
		"slices c reader genre=talk:LAS high":              75,
		"slices c reader genre=prose:LAS rank":             1,
		"slices c talker genre=talk:UAS f1":                100,
		"slices c talker>reader genre=talk:LAS difference": 25,
		"slices c reader>talker genre=prose:LAS p":         absent,
		"ranking * reader LAS score":                       92.5,
	})
	want := "On the sentences with genre = talk, talker is ahead of reader in LAS by " +
		"25.00 points (95% interval 25.00 to 25.00), though on all sentences it is behind."
	if got := findingsOn(r, page.Slices); len(got) != 1 || got[0] != want {
		t.Errorf("the findings are %q", got)
	}
}

func TestTheSizeOfASliceOpensItsSentences(t *testing.T) {
	r := build(t, oneCorpus+"analyses: [slices, sentences]")
	var size page.Cell
	r.Find(page.Slices, "").Walk(func(block page.Block) {
		if table, isTable := block.(*page.Table); isTable && table.ID == "slices-genre-dependencies" {
			size = table.Rows[2].Cells[1]
		}
	})
	q := query.Parse(size.Link.State)
	q.Sort = query.InCorpus
	engine := analysistest.Engine(r)
	rows := analysistest.Search(engine, q).Rows
	if size.Value != 30 || len(rows) != 30 || rows[0].Sentence != 70 || rows[29].Sentence != 99 {
		t.Errorf("the count %v opens %v at %s", size.Value, rows, q)
	}
	q.Parser, q.Mark = "talker", "arc:all"
	if found := analysistest.Search(engine, q); len(found.Rows) != 0 || found.Faults != nil {
		t.Errorf("talker errs on talk: %s %v", found.Summary(), found.Faults)
	}
	if found := analysistest.Search(engine, query.Query{Slice: "genre=verse"}); len(found.Rows) != 0 || len(found.Faults) != 1 {
		t.Errorf("a slice that does not exist gives %s %v", found.Summary(), found.Faults)
	}
}

func TestAHiddenCorpusStoresNoSlice(t *testing.T) {
	r := build(t, `
corpora: [{id: open, dependencies: gold.conllu}, {id: secret, dependencies: gold.conllu, text: hidden}]
parsers: [{id: reader, output: {open: reader.conllu, secret: reader.conllu}}]
slices: {genre: {comment: genre}, line: {file: {secret: lines.txt}}}`)
	checkRows(t, r, map[string]float64{"slices * - genre=talk sentences": 60, "slices secret - line=hidden 1 sentences": 100})
	if got := r.Sentences.Slices; !slices.Equal(got, []string{"genre=prose", "genre=talk"}) {
		t.Errorf("the Sentences page offers %q", got)
	}
}

// The label Swam is a word of one corpus and not of the other.
func TestAValueHasOneNameOnAllCorpora(t *testing.T) {
	for text, slice := range map[string]string{"hidden": "line=hidden 1", "shown": "line=Swam"} {
		r := build(t, `
corpora: [{id: a, dependencies: gold.conllu, text: hidden}, {id: b, dependencies: plain.conllu, text: `+text+`}]
parsers: [{id: p, output: {a: gold.conllu, b: plain.conllu}}]
slices: {line: {file: {a: lines.txt, b: lines.txt}}}`)
		checkRows(t, r, map[string]float64{"slices * - " + slice + " sentences": 200, "slices * p " + slice + ":LAS correct": 800})
	}
}

func TestThreeDocumentsShowNothing(t *testing.T) {
	r := build(t, oneCorpus+"analyses: {significance: {unit: document}}")
	checkRows(t, r, map[string]float64{
		"slices c talker genre=talk:LAS lead":        25,
		"slices c talker genre=talk:LAS lead_p_holm": 0.25, // three coins that fall alike
		// Of ten documents that are drawn, none is talk in 2.8% of the resamples, and six or more are in 4.7%.
		"ranking c reader LAS low":  85,
		"ranking c reader LAS high": 100,
	})
	if got := findingsOn(r, page.Slices); got != nil {
		t.Errorf("the findings are %q", got)
	}
}

func TestCorporaArePooled(t *testing.T) {
	r := build(t, `
corpora: [{id: c, dependencies: gold.conllu}, {id: d, dependencies: gold.conllu}, {id: dev, dependencies: gold.conllu, role: dev}]
parsers:
  - {id: mixed, output: {c: reader.conllu, d: talker.conllu, dev: reader.conllu}}
  - {id: partial, output: {c: gold.conllu}}
  - {id: runs, output: {c: "run{run}.conllu", d: "run{run}.conllu", dev: "run{run}.conllu"}}
  - {id: paper, reported: {c: {LAS: 99}}, source: A paper}
slices: {genre: {comment: genre}}`)
	checkRows(t, r, map[string]float64{
		"slices * - genre=talk sentences":         60,
		"slices * mixed genre=talk:LAS correct":   210,
		"slices * mixed genre=talk:LAS f1":        87.5,
		"slices * mixed genre=talk:LAS rank":      1,
		"slices * runs genre=talk:LAS f1":         87.5,
		"slices * runs genre=talk:LAS rank":       1,
		"slices * runs genre=talk:LAS sd":         25 / math.Sqrt2,
		"slices dev mixed genre=talk:LAS f1":      75,
		"slices c partial genre=talk:LAS f1":      100,
		"slices d partial genre=talk:LAS f1":      0,
		"slices * partial genre=talk:LAS f1":      absent,
		"slices c paper genre=talk:LAS f1":        absent,
		"slices d partial genre=talk:LAS rank":    3,
		"slices d partial genre=talk:LAS correct": absent,
	})
}

func TestTooManyValuesAreRefused(t *testing.T) {
	s := analysistest.Study(t, files(`
corpora: [{id: c, dependencies: [gold.conllu, reader.conllu, talker.conllu, run1.conllu, run2.conllu, gold.conllu]}]
parsers: [{id: none, output: gold.conllu}]
slices: {number: {file: numbers.txt}}`))
	_, err := analysis.Run(s, analyses(), func(*study.Corpus) {})
	if err == nil || !strings.Contains(err.Error(), `"number" has 600 values`) || !strings.Contains(err.Error(), "use match") {
		t.Errorf("the error is %v", err)
	}
}

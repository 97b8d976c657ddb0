package constructions_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/analysis/analysistest"
	"github.com/corral/corral/internal/report/constructions"
)

const (
	high = "((S (NP (PRP We)) (VP (VBD ate) (NP (NN soup)) (PP (IN with) (NP (NNS ladles))))))\n"
	low  = "((S (NP (PRP We)) (VP (VBD ate) (NP (NP (NN soup)) (PP (IN with) (NP (NNS ladles)))))))\n"
)

// build runs the analysis on twelve sentences whose PP is attached high.
// Of the two runs of the parser "two", the second attaches six of them low.
func build(t *testing.T, corpus, rest string) *page.Report {
	return analysistest.Report(t, []analysis.Analysis{constructions.New()}, map[string]string{
		"gold.mrg":  strings.Repeat(high, 12),
		"two/1.mrg": strings.Repeat(high, 12),
		"two/2.mrg": strings.Repeat(high, 6) + strings.Repeat(low, 6),
		"low.mrg":   strings.Repeat(low, 12),
		"experiments.yaml": "corpora: [{id: c, trees: gold.mrg" + corpus + "}]\n" +
			"parsers: [{id: two, output: 'two/{run}.mrg'}, {id: low, output: low.mrg}, {id: absent, output: no.mrg}]\n" +
			rest,
	})
}

func result(r *page.Report, parser, item, metric string) string {
	for _, row := range r.Results {
		if row.Corpus == "c" && row.Parser == parser && row.Item == item && row.Metric == metric {
			return fmt.Sprintf("%.4g", row.Value)
		}
	}
	return "absent"
}

// exhibits returns the tables and examples of the page by id.
func exhibits(r *page.Report) (map[string]*page.Table, map[string]*page.Example) {
	tables, examples := map[string]*page.Table{}, map[string]*page.Example{}
	r.Find(page.Constructions, "").Walk(func(block page.Block) {
		switch block := block.(type) {
		case *page.Table:
			tables[block.ID] = block
		case *page.Example:
			examples[block.ID] = block
		}
	})
	return tables, examples
}

func TestRows(t *testing.T) {
	r := build(t, "", "constructions: {on-verb: PP > VP, low-attachment: PP}")
	for _, c := range [][4]string{
		{"two", "on-verb", "correct", "9"},
		{"two", "on-verb", "recall", "75"},
		{"two", "on-verb", "f1", "83.33"}, // the mean of 100 and 66.67
		{"two", "on-verb", "sd", "23.57"},
		{"absent", "on-verb", "gold", "12"},
		{"absent", "on-verb", "f1", "0"},
		{"low", "high-attachment", "recall", "0"},
		{"low", "low-attachment", "f1", "100"}, // The manifest's pattern has taken this id.
		{"low", "passive", "gold", "absent"},
	} {
		got := result(r, c[0], c[1], c[2])
		if got != c[3] {
			t.Errorf("%v is %s, want %s", c[:3], got, c[3])
		}
	}
}

func TestCellsHaveIntervalsFlagsAndLinks(t *testing.T) {
	tables, _ := exhibits(build(t, "", "constructions: {on-verb: PP > VP}"))
	rows := tables["scores-on-construction-trees-on-verb"].Rows
	for column, mark := range map[int]string{2: "pattern-missed", 3: "pattern", 4: "pattern-correct", 5: "pattern-missed"} {
		query, _ := url.ParseQuery(rows[0].Cells[column].Link.State)
		if query.Get("mark") != mark+":PP > VP" || query.Get("parser") != "two" || query.Get("corpus") != "c" {
			t.Errorf("column %d leads to %v", column, query)
		}
	}
	// Wilson's intervals for 12 and for 6 of 12 are 75.75 to 100 and 25.38 to 74.62.
	recall := rows[0].Cells[2]
	if fmt.Sprintf("%.1f %.1f", recall.Low, recall.High) != "50.6 87.3" {
		t.Errorf("the interval of recall is %v to %v", recall.Low, recall.High)
	}
	precision, f1 := rows[1].Cells[1], rows[1].Cells[3]
	if precision.IsNumber || len(f1.Flags) != 1 || !strings.Contains(f1.Flags[0].Meaning, "no match at all") {
		t.Errorf("a parser without any match has %+v and %+v", precision, f1)
	}
}

func TestRareConstructionsAreFolded(t *testing.T) {
	r := build(t, "", "")
	tables, examples := exhibits(r)
	common, rare := tables["constructions-penn-f1"].Rows, tables["constructions-penn-rare"].Rows
	if len(common) != 1 || !strings.Contains(common[0].Cells[0].Text, "attached high") || len(rare) != 19 {
		t.Errorf("%d constructions are shown, and %d folded", len(common), len(rare))
	}
	if len(examples) != 20 {
		t.Errorf("there are %d examples", len(examples))
	}
	if build(t, "", "analyses: {constructions: {builtin: false}}").Find(page.Constructions, "") != nil {
		t.Error("the suite ran though it was switched off")
	}
}

func TestOnlyAShownCorpusGivesAnExample(t *testing.T) {
	for corpus, want := range map[string]bool{"": true, ", text: hidden": false} {
		r := build(t, corpus, "constructions: {on-verb: PP > VP}")
		_, examples := exhibits(r)
		drawn := examples["example-of-construction-trees-on-verb"] != nil
		if drawn != want || result(r, "two", "on-verb", "gold") != "12" {
			t.Errorf("with %q, an example is drawn: %v", corpus, drawn)
		}
	}
}

func TestSuiteIsOnlyPooledOnManyCorpora(t *testing.T) {
	files := map[string]string{
		"experiments.yaml": "corpora: [{trees: 'gold/{corpus}'}]\nparsers: [{id: p, output: 'out/{corpus}'}]\n" +
			"constructions: {on-verb: PP > VP}\n",
	}
	for _, corpus := range "abcdefghijklm" {
		files["gold/"+string(corpus)], files["out/"+string(corpus)] = high, high
	}
	r := analysistest.Report(t, []analysis.Analysis{constructions.New()}, files)
	own, builtin := result(r, "p", "on-verb", "f1"), result(r, "p", "high-attachment", "f1")
	if own != "100" || builtin != "absent" {
		t.Errorf("on one corpus, the study's own construction has %s and a built-in one %s", own, builtin)
	}
	if tables, _ := exhibits(r); tables["constructions-penn-f1"] == nil {
		t.Error("the suite has no pooled table")
	}
}

func TestTheCaptionSaysThatIntervalsIgnoreDocuments(t *testing.T) {
	const document = "# newdoc\n1\tWe\t_\tPRON\t_\t_\t2\tnsubj\t_\t_\n2\tate\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n"
	for unit, want := range map[string]bool{"sentence": false, "document": true} {
		tables, _ := exhibits(analysistest.Report(t, []analysis.Analysis{constructions.New()}, map[string]string{
			"gold.conllu": strings.Repeat(document, 12),
			"experiments.yaml": "corpora: [{id: c, dependencies: gold.conllu}]\nparsers: [{id: p, output: gold.conllu}]\n" +
				"constructions: {subject: 'pattern { V -[nsubj]-> S }'}\nanalyses: {significance: {unit: " + unit + "}}\n",
		}))
		caption := tables["scores-on-construction-dependencies-subject"].Caption.String()
		if !strings.Contains(caption, "as independent") || strings.Contains(caption, "documents") != want {
			t.Errorf("by %s, the caption is %q", unit, caption)
		}
	}
}

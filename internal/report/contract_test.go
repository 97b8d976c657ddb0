package report

import (
	"maps"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

const (
	contractTrees = "(S (NP (N Dogs)) (VP (V bark)) (. .))\n(S (NP (D The) (N cat)) (VP (V purrs)))\n"
	contractArcs  = "1\tDogs\t_\tN\tN\t_\t2\tnsubj\t_\t_\n2\tbark\t_\tV\tV\t_\t0\troot\t_\t_\n"
)

var contractOutput = regexp.MustCompile(`output: ([a-z.]+)`)

// TestContract holds every analysis to the same rules, on studies at the edges:
// perfect, failed, missing, invalid and merely reported parsers, alone and together.
func TestContract(t *testing.T) {
	parsers := map[string]string{
		"perfect trees": "{id: t, output: gold.mrg}", "failed trees": "{id: f, output: failed.mrg}", "flat trees": "{id: l, output: flat.mrg}",
		"perfect arcs": "{id: d, output: gold.conll}", "failed arcs": "{id: c, output: cycle.conll}", "no labels": "{id: u, output: bare.conll}",
		"missing": "{id: m, output: nothing}", "invalid": "{id: i, output: rubbish, sentences_per_second: 3}",
		"reported": "{id: r, reported: {a: {F1: 90}}, source: A paper, sentences_per_second: 5}",
	}
	parsers["all"] = strings.Join(slices.Sorted(maps.Values(parsers)), ", ")
	for name, entries := range parsers {
		for corpora, list := range map[string]string{
			"one":     "{id: a, trees: gold.mrg, dependencies: gold.conll}",
			"several": "{id: a, trees: gold.mrg, text: hidden}, {id: b, dependencies: gold.conll, scheme: stanford}, {id: c, trees: gold.mrg, role: dev}",
		} {
			outputs := map[string]string{"one": "$0", "several": "output: {a: $1, b: $1, c: $1}"}[corpora]
			t.Run(name+" on "+corpora, func(t *testing.T) {
				checkContract(t, contractReport(t, map[string]string{
					"gold.mrg": contractTrees, "failed.mrg": "(())\n(())\n", "flat.mrg": "(S (N Dogs) (V bark) (. .))\n(S (D The) (N cat) (V purrs))\n",
					"gold.conll": contractArcs, "cycle.conll": strings.Replace(contractArcs, "\t0\t", "\t1\t", 1), "rubbish": "rubbish\n",
					"bare.conll":       strings.NewReplacer("nsubj", "_", "root", "_").Replace(contractArcs),
					"experiments.yaml": "corpora: [" + list + "]\nparsers: [" + contractOutput.ReplaceAllString(entries, outputs) + "]\n",
				}))
			})
		}
	}
}

func contractReport(t *testing.T, files map[string]string) *page.Report {
	m, err := manifest.Load(filepath.Join(fixture.Folder(t, files), "experiments.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	s, err := study.Open(m)
	if err != nil {
		t.Fatal(err)
	}
	r, err := Build(s, func(*study.Corpus) {})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func checkContract(t *testing.T, r *page.Report) {
	seen := map[string]bool{}
	once := func(id string, values ...float64) {
		if seen[id] {
			t.Errorf("%s stands twice", id)
		}
		seen[id] = true
		for _, value := range values {
			if math.IsNaN(value) || math.IsInf(value, 0) {
				t.Errorf("%s holds %v", id, value)
			}
		}
	}
	for _, row := range r.Results {
		once(strings.Join([]string{row.Analysis, row.Corpus, row.Parser, row.Item, row.Metric}, " "), row.Value)
	}
	var check func(blocks []page.Block)
	check = func(blocks []page.Block) {
		for _, block := range blocks {
			switch b := block.(type) {
			case *page.Table:
				once(b.ID, contractValues(t, b)...)
			case *page.Figure:
				var values []float64
				for _, series := range b.Series {
					for _, p := range series.Points {
						values = append(values, p.X, p.Y, p.Low, p.High)
					}
				}
				once(b.ID, values...)
			case *page.Example:
				once(b.ID)
			case page.Folded:
				check(b.Blocks)
			case page.Tabs:
				for _, tab := range b.Tabs {
					check(tab.Blocks)
				}
			}
		}
	}
	for _, p := range r.Pages {
		if len(p.Sections) == 0 {
			t.Errorf("the page %s is empty", p.Title)
		}
		for _, section := range p.Sections {
			check(section.Blocks)
		}
	}
}

func contractValues(t *testing.T, table *page.Table) (values []float64) {
	if table.Title == "" || len(table.Caption) == 0 || len(table.Rows) == 0 {
		t.Errorf("the table %s lacks a title, a caption or rows", table.ID)
	}
	for _, row := range table.Rows {
		if len(row.Cells) != len(table.Columns) {
			t.Errorf("the table %s has %d cells in a row of %d columns", table.ID, len(row.Cells), len(table.Columns))
		}
		for _, cell := range row.Cells {
			values = append(values, cell.Value, cell.Low, cell.High, cell.Spread)
		}
	}
	return values
}

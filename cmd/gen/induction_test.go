package main

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/corral/corral/internal/fixture"
)

// TestInduction builds three runs of a binary parser, whose trees lack punctuation, case and tags.
func TestInduction(t *testing.T) {
	site := t.TempDir()
	gen(t, "build", "testdata/induction/experiments.yaml", "-o", site)
	checkBounds(t, "testdata/induction/expected.tsv", read(t, filepath.Join(site, "data", "results.tsv")))

	table := strings.Join(strings.Fields(read(t, filepath.Join(site, "data", "tables", "induction.tex"))), " ")
	for _, want := range []string{"Right-branching", "Upper bound", "73.8", "83.8", "85.4", "SBAR"} {
		if !strings.Contains(table, want) {
			t.Errorf("the LaTeX table lacks %s:\n%s", want, table)
		}
	}
	meaningless := []string{"Tagging", "evalb F1", "Unlabelled F1<", "Leaf-ancestor", "wrong tag", "Labelled", "Respelled", "Passive"}
	pages, _ := filepath.Glob(filepath.Join(site, "*.html"))
	for _, page := range pages {
		text := read(t, page)
		for _, words := range meaningless {
			if strings.Contains(text, words) {
				t.Errorf("%s speaks of %s", filepath.Base(page), words)
			}
		}
	}
}

// TestReferenceWSJ scores outputs that were released with MANGA-UOFA/ED4UCP, in its folder "experiments".
func TestReferenceWSJ(t *testing.T) {
	in := func(name string) string { return fixture.Reference(t, "ED4UCP/experiments/"+name+"/test.txt") }
	if _, err := os.Stat(in("Gold")); err != nil {
		t.Skip("the reference data lacks ED4UCP")
	}
	for output, want := range map[string][2]float64{"OrderedNeurons/seed17": {44.965, 44.759}, "MBRgen/Run1": {70.679, 70.462}} {
		got := figures(t, gen(t, "score", "--tsv", "--preset", "unlabelled", in("Gold"), in(output)))
		for i, name := range []string{"f1", "kim_f1"} {
			value := got["brackets - - SentenceF1 "+name]
			if len(value) != 1 || math.Abs(value[0]-want[i]) > 0.001 {
				t.Errorf("%s has %s %v, want %v", output, name, value, want[i])
			}
		}
	}
}

package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/corral/corral/internal/fixture"
)

// gen runs a command in this process, and returns its standard output.
func gen(t *testing.T, args ...string) string {
	t.Helper()
	var out, said bytes.Buffer
	if code := execute(args, &console{&out, &said}); code != 0 {
		t.Fatalf("gen %v: exit code %d\n%s", args, code, &said)
	}
	return out.String()
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// figures maps the first five columns of each row, joined by spaces, to the numbers after them.
func figures(t *testing.T, tsv string) map[string][]float64 {
	t.Helper()
	rows := map[string][]float64{}
	for _, line := range strings.Split(strings.TrimSpace(tsv), "\n")[1:] {
		fields := strings.Split(line, "\t")
		key := strings.Join(fields[:5], " ")
		if rows[key] != nil {
			t.Errorf("%s stands twice", key)
		}
		for _, field := range fields[5:] {
			value, err := strconv.ParseFloat(field, 64)
			if err != nil {
				t.Fatal(err)
			}
			rows[key] = append(rows[key], value)
		}
	}
	return rows
}

// checkBounds holds results to the least and greatest value of each expected row.
func checkBounds(t *testing.T, expectedPath, results string) {
	t.Helper()
	checkDeclared(t, results)
	got, expected := figures(t, results), figures(t, read(t, expectedPath))
	for key, bounds := range expected {
		if value := got[key]; len(value) != 1 || value[0] < bounds[0] || value[0] > bounds[1] {
			t.Errorf("%s is %v, want %v to %v", key, value, bounds[0], bounds[1])
		}
	}
	t.Logf("checked %d figures", len(expected))
}

func TestReferenceStudies(t *testing.T) {
	for _, name := range []string{"example", "studies/gum", "studies/gum-ud", "studies/conll18", "studies/gpt4o", "studies/alpino"} {
		t.Run(name, func(t *testing.T) {
			dir, site := fixture.Reference(t, name), t.TempDir()
			gen(t, "build", filepath.Join(dir, "experiments.yaml"), "-o", site)
			checkBounds(t, filepath.Join(dir, "expected.tsv"), read(t, filepath.Join(site, "data", "results.tsv")))
		})
	}
}

// TestReferenceDiscbracketGold holds the Alpino study to the same figures from its other gold file, and under disco-dop's own parameter file.
func TestReferenceDiscbracketGold(t *testing.T) {
	in := func(name string) string { return fixture.Reference(t, "studies/alpino/"+name) }
	study := fmt.Sprintf("title: T\ncorpora: [{id: cdb, trees: %q}]\nparsers: [{id: split, output: %q}, {id: raised, output: %q}]\n",
		in("gold.discbracket.gz"), in("split.discbracket.gz"), in("raised.mrg.gz"))
	for _, scoring := range []string{"", fmt.Sprintf("scoring: {prm: %q}\n", fixture.Reference(t, "public-tests/evalb/proper.prm"))} {
		dir := fixture.Folder(t, map[string]string{"experiments.yaml": study + scoring})
		gen(t, "build", "--strict", filepath.Join(dir, "experiments.yaml"))
		checkBounds(t, in("expected.tsv"), read(t, filepath.Join(dir, "site", "data", "results.tsv")))
	}
}

// TestReferenceCoNLLU runs the official scorer's own cases, and a pair with enhanced graphs.
func TestReferenceCoNLLU(t *testing.T) {
	const cases, enhanced = "public-tests/conll18", "studies/gum-ud/enhanced"
	for _, c := range []struct{ dir, gold, output, published string }{
		{cases, "gold.conllu", "sys1.conllu", "sys1-expected.results"},
		{cases, "gold.conllu", "sys2.conllu", "sys2-expected.results"},
		{cases, "gold.conllu", "sys-space.conllu", "sys-space-expected.results"},
		{cases, "case-gold.conllu", "case-sys.conllu", "case-expected.results"},
		{cases, "func-gold.conllu", "func-sys.conllu", "func-expected.counts"},
		{enhanced, "gold.conllu.gz", "output.conllu.gz", "expected.counts"},
	} {
		in := func(name string) string { return fixture.Reference(t, c.dir+"/"+name) }
		got := figures(t, gen(t, "score", "--tsv", in(c.gold), in(c.output)))
		lines := strings.Split(strings.NewReplacer("|", " ", " Score", "").Replace(strings.TrimSpace(read(t, in(c.published)))), "\n")
		head := strings.Fields(strings.ToLower(lines[0]))
		for _, line := range lines[2:] {
			fields := strings.Fields(line)
			for column := 1; column <= 3; column++ {
				checkRounded(t, got, "attachment - - "+fields[0]+" "+head[column], fields[column])
			}
		}
	}
}

func checkRounded(t *testing.T, got map[string][]float64, key, published string) {
	t.Helper()
	want, err := strconv.ParseFloat(published, 64)
	if err != nil || len(got[key]) != 1 || got[key][0] < want-0.005001 || got[key][0] > want+0.005001 {
		t.Errorf("%s is %v, want %s", key, got[key], published)
	}
}

// TestReferenceEvalb holds evalb's sample to the summary that evalb prints for it.
func TestReferenceEvalb(t *testing.T) {
	in := func(name string) string { return fixture.Reference(t, "public-tests/evalb/"+name) }
	got := figures(t, gen(t, "score", "--tsv", in("sample.gld"), in("sample.tst"), "--prm", in("sample.prm")))
	_, summary, _ := strings.Cut(read(t, in("sample.rsl")), "-- All --")
	all, short, _ := strings.Cut(summary, "-- len")
	for item, block := range map[string]string{"all": all, "short": short} {
		prefix := "brackets - - " + item + " "
		got[prefix+"complete match"] = []float64{100 * got[prefix+"complete"][0] / got[prefix+"sentences"][0]}
		got[prefix+"average crossing"] = []float64{got[prefix+"crossing"][0] / got[prefix+"sentences"][0]}
		for metric, title := range map[string]string{
			"recall": "Bracketing Recall", "precision": "Bracketing Precision", "sentences": "Number of Valid sentence",
			"complete match": "Complete match", "average crossing": "Average crossing",
		} {
			_, rest, _ := strings.Cut(block, title)
			checkRounded(t, got, prefix+metric, strings.Fields(rest)[1])
		}
	}
}

// TestReferencePatterns holds constructions to the counts of CoreNLP's Tregex, and to separate counts of the requests.
func TestReferencePatterns(t *testing.T) {
	for _, name := range []string{"trees", "dependencies"} {
		study, site := fixture.Reference(t, "studies/patterns/"+name), t.TempDir()
		gen(t, "build", study+".yaml", "-o", site)
		checkBounds(t, study+".tsv", read(t, filepath.Join(site, "data", "results.tsv")))
	}
}

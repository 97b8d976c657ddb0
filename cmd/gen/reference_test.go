package main

import (
	"bytes"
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
	got, expected := figures(t, results), figures(t, read(t, expectedPath))
	for key, bounds := range expected {
		if value := got[key]; len(value) != 1 || value[0] < bounds[0] || value[0] > bounds[1] {
			t.Errorf("%s is %v, want %v to %v", key, value, bounds[0], bounds[1])
		}
	}
	t.Logf("checked %d figures", len(expected))
}

func TestReferenceStudies(t *testing.T) {
	for _, name := range []string{"example", "studies/gum", "studies/gum-ud", "studies/conll18"} {
		t.Run(name, func(t *testing.T) {
			dir, site := fixture.Reference(t, name), t.TempDir()
			gen(t, "build", filepath.Join(dir, "experiments.yaml"), "-o", site)
			checkBounds(t, filepath.Join(dir, "expected.tsv"), read(t, filepath.Join(site, "data", "results.tsv")))
		})
	}
}

func TestReferenceEnhancedGraphs(t *testing.T) {
	dir := fixture.Reference(t, "studies/gum-ud/enhanced")
	checkBounds(t, filepath.Join(dir, "expected.tsv"), gen(t, "score", "--tsv", filepath.Join(dir, "gold.conllu.gz"), filepath.Join(dir, "output.conllu.gz")))
}

// TestReferenceCoNLL2018 runs the official scorer's own cases.
func TestReferenceCoNLL2018(t *testing.T) {
	dir := fixture.Reference(t, "public-tests/conll18")
	for published, pair := range map[string][2]string{
		"sys1-expected.results": {"gold", "sys1"}, "sys2-expected.results": {"gold", "sys2"}, "sys-space-expected.results": {"gold", "sys-space"},
		"case-expected.results": {"case-gold", "case-sys"}, "func-expected.counts": {"func-gold", "func-sys"},
	} {
		got := figures(t, gen(t, "score", "--tsv", filepath.Join(dir, pair[0]+".conllu"), filepath.Join(dir, pair[1]+".conllu")))
		lines := strings.Split(strings.TrimSpace(strings.ToLower(read(t, filepath.Join(dir, published)))), "\n")
		names := strings.Split(strings.TrimSpace(read(t, filepath.Join(dir, published))), "\n")
		head := strings.Fields(strings.NewReplacer("|", "", " score", "").Replace(lines[0]))
		for _, line := range names[2:] {
			fields := strings.Fields(strings.ReplaceAll(line, "|", " "))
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

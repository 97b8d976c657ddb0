package repair_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/tree"
)

// published reads the Berkeley Parser Analyser's steps: by corpus and parser, then by sentence number.
func published(t testing.TB, path string) map[[2]string]map[string]string {
	text, err := format.ReadText(path, path)
	if err != nil {
		t.Fatal(err)
	}
	steps := map[[2]string]map[string]string{}
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		row := strings.Split(line, "\t")
		output := [2]string{row[0], row[1]}
		if steps[output] == nil {
			steps[output] = map[string]string{}
		}
		steps[output][row[2]] = row[3]
	}
	return steps
}

func summary(steps []repair.Step) string {
	texts := make([]string, len(steps))
	for i, s := range steps {
		texts[i] = fmt.Sprintf("%s:%d", s.Type, s.Gain)
	}
	return strings.Join(texts, " ")
}

func readPair(t testing.TB, dir, corpus, parser string) (gold, parses []tree.Tree) {
	read := func(name string) []tree.Tree {
		path := filepath.Join(dir, name, corpus+".mrg")
		if _, err := os.Stat(path); err != nil {
			path += ".gz"
		}
		return fixture.Trees(t, path)
	}
	return read("gold"), read(filepath.Join("outputs", parser))
}

func checkSteps(t *testing.T, dir, reference string) {
	scorer, repairer := bracket.NewScorer(bracket.Preset("collins")), repair.New(labels(t, repair.Penn, nil))
	var withErrors, differing int
	for output, want := range published(t, reference) {
		gold, parses := readPair(t, dir, output[0], output[1])
		for i := range gold {
			got, want := summary(repairer.Repair(scorer.Prepare(gold[i], parses[i]))), want[fmt.Sprint(i+1)]
			if got != "" || want != "" {
				withErrors++
			}
			if got != want {
				differing++
				t.Errorf("%v sentence %d: got %q, want %q", output, i+1, got, want)
			}
		}
	}
	if t.Logf("%d of %d sentences with errors differ", differing, withErrors); withErrors == 0 {
		t.Error("the reference has no steps")
	}
}

func TestExampleHasThePublishedSteps(t *testing.T) {
	checkSteps(t, fixture.Path(t, "example"), fixture.Path(t, "example/reference/error-steps.tsv.gz"))
}

func TestReferenceGUMHasThePublishedSteps(t *testing.T) {
	checkSteps(t, fixture.Reference(t, "studies/gum"), fixture.Reference(t, "studies/gum/reference/error-steps.tsv.gz"))
}

func benchmarkRepair(b *testing.B, dir string, corpora ...string) {
	var pairs [][2]tree.Tree
	for _, corpus := range corpora {
		gold, parses := readPair(b, dir, corpus, "berkeley")
		for i := range gold {
			g, p := bracket.NewScorer(bracket.Preset("collins")).Prepare(gold[i], parses[i])
			pairs = append(pairs, [2]tree.Tree{g, p})
		}
	}
	repairer := repair.New(labels(b, repair.Penn, nil))
	b.ReportAllocs()
	for b.Loop() {
		for _, pair := range pairs {
			repairer.Repair(pair[0], pair[1])
		}
	}
}

func BenchmarkExample(b *testing.B) {
	benchmarkRepair(b, fixture.Path(b, "example"), "news", "fiction", "web")
}

func BenchmarkGUM(b *testing.B) {
	benchmarkRepair(b, fixture.Reference(b, "studies/gum"), "news", "academic", "bio", "voyage", "interview", "court")
}

func labels(t testing.TB, preset string, overrides map[string][]string) *repair.Labels {
	t.Helper()
	l, err := repair.NewLabels(preset, overrides)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

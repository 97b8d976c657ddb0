package study_test

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/view"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/study"
)

// headed is flat in another framework.
func headed(text string) string {
	return strings.NewReplacer("(S ", "(IP ", "(NP ", "(DP ", "(VP ", "(I1 ").Replace(flat(text))
}

const longSentence = "one two three four five six seven eight"

// frameworkStudy loads a study with one converted parser, after replacing some of its files.
func frameworkStudy(t *testing.T, changed map[string]string) *manifest.Manifest {
	t.Helper()
	files := map[string]string{
		"gold": flat("Dogs bark loudly") + flat(longSentence), "out": headed("Dogs bark loudly") + "(())\n",
		"gold.x": headed("Dogs bark loudly") + headed(longSentence),
		"source": strings.Repeat(headed("a b c"), 20), "target": strings.Repeat(flat("a b c"), 20),
		"experiments.yaml": "corpora: [{id: c, trees: gold}]\nparsers: [{id: p, output: out, framework: x}]\n" +
			"frameworks: [{id: x, gold: {c: gold.x}, train: {source: source, target: target}}]\n",
	}
	maps.Copy(files, changed)
	m, err := manifest.Load(filepath.Join(fixture.Folder(t, files), "experiments.yaml"), study.Names())
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func visitFramework(t *testing.T, changed map[string]string, visit func(*study.Data)) problem.List {
	t.Helper()
	s, err := study.Open(frameworkStudy(t, changed))
	if err != nil {
		return problem.From(err)
	}
	results, err := s.Run(visit)
	if err != nil {
		return problem.From(err)
	}
	return results.Problems
}

func TestConvertedParserIsScoredInBothFormats(t *testing.T) {
	untagged := strings.NewReplacer("(N ", "(XX ", "(V ", "(XX ").Replace(headed("Dogs bark loudly")) + "(())\n"
	for _, changed := range []map[string]string{nil, {"out": untagged}} {
		var own, converted compare.Counts
		tagged := false
		problems := visitFramework(t, changed, func(d *study.Data) {
			o := d.Outputs[0]
			inOwn := d.Parallel[0].Gold.Count(o.File, o.Unconverted.With(o.Unconverted.Trees()))
			own = inOwn.Totals[constituency.F1]
			converted, tagged = o.Totals[constituency.F1], o.Totals.Has(constituency.Tagging)
		})
		if want := (compare.Counts{Correct: 3, Gold: 6, Predicted: 3}); own != want || converted != want || tagged != (changed == nil) || len(problems) > 0 {
			t.Errorf("got %v in its own format and %v converted, tagged %v; %v", own, converted, tagged, problems)
		}
	}
}

func TestFrameworkProblems(t *testing.T) {
	for want, changed := range map[string]map[string]string{
		"source:2: error: sentence 2: from word 3 on, the words differ from those of the parallel tree at target:3 (here: “a b c”, there: “a b d”)": {
			"source": headed("a b c") + headed("a b c"), "target": flat("a b c") + "\n" + flat("a b d"),
		},
		"target:2: error: sentence 2: this tree has no parallel one: the other side has only 1 of this side's 20, and ends at source:1": {
			"source": headed("a b c"),
		},
		"gold.x:1: error: sentence 1: from word 3 on, the words differ from those of the parallel tree at gold:1, and the numbers of trees differ too: 1 and 2": {
			"gold.x": headed("Dogs bark"),
		},
		"target: warning: training and test sentences overlap, which flatters the converters of x: 1 of the 2 sentences of c are in the parallel treebank, such as the one at gold:2": {
			"source": headed(longSentence), "target": flat(longSentence),
		},
		"": {"source": headed("Dogs bark loudly") + headed("a -LRB-"), "target": flat("Dogs bark loudly") + flat("a -LRB-")},
	} {
		said := visitFramework(t, changed, func(*study.Data) {}).Error()
		if !strings.Contains(said, want) || strings.Contains(said, "\n") || want == "" && said != "" {
			t.Errorf("want only %q, got: %s", want, said)
		}
	}
}

func TestConvertGoesBothWays(t *testing.T) {
	m := frameworkStudy(t, nil)
	texts := [...]string{view.FromFramework: headed("x y z"), view.ToFramework: flat("x y z")}
	for _, direction := range []view.Direction{view.FromFramework, view.ToFramework} {
		got, err := study.Convert(m, "x", direction, fixture.Parse(t, texts[direction]).Trees)
		if want := fixture.Tree(t, texts[1-direction]); err != nil || got[0].String() != want.String() {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
	}
	if _, err := study.Convert(m, "y", view.ToFramework, nil); err == nil || !strings.Contains(err.Error(), "name one of x") {
		t.Errorf("got %v for an unknown framework", err)
	}
}

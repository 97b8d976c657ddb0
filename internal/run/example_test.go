package run

import (
	"path/filepath"
	"testing"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/report"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/timing"
)

func planOf(t *testing.T, path string) (*Runner, []Job) {
	m, err := manifest.Load(path, report.Names())
	if err != nil {
		t.Fatal(err)
	}
	jobs, faults := Plan(m)
	if len(jobs) == 0 || faults != nil {
		t.Fatalf("%d jobs: %v", len(jobs), faults)
	}
	return &Runner{Manifest: m}, jobs
}

// redo runs a job once, with its files in a temporary folder.
func redo(t *testing.T, r *Runner, j Job) (*timing.Record, manifest.File) {
	parser, dir := *j.Parser, t.TempDir()
	j.Parser, parser.Run.Repeats = &parser, 1
	if j.output.Path = filepath.Join(dir, "output.gz"); j.nbest.Path != "" {
		j.nbest.Path = filepath.Join(dir, "nbest")
	}
	record, err := r.Do(t.Context(), j)
	if err != nil {
		t.Fatal(err)
	}
	return record, j.output
}

// Every committed output must be up to date. Each parser is run again on one
// corpus, in turn. After a change to a parser, use gen run --force.
func TestExampleIsReproduced(t *testing.T) {
	r, jobs := planOf(t, fixture.Path(t, "experiments.yaml"))
	corpora := len(r.Manifest.Corpora)
	for i, j := range jobs {
		want, whole, err := j.inspect()
		if err != nil || !whole {
			t.Fatalf("%s lacks its files: %v", j, err)
		}
		in, err := r.input(j)
		if err != nil {
			t.Fatal(err)
		}
		if recipe, err := r.recipe(j, in); err != nil || recipe != want.Recipe {
			t.Errorf("%s is not up to date: %v", j, err)
		}
		if i%corpora != i/corpora%corpora {
			continue
		}
		if got, _ := redo(t, r, j); got.Output != want.Output || got.NBest != want.NBest || got.Symbols != want.Symbols {
			t.Errorf("%s gives %+v, not %+v", j, got, want)
		}
	}
}

// reaches checks a built-in parser's scores against their least values.
func reaches(t *testing.T, kind, gold, parser string, least map[*compare.Metric]float64) {
	dir := fixture.Folder(t, map[string]string{
		"m.yaml": "corpora: [{id: c, " + kind + ": '" + gold + "'}]\nparsers: [{id: p, " + parser + "}]\n",
	})
	r, jobs := planOf(t, filepath.Join(dir, "m.yaml"))
	_, output := redo(t, r, jobs[0])
	pair, err := study.ScorePair(structure.NewScoring(structure.Settings{}), manifest.File{Name: gold, Path: gold}, output, false)
	if err != nil {
		t.Fatal(err)
	}
	for metric, want := range least {
		if got := pair.Totals[metric].F1(); got < want {
			t.Errorf("%s: %s is %.2f, want %.2f at least", parser, metric, got, want)
		}
	}
}

func TestAccuracy(t *testing.T) {
	gold := fixture.Path(t, "example/gold") + "/"
	reaches(t, "trees", gold+"news.mrg", "builtin: pcfg, train: '"+gold+"train.mrg'", map[*compare.Metric]float64{constituency.F1: 82})
	reaches(t, "dependencies", gold+"news.conll", "builtin: easy-first, input: tagged, train: '"+gold+"train.conll'",
		map[*compare.Metric]float64{dependency.UAS: 90, dependency.LAS: 87})
}

func TestReferenceAccuracy(t *testing.T) {
	gold := fixture.Reference(t, "studies/gum/gold") + "/"
	reaches(t, "trees", gold+"news.mrg.gz", "builtin: pcfg, train: '"+gold+"train.mrg.gz'", map[*compare.Metric]float64{constituency.F1: 78})
}

package yourparser_test

import (
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/engine/submissionwidget"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/analysis/analysistest"
	"github.com/corral/corral/internal/report/rankings"
	"github.com/corral/corral/internal/report/sentences"
	"github.com/corral/corral/internal/report/yourparser"
	"github.com/corral/corral/internal/study"
)

// A built study is its report, with what the study made of each entry's first output.
type built struct {
	*page.Report
	outputs []output
	files   func() map[string][]byte
}

type output struct {
	entry  *study.Entry
	corpus *study.Corpus
	file   manifest.File
	structure.Outcome
}

func build(t *testing.T, path string) *built {
	t.Helper()
	s := analysistest.Open(t, path, report.Names())
	b, ranks := new(built), rankings.New()
	keep := analysis.Analysis{Observe: func(d *study.Data) {
		for _, o := range study.FirstRuns(d.Outputs) {
			outcome := structure.Outcome{Summary: o.Summary, Problems: o.Problems.Sorted()}
			b.outputs = append(b.outputs, output{o.Entry, d.Corpus, o.Entry.Outputs[d.Corpus.ID][o.Run], outcome})
		}
	}}
	list := []analysis.Analysis{keep, ranks.Significance(), ranks.Rankings(), ranks.Compare(), sentences.New(), yourparser.New()}
	var err error
	b.Report, err = analysis.Run(s, list, func(*study.Corpus) {})
	if err != nil {
		t.Fatal(err)
	}
	b.files = sync.OnceValue(func() map[string][]byte { return b.Sentences.Files() })
	return b
}

func buildFiles(t *testing.T, files map[string]string) *built {
	t.Helper()
	return build(t, filepath.Join(fixture.Folder(t, files), "experiments.yaml"))
}

// A reader has the page open, and does for the widget what its script and worker do.
type reader struct {
	*submissionwidget.Widget
	t       *testing.T
	site    *built
	regions map[string]string
}

func (b *built) open(t *testing.T) *reader {
	r := &reader{submissionwidget.New(b.files()[store.CatalogFile]), t, b, map[string]string{}}
	r.Show("")
	r.wait()
	return r
}

func (r *reader) wait() {
	r.t.Helper()
	for r.Busy() {
		needs := r.Needs()
		for _, name := range needs {
			data := r.site.files()[name]
			if data == nil {
				data = analysistest.Attachment(r.site.Report, name)
			}
			r.Load(name, data)
		}
		if !r.Step() && len(needs) == 0 {
			r.t.Fatal("the widget is busy, but needs nothing and does nothing")
		}
	}
	for name, content := range r.Changes() {
		r.regions[name] = content
	}
}

func (r *reader) drop(name, content string) {
	r.t.Helper()
	r.Drop(name, []byte(content), "")
	r.wait()
}

func (r *reader) dropOutput(o output, name string) {
	r.t.Helper()
	data, err := os.ReadFile(o.file.Path)
	if err != nil {
		r.t.Fatal(err)
	}
	r.drop(name, string(data))
}

func (r *reader) edit(key, value string) {
	r.t.Helper()
	r.Edit(key, value)
	r.wait()
}

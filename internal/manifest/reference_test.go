package manifest

import (
	"testing"

	"github.com/corral/corral/internal/fixture"
)

func TestExampleLoads(t *testing.T) {
	m, err := Load(fixture.Path(t, DefaultName), testNames)
	if err != nil {
		t.Fatal(err)
	}
	if len(m.Corpora) != 3 || len(m.Frameworks[0].Gold) != 3 || len(m.Warnings) > 0 {
		t.Errorf("corpora %v, frameworks %v, warnings %v", m.Corpora, m.Frameworks, m.Warnings)
	}
	if got := m.Parsers[0].NBest["web"].Name; got != "example/outputs/cj/web.nbest.gz" {
		t.Errorf("the n-best list is %q", got)
	}
}

func TestReferenceStudiesLoad(t *testing.T) {
	for study, want := range map[string][2]int{"conll18": {8, 26}, "gum": {6, 2}, "gum-ud": {6, 2}} {
		m, err := Load(fixture.Reference(t, "studies/"+study), testNames)
		if err != nil {
			t.Fatal(err)
		}
		if got := [2]int{len(m.Corpora), len(m.Parsers)}; got != want || len(m.Warnings) > 0 {
			t.Errorf("%s has %v corpora and parsers, want %v; warnings: %v", study, got, want, m.Warnings)
		}
	}
}

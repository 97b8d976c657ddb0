package validity

import (
	"fmt"
	"strings"
	"testing"

	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/analysis/analysistest"
	"github.com/corral/corral/internal/report/sentences"
)

var gold = fixture.CoNLL("old/2 dogs/3 bark/0", "wet/2 cats/3 hiss/0", "fat/2 owls/3 hoot/0", "shy/2 mice/3 hide/0",
	"red/2 hens/3 peck/0", "big/2 cows/3 graze/0", "two/2 eels/3 swim/0")

func TestEachFaultIsCountedAndLinked(t *testing.T) {
	r := analysistest.Report(t, []analysis.Analysis{New(), sentences.New()}, map[string]string{
		"experiments.yaml": "corpora: [{id: c, dependencies: gold}]\nparsers: [{id: clean, output: gold}, {id: model, output: model, mend: true}]",
		"gold":             gold,
		"model": fixture.CoNLL("old/3 dogs/3 bark/0", "wet/2 cats/1 hiss/0", "fat/9 owls/3 hoot/0", "shy/2 mice/0 hide/0",
			"hens/2 peck/0", "big/2 cattle/3 graze/0", "two/_ eels/_ swim/_"),
	})
	table := r.Find(page.Validity, "").Sections[0].Blocks[0].(*page.Table)
	if len(table.Rows) != 1 {
		t.Fatalf("%d rows; only the parser with faults is due", len(table.Rows))
	}
	var got []string
	for i, cell := range table.Rows[0].Cells[1:] {
		column := table.Columns[i+1]
		got = append(got, strings.TrimSpace(fmt.Sprintf("%s=%s %s", column.Title, column.Format.Text(cell.Value), cell.Link.State)))
	}
	want := []string{
		"All=63.41 corpus=c&parser=model", "Valid only=66.67", "Sentences=1", "%=14.3",
		"No parse=1 corpus=c&mark=fault%3Ano-parse&parser=model", "Words=1 corpus=c&mark=fault%3Awords&parser=model",
		"Respelled=1 corpus=c&mark=fault%3Arespelled&parser=model", "Cycle=1 corpus=c&mark=fault%3Acycle&parser=model",
		"Heads=1 corpus=c&mark=fault%3Aheads&parser=model", "Roots=1 corpus=c&mark=fault%3Aroots&parser=model",
	}
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
	if name := table.Rows[0].Cells[0]; name.Text != "model (mended)" || len(name.Flags) != 1 {
		t.Errorf("the parser is named by %+v", name)
	}
	if len(r.Findings) != 1 || !strings.HasPrefix(r.Findings[0].Text.String(), "14.3% of the parses by model (mended) are valid") {
		t.Errorf("the findings are %v", r.Findings)
	}
}

func TestNoPageWithoutAFault(t *testing.T) {
	r := analysistest.Report(t, []analysis.Analysis{New()}, map[string]string{
		"experiments.yaml": "corpora: [{id: c, dependencies: gold}]\nparsers: [{id: clean, output: gold}]", "gold": gold,
	})
	if r.Find(page.Validity, "") != nil || len(r.Results) > 0 {
		t.Errorf("got a page, or the rows %v", r.Results)
	}
}

func TestTheScoreOnValidSentencesIsAveragedLikeAnyOther(t *testing.T) {
	two := fixture.CoNLL("dogs/2 bark/0", "cats/2 hiss/0")
	r := analysistest.Report(t, []analysis.Analysis{New(), sentences.New()}, map[string]string{
		"experiments.yaml": "corpora: [{id: a, dependencies: gold}, {id: b, dependencies: gold}, {id: c, dependencies: gold}]\n" +
			"groups: {easy: [a, b]}\nscoring: {average: groups}\nparsers: [{id: model, output: 'out.{corpus}'}]",
		"gold": two, "out.a": two, "out.b": two,
		"out.c": fixture.CoNLL("dogs/0 bark/1", "cats/2 hiss/1"),
	})
	table := r.Find(page.Validity, "").Sections[0].Blocks[0].(page.Tabs).Tabs[0].Blocks[0].(*page.Table)
	if got := table.Rows[0].Cells[2].Value; got != 50 {
		t.Errorf("one group scores 100 and the other 0, but their average is %v", got)
	}
}

package report

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis/analysistest"
)

// taskArcs returns 100 sentences of three words. In the first wrongHeads of them the
// preposition hangs from the noun, and in the last wrongLabels it has a wrong relation.
func taskArcs(wrongHeads, wrongLabels int) string {
	var text strings.Builder
	for i := range 100 {
		head, relation := 1, "prep"
		if i < wrongHeads {
			head = 2
		} else if i >= 100-wrongLabels {
			relation = "dobj"
		}
		fmt.Fprintf(&text, "1\tsaw\t_\tVBD\tVBD\t_\t0\troot\t_\t_\n2\tcats\t_\tNNS\tNNS\t_\t1\tdobj\t_\t_\n3\tin\t_\tIN\tIN\t_\t%d\t%s\t_\t_\n\n", head, relation)
	}
	return text.String()
}

// task builds a study with the corpora a and b, and any more that the manifest
// goes on to list. Outputs lie in their corpus's folder, and one named H-L has the errors of taskArcs(H, L).
func task(t *testing.T, manifest string, more map[string]string) *page.Report {
	files := map[string]string{
		"experiments.yaml": "corpora:\n- {id: a, dependencies: a/0-0}\n- {id: b, dependencies: b/0-0}\n" +
			regexp.MustCompile(`output: ([\w.-]+(\{run\})?)`).ReplaceAllString(manifest, `output: "{corpus}/$1"`),
	}
	for _, errors := range [][2]int{{0, 0}, {3, 0}, {6, 0}, {30, 0}, {60, 0}, {0, 45}} {
		for _, corpus := range []string{"a", "b", "d"} {
			files[fmt.Sprintf("%s/%d-%d", corpus, errors[0], errors[1])] = taskArcs(errors[0], errors[1])
		}
	}
	maps.Copy(files, more)
	return analysistest.Report(t, analyses(), files)
}

// wantRows checks rows of results.tsv, given as their first five fields. NaN wants no such row.
func wantRows(t *testing.T, r *page.Report, want map[string]float64) {
	t.Helper()
	for key, value := range want {
		if got := taskRow(r, key); math.IsNaN(got) != math.IsNaN(value) || math.Abs(got-value) > 0.005 {
			t.Errorf("%s is %v, want %v", key, got, value)
		}
	}
}

func taskRow(r *page.Report, key string) float64 {
	for _, row := range r.Results {
		if strings.Join([]string{row.Analysis, row.Corpus, row.Parser, row.Item, row.Metric}, " ") == key {
			return row.Value
		}
	}
	return math.NaN()
}

// leaderboardOf returns the Overview's rows, each as its parser followed by all its flags.
func leaderboardOf(r *page.Report) (rows []string) {
	r.Find(page.Overview, "").Walk(func(block page.Block) {
		table, isTable := block.(*page.Table)
		if !isTable {
			return
		}
		for _, row := range table.Rows {
			text := row.Cells[1].Text + " "
			for _, cell := range row.Cells {
				for _, flag := range cell.Flags {
					text += flag.Sign
				}
			}
			rows = append(rows, strings.TrimSpace(text))
		}
	})
	return rows
}

func wantLeaderboard(t *testing.T, r *page.Report, want ...string) {
	t.Helper()
	if got := leaderboardOf(r); !slices.Equal(got, want) {
		t.Errorf("the leaderboard is %q, want %q", got, want)
	}
}

func wantFinding(t *testing.T, r *page.Report, want string) {
	t.Helper()
	if got := slices.MaxFunc(r.Findings, func(a, b page.Finding) int { return a.Weight - b.Weight }).Text.String(); !strings.Contains(got, want) {
		t.Errorf("the first finding is %q, want %q in it", got, want)
	}
}

func TestRanksTiesAndBadSubmissions(t *testing.T) {
	r := task(t, `parsers:
- {id: tied, output: 30-0}
- {id: best, output: 3-0}
- {id: twin, output: 30-0}
- {id: half, output: half}
- {id: broken, output: rubbish}
groups: {first: [a]}`, map[string]string{"a/half": taskArcs(0, 0), "a/rubbish": "rubbish"})
	wantLeaderboard(t, r, "best", "tied ≈", "twin", "half m", "broken mx")
	wantRows(t, r, map[string]float64{
		"ranking * tied LAS rank": 2, "ranking * twin LAS rank": 2, "ranking * half LAS rank": 4, "ranking * half LAS score": 50,
		"ranking *first half LAS rank": 1, "ranking b half LAS score": 0, "ranking b broken UAS rank": 4,
		"significance * best>tied LAS difference": 9, "significance * best>tied LAS p_holm": 0, "significance * tied>twin LAS p": 1,
		"difficulty b - LAS mean": 93,
	})
	if low, high := taskRow(r, "ranking * tied LAS low"), taskRow(r, "ranking * tied LAS high"); math.Abs(low-87.9) > 0.25 || math.Abs(high-92.1) > 0.25 {
		t.Errorf("the interval is %v to %v, want the binomial 87.9 to 92.1", low, high)
	}
	wantFinding(t, r, "best comes first with 99.00 LAS, ahead of tied by 9.00 points")
}

func TestNoWinnerWithoutATest(t *testing.T) {
	r := task(t, "parsers: [{id: x, output: x}, {id: y, output: 6-0}]", map[string]string{"a/x": taskArcs(3, 0), "b/x": taskArcs(6, 0)})
	wantLeaderboard(t, r, "x ≈", "y")
	wantFinding(t, r, "cannot be told apart from y")
}

func TestSignificanceCanBeSwitchedOff(t *testing.T) {
	r := task(t, "parsers: [{id: x, output: 3-0}, {id: y, output: 60-0}, {id: z, output: none}]\nanalyses: {significance: false}", nil)
	wantRows(t, r, map[string]float64{"ranking * y LAS rank": 2, "ranking * y LAS low": math.NaN(), "ranking * z LAS low": math.NaN()})
	wantFinding(t, r, "has not been tested")
}

func TestRankBy(t *testing.T) {
	const parsers = "parsers: [{id: heads, output: 0-45}, {id: labels, output: 30-0}]\n"
	wantLeaderboard(t, task(t, parsers, nil), "labels", "heads")
	r := task(t, parsers+"scoring: {rank_by: UAS}", nil)
	wantLeaderboard(t, r, "heads", "labels")
	wantRows(t, r, map[string]float64{"ranking a heads UAS lead": 10, "ranking * heads LAS rank": 2})
}

func TestTracksAndUnofficialEntries(t *testing.T) {
	r := task(t, `parsers:
- {id: late, output: 0-0, track: closed, official: false}
- {id: small, output: 30-0, track: closed}
- {id: smaller, output: 60-0, track: closed}
- {id: large, output: 3-0, track: open}`, nil)
	wantLeaderboard(t, r, "late u", "small", "smaller", "large")
	wantRows(t, r, map[string]float64{
		"ranking * late LAS rank": math.NaN(), "ranking * small LAS rank": 1, "ranking * smaller LAS rank": 2, "ranking * large LAS rank": 1,
	})
	wantFinding(t, r, "small comes first among the dependency parsers in the closed track")
	if best := tableOf(t, r, "difficulty-dependencies-closed").Rows[0].Cells[5].Text; best != "small" {
		t.Errorf("the best parser on the hardest corpus is %s", best)
	}
}

func TestALeadThatPassesOverAParserNamesItsRival(t *testing.T) {
	r := task(t, `parsers:
- {id: best, output: 3-0}
- {id: paper, reported: {a: {LAS: 98}, b: {LAS: 98}}}
- {id: late, output: 30-0, official: false}
- {id: last, output: 60-0}`, nil)
	for _, row := range tableOf(t, r, "difficulty-dependencies").Rows {
		if lead := row.Cells[6]; math.Abs(lead.Value-19) > 0.005 || lead.Detail != "over last" {
			t.Errorf("the lead on %s is %v %s, want 19 over last", row.Cells[0].Text, lead.Value, lead.Detail)
		}
	}
}

func TestDevelopmentCorporaAreInNoAverage(t *testing.T) {
	r := task(t, "- {id: d, dependencies: d/60-0, role: dev}\ngroups: {all: [a, d]}\nparsers: [{id: x, output: 0-0}, {id: y, output: 60-0}]", nil)
	wantRows(t, r, map[string]float64{
		"ranking * x LAS score": 100, "ranking * x LAS low": 100, "ranking *all x LAS score": 100, "ranking d y LAS rank": 1,
		"combination * y oracle accuracy": 80, "mistakes * x>y IN NN VB p": math.NaN(),
	})
}

func TestRunsAreAveragedAndResampled(t *testing.T) {
	r := task(t, "parsers: [{id: seeds, output: run.{run}}, {id: once, output: 60-0}]",
		map[string]string{
			"a/run.1": taskArcs(0, 0), "a/run.2": taskArcs(30, 0), "a/run.3": taskArcs(60, 0),
			"b/run.1": taskArcs(0, 0), "b/run.2": taskArcs(30, 0), "b/run.3": taskArcs(60, 0),
		})
	wantLeaderboard(t, r, "seeds k≈", "once") // on the sentences alone, ten points would be real
	wantRows(t, r, map[string]float64{"ranking * seeds LAS score": 90, "attachment * seeds LAS sd": 10, "ranking * seeds LAS high": 100})
}

func TestReportedScoresAreRankedButNotTested(t *testing.T) {
	r := task(t, `parsers:
- {id: x, output: 30-0}
- {id: y, output: 60-0}
- {id: paper, reported: {a: {LAS: 95}, b: {LAS: 97}}, source: A paper}
- {id: partial, reported: {a: {LAS: 99}}, source: Another}`, nil)
	wantLeaderboard(t, r, "paper r", "x", "y")
	wantRows(t, r, map[string]float64{
		"ranking * paper LAS rank": 1, "ranking * paper LAS low": math.NaN(), "ranking * paper LAS lead": math.NaN(),
		"ranking a partial LAS rank": 1, "ranking * partial LAS rank": math.NaN(),
	})
	if notes := r.Find(page.Rankings, "").Sections[0].Blocks[0].(*page.Table).Notes; !strings.Contains(fmt.Sprint(notes), "No LAS here, so not ranked: partial") {
		t.Errorf("the notes do not name the parser that is left out: %v", notes)
	}
	wantFinding(t, r, "published scores cannot be tested")
}

func TestCompareCountsMistakesAndWins(t *testing.T) {
	r := task(t, "parsers: [{id: y, output: 30-0}, {id: x, output: 6-0}]", nil)
	wantRows(t, r, map[string]float64{"mistakes * x>y IN VB NN only_first": 0, "mistakes * x>y IN VB NN only_second": 48, "mistakes * x>y IN VB NN p_holm": 0})
	average := r.Find(page.Compare, "").Sections[0].Blocks[2].(*page.Table).Rows[0].Cells
	if won, lost := average[6], average[7]; won.Value != 48 || lost.Value != 0 || won.Link != (page.Query{Parser: "x", Versus: "y"}).Link() {
		t.Errorf("x wins %+v and loses %+v, want 48 sentences, linked, and none", won, lost)
	}
}

func TestAParserWithoutLabelsIsComparedOnHeads(t *testing.T) {
	bare := strings.NewReplacer("root", "_", "dobj", "_", "prep", "_").Replace(taskArcs(0, 0))
	r := task(t, "parsers: [{id: x, output: 30-0}, {id: bare, output: bare}]", map[string]string{"a/bare": bare, "b/bare": bare})
	wantRows(t, r, map[string]float64{"ranking * bare LAS score": math.NaN(), "ranking * bare UAS rank": 1, "mistakes * bare>x IN VB NN only_second": 60})
}

func TestCombinationOfThree(t *testing.T) {
	r := task(t, "parsers: [{id: z, output: 30-0}, {id: x, output: 0-45}, {id: y, output: 6-0}]", nil)
	wantRows(t, r, map[string]float64{
		"combination a z+y oracle correct": 294, "combination a z+y oracle complete": 94, "combination a z+x+y oracle correct": 300,
		"combination a vote:equal LAS correct": 294, "combination a vote:weighted UAS correct": 300,
	})
}

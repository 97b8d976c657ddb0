package report

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis/analysistest"
	"github.com/corral/corral/internal/study"
)

// These two studies use the example's files, from the folder EXAMPLE.
const (
	// In the task, the second place is unofficial, and the group has another winner than the whole.
	taskStudy = `
corpora:
  - {id: news, dependencies: EXAMPLE/gold/news.conll}
  - {id: fiction, dependencies: EXAMPLE/gold/fiction.conll}
  - {id: web, dependencies: EXAMPLE/gold/web.conll}
groups: {informal: [web]}
parsers:
  - {id: first, output: {news: EXAMPLE/gold/news.conll, fiction: EXAMPLE/gold/fiction.conll, web: EXAMPLE/outputs/malt-eager/web.conll}}
  - {id: late, official: false, output: {news: EXAMPLE/gold/news.conll, fiction: EXAMPLE/gold/fiction.conll, web: EXAMPLE/outputs/malt-eager/web.conll}}
  - {id: third, output: {news: EXAMPLE/outputs/malt-eager/news.conll, fiction: EXAMPLE/outputs/malt-eager/fiction.conll, web: EXAMPLE/gold/web.conll}}
  - {id: mst1, output: "EXAMPLE/outputs/mst1/{corpus}.conll"}
  - {id: malt-svm, output: {news: EXAMPLE/outputs/malt-svm/news.conll, fiction: absent, web: EXAMPLE/outputs/malt-svm/web.conll}}
`
	// In the paper, the second place is a published score, and one corpus is for development.
	paperStudy = `
corpora:
  - {id: news, trees: EXAMPLE/gold/news.mrg}
  - {id: fiction, trees: EXAMPLE/gold/fiction.mrg, role: dev}
  - {id: web, trees: EXAMPLE/gold/web.mrg}
parsers:
  - {id: cj, output: "EXAMPLE/outputs/cj/{corpus}.mrg", sentences_per_second: 90}
  - {id: paper, reported: {news: {F1: 90}, web: {F1: 90}}, source: A paper}
  - {id: berkeley, output: "EXAMPLE/outputs/berkeley/{corpus}.mrg", sentences_per_second: 20}
  - {id: late, official: false, output: "EXAMPLE/outputs/stanford-pcfg/{corpus}.mrg"}
`
)

func reportOf(t *testing.T, path string) *page.Report {
	t.Helper()
	s := analysistest.Open(t, path, Names())
	r, err := Build(s, func(*study.Corpus) {})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func reportOnExample(t *testing.T, text string) *page.Report {
	text = strings.ReplaceAll(text, "EXAMPLE", filepath.ToSlash(fixture.Path(t, "example")))
	return reportOf(t, filepath.Join(fixture.Folder(t, map[string]string{"experiments.yaml": text}), "experiments.yaml"))
}

func TestEveryFindingLinksToItsOwnFigures(t *testing.T) {
	checkFindings(t, reportOf(t, fixture.Path(t, "experiments.yaml")), 12)
	checkFindings(t, reportOnExample(t, taskStudy), 4)
	checkFindings(t, reportOnExample(t, paperStudy), 4)
}

func TestReferenceFindingsLinkToTheirOwnFigures(t *testing.T) {
	folder := os.Getenv("CORRAL_REFERENCE")
	if folder == "" {
		t.Skip("CORRAL_REFERENCE is not set")
	}
	for _, name := range []string{"conll18", "gum"} {
		checkFindings(t, reportOf(t, filepath.Join(folder, "studies", name, "experiments.yaml")), 4)
	}
}

// checkFindings wants each parser and number of each finding in what its link shows without a further click.
func checkFindings(t *testing.T, r *page.Report, atLeast int) {
	t.Helper()
	if len(r.Findings) < atLeast {
		t.Errorf("%s has only %d findings", r.Title, len(r.Findings))
	}
	for _, f := range r.Findings {
		everything, marked := shownBy(r, f.Evidence)
		if everything == "" {
			t.Errorf("the link of %q leads to nothing: %+v", f.Text, f.Evidence)
			continue
		}
		var claim string
		for _, span := range f.Text {
			switch {
			case span.Link.Page != page.Parser && span.Link.Page != page.Corpus:
				claim += span.Text
			case !strings.Contains(everything, span.Text) && !strings.Contains(everything, r.Find(span.Link.Page, span.Link.Subject).Title):
				t.Errorf("the link of %q does not show %s", f.Text, span.Text)
			}
		}
		claim = regexp.MustCompile(`95% interval|\d+ others|count as 0`).ReplaceAllString(claim, "")
		for _, number := range numbersIn(claim) {
			if !slices.Contains(numbersIn(marked), number) {
				t.Errorf("the link of %q does not show %s, but\n%s", f.Text, number, marked)
			}
		}
	}
}

// numbersIn returns the numbers of a text without their signs, but none within a name such as F1.
func numbersIn(text string) []string {
	return regexp.MustCompile(`\b\d+(?:[,.]\d+)*\b`).FindAllString(text, -1)
}

// shownBy returns the text at a link's anchor: all of it, and without the rows that the link leaves unmarked.
func shownBy(r *page.Report, link page.Link) (everything, marked string) {
	target := r.Find(link.Page, link.Subject)
	if target == nil {
		return "", ""
	}
	rows, _ := link.View()
	target.Walk(func(block page.Block) {
		switch block := block.(type) {
		case *page.Table:
			if block.ID == link.Anchor {
				everything, marked = printed(block, nil), printed(block, rows)
			}
		case *page.Example:
			if block.ID == link.Anchor {
				everything, marked = block.Caption.String(), block.Caption.String()
			}
		}
	})
	return everything, marked
}

// printed returns a table as text, with only the named rows if any are named.
func printed(table *page.Table, rows []string) string {
	text := fmt.Sprintln(table.Title, table.Caption, table.Notes)
	for _, column := range table.Columns {
		text += column.Title + " | "
	}
	name := slices.IndexFunc(table.Columns, func(c page.Column) bool { return c.Format == page.Label })
	for _, row := range table.Rows {
		if len(rows) > 0 && !slices.Contains(rows, row.Cells[name].Text) {
			continue
		}
		text += "\n"
		for i, cell := range row.Cells {
			format := table.Columns[i].Format
			if cell.Text == "" && cell.IsNumber {
				cell.Text = format.Text(cell.Value)
			}
			if cell.Low != 0 || cell.High != 0 {
				cell.Text += " " + format.Text(cell.Low) + " to " + format.Text(cell.High)
			}
			text += cell.Text + " " + cell.Detail + " | "
		}
	}
	return text
}

func tableOf(t *testing.T, r *page.Report, id string) (found *page.Table) {
	t.Helper()
	for _, p := range r.Pages {
		p.Walk(func(block page.Block) {
			if table, ok := block.(*page.Table); ok && table.ID == id {
				found = table
			}
		})
	}
	if found == nil {
		t.Fatalf("there is no table %s", id)
	}
	return found
}

func TestTheWinnersSentenceAndItsLeadNameOneRival(t *testing.T) {
	for _, c := range []struct{ study, board, rival, link string }{
		{taskStudy, "leaderboard-dependencies", "third", "a=first&b=third&metric=LAS"},
		{paperStudy, "leaderboard-trees", "berkeley", "a=cj&b=berkeley&metric=F1"},
	} {
		r := reportOnExample(t, c.study)
		lead := tableOf(t, r, c.board).Rows[0].Cells[3]
		if lead.Detail != "over "+c.rival || lead.Link.State != c.link {
			t.Errorf("the lead is %+v", lead)
		}
		winner := slices.IndexFunc(r.Findings, func(f page.Finding) bool { return f.Weight == 100 })
		sentence := r.Findings[winner].Text.String()
		if !strings.Contains(sentence, "ranked and tested, "+c.rival) {
			t.Errorf("the sentence is %q", sentence)
		}
	}
}

func TestALeadLinksToItsOwnMetricAndCorpus(t *testing.T) {
	r := reportOnExample(t, taskStudy)
	for id, want := range map[string]string{
		"ranking-dependencies-UAS":          "&metric=UAS",
		"ranking-dependencies-LAS-informal": "&metric=LAS&corpus=%2Ainformal",
		"corpus-web-ranking-dependencies":   "&metric=LAS&corpus=web",
	} {
		if state := tableOf(t, r, id).Rows[0].Cells[3].Link.State; !strings.HasSuffix(state, want) {
			t.Errorf("the first lead of %s links to %s", id, state)
		}
	}
}

func TestAnUnofficialParserAndADevelopmentCorpusAreFlaggedInEveryTable(t *testing.T) {
	for _, text := range []string{taskStudy, paperStudy} {
		for _, p := range reportOnExample(t, text).Pages {
			p.Walk(func(block page.Block) {
				table, ok := block.(*page.Table)
				if !ok {
					return
				}
				check := func(name string, flags []page.Flag) {
					if (name == "late" || name == "fiction" && text == paperStudy) && len(flags) == 0 {
						t.Errorf("%s has no flag in %s", name, table.ID)
					}
				}
				for _, column := range table.Columns {
					check(column.Title, column.Flags)
				}
				for _, row := range table.Rows {
					for _, cell := range row.Cells {
						check(cell.Text, cell.Flags)
					}
				}
			})
		}
	}
}

func TestAParsersPageOpensWithItsRanksAndWhereItBeatsTheField(t *testing.T) {
	r := reportOnExample(t, taskStudy)
	sections := r.Find(page.Parser, "third").Sections
	if sections[1].ID != "ranking" || sections[2].ID != "field" {
		t.Fatalf("the page opens with %s and %s", sections[1].ID, sections[2].ID)
	}
	ranks := tableOf(t, r, "parser-third-metrics-dependencies")
	if ranks.Columns[1].Title != "LAS" || len(ranks.Columns) < 4 || ranks.Rows[0].Cells[1].Text != "2" {
		t.Errorf("the ranks are\n%s", printed(ranks, nil))
	}
	// It has the gold itself on the web corpus, so its lead there is 100 less the median of the other four.
	var others []float64
	for _, row := range r.Results {
		if row.Analysis == "attachment" && row.Corpus == "web" && row.Item == "LAS" && row.Metric == "f1" && row.Parser != "third" {
			others = append(others, row.Value)
		}
	}
	slices.Sort(others)
	want := fmt.Sprintf("By corpus, in points of LAS, it is ahead on web (+%.2f). It is behind on ", 100-(others[1]+others[2])/2)
	sentences := sections[2].Blocks[1].(page.List)
	if !strings.HasPrefix(sentences[0].String(), want) || !strings.HasPrefix(sentences[1].String(), "By error type, ") {
		t.Errorf("got %q, want %q first", sentences, want)
	}
}

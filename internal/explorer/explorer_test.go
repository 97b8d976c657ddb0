package explorer

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

// The study has two parsers. The second is right throughout. The first makes the
// same error in every sentence, but for a rare one in the last of each corpus.
var sizes = []struct {
	corpus    string
	sentences int
}{{"large", 40}, {"small", 3}, {"secret", 5}, {"medium", 20}}

const (
	allDrawings = 2 * (40 + 3 + 20)
	experiments = `
corpora:
  - {id: large, trees: right/large.mrg}
  - {id: small, trees: right/small.mrg}
  - {id: secret, trees: right/secret.mrg, text: hidden}
  - {id: medium, trees: right/medium.mrg}
parsers:
  - {id: wrong, output: "wrong/{corpus}.mrg"}
  - {id: right, output: "right/{corpus}.mrg"}
`
)

// collect runs the study, and returns also the first parser's case of every sentence.
func collect(t *testing.T, budget int, changes ...func(*study.Study)) (*Collection, *study.Study, []study.Case) {
	files := map[string]string{"experiments.yaml": experiments}
	for _, size := range sizes {
		for i := 1; i <= size.sentences; i++ {
			const tree = "(S (%s (NN %s%d)) (VP (VB runs)))\n"
			label := "VP"
			if i == size.sentences {
				label = "S"
			}
			files["right/"+size.corpus+".mrg"] += fmt.Sprintf(tree, "NP", size.corpus, i)
			files["wrong/"+size.corpus+".mrg"] += fmt.Sprintf(tree, label, size.corpus, i)
		}
	}
	m, err := manifest.Load(filepath.Join(fixture.Folder(t, files), "experiments.yaml"), study.Names())
	if err != nil {
		t.Fatal(err)
	}
	s, err := study.Open(m)
	if err != nil {
		t.Fatal(err)
	}
	for _, change := range changes {
		change(s)
	}
	c, cases := NewCollection(budget), []study.Case(nil)
	err = s.Each(func(d *study.Data) {
		c.Observe(d)
		for i := range d.Treebank.Trees {
			cases = append(cases, d.Case(d.Outputs[0], i))
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return c, s, cases
}

// numbers returns the kept sentences of a corpus, from 1.
func numbers(c *Collection, corpus int) (list []int) {
	for _, s := range c.inOrder() {
		if s.corpus == corpus {
			list = append(list, s.index+1)
		}
	}
	return list
}

func TestBudgetIsNeverExceededAndNotWasted(t *testing.T) {
	for _, budget := range []int{0, 1, 2, 7, 50, allDrawings - 1, allDrawings, 1 << 30} {
		c, _, cases := collect(t, budget)
		c.Close(cases)
		if kept, sampled := c.Size(); sampled != (budget < allDrawings) || kept > budget || kept < min(budget-1, allDrawings) || !sampled && kept < allDrawings {
			t.Errorf("a budget of %d keeps %d of %d; sampled: %v", budget, kept, allDrawings, sampled)
		}
	}
}

func TestSampleIsBalancedAndHasRareErrors(t *testing.T) {
	c, _, _ := collect(t, 2*26)
	c.Close(nil)
	c.Thin(0.5)
	for corpus, want := range []int{5, 3, 0, 5} {
		list := numbers(c, corpus)
		if len(list) != want || want > 0 && !slices.Contains(list, sizes[corpus].sentences) {
			t.Errorf("%s has the sentences %v; want %d, with its last", sizes[corpus].corpus, list, want)
		}
	}
}

func TestPinnedCasesComeFirst(t *testing.T) {
	c, _, cases := collect(t, 2*6)
	c.Close([]study.Case{cases[29], cases[29], cases[44], cases[39]})
	if list := numbers(c, 0); !slices.Contains(list, 30) || !slices.Contains(list, 40) || numbers(c, 2) != nil {
		t.Errorf("the large corpus has %v, and the hidden one %v", list, numbers(c, 2))
	}
	for _, s := range c.kept {
		if want := map[int]int{29: 1, 39: 2}[s.index]; s.corpus == 0 && want > 0 && len(s.cases) != want {
			t.Errorf("sentence %d has %d parses, want %d", s.index+1, len(s.cases), want)
		}
	}
}

func unpack[T any](t *testing.T, attachments []page.Attachment, name string) (value T) {
	t.Helper()
	at := slices.IndexFunc(attachments, func(a page.Attachment) bool { return a.Name == name })
	zip, err := gzip.NewReader(bytes.NewReader(attachments[at].Gzip))
	if err != nil {
		t.Fatal(err)
	}
	text, _ := io.ReadAll(zip)
	if bytes.Contains(text, []byte("secret1")) {
		t.Errorf("%s holds a hidden word", name)
	}
	if err := json.Unmarshal(text, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestIndexLeadsToDrawingsWithTheirNotes(t *testing.T) {
	c, s, _ := collect(t, allDrawings)
	c.Close(nil)
	attachments := c.Attach(s, func(one study.Case) Notes {
		if one.Errors == 0 {
			return Notes{}
		}
		gold, parse := bracket.NewScorer(s.Rules).Prepare(one.Gold, one.Parse)
		return Notes{
			Marks: []Mark{{Key: "m", Nodes: []int{2}}, {Key: "m", Words: []int{1}, InGold: true}},
			Steps: []Step{{Mark: "m", Before: Stage{Tree: parse}, After: Stage{Tree: gold}}},
		}
	})
	x := unpack[index](t, attachments, indexName)
	if len(x.Sentences) != allDrawings/2 || len(x.Marks) != 1 || x.Sampled {
		t.Fatalf("%d sentences and %d marks; sampled: %v", len(x.Sentences), len(x.Marks), x.Sampled)
	}
	for _, e := range x.Sentences {
		f := unpack[file](t, attachments, e.File)
		sheet := f.Sheets[e.Sheet]
		wrong, right := sheet.Views[0], sheet.Views[1]
		drawn := ""
		for run := range slices.Chunk(sheet.Drawings[wrong.Drawings[1]].Runs, 2) {
			for _, shape := range sheet.Parts.Shape[run[0]:][:run[1]] {
				drawn += f.Shapes[shape]
			}
		}
		word := fmt.Sprint(x.Corpora[e.Corpus].ID, e.Number)
		if e.Text != word+" runs" || !strings.Contains(drawn, ">"+word+"<") || !strings.Contains(drawn, "extra") {
			t.Fatalf("%q is drawn as %s", e.Text, drawn)
		}
		if len(e.Parses[0].Marks) != 1 || len(e.Parses[1].Marks) != 0 || !slices.Equal(wrong.Lit[0], []int{0, -2, -3}) {
			t.Fatalf("%q has the parses %+v and the spots %v", e.Text, e.Parses, wrong.Lit)
		}
		if right.Drawings[0] != right.Drawings[1] || wrong.Steps[0].Drawings != [2]int{wrong.Drawings[1], right.Drawings[1]} {
			t.Fatalf("%q stores a drawing twice: %+v", e.Text, sheet.Views)
		}
	}
}

func TestGridKeepsOnlyItsBestBeyondAFewSentences(t *testing.T) {
	grid := &study.Grid{}
	few := 2*GridSentences + 3
	c, _, _ := collect(t, allDrawings/2+few, func(s *study.Study) { s.Parsers[0].Grid, s.Parsers[1].Grid = grid, grid })
	grid.Best = c.turns[0].cases[1].Parser
	c.Close(nil)
	if kept, sampled := c.Size(); sampled || kept != allDrawings/2+few {
		t.Errorf("%d drawings, want %d; sampled: %v", kept, allDrawings/2+few, sampled)
	}
}

package sentences_test

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/pattern"
	"github.com/corral/corral/internal/compare/pattern/suite"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis/analysistest"
)

func TestScoresInThePageAreThoseOfTheTables(t *testing.T) {
	r := buildWithRuns(t, "")
	want := map[string]float64{}
	for _, row := range r.Results {
		if row.Analysis == "constructions" && row.Corpus == page.Average && row.Item == "high-attachment" {
			want[row.Parser+" "+row.Metric] = row.Value
		}
	}
	// The list is about one run of one parser beside another, and the scores are still of all.
	q := query.Query{Corpus: "*", Parser: "seeds", Run: 2, Versus: "pcfg"}
	q.Mark = pattern.Missed.Mark("PP > VP $- (NP $- /^VB/)")
	s := analysistest.Engine(r).Search(q).WithScores()
	for s.Step() {
	}
	if len(s.Scores()) != 3 {
		t.Fatalf("the scores are %+v", s.Scores())
	}
	for _, score := range s.Scores() {
		for metric, got := range map[string]float64{"correct": score.Correct, "gold": score.Gold, "f1": score.F1} {
			if got != want[score.Parser+" "+metric] {
				t.Errorf("%s has %s %v, and %v in the table", score.Parser, metric, got, want[score.Parser+" "+metric])
			}
		}
	}
}

func TestTypingAPattern(t *testing.T) {
	v := open(buildFiles(t, map[string]string{
		"gold.mrg":   "(S (NP (PRP It)) (VP (VBZ 's) (ADJP (JJ hot))))\n(S" + strings.Repeat(" (NN a)", 60) + ")",
		"out.mrg":    "(S (NP (PRP It) (POS 's)) (ADJP (JJ hot)))\n(S" + strings.Repeat(" (NN a)", 60) + ")",
		"last.rules": "* right",
		"experiments.yaml": "corpora: [{id: c, trees: gold.mrg}]\nscoring: {head_rules: last.rules}\n" +
			"parsers: [{id: p, output: out.mrg}, {id: q, output: gold.mrg}]",
	}), "parser=p")
	for _, c := range []struct{ typed, region, want string }{
		{"NP", "total", `^Matches in the gold or the parse: 2 matches in 1 sentence\.$`},
		{"NP", "pattern-scores", `q100.0100.0100.0100p0.00.00.0011$`},
		{"VP <# ADJP", "total", `: 1 match in 1 sentence`},
		{"NP < (PP", "pattern-fault", `^NP < \(PP\n     \^At line 1, column 6: this \( is never closed; add a \)$`},
		{"NP < (PP", "total", `^$`},
		{"pattern { X -> Y }", "total", `it is a Grew request, for dependencies, and these parses are trees\.$`},
		{"__ .. __=a .. __=b .. __=c", "total", `^ ?The pattern takes more than its budget .* on sentence 2 of c: `},
		{"", "total", `^2 sentences\.$`},
	} {
		v.Edit("pattern", c.typed)
		got := html.UnescapeString(v.text(c.region))
		if !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("after %q, the region %s says %q", c.typed, c.region, got)
		}
	}

	for _, typed := range []string{"!NP < 's", "VP\n  <# ADJP"} {
		v.Edit("pattern", typed)
		var lines struct{ Constructions map[string]string }
		err := yaml.Unmarshal([]byte(html.UnescapeString(v.text("pattern-manifest"))), &lines)
		if err != nil || strings.TrimSpace(lines.Constructions["my-pattern"]) != typed {
			t.Errorf("the manifest's lines for %q read back as %q, %v", typed, lines, err)
		}
		_, shared, _ := pattern.ParseMark(query.Parse(v.Address()).Mark)
		if shared != typed {
			t.Errorf("the address of %q holds %q", typed, shared)
		}
	}
}

func TestAPatternIsRefusedWhatIsNotStored(t *testing.T) {
	const sentence = "1\twho\twho\tPRON\tWP\tCase=Nom|PronType=Int,Rel\t0\troot\t_\t_\n\n"
	for hidden, want := range map[string]string{"": "1 match", ", text: hidden": "does not store the feature"} {
		v := open(buildFiles(t, map[string]string{
			"gold.conllu": sentence,
			"experiments.yaml": "corpora: [{id: c, dependencies: gold.conllu}, {id: d, dependencies: gold.conllu" + hidden + "}]\n" +
				"parsers: [{id: p, output: {c: gold.conllu, d: gold.conllu}}]",
		}), "corpus=c&mark=pattern-correct:pattern{}")
		for features, want := range map[string]string{"lemma=who": want, "Case=Nom": want, `PronType="Int,Rel"`: "1 match"} {
			v.Edit("pattern", fmt.Sprintf("pattern { X [%s] }", features))
			if !strings.Contains(v.text("total"), want) {
				t.Errorf("with %q, %s gives %q", hidden, features, v.text("total"))
			}
		}
	}
}

// These outputs have their own tokens and sentences, and some are missing.
func TestReferenceScoresInThePageAreThoseOfTheTables(t *testing.T) {
	r := build(t, fixture.Reference(t, "studies/conll18/experiments.yaml"))
	want := map[string]float64{}
	for _, row := range r.Results {
		if row.Analysis == "constructions" && row.Corpus == page.Average {
			want[row.Item+" "+row.Parser+" "+row.Metric] = row.Value
		}
	}
	e := analysistest.Engine(r)
	for _, c := range suite.For[compare.Dependencies].Constructions() {
		s := e.Search(query.Query{Parser: "HIT-SCIR-18", Mark: pattern.All.Mark(c.Pattern)}).WithScores()
		for s.Step() {
		}
		if len(s.Scores()) != 26 {
			t.Errorf("%s has %d scores", c.ID, len(s.Scores()))
		}
		for _, score := range s.Scores() {
			row := c.ID + " " + score.Parser
			if score.Correct != want[row+" correct"] || score.Predicted != want[row+" predicted"] {
				t.Errorf("%s has %+v in the page", row, score.Rates)
			}
		}
	}
}

package stanford

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/analysis/analysistest"
	"github.com/corral/corral/internal/report/scores"
)

func reportOn(t *testing.T, scheme string) *page.Report {
	const arcs = "We\tPRP\t2\tnsubj\neat\tVBP\t0\troot\nfish\tNN\t2\tdobj\nwith\tIN\t%d\tprep\nforks\tNNS\t4\tpobj\n"
	return analysistest.Report(t, []analysis.Analysis{scores.New(), New()}, map[string]string{
		"gold.mrg":   "(S (NP (PRP We)) (VP (VBP eat) (NP (NN fish)) (PP (IN with) (NP (NNS forks)))))\n",
		"gold.conll": fmt.Sprintf(arcs, 2), "wrong.conll": fmt.Sprintf(arcs, 3), "graph.txt": "root(ROOT-0, eat-2)\nprep_with(eat-2, forks-5)\n",
		"experiments.yaml": "corpora: [{id: c, trees: gold.mrg, dependencies: gold.conll" + scheme + "}]\n" +
			"parsers: [{id: graph, output: graph.txt}, {id: arcs, output: wrong.conll}, {id: trees, output: gold.mrg}]\n",
	})
}

func sectionOf(t *testing.T, r *page.Report) []page.Block {
	sections := r.Find(page.Scores, "").Sections
	at := slices.IndexFunc(sections, func(s *page.Section) bool { return s.ID == "stanford" })
	if at < 0 {
		t.Fatal("the Scores page has no such section")
	}
	return sections[at].Blocks
}

func TestStanfordTable(t *testing.T) {
	r := reportOn(t, ", scheme: stanford")
	var got []string
	for _, row := range sectionOf(t, r)[0].(*page.Table).Rows {
		c := row.Cells
		got = append(got, fmt.Sprintf("%s %.0f %.0f %s", c[0].Text, c[2].Value, c[3].Value, c[4].Text))
	}
	want := []string{
		"Gold trees (ceiling) 100 100 trees → basic → collapsed", "trees 100 100 trees → basic → collapsed",
		"arcs 80 75 basic → collapsed", "graph 0 67 collapsed by the parser",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	for _, row := range []page.Result{
		{Analysis: "stanford", Corpus: "c", Parser: "gold", Item: "basic", Metric: "f1", Value: 100},
		{Analysis: "stanford", Corpus: "*", Parser: "arcs", Item: "collapsed", Metric: "f1", Value: 75},
		{Analysis: "heads", Corpus: "c", Parser: "trees", Item: "Dep", Metric: "accuracy", Value: 100},
	} {
		if !slices.Contains(r.Results, row) {
			t.Errorf("no row %v", row)
		}
	}
	if !slices.ContainsFunc(r.Findings, func(f page.Finding) bool {
		return strings.Contains(f.Text.String(), "dependency parser, arcs, scores 75.00")
	}) {
		t.Errorf("no finding among %v", r.Findings)
	}
}

func TestStanfordNeedsTheScheme(t *testing.T) {
	blocks := sectionOf(t, reportOn(t, ""))
	if text, ok := blocks[len(blocks)-1].(page.Text); !ok || !strings.Contains(text.String(), "scheme: stanford") {
		t.Errorf("got %v", text)
	}
}

func TestDiscontinuousTreesAreNotConvertedInSilence(t *testing.T) {
	r := analysistest.Report(t, []analysis.Analysis{scores.New(), New()}, map[string]string{
		"gold.dbr":         "(S (VP (WP 0=What) (VB 3=eat)) (VBD 1=did) (NP (PRP 2=you)) (. 4=?))\n",
		"experiments.yaml": "corpora:\n  - {id: c, trees: gold.dbr, scheme: stanford}\nparsers: [{id: p, output: gold.dbr}]\n",
	})
	if len(r.Problems) != 1 {
		t.Fatalf("the problems are %v", r.Problems)
	}
	p := r.Problems[0]
	if p.Severity != problem.Warning || p.Line != 2 || !strings.Contains(p.Cause, "gold trees are discontinuous") {
		t.Errorf("got %+v", p)
	}
}

package engine_test

import (
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare/pattern"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/analysis/analysistest"
	"github.com/corral/corral/internal/report/constructions"
	"github.com/corral/corral/internal/report/sentences"
)

// A collapsed graph is no tree, so a pattern can say nothing of it, least of all that it misses every match.
func TestAPatternDoesNotScoreCollapsedDependencies(t *testing.T) {
	e := analysistest.Engine(analysistest.Report(t, []analysis.Analysis{sentences.New()}, map[string]string{
		"gold.conll": "1\tCats\t_\tNNS\tNNS\t_\t2\tnsubj\t_\t_\n2\tsit\t_\tVBP\tVBP\t_\t0\troot\t_\t_\n" +
			"3\ton\t_\tIN\tIN\t_\t2\tprep\t_\t_\n4\tmats\t_\tNNS\tNNS\t_\t3\tpobj\t_\t_\n\n",
		"out.txt": "nsubj(sit-2, Cats-1)\nroot(ROOT-0, sit-2)\nprep_on(sit-2, mats-4)\n\n",
		"experiments.yaml": "corpora: [{id: c, dependencies: gold.conll, scheme: stanford}]\n" +
			"parsers: [{id: graph, output: out.txt}, {id: basic, output: gold.conll}]",
	}))
	missed := pattern.Missed.Mark("pattern { V -[nsubj]-> S }")

	s := e.Search(query.Query{Mark: missed}).WithScores()
	for s.Step() {
	}
	scores := s.Scores()
	if len(s.Rows) != 0 || len(scores) != 1 || scores[0].Parser != "basic" || scores[0].F1 != 100 {
		t.Errorf("among all parsers, %s are missed, and the scores are %+v", s.Summary(), scores)
	}

	s = analysistest.Search(e, query.Query{Parser: "graph", Mark: missed})
	if len(s.Rows) != 0 || !strings.Contains(strings.Join(s.Faults, " "), "basic dependencies") {
		t.Errorf("the collapsed parser alone gives %s and the faults %q", s.Summary(), s.Faults)
	}
}

func TestAMatchOnTheParsersOwnWordsIsHighlighted(t *testing.T) {
	const rest = "\t_\tX\t_\t_\t"
	// The report follows every link, and fails on one that highlights nothing.
	r := analysistest.Report(t, []analysis.Analysis{constructions.New(), sentences.New()}, map[string]string{
		"gold.conllu": "1\tgoon" + rest + "0\troot\t_\t_\n\n",
		"out.conllu":  "1\tgo" + rest + "0\troot\t_\t_\n2\ton" + rest + "1\tadvmod\t_\t_\n\n",
		"experiments.yaml": "corpora: [{id: c, dependencies: gold.conllu}]\nparsers: [{id: p, output: out.conllu}]\n" +
			"constructions: {adverb: 'pattern { V -[advmod]-> A }'}",
	})
	if analysistest.FollowLinks(t, r, analysistest.Every) == 0 {
		t.Error("no count is linked")
	}
}

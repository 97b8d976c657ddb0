package study_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/view"
	"github.com/corral/corral/internal/study"
)

const (
	sitTree = "(S (NP (NNS Cats)) (VP (VBP sit) (PP (IN on) (NP (NNS mats)))) (. .))\n"
	eatTree = "(S (NP (PRP We)) (VP (VBP eat) (NP (NN fish)) (PP (IN with) (NP (NNS forks)))))\n"
	// The phrase "with forks" goes to the noun: one wrong arc on every scale.
	eatWrongTree = "(S (NP (PRP We)) (VP (VBP eat) (NP (NP (NN fish)) (PP (IN with) (NP (NNS forks))))))\n"

	sitBasic     = "nsubj(sit-2, Cats-1)\nroot(ROOT-0, sit-2)\nprep(sit-2, on-3)\npobj(on-3, mats-4)\n\n"
	sitCollapsed = "nsubj(sit-2, Cats-1)\nroot(ROOT-0, sit-2)\nprep_on(sit-2, mats-4)\n\n"
	eatCollapsed = "nsubj(eat-2, We-1)\nroot(ROOT-0, eat-2)\ndobj(eat-2, fish-3)\nprep_with(fish-3, forks-5)\n\n"

	bothGolds = "trees: gold.mrg, dependencies: gold.conll, scheme: stanford"
)

var (
	sitRows       = rows("Cats/2/nsubj sit/0/root on/2/prep mats/3/pobj ./2/punct")
	eatRows       = rows("We/2/nsubj eat/0/root fish/2/dobj with/2/prep forks/4/pobj")
	eatWrongRows  = strings.Replace(eatRows, "2\tprep", "3\tprep", 1)
	universalRows = rows("Cats/2/nsubj sit/0/root on/4/case mats/2/obl ./2/punct") + rows("We/2/nsubj eat/0/root fish/2/obj with/5/case forks/2/obl")
)

// commonScores writes the counts of the metrics on common ground as correct/gold/predicted.
func commonScores(r study.Run) string {
	var parts []string
	for _, m := range []*compare.Metric{view.Dep, view.BasicUAS, view.Basic, view.Collapsed} {
		if c, ok := r.Totals[m]; ok {
			parts = append(parts, fmt.Sprintf("%s %d/%d/%d", strings.TrimPrefix(m.Name, "SD-"), c.Correct, c.Gold, c.Predicted))
		}
	}
	return strings.Join(parts, ", ")
}

func TestCommonGround(t *testing.T) {
	const oneWrong, oneFailed = "UAS 8/9/9, basic 8/9/9, collapsed 6/7/7", "UAS 4/9/9, basic 4/9/9, collapsed 3/7/3"
	const depsOnly = "dependencies: gold.conll, scheme: stanford"
	for name, c := range map[string]struct {
		corpus, output string
		want, said     string
		files          map[string]string
	}{
		"trees":                   {corpus: bothGolds, output: sitTree + eatWrongTree, want: "Dep 8/9/9, " + oneWrong},
		"a failed tree":           {corpus: bothGolds, output: sitTree + "(())\n", want: "Dep 4/9/9, " + oneFailed},
		"no gold trees":           {corpus: depsOnly, output: sitTree + eatWrongTree, want: oneWrong},
		"no gold dependencies":    {corpus: "trees: gold.mrg, scheme: stanford", output: sitTree + eatWrongTree, want: "Dep 8/9/9, " + oneWrong},
		"no scheme":               {corpus: "trees: gold.mrg, dependencies: gold.conll", output: sitTree + eatWrongTree, want: "Dep 8/9/9"},
		"a tree is missing":       {corpus: depsOnly, output: eatTree, said: "one sentence is missing"},
		"dependencies":            {corpus: bothGolds, output: sitRows + eatWrongRows, want: oneWrong},
		"no relations":            {corpus: bothGolds, output: rows("Cats/2/_ sit/0/_ on/2/_ mats/3/_ ./2/_") + rows("We/2/_ eat/0/_ fish/2/_ with/3/_ forks/4/_"), want: "UAS 8/9/9"},
		"typed basic":             {corpus: bothGolds, output: sitBasic + "SENTENCE_SKIPPED_OR_UNPARSABLE\n", want: oneFailed},
		"typed collapsed":         {corpus: bothGolds, output: sitCollapsed + eatCollapsed, want: "collapsed 6/7/7"},
		"typed, a blank failure":  {corpus: bothGolds, output: "\n" + eatCollapsed, want: "collapsed 3/7/4"},
		"typed, spare blanks":     {corpus: bothGolds, output: "\n" + sitCollapsed + "\n\n" + eatCollapsed + "\n", want: "collapsed 6/7/7"},
		"typed, one is missing":   {corpus: bothGolds, output: eatCollapsed, said: "one sentence is missing"},
		"typed, another text":     {corpus: bothGolds, output: sitCollapsed + strings.ReplaceAll(eatCollapsed, "-", "xx-"), want: "collapsed 3/7/7", said: "so this is a failed parse"},
		"UD output":               {corpus: bothGolds, output: universalRows, said: "is in Universal Dependencies and its gold"},
		"UD gold":                 {corpus: "dependencies: ud.conll", output: sitRows + eatRows, said: "is in Stanford Dependencies and its gold"},
		"UD gold called Stanford": {corpus: "dependencies: ud.conll, scheme: stanford", output: universalRows, said: "set its scheme to ud"},
		"golds of two texts": {
			corpus: bothGolds, output: sitTree + eatTree, want: "Dep 9/9/9", said: "tree parsers get no Stanford score",
			files: map[string]string{"gold.conll": sitRows},
		},
		"an unknown label": {
			corpus: "trees: gold.mrg", output: sitTree + strings.Replace(eatTree, "(S", "(ZP", 1), want: "Dep 7/9/9", said: "no head rule",
		},
	} {
		t.Run(name, func(t *testing.T) {
			files := map[string]string{
				"gold.mrg": sitTree + eatTree, "gold.conll": sitRows + eatRows, "ud.conll": universalRows, "out": c.output,
				"experiments.yaml": "corpora: [{id: c, " + c.corpus + "}]\nparsers: [{id: p, output: out}]\n",
			}
			maps.Copy(files, c.files)
			s := runStudy(t, files)
			got, said := commonScores(onlyRun(s)), s.Problems.Error()
			if got != c.want || !strings.Contains(said, c.said) || c.said == "" && said != "" {
				t.Errorf("got %q, want %q; %s", got, c.want, said)
			}
			if strings.Contains(said, "and its gold") && s.Parsers[0].Score(dependency.LAS, s.Corpora...).Known {
				t.Error("schemes that do not match got a number")
			}
		})
	}
}

func TestOwnHeadRules(t *testing.T) {
	s := runStudy(t, map[string]string{
		"gold.mrg": eatTree, "out": eatWrongTree, "last.rules": "* right\n",
		"experiments.yaml": "corpora: [{id: c, trees: gold.mrg}]\nparsers: [{id: p, output: out}]\nscoring: {head_rules: last.rules}\n",
	})
	// With the last child as head, every word hangs from "forks" in both trees.
	if got := commonScores(onlyRun(s)); got != "Dep 5/5/5" {
		t.Errorf("got %s; %v", got, s.Problems)
	}
}

package report

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis/analysistest"
)

const (
	contractTrees = "(S (NP (N Dogs)) (VP (V bark)) (. .))\n(S (NP (D The) (N cat)) (VP (V purrs)))\n"
	contractArcs  = "1\tDogs\t_\tN\tN\t_\t2\tnsubj\t_\t_\n2\tbark\t_\tV\tV\t_\t0\troot\t_\t_\n"
)

var contractOutput = regexp.MustCompile(`output: ([a-z.]+)`)

// TestContract holds every analysis to the same rules, on studies at the edges:
// perfect, failed, missing, invalid and merely reported parsers, alone and together.
func TestContract(t *testing.T) {
	parsers := map[string]string{
		"perfect trees": "{id: gold, output: gold.mrg}", "failed trees": "{id: f, output: failed.mrg}", "flat trees": "{id: l, output: flat.mrg}",
		"perfect arcs": "{id: d, output: gold.conll}", "failed arcs": "{id: c, output: cycle.conll}", "no labels": "{id: u, output: bare.conll}",
		"missing": "{id: m, output: nothing}", "invalid": "{id: i, output: rubbish, sentences_per_second: 3}",
		"reported": "{id: r, reported: {a: {F1: 90}}, source: A paper, sentences_per_second: 5}",
	}
	parsers["all"] = strings.Join(slices.Sorted(maps.Values(parsers)), ", ")
	for name, entries := range parsers {
		for corpora, list := range map[string]string{
			"one":     "{id: a, trees: gold.mrg, dependencies: gold.conll}",
			"several": "{id: a, trees: gold.mrg, text: hidden}, {id: b, dependencies: gold.conll, scheme: stanford}, {id: c, trees: gold.mrg, role: dev}",
		} {
			outputs := map[string]string{"one": "$0", "several": "output: {a: $1, b: $1, c: $1}"}[corpora]
			t.Run(name+" on "+corpora, func(t *testing.T) {
				analysistest.Report(t, analyses(), map[string]string{
					"gold.mrg": contractTrees, "failed.mrg": "(())\n(())\n", "flat.mrg": "(S (N Dogs) (V bark) (. .))\n(S (D The) (N cat) (V purrs))\n",
					"gold.conll": contractArcs, "cycle.conll": strings.Replace(contractArcs, "\t0\t", "\t1\t", 1), "rubbish": "rubbish\n",
					"bare.conll":       strings.NewReplacer("nsubj", "_", "root", "_").Replace(contractArcs),
					"experiments.yaml": "corpora: [" + list + "]\nparsers: [" + contractOutput.ReplaceAllString(entries, outputs) + "]\n",
				})
			})
		}
	}
}

// An author's embeds and \input lines must outlive new parsers, kinds, tracks and corpora.
func TestIDsSurviveAGrowingStudy(t *testing.T) {
	ids := func(corpora, parsers string) map[string]bool {
		files := map[string]string{"experiments.yaml": "corpora: [" + corpora + "]\nparsers: [" + parsers + "]\n"}
		for _, corpus := range []string{"a", "b"} {
			files[corpus+".mrg"], files[corpus+".conll"] = "(S (NP (N Dogs)) (VP (V bark)))\n", contractArcs
			files[corpus+"-flat.mrg"] = "(S (N Dogs) (V bark))\n"
		}
		return analysistest.Check(t, analysistest.Report(t, analyses(), files))
	}
	const gold = "{id: ID, trees: ID.mrg, dependencies: ID.conll, scheme: stanford}"
	a, b := strings.ReplaceAll(gold, "ID", "a"), strings.ReplaceAll(gold, "ID", "b")
	const first = `{id: t, output: "{corpus}.mrg", track: Open}, {id: f, output: "{corpus}-flat.mrg", track: Open}`
	grown := ids(a+", "+b, `{id: c, output: "{corpus}-flat.mrg", track: closed}, {id: d, output: "{corpus}.conll"}, `+first)
	small := ids(a, first)
	if !small["leaderboard-trees-open"] || !small["number trees-open-best"] {
		t.Error("the leaderboard and its numbers are not named by kind and track")
	}
	for id := range small {
		if isResult := strings.Count(id, " ") > 1; !isResult && !grown[id] {
			t.Errorf("the larger study lacks %s", id)
		}
	}
}

// The manifest must know each name in the list, and no analysis may need one that can be off.
func TestEachNamedAnalysisCanBeSwitchedOff(t *testing.T) {
	for _, entry := range analyses() {
		if entry.Name == "" {
			continue
		}
		r := analysistest.Report(t, analyses(), map[string]string{
			"gold.mrg": contractTrees, "gold.conll": contractArcs,
			"experiments.yaml": "corpora: [{id: a, trees: gold.mrg}, {id: b, dependencies: gold.conll}]\n" +
				"parsers: [{id: t, output: {a: gold.mrg}}, {id: d, output: {b: gold.conll}}]\nanalyses: {" + entry.Name + ": false}\n",
		})
		says := func(s *page.Section) bool {
			return s.ID == "left-out" && slices.ContainsFunc(s.Blocks[0].(page.List), func(text page.Text) bool {
				return strings.HasPrefix(text.String(), entry.Name+" is switched off")
			})
		}
		if !slices.ContainsFunc(r.Find(page.Methods, "").Sections, says) {
			t.Errorf("Methods does not say that %s is off", entry.Name)
		}
	}
}

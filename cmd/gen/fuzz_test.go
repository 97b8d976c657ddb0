package main

import (
	"bytes"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/corral/corral/internal/fixture"
)

// FuzzCheck runs a whole check on any gold and two outputs. Only the gold may
// stop it: whatever a team submits, the other entries get their report.
func FuzzCheck(f *testing.F) {
	const (
		trees = "(S (NP (N Dogs)) (VP (V bark)) (. .))\n(S (NP (D The) (N cat)) (VP (V purrs)))\n"
		arcs  = "# sent_id = 1\n1-2\tDogsbark\t_\t_\t_\t_\t_\t_\t_\t_\n1\tDogs\t_\tNOUN\tN\t_\t2\tnsubj\t2:nsubj\t_\n" +
			"2\tbark\t_\tVERB\tV\t_\t0\troot\t0:root\t_\n\n1\tGo\t_\tVERB\tV\t_\t0\troot\t0:root\t_\n"
	)
	f.Add(trees, "(())\n(S (D The) (N cat) (V purrs))\n", "(S (N Dogs) (VP (V bark) (. .) (D The)))\n(S (N cat) (V purrs)\n", uint8(0))
	f.Add(trees, `{"output": "(S (N Dogs) (V bark))"}`+"\n"+`{"output": "no"}`, arcs, uint8(3))
	f.Add(trees, "(X (X dogs) (X bark))\n(X (X the) (X (X cat) (X purrs)))\n", "", uint8(4))
	f.Add(arcs, strings.ReplaceAll(arcs, "\t0\t", "\t1\t"), "1\tDogsbarkGo\t_\tX\tX\t_\t0\troot\t_\t_\n", uint8(1))
	f.Add(arcs, "nsubj(bark-2, Dogs-1)\nroot(ROOT-0, bark-2)\n\nroot(ROOT-0, Go-1)\n", trees, uint8(8))
	const gapped = "(S (VP (N 0=Dogs) (V 2=bark)) (A 1=do) (. 3=.))\n(S (NP (D 0=The) (N 1=cat)) (VP (V 2=purrs)))\n"
	f.Add(gapped, "(S (VP (N 0=Dogs) (V 3=ark)) (A 1=do) (V 2=b) (NP (. 4=.) (D 5=The)))\n(S (N 0=cat) (V 1=purrs))\n", trees, uint8(2))
	f.Fuzz(func(t *testing.T, gold, first, second string, settings uint8) {
		when := func(bit uint8, text string) string {
			if settings&bit == 0 {
				return ""
			}
			return text
		}
		key := "dependencies"
		if strings.HasPrefix(gold, "(") {
			key = "trees"
		}
		check := func(first, second string) (code int, said string) {
			dir := fixture.Folder(t, map[string]string{
				"gold": gold, "first": first, "second": second,
				"experiments.yaml": "corpora: [{id: c, " + key + ": gold" + when(1, ", text: hidden") + when(8, ", scheme: stanford") + "}]\n" +
					"parsers: [{id: g, output: gold}, {id: a, output: first" + when(2, ", mend: true") + "}, {id: b, output: second}]\n" +
					when(4, "scoring: {preset: unlabelled}\n") +
					"intro: intro.md\n",
				"intro.md": "[Scores](scores.html)\n", // a link makes the check run every analysis
			})
			var messages bytes.Buffer
			code = execute([]string{"check", filepath.Join(dir, "experiments.yaml")}, &console{io.Discard, &messages})
			return code, messages.String()
		}
		code, said := check(first, second)
		if code == 0 {
			return
		}
		if withGoldAlone, _ := check(gold, gold); withGoldAlone == 0 || gold == trees || gold == arcs {
			t.Errorf("an output stopped the check, with exit code %d:\n%s", code, said)
		}
	})
}

package bias

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/engine/query"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/analysis/analysistest"
	"github.com/corral/corral/internal/report/sentences"
)

// studyFiles has a parser that attaches "secret" too high, and never "open".
// Punctuation comes first, so that places shift when it is left out.
func studyFiles(sentences int, manifest string) map[string]string {
	const (
		low  = "(S (PRN (, ,)) (V saw) (NP (N men) (P WORD)))\n"
		high = "(S (PRN (, ,)) (V saw) (NP (N men)) (P WORD))\n"
		arcs = "1\tsaw\t_\tVERB\t_\t_\t0\troot\t_\t_\n2\tmen\t_\tNOUN\t_\t_\t1\tobj\t_\t_\n3\tWORD\t_\tADP\t_\t_\tHEAD\tprep\t_\t_\n\n"
	)
	repeat := func(text, word, head string) string {
		return strings.Repeat(strings.NewReplacer("WORD", word, "HEAD", head).Replace(text), sentences/2)
	}
	return map[string]string{
		"gold.mrg": repeat(low, "secret", "") + repeat(high, "open", ""), "out.mrg": repeat(high, "secret", "") + repeat(high, "open", ""),
		"gold.conll": repeat(arcs, "secret", "2") + repeat(arcs, "open", "1"), "out.conll": repeat(arcs, "secret", "1") + repeat(arcs, "open", "1"),
		"small.mrg": low, "experiments.yaml": manifest,
	}
}

// mined runs the analysis with the Sentences page, and returns what it has found too.
func mined(t *testing.T, files map[string]string) (*miner, *page.Report) {
	t.Helper()
	var found *miner
	r := analysistest.Report(t, []analysis.Analysis{newAnalysis(&found), sentences.New()}, files)
	return found, r
}

const threeParsers = "parsers: [{id: t, output: out.mrg}, {id: d, output: out.conll}, {id: g, output: gold.mrg}]\n"

func TestLinksLeadToTheSentencesCounted(t *testing.T) {
	a, r := mined(t, studyFiles(90, "corpora: [{id: c, trees: gold.mrg, dependencies: gold.conll}]\n"+threeParsers+"analyses: {bias: {pairs: [[t, g], [t, d]]}}"))
	engine := analysistest.Engine(r)
	for _, m := range slices.Concat(a.parsers, a.pairs) {
		if m.id() == "g" != (len(m.Findings) == 0) {
			t.Errorf("%s has %d findings", m.id(), len(m.Findings))
		}
		for _, f := range m.linked {
			q := query.Parse(m.link(f).State)
			rows := analysistest.Search(engine, q).Rows
			if len(rows) != 30 || len(f.Evidence()) != 30 {
				t.Fatalf("%s, %v: %d sentences are marked and %d counted, want 30", m.id(), f.Pattern, len(rows), len(f.Evidence()))
			}
			q.Sentence = rows[0].Sentence + 1
			view, err := engine.View(0, q)
			if err != nil {
				t.Fatal(err)
			}
			if lit := litLabels(view.Panels); m.parser.Kind == compare.Trees && (!slices.Contains(lit, "P") || slices.Contains(lit, "PRN")) {
				t.Errorf("%s, %v lights %q, want the last word under S or NP", m.id(), f.Pattern, lit)
			}
		}
	}
	if said := r.Problems.Error(); len(a.pairs) != 1 || !strings.Contains(said, "t cannot be mined against d") {
		t.Errorf("%d pairs were mined; %s", len(a.pairs), said)
	}
}

func litLabels(panels []diagram.Panel) (labels []string) {
	for _, panel := range panels {
		if panel.Tree == nil {
			continue
		}
		for node := range panel.Tree.All {
			if node.Highlighted {
				labels = append(labels, node.Label)
			}
		}
	}
	return labels
}

func TestNamesNoHiddenWord(t *testing.T) {
	for text, want := range map[string]bool{"": true, ", text: hidden": false} {
		files := studyFiles(90, "corpora: [{id: c, trees: gold.mrg"+text+"}]\nparsers: [{id: t, output: out.mrg}]")
		// Both words are now wrong, each the other way, so only a word tells the sides apart.
		lines := strings.SplitAfter(files["gold.mrg"], "\n")
		files["out.mrg"] = strings.NewReplacer("secret", "open", "open", "secret").Replace(strings.Join(slices.Concat(lines[45:], lines[:45]), ""))
		_, r := mined(t, files)
		if all := fmt.Sprint(r.Results, r.Findings); strings.Contains(all, "secret") != want {
			t.Errorf("with %q, the results are %s", text, all)
		}
	}
}

func TestSaysWhenThereIsTooLittleData(t *testing.T) {
	a, r := mined(t, studyFiles(10, "corpora: [{id: c, trees: gold.mrg, dependencies: gold.conll}]\n"+threeParsers))
	for _, m := range a.parsers {
		want := "too little data to conclude anything"
		if m.id() == "g" {
			want = "nothing to search"
		}
		if got := m.verdict().String(); len(m.Findings)+len(r.Findings) > 0 || !strings.Contains(got, want) {
			t.Errorf("%s: %d findings; %s", m.id(), len(m.Findings), got)
		}
	}
}

func TestSampleIsBalancedSeededAndStated(t *testing.T) {
	draw := func(seed int) (places []string) {
		a, _ := mined(t, studyFiles(90, "corpora: [{id: a, trees: gold.mrg}, {id: b, trees: small.mrg}, {id: c, trees: gold.mrg}]\n"+
			fmt.Sprintf("parsers: [{id: t, output: {a: out.mrg, b: small.mrg, c: out.mrg}}]\nanalyses: {bias: {sample: 41, seed: %d}}", seed)))
		shares := map[string]int{}
		for _, s := range a.samples[compare.Trees].sentences {
			shares[s.corpus.ID]++
			places = append(places, fmt.Sprint(s.corpus.ID, s.index))
		}
		if said := fmt.Sprint(a.sampleText()); fmt.Sprint(shares) != "map[a:20 b:1 c:20]" || !strings.Contains(said, "the same 41 of the 181 sentences") {
			t.Errorf("the shares are %v; %s", shares, said)
		}
		return places
	}
	if first := draw(1); !slices.Equal(first, draw(1)) || slices.Equal(first, draw(2)) {
		t.Error("the sample does not follow its seed")
	}
}

func TestDrawsDependentsOnTheirSides(t *testing.T) {
	const sentence = "1\tThe\t_\tDET\t_\t_\t2\tx\t_\t_\n2\tdog\t_\tNOUN\t_\t_\t3\tx\t_\t_\n3\tran\t_\tVERB\t_\t_\t0\tx\t_\t_\n4\toff\t_\tADP\t_\t_\t3\tx\t_\t_\n"
	s := arcSource{gold: fixture.Parse(t, sentence).Sentences}.sentence(0)
	pattern := new(sample).tree(&s, s.gold)
	arcs := panels(pattern)[0].Arcs
	want := []diagram.Arc{{Head: 2, Dependent: 1, Label: "1"}, {Head: 3, Dependent: 2, Label: "1"}, {Head: 3, Dependent: 4, Label: "1"}, {Dependent: 3, Label: "ROOT"}}
	if !slices.Equal(arcs.Above, want) || arcs.Words[0].Text != "DET" || arcs.Words[3].Text != "ADP" {
		t.Errorf("got %+v", arcs)
	}
	const words = "a verb that is a root and heads a noun just before it (which heads a determiner just before it) and, later, an adposition just after it"
	if got := pattern.Explain(); got != words {
		t.Errorf("got %q", got)
	}
}

package diagram

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/tree"
)

func marked(text string, mark Mark) string {
	if mark == Unmarked {
		return text
	}
	return text + ":" + mark.String()
}

func brackets(n *Node) string {
	parts := []string{marked(n.Label, n.Mark)}
	if n.Highlighted {
		parts[0] += "!"
	}
	if n.Folded {
		parts = append(parts, "^")
	}
	if n.Word != "" {
		parts = append(parts, n.Word)
	}
	for _, kid := range n.Kids {
		parts = append(parts, brackets(kid))
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func rows(a *Arcs) string {
	var words []string
	for _, w := range a.Words {
		if words = append(words, marked(w.Text, w.Mark)); w.Other != "" {
			words[len(words)-1] += "/" + marked(w.Other, w.OtherMark)
		}
	}
	for _, side := range [][]Arc{a.Above, a.Below} {
		words = append(words, "|")
		for _, arc := range side {
			words = append(words, marked(fmt.Sprintf("%d>%d", arc.Head, arc.Dependent), arc.Mark))
		}
	}
	return strings.Join(words, " ")
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func diff(t *testing.T, gold string, parse tree.Tree) (g, p *Node) {
	return TreeDiff(bracket.NewScorer(bracket.Preset("collins")), fixture.Tree(t, gold), parse)
}

func TestTreeDiffMarksBracketsAndTags(t *testing.T) {
	g, p := diff(t, "(S (NP (DT a) (NN b)) (VP (VB c) (ADVP (RB -LRB-))) (. .))",
		fixture.Tree(t, "(S (DT a) (VP (VB b) (VB c)) (NP (RB -LRB-)) (: .))"))
	expect(t, brackets(g), "(S (NP:crossing (DT a) (NN b)) (VP:crossing (VB c) (ADVP:missing (RB ())) (. .))")
	expect(t, brackets(p), "(S (DT a) (VP:crossing (VB:mislabel b) (VB c)) (NP:extra (RB ()) (: .))")
	var keys []Mark
	for _, key := range Legend([]Panel{{Tree: g}}) {
		keys = append(keys, key.Mark)
	}
	if !slices.Equal(keys, []Mark{Missing, Crossing}) {
		t.Errorf("the legend has %v", keys)
	}
}

func TestFailedParseMissesEverything(t *testing.T) {
	g, p := diff(t, "(S (NP (NN a)) (VB b))", tree.Tree{})
	parts := Focus(g, p)
	expect(t, brackets(parts[0])+brackets(parts[1]), "(S:missing (NP:missing (NN a)) (VB b))(no parse:faint)")
}

func TestFocusCutsBothTreesToTheSameWords(t *testing.T) {
	const object = "(NP (DT the) (JJ big) (JJ old) (JJ red) (NN dog))"
	const rest = "(PP (IN in) (NP (NN town)))"
	g, p := diff(t, "(S (NP (PRP we)) (VP (VB saw) "+object+rest+"))", fixture.Tree(t, "(S (NP (PRP we)) (VP (VB saw) (NP "+object+rest+")))"))
	before := brackets(p)
	parts := Focus(g, p)
	expect(t, brackets(parts[0]), "(VP (VB saw) (NP ^ the big … dog) (PP ^ in town))")
	expect(t, brackets(parts[1]), "(VP (VB saw) (NP:extra (NP ^ the big … dog) (PP ^ in town)))")
	expect(t, brackets(p), before)

	p.Highlight(Places{Nodes: []int{2}})
	expect(t, brackets(Focus(p)[0]), "(S (NP! (PRP we)) (VP ^ saw the … town))")
}

// conll returns a sentence from words written as form/tag/head/relation.
func conll(t *testing.T, words string) []tree.Sentence {
	text := ""
	for i, w := range strings.Fields(words) {
		f := strings.Split(w, "/")
		text += fmt.Sprintf("%d\t%s\t_\t%s\t_\t_\t%s\t%s\t_\t_\n", i+1, f[0], f[1], f[2], f[3])
	}
	return fixture.Parse(t, text).Sentences
}

func TestArcDiff(t *testing.T) {
	const gold = "ab/N/2/s c/V/0/root d/N/2/o ./P/2/p"
	for _, c := range []struct{ name, parse, want string }{
		{"heads, relations and tags", "ab/N/3/s c/V/0/root d/V/2/x ./P/3/p",
			"ab c d/V:mislabel . | 2>1:missing 0>2 2>3:mislabel 2>4:faint | 3>1:extra 0>2 2>3:mislabel 3>4:faint"},
		{"no relations, another tag set", "ab/x/2/_ c/y/0/_ d/x/2/_ ./z/2/_",
			"ab c d . | 2>1 0>2 2>3 2>4:faint | 2>1 0>2 2>3 2>4:faint"},
		{"other words", "a/N/3/s b/N/3/s c/V/0/root d/N/1/o ./P/3/p",
			"ab:missing/a b:extra c d . | 2>1:missing 0>2 2>3:missing 2>4:faint | 0>2 -1>3:extra 2>4:faint"},
	} {
		t.Run(c.name, func(t *testing.T) {
			rules := attach.Rules{SkipForms: true}
			side := func(text string) align.Side[tree.Sentence] {
				return align.Dependencies("", tree.SliceStream(conll(t, text)))
			}
			pairs, _, err := attach.PairAll(side(gold), side(c.parse), align.Options{}, rules)
			if err != nil {
				t.Fatal(err)
			}
			expect(t, rows(ArcDiff(&pairs[0], rules, "P")), c.want)
		})
	}
}

func TestArcDiffOfFailedParse(t *testing.T) {
	words := conll(t, "a/N/2/s b/V/0/root")[0].Words
	pair := attach.Pair{Gold: words, Parse: []tree.Word{{Head: tree.NoHead}, {Head: tree.Unaligned}}, Failed: true}
	a := ArcDiff(&pair, attach.Rules{}, "P")
	if expect(t, rows(a), "a b | 2>1:missing 0>2:missing |"); !a.Failed {
		t.Error("the drawing does not say that the parse failed")
	}
}

func TestArcsFoldToErrorsAndHighlights(t *testing.T) {
	const chain = "a/N/0/r b/N/1/r c/N/2/r d/N/3/r e/N/4/r f/N/5/r g/N/1/r h/N/7/r i/N/8/r j/N/9/r k/N/10/r l/N/11/r"
	panels := []Panel{{Arcs: FromWords(conll(t, chain)[0].Words)}}
	if Fold(panels)[0].Arcs != panels[0].Arcs {
		t.Error("a sentence without marks was cut")
	}
	panels[0].Arcs.Above[6].Mark = Extra
	expect(t, rows(Fold(panels)[0].Arcs), "a b …:faint f g h …:faint | 0>1 1>2 1>5:extra 5>6 |")

	panels[0].Highlight(Places{Above: []int{11}})
	expect(t, rows(Fold(panels)[0].Arcs), "a b …:faint f g h i j k l | 0>1 1>2 1>5:extra 5>6 6>7 7>8 8>9 9>10 |")
	expect(t, rows(FocusPanels(panels)[0].Arcs), "…:faint j k l | 2>3 3>4 |")
}

func TestFoldIsTheSameInEveryTree(t *testing.T) {
	const list = "(NP (NN a) (NN b) (NN c) (NN d) (NN e) (NN f))"
	gold := fixture.Tree(t, "(S (NP (DT the) (NN dog)) (VP (VB saw) "+list+") (PP (IN in) (NP (NN town))))")
	first := fixture.Tree(t, "(S (DT the) (NN dog) (VP (VB saw) "+list+") (PP (IN in) (NP (NN town))))")
	second := fixture.Tree(t, "(S (NP (DT the) (NN dog)) (VP (VB saw) "+strings.Replace(list, "NP", "QP", 1)+") (PP (IN in) (NP (NN town))))")
	scorer := bracket.NewScorer(bracket.Preset("collins"))
	panels := []Panel{
		{Tree: MarkGold(scorer, gold, first, second)},
		{Tree: MarkParse(scorer, gold, first)},
		{Tree: MarkParse(scorer, gold, second)},
	}
	panels[0].Highlight(Places{Nodes: []int{2}})
	folded := Fold(panels)
	expect(t, brackets(folded[0].Tree),
		"(S (NP:missing! (DT the) (NN dog)) (VP (VB saw) (NP:missing (NN a) (:faint …) (NN f))) (PP ^ in town))")
	for _, p := range folded[1:] {
		expect(t, strings.Join(p.Words(), "|"), "the|dog|saw|a|…|f|in town")
	}
}

func TestMixedScriptsStandInTheirOwnOrder(t *testing.T) {
	for _, c := range []struct{ name, tree, want string }{
		{"a Latin name", "(S (X קראתי) (X את) (NP (X New) (X York)) (X -LRB-) (X היום) (X -RRB-))", "<קראתי <את York New <( <היום <)"},
		{"a run that a phrase cuts", "(S (X קראתי) (X גם) (X כן) (NP (X את) (X A)) (X B) (X &) (X C))", "<קראתי <גם <כן <את A C & B"},
		{"Hebrew in English", "(S (X he) (X said) (X שלום) (X עולם) (X again) (X .))", "he said <עולם <שלום again ."},
	} {
		var got []string
		for _, leaf := range InDisplayOrder([]Panel{{Tree: FromTree(fixture.Tree(t, c.tree))}})[0].Tree.Leaves() {
			got = append(got, map[bool]string{true: "<"}[leaf.RightToLeft]+leaf.Word)
		}
		expect(t, strings.Join(got, " "), c.want)
	}
	arcs := FromWords(conll(t, "קראתי/V/0/r את/P/3/c New/N/1/o York/N/3/f היום/N/1/t")[0].Words)
	expect(t, rows(InDisplayOrder([]Panel{{Arcs: arcs}})[0].Arcs), "קראתי את York New היום | 0>1 4>2 1>4 4>3 1>5 |")
}

package bias

import (
	"testing"

	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/tree"
)

func vocabulary(most int, words ...string) Vocabulary {
	counts := WordCounts{}
	for _, word := range words {
		counts.Add(tree.Intern(word))
	}
	return counts.Commonest(most)
}

func TestDependencyTree(t *testing.T) {
	words := []tree.Word{
		{Form: tree.Intern("The"), Tag: tree.Intern("DET"), FineTag: tree.Intern("DT")},
		{Form: tree.Intern("dog"), FineTag: tree.Intern("NN")},
		{Form: tree.Intern("ran"), Tag: tree.Intern("VERB")},
		{Form: tree.Intern("off"), Tag: tree.Intern("ADP")},
		{Form: tree.Intern("!")},
	}
	v := vocabulary(2, "the", "THE", "ran", "off")
	for want, heads := range map[string][]int32{
		"ROOT [VERB↑ [NN→1 [DET→1 “the”], ADP←1 “off”, _←2]]":  {2, 3, 0, 3, 3},
		"ROOT [DET↑ “the” [_←4–5], VERB↑ [NN→1, ADP←1 “off”]]": {0, 3, 0, 3, 1},
	} {
		if got := v.Dependencies(words, heads).String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	for _, heads := range [][]int32{{2, 1, 0, 3, 3}, {2, 3, 0, 3, tree.NoHead}, {2, 3, 0, 3, 6}} {
		if got := v.Dependencies(words, heads); got != nil {
			t.Errorf("heads %v give %v, want no tree", heads, got)
		}
	}
}

func TestPhraseTreeHasTheGoldsTags(t *testing.T) {
	gold, parse := fixture.Tree(t, "(S (NP (DT The) (NN dog)) (VP (VBD ran)))"), fixture.Tree(t, "(S (X The) (VP (VP (X dog) (X ran))))")
	want := "ROOT [S [DT “the”, VP [VP [NN, VBD]]]]"
	if got := vocabulary(1, "the").Phrases(gold, parse.Nodes).String(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := vocabulary(1, "the").Phrases(gold, nil); got != nil {
		t.Errorf("a failed parse gives %v", got)
	}
}

func TestSurplusIsTheMatchThatTheOtherTreeLacks(t *testing.T) {
	phrases := func(text string, from int) Tree {
		parsed := fixture.Tree(t, text)
		return (Vocabulary{}).Phrases(parsed, parsed.Nodes[from:])
	}
	gold, parse := phrases("(S (NP (D a) (N b)) (D c) (N d))", 0), phrases("(S (NP (D a) (N b)) (NP (D c) (N d)))", 0)
	pattern := phrases("(NP (N b))", 1)
	if match := parse.Surplus(pattern, gold); len(match) != 2 || match[0].Source != 3 || match[1].Source != 3 {
		t.Errorf("got %+v, want the fourth bracket and the fourth word", match)
	}
	if gold.Surplus(pattern, parse) != nil || gold.Surplus(pattern, gold) != nil {
		t.Error("the gold has a surplus")
	}
}

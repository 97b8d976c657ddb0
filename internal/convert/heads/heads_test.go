package heads_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/convert/heads"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

func TestCollins(t *testing.T) {
	for name, c := range map[string]struct {
		tree string
		want []int32
	}{
		"clause":             {"(S (NP (DT the) (NN dog)) (VP (MD will) (VP (VB bark))) (. .))", []int32{2, 3, 0, 3, 3}},
		"rightmost of a set": {"(NP (NNS arms) (NN deal) (NNP X) (RB too))", []int32{3, 3, 0, 3}},
		"first conjunct":     {"(NP (NNS cats) (, ,) (CC and) (NNS dogs))", []int32{0, 1, 1, 1}},
		"no match":           {"(PP (NN a) (NN b))", []int32{2, 0}},
		"unknown label":      {"(ZP (NN a) (NN b))", []int32{0, 1}},
		"wrapper":            {"(TOP (NP (NN a)) (VP (VB b)))", []int32{0, 1}},
	} {
		if got := heads.Collins().Heads(fixture.Tree(t, c.tree)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
	if s := heads.Collins().Sentence(tree.Tree{}); !s.Failed {
		t.Error("a failed parse gave a sentence")
	}
}

func TestOwnTable(t *testing.T) {
	rules, err := heads.Parse("# mine\r\nA,B R x # the rightmost y\r\nC left # Y\r\n* right\r\n", "mine")
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]int{
		"(B (x a) (x b) (y c))": 1,
		"(C (Y a) (# b))":       1,
		"(Z (x a) (x b) (y c))": 2,
	} {
		if got := rules.Word(fixture.Tree(t, text).Branches()).Start; got != want {
			t.Errorf("%s: head word %d, want %d", text, got, want)
		}
	}
}

func TestFaultyTable(t *testing.T) {
	_, err := heads.Parse("NP left NN\nVP\n\nPP up IN\ncommas = ,\n", "my.rules")
	var places []string
	for _, p := range problem.From(err) {
		places = append(places, p.Place())
	}
	if want := []string{"my.rules:2", "my.rules:4", "my.rules:5"}; !slices.Equal(places, want) {
		t.Errorf("got %v", err)
	}
	if _, err := heads.Parse("# nothing\n", "my.rules"); err == nil {
		t.Error("an empty table passed")
	}
}

func TestUnknownLabelsGetOneWarning(t *testing.T) {
	trees := []tree.Tree{
		fixture.Tree(t, "(S (UNARY (NP (DT a) (NN b))) (VP (VB c)))"),
		fixture.Tree(t, "(ZP (YP (NN a) (NN b)) (ZP (NN a) (NN b)))"),
	}
	got := heads.Collins().Check("out.mrg", trees)
	if len(got) != 1 || got[0].Sentence != 2 || got[0].Quote != "YP, ZP" {
		t.Errorf("got %v", got)
	}
	if got := heads.Collins().Check("out.mrg", trees[:1]); got != nil {
		t.Errorf("got %v", got)
	}
}

// agree checks the heads of the corpora, pooled, against CoreNLP's.
func agree(t *testing.T, gold, reference string, corpora ...string) {
	t.Helper()
	var total compare.Counts
	for _, corpus := range corpora {
		path := fmt.Sprintf(reference, corpus)
		text, err := format.ReadText(path, path)
		if err != nil {
			t.Fatal(err)
		}
		lines := strings.Split(string(text), "\n")
		for i, parse := range fixture.Trees(t, fmt.Sprintf(gold, corpus)) {
			want := strings.Fields(lines[i])
			for w, head := range heads.Collins().Heads(parse) {
				total.Add(compare.Hit(fmt.Sprint(head) == want[w]))
			}
		}
	}
	if t.Logf("%v: %.2f%% of %d heads agree", corpora, total.F1(), total.Gold); total.F1() < 99.5 {
		t.Fail()
	}
}

func TestExampleAgreesWithCoreNLP(t *testing.T) {
	agree(t, fixture.Path(t, "example/gold/%s.mrg"), fixture.Path(t, "example/reference/%s.heads.txt.gz"), "news", "fiction", "web", "train")
}

func TestReferenceAgreesWithCoreNLP(t *testing.T) {
	gold, reference := fixture.Reference(t, "studies/gum/gold/%s.mrg.gz"), fixture.Reference(t, "studies/gum/reference/%s.heads.txt.gz")
	agree(t, gold, reference, "news", "academic", "bio", "interview")
	agree(t, gold, reference, "voyage")
	agree(t, gold, reference, "court")
}

func FuzzParse(f *testing.F) {
	f.Add("S left VP S\nNP right NN\n")
	f.Fuzz(func(t *testing.T, text string) {
		rules, err := heads.Parse(text, "rules")
		if err != nil {
			return
		}
		found := rules.Heads(fixture.Tree(t, "(S (NP (DT a) (CC b) (NN c)) (VP (VB d)))"))
		if root := slices.Index(found, 0); len(found) != 4 || root < 0 || slices.Contains(found[root+1:], 0) {
			t.Errorf("the heads are %v", found)
		}
	})
}

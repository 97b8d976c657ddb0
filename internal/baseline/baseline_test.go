package baseline

import (
	"strings"
	"testing"

	"github.com/corral/corral/internal/baseline/pcfg"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/tree"
)

func paramsOf(text string) (params []manifest.Param) {
	for pair := range strings.FieldsSeq(text) {
		name, value, _ := strings.Cut(pair, ":")
		params = append(params, manifest.Param{Name: name, Value: value})
	}
	return params
}

func TestGrammarSettings(t *testing.T) {
	one, all := pcfg.Order{N: 1}, pcfg.Order{N: pcfg.Unlimited}
	for text, want := range map[string]pcfg.Settings{
		"":                           pcfg.Default(),
		"v:≤3 h:<=2":                 {Vertical: pcfg.Order{N: 3, Selective: true}, Horizontal: pcfg.Order{N: 2, Selective: true}},
		"h:∞ splits:in+base":         {Vertical: one, Horizontal: all, Splits: pcfg.In | pcfg.Base},
		"lexicalized:True v:1":       {Vertical: one, Horizontal: all, Lexicalised: true},
		"h:1 search:beam splits:all": {Vertical: one, Horizontal: one, Splits: pcfg.AllSplits, Beam: true},
	} {
		if b, err := New(PCFG, paramsOf(text), false); err != nil || b.Grammar != want {
			t.Errorf("%q: got %+v, %v; want %+v", text, b.Grammar, err, want)
		}
	}
	for text, want := range map[string]string{
		"v:0": `v cannot be "0"`, "h:1.5": "or inf", "splits:tags": "tag-parent", "passes:3": "it has v, h,", "k:5": "under nbest",
	} {
		if _, err := New(PCFG, paramsOf(text), false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestFloors(t *testing.T) {
	var s tree.Sentence
	for word := range strings.FieldsSeq("a b c") {
		s.Words = append(s.Words, tree.Word{Form: tree.Intern(word)})
	}
	treebank := fixture.Parse(t, "(S (NP (D the) (N cat)) (VP (V ate) (N fish)))\n")
	rows := func(heads ...string) (text string) {
		for i, head := range heads {
			text += string(rune('1'+i)) + "\t" + string(rune('a'+i)) + "\t_\t_\t_\t_\t" + head + "\t_\t_\t_\n"
		}
		return text + "\n"
	}
	for _, c := range []struct {
		name     string
		treebank *format.File
		want     string
	}{
		{RightBranching, &format.File{}, "(ROOT (X (XX a) (X (XX b) (XX c))))\n"},
		{RightBranching, treebank, "(ROOT (S (XX a) (VP (XX b) (XX c))))\n"},
		{LeftBranching, treebank, "(ROOT (S (NP (XX a) (XX b)) (XX c)))\n"},
		{NextWord, &format.File{}, rows("2", "3", "0")},
		{PreviousWord, &format.File{}, rows("0", "1", "2")},
	} {
		model, err := Builtin{Name: c.name}.Train(c.treebank, nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := string(model.Parse(s, 1).Output); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

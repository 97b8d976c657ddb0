package format

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// readOutput reads an output for the given gold.
func readOutput(t *testing.T, gold, output string, options Options) (*File, error) {
	t.Helper()
	options.Role, options.Gold = Submission, open(t, gold, Options{}).Gold()
	r, err := NewReader(strings.NewReader(output), "f", options)
	if err != nil {
		return nil, err
	}
	return r.ReadAll()
}

const (
	otter     = "(ROOT (S (NP (DT The) (NN otter)) (VP (VBD ate) (NP (DT a) (NN clam))) (. .)))"
	bareOtter = "(ROOT (S (NP ( The) ( otter)) (VP ( ate) (NP ( a) ( clam))) ( .)))"
	twoTrees  = otter + "\n" + dogs
)

func TestWaysOfWritingTrees(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"word/TAG":         {`(S (NP 1\/2/CD a/b/NN) //SYM)`, `(ROOT (S (NP (CD 1\/2) (NN a/b)) (SYM /)))`},
		"(TAG (word))":     {"(S (NP-SBJ (*)) (VP (VB\t(makan)) (NP (NN (ikan mas)) (CD (0)) (Z (()))) (SBAR (0) (VB (ada))))", "(ROOT (S (VP (VB makan) (NP (NN ikan_mas) (CD 0) (Z -LRB-))) (SBAR (VB ada))))"},
		"no tags":          {"(S (NP The otter) (VP ate (NP a clam)) .)", bareOtter},
		"binary, no tags":  {"(X a (X b (X c d)))", "(ROOT (X ( a) (X ( b) (X ( c) ( d)))))"},
		"no labels":        {"((The otter) (ate ((a clam) .)))", "(ROOT ( ( The) ( otter)) ( ( ate) ( ( ( a) ( clam)) ( .))))"},
		"no phrase labels": {"( ( ((DT a) (NN b)) (VB c)) )", "(ROOT ( (DT a) (NN b)) (VB c))"},
		"square":           {"[S [NN a] [-LRB- (] [NN b(c)]]", "(ROOT (S (NN a) (-LRB- -LRB-) (NN b-LRB-c-RRB-)))"},
		"raw brackets":     {"(S (( () (NN a) () )) (NN b))", "(ROOT (S (-LRB- -LRB-) (NN a) (-RRB- -RRB-) (NN b)))"},
		"names":            {"<d.1> " + dogs + "\n\n<d.2> " + dogs, dogs + "\n" + dogs},
		"numbers":          {"1\t" + dogs + "\n2\t" + dogs, dogs + "\n" + dogs},
		"SGML round each":  {`<s id="1"> ` + dogs + " </s>\n", dogs},
		"fenced":           {"```lisp\n" + dogs + "\n```\n", dogs},
		"lemmas":           {"(S (no hundar (lemma hundur)) (so gelta\n (lemma gelta)) (grm \\)))", "(ROOT (S (no hundar) (so gelta) (grm -RRB-)))"},
		"empty phrase":     {"(S (NP ) (NN a) (_SP  ) (VB b))", "(ROOT (S (NN a) (VB b)))"},
		"own wrapper":      {"(sentence (S (NN a) (VB b)))", "(ROOT (S (NN a) (VB b)))"},
		"no wrapper":       {"(FRAG (NP (NN a) (NN b)))", "(ROOT (FRAG (NP (NN a) (NN b))))"},
		"Penn-Helsinki": {
			"( (CODE <P_1>))\n\n( (IP (NP *pro*) (C 0) (NUM 0) (CODE {x}) (VB a)) (ID A,1))", "(ROOT (IP (NUM 0) (VB a)))",
		},
		"META beside": {"( (META (ID-LOCAL a.1) (COMMENT )) (S (NN a) (VB b)))", "(ROOT (S (NN a) (VB b)))"},
		"OntoNotes":   {"(TOP (META (NN a) (CD 0) (NFP *)))", "(ROOT (META (NN a) (CD 0) (NFP *)))"},
	} {
		f, err := Parse([]byte(c.text), "f", Gold)
		if err != nil || f.Problems.Has(problem.Error) || show(f) != c.want {
			t.Errorf("%s: want %s, got %v, %v", name, c.want, err, f)
			if err == nil {
				t.Log(show(f))
			}
		}
	}
}

func TestWhatTheGoldTellsOfAnOutput(t *testing.T) {
	for name, c := range map[string]struct{ gold, output, want string }{
		"flat failure":       {twoTrees, "(Failure The otter ate a clam .)\n" + dogs, "(())\n" + dogs},
		"wrapped failure":    {twoTrees, otter + "\n(TOP (NOPARSE Dogs bark))", otter + "\n(())"},
		"flat sentence":      {twoTrees, otter + "\n(S Dogs bark)", otter + "\n(ROOT (S ( Dogs) ( bark)))"},
		"one without tags":   {twoTrees, strings.Repeat(dogs+"\n", 9) + "(S (NP The otter) (VP ate (NP a clam)) .)", strings.Repeat(dogs+"\n", 9) + bareOtter},
		"one with tags":      {twoTrees, "(S (NP The otter) (VP ate (NP a clam)) .)\n" + dogs, bareOtter + "\n" + dogs},
		"spaced word":        {"(S (N học sinh) (V học) (N bài) (R rồi))", "(N học sinh)", "(ROOT (N học_sinh))"},
		"no labels":          {twoTrees, "(The (otter (ate (a clam))))", "(ROOT ( The) ( ( otter) ( ( ate) ( ( a) ( clam)))))"},
		"a word for a label": {"(S (N X) (N rays))", "(X (X X) (X rays))", "(ROOT (X (X X) (X rays)))"},
		"gold's wrapper":     {"(utt (S (N a) (V b)))", "(utt (N a) (V b))", "(ROOT (N a) (V b))"},
		"gold's traces":      {"( (IP (NP *pro*) (VB a)) (ID A,1))", "(IP (NP *pro*) (VB a))", "(ROOT (IP (VB a)))"},
	} {
		f, err := readOutput(t, c.gold, c.output, Options{})
		if err != nil || len(f.Problems) > 0 {
			t.Errorf("%s: %v, %v", name, err, f)
		} else if show(f) != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, show(f), c.want)
		}
	}
}

func TestNoWordVanishes(t *testing.T) {
	for _, text := range []string{"(S (NP (DT The) (otter)) (VB ate))", "(S (NP (DT The) otter) (VB ate))", "(S (NP (DT The) (NN (otter))) (VB ate))"} {
		f, err := Parse([]byte(strings.Repeat(dogs+"\n", 9)+text), "f", Gold)
		if err != nil || len(f.Problems) != 1 || !strings.Contains(f.Problems.Error(), `f:10: error: sentence 10: a word stands without a tag ("otter")`) {
			t.Errorf("%s: %v, %v", text, err, f.Problems)
		}
	}
}

func TestMendingBrackets(t *testing.T) {
	text := strings.TrimSuffix(otter, "))") + "\n" + dogs + ")) \n" + dogs + "\n"
	for mend, want := range map[bool]string{false: "(())\n(())\n" + dogs, true: twoTrees + "\n" + dogs} {
		f, err := readOutput(t, twoTrees, text, Options{Mend: mend})
		if err != nil || show(f) != want {
			t.Fatalf("with mend %v: %v\n%s", mend, err, show(f))
		}
		for i, fault := range []tree.Fault{tree.FaultBrackets, tree.FaultBrackets, tree.NoFault} {
			if f.Trees[i].Fault != fault {
				t.Errorf("with mend %v, tree %d has the fault %v", mend, i+1, f.Trees[i].Fault)
			}
		}
	}
}

func TestUnreadFormatsAreNamed(t *testing.T) {
	for want, text := range map[string]string{
		"CCG":        "ID=x.1 PARSER=GOLD NUMPARSE=1\n(<T S 1 2> (<L NP N N Otters NP>) (<L S V V swim S>) )\n",
		"AMR":        "# ::snt Go\n(g / go-01\n  :ARG0 (y / you))\n",
		"SDP":        "#SDP 2015\n#1\n1\ta\ta\tN\t-\t-\t_\n",
		"CoNLL-2012": "#begin document (a); part 0\na 0 0 Go VB (TOP(S*))\n",
		"Git LFS":    "version https://git-lfs.github.com/spec/v1\noid sha256:1\n",
		"web page":   "<!DOCTYPE html>\n<html>\n<p>Not found\n</html>\n",
		"JSON":       "[\n  {\n  \"a\": 1\n  }\n]\n",
	} {
		if _, err := Parse([]byte(text), "f", Output); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}

func TestWaysOfWritingColumns(t *testing.T) {
	const rows = "1 Dogs N 2 nsubj\n2 bark V 0 root\n"
	for name, c := range map[string]struct {
		text, columns string
		format        Format
	}{
		"CoNLL-2008":    {tabs("1 Dogs _ N X Dogs _ X 2 nsubj _ A0\n2 _ _ _ _ bark _ V 0 root bark.01 _\n"), "", CoNLL2008},
		"CoreNLP":       {tabs("1 Dogs dog N O 2 nsubj\n2 bark bark V O 0 root\n"), "", CoreNLP},
		"extra columns": {tabs("1 Dogs _ N N _ 2 nsubj _ _ _ A0\n2 bark _ V V _ 0 root _ _ Y _\n"), "", CoNLLX},
		"CoNLL-U Plus":  {"# global.columns = ID FORM UPOS HEAD DEPREL\n" + tabs(rows), "", CoNLLU},
		"header":        {tabs("Index Word POS Head Relation\n" + rows), "", Table},
		"Markdown":      {"| ID | FORM | UPOS | HEAD | DEPREL |\n|:--|---|---|---|---|\n| 1 | Dogs | N | 2 | nsubj |\n|2|bark|V|0|root|\n", "", Table},
		"named":         {tabs(rows), "id form upos head deprel", Table},
		"named, spaces": {"nsubj 2 Dogs N\nroot 0 bark V\n", "deprel head form tag", Table},
		"SGML":          {"<s id=\"1\">\n" + tabs("1 Dogs _ N N _ 2 nsubj _ _\n2 bark _ V V _ 0 root _ _\n") + "</s>\n", "", CoNLLX},
		"SGML, Malt":    {"<s>\n" + tabs("Dogs N 2 nsubj\nbark V 0 root\n") + "</s>\n", "", MaltTab},
		"SGML, MST":     {"<s>\n" + tabs("Dogs bark\nN V\nnsubj root\n2 0\n") + "</s>\n", "", MST},
		"white space": {
			"1\t \t_\tSPACE\t_\t_\t4\tdep\t_\t_\n" + tabs("2 Dogs _ N N _ 3 nsubj _ _\n3 \u00a0 _ X X _ 4 dep _ _\n4 bark _ V V _ 0 root _ _\n"), "", CoNLLX,
		},
	} {
		f, err := readOutput(t, tabs("a N 0 root\n"), c.text, Options{Columns: strings.Fields(c.columns)})
		if err != nil || len(f.Problems) > 0 {
			t.Errorf("%s: %v, %v", name, err, f)
		} else if f.Format != c.format || show(f) != dogsArcs {
			t.Errorf("%s: read %v as %s", name, f.Format, show(f))
		}
	}
}

func TestWhichColumnsOfCoNLL2009(t *testing.T) {
	// Each file has one word that matters, with the given heads in columns 9 and 10.
	file := func(heads string) string {
		rest := strings.NewReplacer("2", "0", "3", "0", "4", "0").Replace(" w _ _ N N _ _ " + heads + " r r _ _\n")
		return tabs("1 w _ _ N N _ _ " + heads + " r r _ _\n2" + rest + "3" + rest + "4" + rest)
	}
	for _, c := range []struct {
		gold, output string
		want         int32 // 0 for an error
	}{
		{"2 _", "2 3", 3}, {"2 _", "3 _", 3}, {"2 _", "_ 3", 3}, {"2 4", "3 4", 3}, {"2 4", "2 4", 2}, {"2 4", "2 3", 3},
		{"2 _", "3 3", 3}, {"2 _", "3 4", 0},
	} {
		f, err := readOutput(t, file(c.gold), file(c.output), Options{})
		if c.want == 0 && (err == nil || !strings.Contains(err.Error(), "columns")) || c.want > 0 && (err != nil || f.Sentences[0].Words[0].Head != c.want) {
			t.Errorf("%+v: %v, %v", c, err, f)
		}
	}
}

func TestSentencesThatAreNoTrees(t *testing.T) {
	for _, c := range []struct {
		head  string
		fault tree.Fault
		want  int32
	}{{"3", tree.FaultCycle, 3}, {"9", tree.FaultHeads, tree.NoHead}, {"_", tree.FaultHeads, tree.NoHead}} {
		text := tabs("1 a _ N N _ 2 x _ _\n2 b _ V V _ 0 y _ _\n3 c _ N N _ " + c.head + " z _ _\n")
		for role, comment := range map[Role]string{Gold: "", Submission: "# text = a b c\n"} {
			f, _ := Parse([]byte(comment+text), "f", role)
			s := f.Sentences[0]
			if s.Failed || s.IsTree() || s.Fault != c.fault || s.Words[0].Head != 2 || s.Words[2].Head != c.want {
				t.Errorf("head %s: %+v", c.head, s)
			}
			if len(f.Problems) != 1 || f.Problems[0].Severity != problem.Warning || f.Problems[0].Line != s.Line+2 {
				t.Errorf("head %s: %v", c.head, f.Problems)
			}
		}
		if f, _ := Parse([]byte("# text = a b c\n"+text), "f", Gold); !f.Problems.Has(problem.Error) {
			t.Errorf("head %s in CoNLL-U gold: %v", c.head, f.Problems)
		}
	}
}

func TestEnhancedGraphs(t *testing.T) {
	text := tabs(`0.1 e _ _ _ _ _ _ 0:root _
1 a _ X _ _ 0 root 0.1:nsubj|7:bad _
1.1 e _ _ _ _ _ _ 1:conj|0.1:xcomp|1.2:loop _
1.2 e _ _ _ _ _ _ 1.1:loop _
2 b _ X _ _ 1 dep 1.1:obj _
`)
	f, _ := Parse([]byte(text), "f", Submission)
	var got []string
	for _, a := range f.Sentences[0].Graph {
		got = append(got, fmt.Sprintf("%d %s %d", a.Head, a.Relation, a.Dependent))
	}
	want := []string{"0 root>nsubj 1", "-1 bad 1", "1 conj>obj 2", "0 root>xcomp>obj 2"}
	if !reflect.DeepEqual(got, want) || !f.Sentences[0].IsTree() || len(f.Problems) != 1 || f.Problems[0].Line != 2 {
		t.Errorf("got %q, %v", got, f.Problems)
	}
}

func TestCommentsAreKeptIfAsked(t *testing.T) {
	row := tabs("1 a _ X _ _ 0 root _ _\n\n")
	text := "# newdoc\n# a remark\n# meta::genre = news = old\n" + row + row
	f, _ := open(t, text, Options{Comments: true}).ReadAll()
	want := []tree.Comment{{Key: "newdoc"}, {Key: "meta::genre", Value: "news = old"}}
	if !reflect.DeepEqual(f.Sentences[0].Comments, want) || f.Sentences[1].Comments != nil {
		t.Errorf("got %+v", f.Sentences)
	}
	if f, _ = open(t, text, Options{}).ReadAll(); f.Sentences[0].Comments != nil {
		t.Errorf("got %+v unasked", f.Sentences[0].Comments)
	}
}

// The example's trees, written in each style and cut into small chunks, are the same trees.
func TestStylesHoldThroughAFile(t *testing.T) {
	defer func(size int) { chunkSize = size }(chunkSize)
	chunkSize = 300
	gold, _ := Read("../../example/gold/news.mrg", "gold", Options{Role: Gold})
	plain := show(gold) + "\n"
	leaf, line := regexp.MustCompile(`\(([^ ()]+) ([^ ()]+)\)`), regexp.MustCompile(`(?m)^.+$`)
	for name, text := range map[string]string{
		"word/TAG":     leaf.ReplaceAllString(plain, "$2/$1"),
		"(TAG (word))": leaf.ReplaceAllString(plain, "($1 ($2))"),
		"square":       string(swapBrackets([]byte(plain))),
		"names":        line.ReplaceAllString(plain, "<s> $0\n"),
		"wrapper":      strings.ReplaceAll(plain, "(ROOT ", "(utterance "),
		"one line":     strings.ReplaceAll(plain, "\n", " "),
		"JSON Lines":   line.ReplaceAllStringFunc(plain, func(parse string) string { return strings.TrimSpace(said("So:\n" + parse)) }),
	} {
		f, err := readOutput(t, plain, text, Options{})
		if err != nil || len(f.Problems) > 0 || show(f)+"\n" != plain {
			t.Errorf("%s: %v, %.300s", name, err, f.Problems)
		}
	}
}

// Whatever happens inside one tree, and wherever it stands, the others are read as before.
func TestDamageStaysInItsTree(t *testing.T) {
	gold, _ := Read("../../example/gold/news.mrg", "gold", Options{Role: Gold})
	lines := strings.Split(show(gold), "\n")[:12]
	plain := strings.Join(lines, "\n")
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"(", ")", "((", " word ", "(word)", "a/B ", "(ID x)", "(CODE x)", "[", "(lemma x)", "(( ()", "<s>"}
	for range 400 {
		damaged, at := slices.Clone(lines), random.IntN(len(lines))
		const wrapper = len("(ROOT ")
		cut := wrapper + random.IntN(len(lines[at])-wrapper-1)
		damaged[at] = lines[at][:cut] + strings.Repeat(pieces[random.IntN(len(pieces))], 1+random.IntN(2)*random.IntN(300)) + lines[at][cut:]
		f, err := readOutput(t, plain, strings.Join(damaged, "\n"), Options{})
		if err != nil {
			t.Fatalf("%.300s: %v", damaged[at], err)
		}
		got := strings.Split(show(f), "\n")
		if len(got) != len(lines) || !slices.Equal(got[:at], lines[:at]) || !slices.Equal(got[at+1:], lines[at+1:]) {
			t.Errorf("tree %d changes others: %.100s", at+1, damaged[at][max(0, cut-30):])
		}
	}
}

package format

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"

	"github.com/corral/corral/internal/tree"
)

// show returns what was read, without line numbers.
func show(f *File) string {
	var lines []string
	for _, t := range f.Trees {
		lines = append(lines, t.Clean().String())
	}
	for _, s := range f.Sentences {
		var words []string
		for _, w := range s.Words {
			words = append(words, fmt.Sprintf("%s/%s/%d/%s", w.Form, w.AnyTag(), w.Head, w.Relation))
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return strings.Join(lines, "\n")
}

func tabs(text string) string { return strings.ReplaceAll(text, " ", "\t") }

const (
	dogs     = "(ROOT (S (NP (NNS Dogs)) (VP (VBP bark))))"
	dogsArcs = "Dogs/N/2/nsubj bark/V/0/root"
)

func TestFormats(t *testing.T) {
	for name, c := range map[string]struct {
		text   string
		format Format
		want   string
	}{
		"one line":          {dogs, Penn, dogs},
		"spread":            {"( (S\n    (NP (NNS Dogs))\n    (VP (VBP bark)) ))\n", Penn, dogs},
		"unindented":        {"(S\n(NP (NNS Dogs))\n(VP (VBP bark)))\n", Penn, dogs},
		"no wrapper":        {"(S (NP (NNS Dogs)) (VP (VBP bark)))", Penn, dogs},
		"wrappers":          {"(S1 (S (NP (NNS Dogs)) (VP (VBP bark))))\n(VROOT (S (NP (NNS Dogs)) (VP (VBP bark))))", Penn, dogs + "\n" + dogs},
		"function tags":     {"(TOP (S (NP-SBJ-1 (NNS Dogs)) (VP=2 (VBP bark) (NP (-NONE- *T*-1)))))", Penn, dogs},
		"either label":      {"(S (ADVP|PRT (RB up)))", Penn, "(ROOT (S (ADVP|PRT (RB up))))"},
		"header":            {"*x*x*x*x\n*x* Copyright (C) 1995 *x*\n\n" + dogs, Penn, dogs},
		"SGML":              {"<DOC>\n<S ID=1>\n" + dogs + "\n</S>\n</DOC>\n", Penn, dogs},
		"German tag":        {"(S ($( -) (NN Hund) ($(##_## ())", Penn, "(ROOT (S ($-LRB- -) (NN Hund) ($-LRB-##_## -LRB-)))"},
		"odd spaces":        {"(S\n\u00a0\u00a0(NP (NNS Dogs)) (VP (VBP bark)))\u00a0\n" + dogs + "\ufeff" + dogs, Penn, dogs + "\n" + dogs + "\n" + dogs},
		"dashes for blanks": {tabs("1 Dogs - N N - 2 nsubj - -\n2 bark - V V - 0 root - -\n"), CoNLLX, dogsArcs},
		"failures":          {"(())\n()\n(TOP)\nnull\nSENTENCE_SKIPPED_OR_UNPARSABLE\n" + dogs, Penn, strings.Repeat("(())\n", 5) + dogs},
		"CoNLL-U": {
			"# sent_id = a\n" + tabs("0.1 x _ _ _ _ _ _ _ _\n1-2 Dogsbark _ _ _ _ _ _ _ _\n1 Dogs _ N _ _ 2 nsubj _ _\n1.1 y _ _ _ _ _ _ _ _\n2 bark _ V _ _ 0 root _ _\n"),
			CoNLLU, dogsArcs,
		},
		"space in a form": {"# text = x\n1\tNew York\t_\tN\t_\t_\t0\troot\t_\t_\n", CoNLLU, "New York/N/0/root"},
		"CoNLL-X":         {tabs("1 Dogs _ N N _ 2 nsubj _ _\n2 bark _ V V _ 0 root _ _\n"), CoNLLX, dogsArcs},
		"eight columns":   {tabs("1 Dogs - N N - 2 nsubj\n2 bark - V V - 0 root\n"), CoNLLX, dogsArcs},
		"spaces for tabs": {"1 Dogs _ N N _ 2 nsubj _ _\n2 bark _ V V _ 0 root _ _\n", CoNLLX, dogsArcs},
		"Malt-TAB":        {tabs("Dogs N 2 nsubj\nbark V 0 root\n\nGo V 0 root\n"), MaltTab, dogsArcs + "\nGo/V/0/root"},
		"three columns":   {tabs("Dogs N 2\nbark V 0\n"), MaltTab, "Dogs/N/2/ bark/V/0/"},
		"CoNLL-2009":      {tabs("1 Dogs _ _ X N _ _ 0 2 root nsubj _ _\n2 bark _ _ X V _ _ 1 0 dep root _ _\n"), CoNLL2009, dogsArcs},
		"CoNLL-2009 gold": {tabs("1 Dogs _ _ N _ _ _ 2 _ nsubj _ _ _\n2 bark _ _ V _ _ _ 0 _ root _ _ _\n"), CoNLL2009, dogsArcs},
		"MSTParser":       {tabs("Dogs bark\nN V\nnsubj root\n2 0\n\n"), MST, dogsArcs},
		"MST, no labels":  {tabs("Dogs bark\nN V\n2 0\n"), MST, "Dogs/N/2/ bark/V/0/"},
	} {
		f, err := Parse([]byte(c.text), "f", Output)
		if err != nil || len(f.Problems) > 0 {
			t.Errorf("%s: %v %v", name, err, f)
		} else if f.Format != c.format || show(f) != c.want {
			t.Errorf("%s: read %v as\n%s\nwant %v as\n%s", name, f.Format, show(f), c.format, c.want)
		}
	}
}

func TestFaults(t *testing.T) {
	row := func(id, head string) string { return tabs(id + " w _ N N _ " + head + " dep _ _\n") }
	good := row("1", "0") + "\n"
	for name, c := range map[string]struct{ text, want string }{
		"unclosed":        {dogs + "\n(ROOT (S (NN a)\n" + dogs, "f:2: error: sentence 2: the tree that starts here lacks 2 closing"},
		"overclosed":      {dogs + "\n" + dogs + ")\n" + dogs, "f:2: error: sentence 2: a ) closes no bracket"},
		"log line":        {dogs + "\nParsed 1 sentence\n" + dogs, "f:2: error: this line is outside any tree"},
		"too deep":        {strings.Repeat("(X ", MaxDepth+1) + "(N a)" + strings.Repeat(")", MaxDepth+1), "nested over 10000 levels"},
		"too long":        {"(S " + strings.Repeat("(N a) ", MaxWords+1) + ")", "over 10000 words"},
		"cycle":           {good + row("1", "2") + row("2", "1"), "f:3: warning: sentence 2: the heads form a cycle"},
		"out of range":    {good + row("1", "0") + row("2", "7"), "f:4: warning: sentence 2: the head 7 is outside"},
		"no head":         {good + row("1", "0") + row("2", "_"), `f:4: warning: sentence 2: the word has no head, only "_"`},
		"no heads":        {good + row("1", "_"), "f:3: error: sentence 2: no word of the sentence has a head, so this is a failed parse"},
		"other column":    {tabs("1 a a N _ 0 root 0:A O\n"), `column 7, which holds no numbers ("root")`},
		"unnamed columns": {tabs("1 a N 0 root\n"), "5 columns, and nothing says what they hold"},
		"skipped word":    {good + row("1", "0") + row("3", "1"), "f:4: error: sentence 2: word 3 stands where word 2 is due"},
		"joined lines":    {good + strings.TrimSpace(row("1", "0")) + row("1", "0"), "f:3: error: sentence 2: the line has 19 columns, as if it held two"},
		"empty":           {"\n\n", "holds no sentence"},
		"prose":           {"Dogs bark at the moon\n", "f:1: error: this is neither"},
		"n-best":          {"1\ts1\n-3.5\n" + dogs + "\n\n", "n-best list"},
	} {
		f, err := Parse([]byte(c.text), "f", Submission)
		if err == nil {
			err = f.Problems
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func readBytes(t *testing.T, content []byte) (*File, error) {
	path := filepath.Join(t.TempDir(), "f")
	if err := os.WriteFile(path, content, 0o644); err != nil {
		t.Fatal(err)
	}
	return Read(path, "f", Options{Role: Gold})
}

func packed(text string) []byte {
	var out bytes.Buffer
	zip := gzip.NewWriter(&out)
	_, _ = zip.Write([]byte(text))
	_ = zip.Close()
	return out.Bytes()
}

func TestWaysOfSaving(t *testing.T) {
	for _, text := range []string{"(S (N é))\n" + dogs + "\n", tabs("1 é _ N N _ 0 root _ _\n\n1 b _ N N _ 0 root _ _\n"), tabs("é N 0 root\n\nb N 0 root\n")} {
		clean, _ := readBytes(t, []byte(text))
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		for name, content := range map[string]string{
			"gzip": string(packed(text)), "BOM": "\ufeff" + text, "UTF-16": wide, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"),
			"CR": strings.ReplaceAll(text, "\n", "\r"), "spaces": strings.ReplaceAll(text, "\n", "  \n"),
			"blank lines": "\n" + strings.ReplaceAll(text, "\n\n", "\n\n\n") + "\n\n", "no last newline": strings.TrimSpace(text),
			"joined with BOMs": "\ufeff" + strings.NewReplacer("\n(", "\n\ufeff(", "\n\n", "\n\n\ufeff").Replace(text),
		} {
			if f, err := readBytes(t, []byte(content)); err != nil || len(f.Problems) > 0 || show(f) != show(clean) {
				t.Errorf("%s of %q: %v, %v", name, text, err, f)
			}
		}
	}
}

func TestUnreadableBytes(t *testing.T) {
	defer func(limit int64) { maxUnpacked = limit }(maxUnpacked)
	maxUnpacked = 1000
	for want, content := range map[string][]byte{
		"f:2: error: this is not UTF-8": []byte(dogs + "\n(S (N caf\xe9))\n"),
		"packed with xz":                []byte("\xfd7zXZ\x00\x00"),
		"cut short":                     packed(dogs)[:30],
		"over 4 GiB":                    packed(strings.Repeat(dogs+"\n", 1000)),
	} {
		if _, err := readBytes(t, content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTooLargeIsRefusedEarly(t *testing.T) {
	defer func(limit int64) { maxUnpacked = limit }(maxUnpacked)
	maxUnpacked = 4 << 20
	for size, refused := range map[int64]bool{maxUnpacked: false, maxUnpacked + 1: true} {
		path := filepath.Join(t.TempDir(), "f")
		if err := os.WriteFile(path, packed(strings.Repeat("\n", int(size))), 0o644); err != nil {
			t.Fatal(err)
		}
		s, err := OpenText(path, "f")
		if err != nil {
			t.Fatal(err)
		}
		n, err := io.Copy(io.Discard, s)
		if s.Close(); (err != nil) != refused || refused && n > size/100 || !refused && n != size {
			t.Errorf("read %d of %d bytes: %v", n, size, err)
		}
	}
}

func TestChunksChangeNothing(t *testing.T) {
	defer func(size int) { chunkSize = size }(chunkSize)
	for _, name := range []string{"news.mrg", "news.conll"} {
		var files [2]*File
		for i, size := range []int{1 << 20, 100} {
			chunkSize = size
			files[i], _ = Read("../../example/gold/"+name, name, Options{Role: Gold})
			files[i].Gold = nil
		}
		if files[0].Len() != 180 || !reflect.DeepEqual(files[0], files[1]) {
			t.Errorf("%s reads otherwise in chunks", name)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		dogs + "\n(())\n", "(S a b (NP c))", "\x14()'0", tabs("# sent_id = 1\n1-2 ab _ _ _ _ _ _ _ _\n1 a _ N N _ 2 x 2:x _\n2 b _ V V _ 0 root 0:root _\n"),
		tabs("a N 2 x\nb V 0 y\n"), tabs("a b\nN V\nx y\n2 0\n"), tabs("1 a _ _ X N _ _ 0 0 root root _ _\n"),
		"(S (N (a)) (Z (()) (X (*)))", "[S [N a]]", "n1 (S a/N b/V)", "((a b) (c ((d e) f)))", "( (IP (N *p*) (( () (V a (lemma b))) (ID x))",
		"| id | form | head |\n|---|\n| 1 | a | 0 |\n", tabs("1 \u00a0 _ SPACE _ _ 2 x 1.1:x _\n1.1 e _ _ _ _ _ _ 2:y _\n2 b _ V V _ 0 root 1:z _\n"),
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		file, err := Parse(text, "f", Output)
		if len(text)%2 == 1 {
			file, err = readOutput(t, twoTrees, string(text), Options{Mend: len(text)%4 == 1})
		}
		if err != nil {
			return
		}
		for _, parsed := range file.Trees {
			if clean := parsed.Clean(); len(clean.Words) > 0 && !reflect.DeepEqual(clean.Branches().Tree().Nodes, clean.Nodes) {
				t.Errorf("the nodes %v are not a tree", clean.Nodes)
			}
		}
		for _, s := range file.Sentences {
			for _, w := range s.Words {
				if int(w.Head) > len(s.Words) || w.Head < tree.NoHead {
					t.Errorf("head %d among %d words", w.Head, len(s.Words))
				}
			}
		}
	})
}

// Doubled spaces keep the scanner off its quick path.
func TestQuickPathChangesNothing(t *testing.T) {
	text, _ := ReadText("../../example/gold/train.mrg", "f")
	text = append(text, "(S (X (Y)) (NP (N a b) (N )) (N (N c))) (VP (V d) (-LRB- () (P 's) ) (N eeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee) (N f))\n"...)
	quick, _ := Parse(text, "f", Gold)
	slow, _ := Parse(bytes.ReplaceAll(bytes.ReplaceAll(text, []byte(") ("), []byte(")  (")), []byte("P ("), []byte("P  (")), "f", Gold)
	if quick.Len() != 361 || !reflect.DeepEqual(quick.Trees, slow.Trees) {
		t.Errorf("read %d and %d trees, or other ones", quick.Len(), slow.Len())
	}
}

func TestLimitsAtTheirValues(t *testing.T) {
	for name, text := range map[string]func(n int) string{
		"words": func(n int) string { return "(S" + strings.Repeat(" (N a)", n) + ")" },
		"depth": func(n int) string { return strings.Repeat("(X ", n) + "(N a)" + strings.Repeat(")", n) },
		"rows":  func(n int) string { return strings.Repeat("a\tN\t0\troot\n", n) },
	} {
		for n, faults := range map[int]int{10_000: 0, 10_001: 1} {
			if f, err := Parse([]byte(text(n)), "f", Gold); err != nil || len(f.Problems) != faults {
				t.Errorf("%d %s: want %d faults; %v", n, name, faults, err)
			}
		}
	}
}

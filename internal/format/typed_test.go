package format_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/tree"
)

// showTyped writes each word as form/head, and each sentence's number of arcs.
func showTyped(f *format.File) string {
	var out strings.Builder
	for _, s := range f.Sentences {
		for _, w := range s.Words {
			fmt.Fprintf(&out, "%v/%d ", w.Form, w.Head)
		}
		fmt.Fprintf(&out, "[%d] ", len(s.Graph))
	}
	return strings.TrimSpace(out.String())
}

var typedCases = map[string]struct{ text, want, fault string }{
	"hyphens and commas": {"num(B-52-2, 1,000-1)\nroot(ROOT-0, B-52-2)\npunct(B-52-2, ,-3)\npunct(,-3, ---4)\n", "1,000/2 B-52/0 ,/2 --/3 [4]", ""},
	"brackets":           {"root(ROOT-0, (-1)\npunct((-1, )-2)", "(/0 )/1 [2]", ""},
	"no space":           {"root(ROOT-0,1,000-1)\r\nnn(1,000-1,a-2)\r\n", "1,000/0 a/1 [2]", ""},
	"a copy":             {"root(ROOT-0, flew-1)\nconj_and(flew-1, flew-1')\nprep_to(flew-1', Rome-3)\n", "flew/0 /-1 Rome/1 [3]", ""},
	"an apostrophe":      {"root(ROOT-0, dogs'-1)\npunct(dogs'-1, ''-2)\n", "dogs'/0 ''/1 [2]", ""},
	"two heads":          {"nsubj(left-3, man-1)\nroot(ROOT-0, man-1)\nrcmod(man-1, left-3)\n", "man/0 /-1 left/1 [3]", ""},
	"no root line":       {"nsubj(makes-2, Bell-1)\n", "Bell/2 makes/0 [2]", ""},
	"a failed parse":     {"root(ROOT-0, a-1)\n\nSENTENCE_SKIPPED_OR_UNPARSABLE\n\nroot(ROOT-0, b-1)\n", "a/0 [1] [0] b/0 [1]", ""},
	"a stray line":       {"root(ROOT-0, a-1)\nnn(a-1, b)\ndet(a-1, c-3)\n\nroot(ROOT-0, b-1)\n", "[0] b/0 [1]", "2: error: sentence 1: this line is not"},
	"no blank line":      {"root(ROOT-0, a-1)\nroot(ROOT-0, b-1)\n", "[0]", "word 1 has two forms"},
	"a cycle":            {"root(ROOT-0, a-1)\nnn(b-2, c-3)\nnn(c-3, b-2)\n", "a/0 b/3 c/2 [3]", "cycle"},
	"a huge number":      {"root(ROOT-0, a-999999)\n", "[0]", "too high"},
}

func TestTyped(t *testing.T) {
	for name, c := range typedCases {
		f, err := format.Parse([]byte(c.text), "f", format.Output)
		if err != nil || f.Format != format.Typed {
			t.Errorf("%s: not read: %v", name, err)
			continue
		}
		if got, said := showTyped(f), f.Problems.Error(); got != c.want || !strings.Contains(said, c.fault) || (said == "") != (c.fault == "") {
			t.Errorf("%s: got %s, want %s; %s", name, got, c.want, said)
		}
	}
}

func FuzzTyped(f *testing.F) {
	for _, c := range typedCases {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if format.Detect([]byte(text)) != format.Typed {
			return
		}
		file, err := format.Parse([]byte(text), "f", format.Output)
		if err != nil || file.Format != format.Typed {
			return
		}
		for _, s := range file.Sentences {
			for _, a := range s.Graph {
				if a.Dependent < 1 || a.Head < 0 || int(max(a.Head, a.Dependent)) > len(s.Words) || s.Words[a.Dependent-1].Form == 0 {
					t.Fatalf("the arc %v is outside %v", a, s.Words)
				}
			}
			for _, w := range s.Words {
				for steps := 0; s.IsTree() && w.Head > 0; w, steps = s.Words[w.Head-1], steps+1 {
					if steps > len(s.Words) {
						t.Fatalf("the heads of %v form a cycle", s.Words)
					}
				}
			}
		}
	})
}

func TestWrittenCoNLLReadsBack(t *testing.T) {
	const text = "# sent_id = s1\n1-2\tdel\t_\t_\t_\t_\t_\t_\t_\t_\n1\tde\tde\tADP\tS\t_\t2\tcase\t_\t_\n2\tel\t_\tDET\t_\tA=B\t0\troot\t_\t_\n\n"
	f, err := format.Parse([]byte(text), "f", format.Gold)
	if err != nil {
		t.Fatal(err)
	}
	written := format.AppendCoNLL(format.AppendCoNLL(nil, f.Sentences[0]), tree.Sentence{Failed: true})
	if !strings.HasPrefix(string(written), text) {
		t.Errorf("got %s", written)
	}
	again, err := format.Parse(written, "f", format.Gold)
	if err != nil || again.Len() != 2 || !again.Sentences[1].Failed || !slices.Equal(again.Sentences[0].Words, f.Sentences[0].Words) {
		t.Errorf("got %+v, %v", again, err)
	}
}

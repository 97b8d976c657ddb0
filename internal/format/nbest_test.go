package format_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/format"
)

// readLists returns a line for each list: its line number, its gaps and its candidates' top labels.
func readLists(t *testing.T, text string) string {
	var out strings.Builder
	path := filepath.Join(fixture.Folder(t, map[string]string{"lists": text}), "lists")
	problems, err := format.ReadNBest(path, "lists", nil, func(list format.List) {
		out.WriteString(strings.Repeat("gap; ", len(list.Gaps)))
		if list.End {
			return
		}
		fmt.Fprintf(&out, "%d:", list.Line)
		for _, candidate := range list.Trees {
			if candidate.Failed() {
				out.WriteString(" failed")
			} else {
				fmt.Fprintf(&out, " %s/%d", candidate.Brackets()[0].Label, len(candidate.Words))
			}
		}
		out.WriteString("; ")
	})
	if err != nil {
		return err.Error()
	}
	return strings.TrimSpace(out.String() + problems.Error())
}

func TestNBest(t *testing.T) {
	trees := strings.NewReplacer("@A", "(ROOT (A (DT a) (NN b)))", "@B", "(ROOT (B (DT a) (NN b)))", "@C", "(ROOT (C (NN c)))")
	for name, c := range map[string]struct{ text, want string }{
		"Charniak":           {"2\t7\n-1.5\n@A\n-2\n@B\n\n0\t7\n\n1\twsj.3\n-3e2\n@C\n\n", "1: A/2 B/2; 7:; 9: C/1;"},
		"Charniak, reranked": {"2 1\n0.5 -1.5\n@A\n0 -2.5\n@B\n\n1 2\n1.0 -3.1\n@C", "1: A/2 B/2; 7: C/1;"},
		"Charniak, cut short": {
			"1\t1\n-1\n@A\n\n3\t2\n-1\n@C\n",
			"1: A/2; 5: C/1; lists:5: error: this list announces 3 candidates and has 1; check that the file was written in full",
		},
		"Berkeley":              {"@A\n@B\n\n\n@C\n\n\n", "1: A/2 B/2; gap; 5: C/1; gap;"},
		"Berkeley, scored":      {"-1.5\t-0.1\t@A\n-Infinity\t-2\t@B\n\n-Infinity\t(())\n\n", "1: A/2 B/2; 4: failed;"},
		"Stanford":              {"@A\n# Parse 1 with score -1\n@A\n# Parse 2 with score -2\n@B\n(())\n@C\n# Parse 1 with score -1\n@C\n", "1: A/2 B/2; 6: failed; 7: C/1;"},
		"Stanford, indented":    {"(ROOT\n  (A (DT a)\n    (NN b)))\n\n# Parse 1 with score -1\n(ROOT\n  (A (DT a)\n    (NN b)))\n\n@C\n", "1: A/2; 10: C/1;"},
		"indexed":               {"0 ||| -2 ||| @B\n0 ||| -1 ||| @A\n0 ||| -2 ||| @B\n2 ||| -1 ||| @C\n", "1: A/2 B/2; 4:; 4: C/1;"},
		"indexed, shuffled":     {"2 ||| -1 ||| @C\n1 ||| -2 ||| @B\n2 ||| -1 ||| @C\n1 ||| -1 ||| @A\n", "2: A/2 B/2; 1: C/1;"},
		"indexed, without tags": {"0 ||| -1 ||| (S (NP the old dog) (VP barks at me))\n0 ||| -2 ||| (NP the old dog barks at me)\n", "1: S/6 NP/6;"},
		"a broken candidate": {
			"@A\n(ROOT (B (DT a) (NN b))\n@B\n",
			"1: A/2 failed B/2; lists:2: error: the tree that starts here lacks 1 closing bracket, so this candidate is a failed parse; " +
				"close it, or write a bracket inside a word as -LRB-",
		},
		"dependencies": {"1\ta\t_\tX\tX\t_\t0\troot\t_\t_\n", "lists: error: this is not an n-best list of trees; check the path under nbest"},
		"not UTF-8":    {"@A\n(B (NN \xe9))\n", "lists:2: error: this is not UTF-8 text; save the file as UTF-8"},
		"nothing":      {"\n", "lists: error: the file holds no sentence; check that it was written in full"},
	} {
		for _, ending := range []string{"\n", " \r\n", "\r"} {
			if got := readLists(t, strings.ReplaceAll(trees.Replace(c.text), "\n", ending)); got != c.want {
				t.Errorf("%s, with lines ending %q:\n got %s\nwant %s", name, ending, got, c.want)
			}
		}
	}
}

func BenchmarkNBest(b *testing.B) {
	path := fixture.Path(b, "example/outputs/cj/news.nbest.gz")
	b.ReportAllocs()
	for b.Loop() {
		if _, err := format.ReadNBest(path, path, nil, func(format.List) {}); err != nil {
			b.Fatal(err)
		}
	}
}

func TestBerkeleyInCharniaksFormat(t *testing.T) {
	const a, b = "(S1 (A (N a)) )\n", "(S1 (B (N a)) )\n"
	want := readLists(t, "2\ts1\n-1\n"+a+"-2\n"+b+"\n0\ts2\n\n")
	for _, score := range []string{"maxRuleScore -1.50000000\n", "-61.2,\tsentenceLikelihood -3,\tmaxRuleScore -1,5\n", "\n"} {
		if got := readLists(t, "2\t\n"+score+a+score+b+"\n0\t\n\n"); got != want {
			t.Errorf("with %q, got %s, want %s", score, got, want)
		}
	}
}

func TestEndlessNBestFilesAreRefused(t *testing.T) {
	const list = "(S (A (N a)))\n\n"
	for want, text := range map[string]string{
		"belong to no sentence": list + strings.Repeat("\n", 200_000),
		"no sentence ends":      list + strings.Repeat("x", 17<<20),
	} {
		if got := readLists(t, text); !strings.Contains(got, want) {
			t.Errorf("got %.200s, want %s", got, want)
		}
	}
}

func TestJoinedNBestFiles(t *testing.T) {
	const list = "(S (N a))\n(NP (N a))\n\n"
	if got, want := readLists(t, "\ufeff"+list+"\ufeff"+list), readLists(t, list+list); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzNBest(f *testing.F) {
	const a = "(S (A (DT a)) (NN b))\n"
	for _, seed := range []string{
		"2\ts1\n-1.5\n" + a + "-2\n" + a + "\n", "-1\t" + a + "-Infinity\t(())\n\n\n" + a, a + "# Parse 1 with score -1\n" + a,
		"1 ||| -1 ||| " + a + "0 ||| -2 ||| (S a b)\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		path := filepath.Join(fixture.Folder(t, map[string]string{"lists": text}), "lists")
		_, _ = format.ReadNBest(path, "lists", nil, func(list format.List) {
			for _, candidate := range list.Trees {
				if clean := candidate.Clean(); len(clean.Words) > 0 && !slices.Equal(clean.Branches().Tree().Nodes, clean.Nodes) {
					t.Errorf("the nodes %v are not a tree", clean.Nodes)
				}
			}
		})
	})
}

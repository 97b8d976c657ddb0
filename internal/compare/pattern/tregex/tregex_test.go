package tregex_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/pattern"
	"github.com/corral/corral/internal/compare/pattern/tregex"
	"github.com/corral/corral/internal/convert/heads"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/tree"
)

func newScorer(t testing.TB, texts ...string) *tregex.Scorer {
	t.Helper()
	var patterns []*tregex.Pattern
	for _, text := range texts {
		p, err := tregex.Compile(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		patterns = append(patterns, p)
	}
	return tregex.NewScorer(patterns, tregex.Options{Punctuation: tree.Punctuation, Heads: heads.Collins()})
}

func count(t testing.TB, scorer *tregex.Scorer, gold, parse tree.Tree) compare.Counts {
	t.Helper()
	goldErr := scorer.SetGold(gold)
	counts, err := scorer.Count(parse)
	if goldErr != nil || err != nil {
		t.Fatal(goldErr, err)
	}
	return counts[0]
}

const (
	onVerb = "((S (NP-SBJ (PRP We)) (VP (VBD ate) (NP (NN soup)) (PP (IN with) (NP (NNS spoons)))) (. .)))"
	onNoun = "((S (NP (PRP We)) (VP (VBD ate) (NP (NP (NN soup)) (PP (IN with) (NP (NNS spoons)))) (. .))))"
)

func TestCounts(t *testing.T) {
	gold, parse := fixture.Tree(t, onVerb), fixture.Tree(t, onNoun)
	for text, want := range map[string]string{
		"PP":                         "{1 1 1}",
		"PP > __":                    "{1 1 1}", // The parent has no name, so it is not compared.
		"PP > __=host":               "{0 1 1}",
		"PP [> VP=host | > NP=host]": "{0 1 1}",
		"VP":                         "{1 1 1}", // The full stop is no part of a span.
		`VP < /^\.$/`:                "{0 0 1}", // But it is a node.
		"ROOT":                       "{0 0 0}",
		"S !> __":                    "{1 1 1}",
		"NP-SBJ":                     "{0 0 0}",
		"VP<#(VBD<ate)":              "{1 1 1}",
		"(VP < VBD)\n  < PP":         "{0 1 0}",
		"NP$PP":                      "{1 1 1}",
	} {
		got := fmt.Sprint(count(t, newScorer(t, text), gold, parse))
		if got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
	got := count(t, newScorer(t, "NP"), gold, tree.Tree{})
	if got != (compare.Counts{Gold: 3}) {
		t.Errorf("a failed parse gives %+v", got)
	}
}

func TestGoldTagsHideTheTagger(t *testing.T) {
	gold, parse := fixture.Tree(t, "(VP (VB Eat) (NN soup))"), fixture.Tree(t, "(VP (VB Eat) (VB soup))")
	scorer := newScorer(t, "VP < NN", " gold tags: VP < NN")
	for side, want := range map[*tree.Tree]string{&parse: "[{0 1 0} {1 1 1}]", {}: "[{0 1 0} {0 1 0}]"} {
		count(t, scorer, gold, *side)
		counts, _ := scorer.Count(*side)
		if fmt.Sprint(counts) != want {
			t.Errorf("%s gives %v, want %s", side, counts, want)
		}
	}
}

func TestMatchesSayWhatToLight(t *testing.T) {
	scorer := newScorer(t, "NP [< NN !< DT | < PP=p | < NNS] !> S")
	inGold, inParse, err := scorer.Matches(0, fixture.Tree(t, onVerb), fixture.Tree(t, onNoun))
	got := fmt.Sprint(inGold, inParse, err)
	want := "[{[4] [2] [] true} {[6] [4] [] true}] [{[4 6] [] [] false} {[5] [2] [] true} {[7] [4] [] true}] <nil>"
	if got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

var faults = [][2]string{
	{"", "line 1, column 1: the pattern ends where a node is due"},
	{"NP < ", "line 1, column 5: the pattern ends where a node is due"},
	{"NP PP", `line 1, column 4: "PP" stands where a relation is due`},
	{"NP <\n  (PP < IN", "line 2, column 3: this ( is never closed"},
	{"é < PP)", "line 1, column 7: this ) closes nothing"},
	{"NP [< DT", "column 4: this [ is never closed"},
	{"NP []", "column 5: \"]\" stands where a relation is due"},
	{"NP < /^VB", "column 6: this / is never closed"},
	{"NP < /(?!x)/", "column 6: this regular expression is malformed or unsupported"},
	{"VP <+(VP) VB", "column 4: the relation <+ is not supported"},
	{"NP <<- NN", "column 4: the relation <<- is not supported"},
	{"NP <<# NN", "the relation <<# is not supported"},
	{"NP <-2 NN", "the relation <-2 is not supported"},
	{"NP <0 NN", "the relation <0 is not supported"},
	{"NP == PP", "the relation == is not supported"},
	{"NP : PP", "the relation : is not supported"},
	{"@NP", "column 1: @ is not supported"},
	{"NP < DT & < NN", "column 9: & is not supported"},
	{"NP ?< DT", "an optional relation (?) is not supported"},
	{"NP < DT | < NN", "column 9: | outside [ ] is not supported"},
	{"NP (< DT)", "( ) around relations is not supported"},
	{"NP=a $ ~a", "column 8: a reference to a named node is not supported"},
	{"/(.)/#1%x", "a variable group"},
	{"NP=a < NP=a", "column 10: the name a is given twice"},
	{"NP [< A=a | < B] < C=a", "the name a is given twice"},
	{"NP !< DT=d", "column 9: a node under ! is never found"},
	{"NP < PRP$ < his", `column 9: $ is the relation of sisters; for the label PRP$, write /^PRP\$$/`},
	{"X -[obj]-> Y", "column 3: this edge is no part of Tregex; for dependencies, put it in pattern { }"},
	{"pattern { X -> Y }", "this is a Grew request"},
	{strings.Repeat("(", 200), "brackets nest more than 100 deep"},
	{strings.Repeat("a", 5000), "the pattern is longer than 4000 characters"},
}

func TestFaults(t *testing.T) {
	for _, fault := range faults {
		_, err := tregex.Compile(fault[0])
		if err == nil || !strings.Contains(err.Error(), fault[1]) {
			t.Errorf("%.40q gives %v, want %s", fault[0], err, fault[1])
		}
	}
}

func TestAnExplosivePatternStopsAndSparesTheOthers(t *testing.T) {
	long := fixture.Tree(t, "(S"+strings.Repeat(" (NN a)", 80)+")")
	for _, text := range []string{"__ .. __=a .. __=b .. __=c .. __=d", "__ .. (__ .. (__ .. (__ .. (__ .. X))))"} {
		scorer := newScorer(t, "NN", text, "S")
		budget, ok := errors.AsType[*pattern.BudgetError](scorer.SetGold(long))
		counts, _ := scorer.Count(long)
		if !ok || budget.Pattern != 1 || fmt.Sprint(counts) != "[{80 80 80} {0 0 0} {1 1 1}]" {
			t.Errorf("%s gives %v and %v", text, budget, counts)
		}
	}
}

func TestCountingAllocatesNothing(t *testing.T) {
	gold, parse := fixture.Tree(t, onVerb), fixture.Tree(t, onNoun)
	scorer := newScorer(t, "NP >> __=above", "__ <# /^N/")
	allocations := testing.AllocsPerRun(10, func() { count(t, scorer, gold, parse) })
	if allocations > 0 {
		t.Errorf("%v allocations for each sentence", allocations)
	}
}

func FuzzCompile(f *testing.F) {
	for _, fault := range faults {
		f.Add(fault[0])
	}
	f.Add("NP=a [<2 /^N/=b | !$++ (PP|S <# __)] .. !VP")
	gold, parse := fixture.Tree(f, onVerb), fixture.Tree(f, onNoun)
	f.Fuzz(func(t *testing.T, text string) {
		_, err := tregex.Compile(text)
		if err != nil {
			fault := err.(*pattern.Error)
			if fault.Line < 1 || fault.Line > strings.Count(text, "\n")+1 || fault.Column > len(text)+1 {
				t.Fatalf("the fault is outside the text: %v", err)
			}
			return
		}
		scorer := newScorer(t, text)
		inGold, inParse, err := scorer.Matches(0, gold, parse)
		if err != nil {
			return
		}
		counts := count(t, scorer, gold, parse)
		if counts.Gold != len(inGold) || counts.Predicted != len(inParse) {
			t.Fatalf("%+v for %d and %d matches", counts, len(inGold), len(inParse))
		}
	})
}

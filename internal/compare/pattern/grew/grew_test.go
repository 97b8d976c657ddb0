package grew_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/compare/pattern"
	"github.com/corral/corral/internal/compare/pattern/grew"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/tree"
)

func newScorer(t testing.TB, texts ...string) *grew.Scorer {
	t.Helper()
	var patterns []*grew.Pattern
	for _, text := range texts {
		p, err := grew.Compile(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		patterns = append(patterns, p)
	}
	return grew.NewScorer(patterns)
}

func count(t testing.TB, scorer *grew.Scorer, pair *attach.Pair) compare.Counts {
	t.Helper()
	goldErr := scorer.SetGold(pair.Gold)
	counts, err := scorer.Count(pair)
	if goldErr != nil || err != nil {
		t.Fatal(goldErr, err)
	}
	return counts[0]
}

// soup returns a pair whose parse attaches "with spoons" to the noun.
func soup(t testing.TB) *attach.Pair {
	gold := fixture.Parse(t, `1	We	we	PRON	PRP	Number=Plur|Person[psor]=1	2	nsubj	_	_
2	ate	eat	VERB	VBD	Tense=Past	0	root	_	_
3	purée	purée	NOUN	NN	Number=Sing	2	obj	_	_
4	with	with	ADP	IN	_	5	case	_	_
5	spoons	spoon	NOUN	NNS	Number=Plur	2	obl:with	_	_
`).Sentences[0].Words
	parse := slices.Clone(gold)
	parse[4].Head, parse[4].Relation = 3, tree.Intern("nmod")
	return &attach.Pair{Gold: gold, Parse: parse, SameSplit: true}
}

func TestCounts(t *testing.T) {
	for text, want := range map[string]string{
		"pattern { X -[obl]-> Y }":                           "{0 0 0}",
		"pattern { X -[1=obl]-> Y }":                         "{0 1 0}",
		"pattern { X -[1=obl, 2=with]-> Y }":                 "{0 1 0}",
		"pattern { X -[obl:with|nmod]-> Y }":                 "{0 1 1}",
		"pattern { * -[obl:with|nmod]-> Y }":                 "{1 1 1}",
		"pattern { * -[root]-> Y }":                          "{1 1 1}",
		"pattern { X -> Y }":                                 "{3 4 4}", // The root has no word for a head.
		`pattern { X [lemma=re"poo"] }`:                      "{0 0 0}",
		`pattern { X [lemma=re"eat|s.*"] }`:                  "{2 2 2}",
		`pattern { X [lemma=re"\(eat\|we\)"] }`:              "{2 2 2}",
		`pattern { X [form=purée|"ate", xpos<>VBD] }`:        "{1 1 1}",
		"pattern { X [Person__psor=1] }":                     "{1 1 1}",
		"pattern { X.upos = NOUN } pattern { V -[obj]-> X }": "{1 1 1}",
		"% a note\npattern {\n X [Tense] % more\n X < Y\n}":  "{1 1 1}",
		"without { X -[nmod]-> Y }":                          "{0 1 0}",
	} {
		got := fmt.Sprint(count(t, newScorer(t, text), soup(t)))
		if got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

func TestGoldTagsHideTheTagger(t *testing.T) {
	pair := soup(t)
	pair.Parse[1].Tag, pair.Parse[1].FineTag = tree.Intern("X"), 0
	const request = "pattern { V [upos=VERB, xpos=VBD]; V -[obj]-> O }"
	own, gold := count(t, newScorer(t, request), pair), count(t, newScorer(t, "gold tags: "+request), pair)
	if own != (compare.Counts{Gold: 1}) || gold != compare.Of(1, 1) {
		t.Errorf("the parser's tags give %+v, and the gold's %+v", own, gold)
	}
}

func TestAFailedParseHasNoMatch(t *testing.T) {
	pair := soup(t)
	pair.Failed = true
	for _, text := range []string{"pattern { X [upos=VERB] }", "pattern { }"} {
		got := count(t, newScorer(t, text), pair)
		if got != (compare.Counts{Gold: 1}) {
			t.Errorf("%s gives %+v", text, got)
		}
	}
}

func TestAnArcFromAnotherSentenceIsPredictedAndWrong(t *testing.T) {
	pair := soup(t)
	pair.SameSplit, pair.Parse[0].Head = false, tree.NoHead
	for text, want := range map[string]string{
		"pattern { X -[nsubj]-> Y }":         "{0 1 1}",
		"pattern { X -[nsubj]-> Y; Y << X }": "{0 1 0}",
		"pattern { X [] }":                   "{5 5 5}",
	} {
		got := fmt.Sprint(count(t, newScorer(t, text), pair))
		if got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

func TestMatchesSayWhatToLight(t *testing.T) {
	pair := soup(t)
	scorer := newScorer(t, "pattern { H -> N } with { N -[case]-> P } without { N -[det]-> D }")
	inGold, inParse, err := scorer.Matches(0, pair.Gold, pair)
	got := fmt.Sprint(inGold, inParse, err)
	want := "[{[] [1 3 4] [3 4] false}] [{[] [2 3 4] [3 4] false}] <nil>"
	if got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

var faults = [][2]string{
	{"", "line 1, column 1: the pattern ends where pattern, with or without is due"},
	{"NP < PP", `column 1: "NP" stands where pattern, with or without is due; dependencies take a Grew request`},
	{"pattern { X -> Y", "column 9: this { is never closed"},
	{"pattern {\n  X [upos=VERB\n}", `line 3, column 1: "}" stands where ] is due`},
	{"pattern { X -[obj-> Y }", "stands where ]-> is due"},
	{"pattern { X -> Y Y -> Z }", `column 18: "Y" stands where the end of the clause is due`},
	{"pattern { X }", "stands where [, an edge or a constraint is due"},
	{`pattern { X [form="of] }`, `column 19: this " is never closed`},
	{`pattern { X [form=re"a)(b"] }`, "column 19: this regular expression is malformed"},
	{"pattern { X [UPOS=VERB] }", "there is no feature UPOS; write upos"},
	{"pattern { X.__id__ < Y.__id__ }", "column 13: the feature __id__ is not supported"},
	{"global { is_projective }", "column 1: a global item is not supported"},
	{"pattern { X$ -> Y }", "a name that may share its word (X$) is not supported"},
	{"pattern { X -[deep=agent]-> Y }", "column 15: this feature of an edge is not supported"},
	{"pattern { X -[root]-> Y }", "a name for the head of the root is not supported; write * -[root]-> Y"},
	{"pattern { * -> * }", "this edge has no named word"},
	{"pattern { e: X -> Y; e >< f }", "column 27: no edge has the name f"},
	{"pattern { e: X -> Y; e: Y -> Z }", "the name e is given to two edges"},
	{"pattern { e: X -> Y; f: Z -> W; e << f }", "column 33: this use of the edge e is not supported"},
	{"pattern { e: X -> Y; f: Z -> W; e.label = f.label }", "this use of the edge e is not supported"},
	{"pattern { proj_size(X) > 2 }", "the function proj_size is not supported"},
	{"pattern { length(X,Y) > many }", "column 25: a whole number of words is due here"},
	{"pattern { X [upos=VERB]|[upos=AUX] }", "a choice between [ ] and [ ] is not supported"},
	{"pattern { X [form=/of/i] }", "an expression in slashes is not supported"},
}

func TestFaults(t *testing.T) {
	for _, fault := range faults {
		_, err := grew.Compile(fault[0])
		if err == nil || !strings.Contains(err.Error(), fault[1]) {
			t.Errorf("%q gives %v, want %s", fault[0], err, fault[1])
		}
	}
}

func TestAnExplosivePatternStopsAndSparesTheOthers(t *testing.T) {
	long := slices.Repeat(soup(t).Gold, 20)
	scorer := newScorer(t, "pattern { A []; B []; C []; D []; E [] }", "pattern { X [upos=VERB] }")
	budget, ok := errors.AsType[*pattern.BudgetError](scorer.SetGold(long))
	if !ok || budget.Pattern != 0 || scorer.GoldMatches(0) != 0 || scorer.GoldMatches(1) != 20 {
		t.Errorf("got %v, and %d and %d matches", budget, scorer.GoldMatches(0), scorer.GoldMatches(1))
	}
}

func TestCountingAllocatesNothing(t *testing.T) {
	pair := soup(t)
	scorer := newScorer(t, "pattern { X ->> Y; X.Number <> Y.Number } without { Y -> Z }", "pattern { X -> Y }")
	allocations := testing.AllocsPerRun(10, func() { count(t, scorer, pair) })
	if allocations > 0 {
		t.Errorf("%v allocations for each sentence", allocations)
	}
}

func FuzzCompile(f *testing.F) {
	for _, fault := range faults {
		f.Add(fault[0])
	}
	f.Add(`pattern { e: X -[1=obl|obj]-> Y; Y [!Case, lemma=re".*"] } with { f: A -> B; e >< f; delta(A,X) < 0 }`)
	pair := soup(f)
	f.Fuzz(func(t *testing.T, text string) {
		_, err := grew.Compile(text)
		if err != nil {
			fault := err.(*pattern.Error)
			if fault.Line < 1 || fault.Line > strings.Count(text, "\n")+1 || fault.Column > len(text)+1 {
				t.Fatalf("the fault is outside the text: %v", err)
			}
			return
		}
		scorer := newScorer(t, text)
		inGold, inParse, err := scorer.Matches(0, pair.Gold, pair)
		if err != nil {
			return
		}
		counts := count(t, scorer, pair)
		if counts.Gold != len(inGold) || counts.Predicted != len(inParse) {
			t.Fatalf("%+v for %d and %d matches", counts, len(inGold), len(inParse))
		}
	})
}

func TestTheParsersOwnTokensAreMatched(t *testing.T) {
	gold := fixture.Parse(t, "1\tWe\t_\tPRON\t_\t_\t3\tnsubj\n2\tre\t_\tX\t_\t_\t3\tdep\n3\tdo\t_\tVERB\t_\t_\t0\troot\n")
	parse := fixture.Parse(t, "1\tWe\t_\tPRON\t_\t_\t2\tnsubj\n2\tredo\t_\tVERB\t_\t_\t0\troot\n")
	pairs, _, err := attach.PairAll(align.Dependencies("gold", tree.SliceStream(gold.Sentences)),
		align.Dependencies("parse", tree.SliceStream(parse.Sentences)), align.Options{}, attach.Rules{})
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"pattern { V [upos=VERB]; V -[nsubj]-> S }":               "{0 1 1}",
		"pattern { S [upos=PRON] } with { S < V; V [form=redo] }": "{0 0 1}",
		"pattern { * -[nsubj]-> S }":                              "{1 1 1}",
	} {
		got := fmt.Sprint(count(t, newScorer(t, text), &pairs[0]))
		if got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

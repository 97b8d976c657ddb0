package suite_test

import (
	"slices"
	"testing"

	"github.com/corral/corral/internal/compare/pattern"
	"github.com/corral/corral/internal/compare/pattern/grew"
	"github.com/corral/corral/internal/compare/pattern/suite"
	"github.com/corral/corral/internal/compare/pattern/tregex"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/tree"
)

func find(t *testing.T, text string, example suite.Construction) []pattern.Match {
	t.Helper()
	var matches []pattern.Match
	if pattern.IsGrew(text) {
		p, err := grew.Compile(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		matches, _ = grew.NewScorer([]*grew.Pattern{p}).Find(0, example.Words)
	} else {
		p, err := tregex.Compile(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		matches, _ = tregex.NewScorer([]*tregex.Pattern{p}, tregex.Options{}).Find(0, example.Tree)
	}
	return matches
}

func TestEachPatternMatchesItsOwnExampleAndNoOther(t *testing.T) {
	// These are broad, and rightly match the examples of narrower constructions.
	broad := []string{"adnominal-clause", "object-before-subject", "clause-coordination", "unlike-coordination"}
	for _, constructions := range [][]suite.Construction{suite.Penn(), suite.UD()} {
		for i, c := range constructions {
			for j, example := range constructions {
				matches := len(find(t, c.Pattern, example))
				switch {
				case i == j && matches == 0:
					t.Errorf("%s does not match its example", c.ID)
				case i != j && matches > 0 && !slices.Contains(broad, c.ID):
					t.Errorf("%s matches the example of %s", c.ID, example.ID)
				case i != j && (c.ID == example.ID || c.Name == example.Name):
					t.Errorf("%s is there twice", c.ID)
				}
			}
			if c.Words != nil && !(tree.Sentence{Words: c.Words}).IsTree() {
				t.Errorf("the example of %s is no tree", c.ID)
			}
		}
	}
}

func TestWhichGoldFits(t *testing.T) {
	var universal, version1 []tree.Sentence
	for _, c := range suite.UD() {
		universal = append(universal, tree.Sentence{Words: c.Words})
		words := slices.Clone(c.Words)
		for i := range words {
			if words[i].Relation.String() == "obj" {
				words[i].Relation = tree.Intern("dobj")
			}
		}
		version1 = append(version1, tree.Sentence{Words: words})
	}
	gold := func(name string) string { return fixture.Path(t, "example/gold/"+name) }
	chinese := fixture.Tree(t, "(IP (NP (PN 我)) (VP (VV 吃) (NP (NN 饭))))")
	for name, c := range map[string]struct{ got, want bool }{
		"Penn":         {suite.FitsPenn(fixture.Trees(t, gold("news.mrg"))), true},
		"X-bar":        {suite.FitsPenn(fixture.Trees(t, gold("news.xbar.mrg"))), false},
		"Chinese":      {suite.FitsPenn([]tree.Tree{chinese}), false},
		"no trees":     {suite.FitsPenn(nil), false},
		"UD":           {suite.FitsUD(universal), true},
		"UD version 1": {suite.FitsUD(version1), false},
		"Stanford":     {suite.FitsUD(fixture.Read(t, gold("news.conll")).Sentences), false},
	} {
		if c.got != c.want {
			t.Errorf("%s: the suite fits is %v", name, c.got)
		}
	}
}

package suite_test

import (
	"slices"
	"testing"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/pattern"
	"github.com/corral/corral/internal/compare/pattern/search"
	"github.com/corral/corral/internal/compare/pattern/suite"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/tree"
)

func find(t *testing.T, text string, example suite.Construction) []pattern.Match {
	t.Helper()
	p, err := search.Compile(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	matches, _ := search.New(example.Example, []*search.Pattern{p}, nil).Find(0, 0)
	return matches
}

var penn, ud = suite.For[compare.Trees], suite.For[compare.Dependencies]

func TestEachPatternMatchesItsOwnExampleAndNoOther(t *testing.T) {
	// These are broad, and rightly match the examples of narrower constructions.
	broad := []string{"adnominal-clause", "object-before-subject", "clause-coordination", "unlike-coordination"}
	for _, constructions := range [][]suite.Construction{penn.Constructions(), ud.Constructions()} {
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
			if arcs, ok := c.Example.(*dependency.Gold); ok && !arcs.Sentences[0].IsTree() {
				t.Errorf("the example of %s is no tree", c.ID)
			}
		}
	}
}

func TestWhichGoldFits(t *testing.T) {
	var universal, version1 []tree.Sentence
	for _, c := range ud.Constructions() {
		example := c.Example.(*dependency.Gold).Sentences[0]
		universal = append(universal, example)
		words := slices.Clone(example.Words)
		for i := range words {
			if words[i].Relation.String() == "obj" {
				words[i].Relation = tree.Intern("dobj")
			}
		}
		version1 = append(version1, tree.Sentence{Words: words})
	}
	gold := func(name string) string { return fixture.Path(t, "example/gold/"+name) }
	fitsPenn := func(trees []tree.Tree) bool {
		return penn.Fits(&constituency.Gold{Scoring: &structure.Scoring{}, Trees: trees})
	}
	fitsUD := func(sentences []tree.Sentence) bool { return ud.Fits(&dependency.Gold{Sentences: sentences}) }
	chinese := fixture.Tree(t, "(IP (NP (PN 我)) (VP (VV 吃) (NP (NN 饭))))")
	for name, c := range map[string]struct{ got, want bool }{
		"Penn":         {fitsPenn(fixture.Trees(t, gold("news.mrg"))), true},
		"X-bar":        {fitsPenn(fixture.Trees(t, gold("news.xbar.mrg"))), false},
		"Chinese":      {fitsPenn([]tree.Tree{chinese}), false},
		"no trees":     {fitsPenn(nil), false},
		"UD":           {fitsUD(universal), true},
		"UD version 1": {fitsUD(version1), false},
		"Stanford":     {fitsUD(fixture.Read(t, gold("news.conll")).Sentences), false},
	} {
		if c.got != c.want {
			t.Errorf("%s: the suite fits is %v", name, c.got)
		}
	}
}

package constituency

import (
	"math"
	"testing"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/fixture"
)

func TestLeafAncestor(t *testing.T) {
	// The lineages are: a: S ( NP; b: S ) NP; c: ) S VP (.
	const gold = "(S (NP (D a) (N b)) (VP (V c)) (. .))"
	for parse, want := range map[string]float64{
		"(S (NP (D a) (N b)) (VP (V c) (. .)))": 1,
		"(S (PP (D a) (N b)) (VP (V c)) (. .))": (5.0/6 + 5.0/6 + 1) / 3,
		// a: S ( ) NP; b: S VP (; c: ) S VP.
		"(S (NP (D a)) (VP (N b) (V c)) (. .))": (6.0/7 + 4.0/6 + 6.0/7) / 3,
		// a: S (; b: S; c: ) S.
		"(S (D a) (N b) (V c) (. .))": (4.0/5 + 2.0/4 + 4.0/6) / 3,
	} {
		diff := bracket.NewScorer(bracket.Preset("")).Compare(fixture.Tree(t, gold), fixture.Tree(t, parse))
		if got := leafAncestor(&diff); math.Abs(got-want) > 1e-12 {
			t.Errorf("%s scores %v, want %v", parse, got, want)
		}
	}
}

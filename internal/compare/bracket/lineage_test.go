package bracket_test

import (
	"slices"
	"testing"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/tree"
)

func TestOnlyLineagesPastTheLimitAreComparedByPosition(t *testing.T) {
	for pairs, want := range map[int]int{256: 2, 257: 514} {
		a, b := slices.Repeat([]tree.Sym{1, 2}, pairs), slices.Repeat([]tree.Sym{2, 1}, pairs)
		if got := bracket.Distance(a, b); got != want {
			t.Errorf("lineages of %d items are %d apart, want %d", 2*pairs, got, want)
		}
	}
}

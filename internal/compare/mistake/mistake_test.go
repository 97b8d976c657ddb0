package mistake

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/tree"
)

func words(tags string, heads ...int32) []tree.Word {
	var words []tree.Word
	for i, tag := range strings.Fields(tags) {
		words = append(words, tree.Word{Tag: tree.Intern(tag), Head: heads[i]})
	}
	return words
}

var (
	gold      = words("VBD NNS IN", 0, 1, 1)
	right     = attach.Pair{Gold: gold, Parse: gold}
	toNoun    = attach.Pair{Gold: gold, Parse: words("VBD NNS IN", 0, 1, 2)}
	misRead   = attach.Pair{Gold: gold, Parse: words("VBD NN IN", 0, 1, 2)}
	twoRoots  = attach.Pair{Gold: gold, Parse: words("VBD NNS IN", 0, 0, 1)}
	lost      = attach.Pair{Gold: gold, Parse: words("VBD NNS IN", 0, 1, tree.Unaligned)}
	everyWord = func(tree.Word) bool { return true }
)

func times(n int, pair attach.Pair) []attach.Pair { return slices.Repeat([]attach.Pair{pair}, n) }

func TestTypes(t *testing.T) {
	universal := attach.Pair{Gold: words("PROPN VERB -LRB-", 2, 0, 2), Parse: words("X X X", 3, 0, 2)}
	for _, c := range []struct {
		pair attach.Pair
		word int
		want string
	}{{toNoun, 2, "IN VB NN"}, {twoRoots, 1, "NN VB ROOT"}, {universal, 0, "PROPN VERB -LRB-"}, {right, 2, ""}, {lost, 2, ""}} {
		if got, found := Of(&c.pair, c.word); found != (c.want != "") || found && got.String() != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestContrast(t *testing.T) {
	var l Ledger
	l.Add([][]attach.Pair{
		slices.Concat(times(15, toNoun), times(5, misRead), times(1, right), times(7, misRead), times(11, right)),
		slices.Concat(times(20, right), times(8, toNoun), times(11, twoRoots)),
		times(39, right),
	}, everyWord)
	l.Add([][]attach.Pair{times(9, toNoun), nil, times(9, right)}, everyWord)
	l.Add([][]attach.Pair{times(4, toNoun), times(4, lost), nil}, everyWord)
	contrasts := l.Contrasts([]int{0, 1, 2}, 5)
	c := contrasts[1][0]
	if c.Types != 2 || c.Rows[0].Sides != [2]Side{{20, 5}, {1, 0}} || c.Rows[1].Sides != [2]Side{{}, {11, 0}} {
		t.Fatalf("what only one has parsed must not count, nor shared mistakes: %+v", c)
	}
	for i, want := range []float64{2 * 8.57e-5, 2.57e-3} {
		if got := c.Rows[i].Adjusted; math.Abs(got/want-1) > 0.002 {
			t.Errorf("row %d: adjusted p is %g, want %g", i, got, want)
		}
	}
	if got := contrasts[2][0].Rows[0].Sides[0]; got != (Side{36, 12}) {
		t.Errorf("over both corpora: %+v", got)
	}
	if cut := l.Contrasts([]int{0, 1}, 1)[1][0]; !slices.Equal(cut.Rows, c.Rows[:1]) {
		t.Errorf("a shorter table is adjusted differently: %+v", cut)
	}
}

package mistake

import (
	"maps"
	"math"
	"math/rand/v2"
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

// tally adds a corpus on which two of the parsers are contrasted.
func tally(t Tally, first, second int, parses ...[]attach.Pair) {
	index, records := Collect(parses, everyWord)
	t.Add(index, records[first], records[second])
}

func TestContrast(t *testing.T) {
	parses := [][]attach.Pair{
		slices.Concat(times(15, toNoun), times(5, misRead), times(1, right), times(7, misRead), times(11, right)),
		slices.Concat(times(20, right), times(8, toNoun), times(11, twoRoots)),
		times(39, right),
	}
	two := Tally{}
	tally(two, 0, 1, parses...)
	tally(two, 0, 1, times(4, toNoun), times(4, lost))
	rows := two.Test()
	if len(rows) != 2 || rows[0].Sides != [2]Side{{20, 5}, {1, 0}} || rows[1].Sides != [2]Side{{}, {11, 0}} {
		t.Fatalf("what only one has parsed must not count, nor shared mistakes: %+v", rows)
	}
	for i, want := range []float64{2 * 8.57e-5, 2.57e-3} {
		if got := rows[i].Adjusted; math.Abs(got/want-1) > 0.002 {
			t.Errorf("row %d: adjusted p is %g, want %g", i, got, want)
		}
	}

	pooled := Tally{}
	tally(pooled, 0, 2, parses...)
	tally(pooled, 0, 1, times(9, toNoun), times(9, right))
	if got := pooled.Test()[0].Sides[0]; got != (Side{36, 12}) {
		t.Errorf("over both corpora: %+v", got)
	}
}

// The cases depend on all the parsers of a study, but the contrast of two must not.
func TestOtherParsersChangeNoContrast(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	choices := []attach.Pair{right, toNoun, misRead, twoRoots, lost}
	parses := make([][]attach.Pair, 6)
	for i := range parses {
		for range 200 {
			parses[i] = append(parses[i], choices[random.IntN(len(choices))])
		}
	}
	alone, among := Tally{}, Tally{}
	tally(alone, 0, 1, parses[4], parses[1])
	tally(among, 4, 1, parses...)
	if len(alone) != 2 || !maps.Equal(alone, among) {
		t.Errorf("alone they have %v, and among others %v", alone, among)
	}
}

package oracle

import (
	"slices"
	"testing"

	"github.com/corral/corral/internal/compare"
)

func TestPicks(t *testing.T) {
	of := func(correct, predicted int) compare.Counts {
		return compare.Counts{Correct: correct, Gold: 4, Predicted: predicted}
	}
	// The third ties with the second, at an F1 of one half.
	picks := Picks([]compare.Counts{of(1, 4), of(2, 4), of(3, 8), of(0, 0), of(1, 1), of(4, 4), of(4, 4)})
	if want := []int{0, 1, 1, 5, 5}; !slices.Equal(picks[:5], want) || picks[len(picks)-1] != 5 {
		t.Errorf("got %v, want %v and so on", picks, want)
	}
	if picks := Picks([]compare.Counts{{Predicted: 1}, {}}); picks[1] != 1 {
		t.Error("no brackets for none should be the best parse")
	}
}

func TestDepths(t *testing.T) {
	for longest, want := range map[int][]int{0: {1}, 1: {1}, 10: {1, 2, 5, 10}, 30: {1, 2, 5, 10, 20, 30}} {
		if got := Depths(longest); !slices.Equal(got, want) {
			t.Errorf("Depths(%d) = %v, want %v", longest, got, want)
		}
	}
}

func TestShareWon(t *testing.T) {
	if share, ok := ShareWon(90, 91, 94); share != 25 || !ok {
		t.Errorf("got %v, %v", share, ok)
	}
	if _, ok := ShareWon(90, 91, 90); ok {
		t.Error("there is a share of no gain")
	}
}

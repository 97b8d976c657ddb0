package list

import (
	"fmt"
	"strconv"
	"testing"
)

func TestPickingLeavesTheItemsAlone(t *testing.T) {
	items := []int{1, 2, 3}
	odd, large := func(n int) bool { return n%2 == 1 }, func(n int) bool { return n > 9 }
	got := fmt.Sprint(Without(items, odd), Filter(items, odd), Filter(items, large), Prefer(items, odd), Prefer(items, large), items)
	if want := "[2] [1 3] [] [1 3] [1 2 3] [1 2 3]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCommonestBreaksTiesByName(t *testing.T) {
	if got := fmt.Sprint(Commonest(map[int]int{9: 1, 10: 1, 5: 2}, strconv.Itoa)); got != "[5 10 9]" {
		t.Errorf("got %s", got)
	}
}

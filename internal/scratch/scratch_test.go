package scratch

import (
	"slices"
	"testing"
)

func TestMemoryIsReusedWhereItHasRoom(t *testing.T) {
	memory := []int{1, 2, 3}
	if got := Sized(memory, 2); len(got) != 2 || &got[0] != &memory[0] {
		t.Errorf("Sized gave %v, or other memory", got)
	}
	if got := Zeroed(memory, 2); !slices.Equal(got, []int{0, 0}) || &got[0] != &memory[0] {
		t.Errorf("Zeroed gave %v, or other memory", got)
	}
	if got := Zeroed(memory, 5); !slices.Equal(got, make([]int, 5)) {
		t.Errorf("Zeroed gave %v", got)
	}
}

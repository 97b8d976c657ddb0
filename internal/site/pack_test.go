package site

import (
	"slices"
	"testing"
)

func TestBase85(t *testing.T) {
	digits := slices.Compact(slices.Sorted(slices.Values([]byte(base85Digits))))
	if len(digits) != 85 || len(base85Digits) != 85 {
		t.Errorf("there are %d different digits", len(digits))
	}
	for data, want := range map[string]string{"": "", "\x56": "11", "\xff\xff\xff\xff\x01\x01": "0cSn|230"} {
		if got := string(base85([]byte(data))); got != want {
			t.Errorf("%q is written %s, want %s", data, got, want)
		}
	}
}

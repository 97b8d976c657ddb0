package numeral

import "testing"

func TestNumerals(t *testing.T) {
	for _, c := range [][2]string{
		{Counted(0, "corpus", "corpora"), "0 corpora"},
		{Counted(1, "corpus", "corpora"), "1 corpus"},
		{Counted(1200, "corpus", "corpora"), "1,200 corpora"},
		{Grouped("-123456.7891"), "-123,456.7891"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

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

func TestCountedMeans(t *testing.T) {
	for mean, want := range map[float64]string{
		1: "1 error", 0.9999999: "1 error", 1.04: "1.0 errors", 2.5: "2.5 errors", 1234.25: "1,234.2 errors",
	} {
		if got := Counted(mean, "error", "errors"); got != want {
			t.Errorf("Counted(%v) = %q, want %q", mean, got, want)
		}
	}
}

package spell

import "testing"

func TestFix(t *testing.T) {
	names := []string{"id", "name", "output", "sentences_per_second"}
	for wrong, want := range map[string]string{
		"nmae":      `did you mean "name"?`,
		"ID":        `did you mean "id"?`,
		"outputs":   `did you mean "output"?`,
		"sentences": `did you mean "sentences_per_second"?`,
		"colour":    "use one of id, name, output, sentences_per_second",
		"x":         "use one of id, name, output, sentences_per_second",
	} {
		if got := Fix(wrong, names); got != want {
			t.Errorf("Fix(%q) = %q, want %q", wrong, got, want)
		}
	}
}

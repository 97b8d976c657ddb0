package format

import (
	"cmp"
	"os"
	"testing"
)

// BenchmarkParse reads the file in CORRAL_FILE, or else the example's training trees.
func BenchmarkParse(b *testing.B) {
	text, err := ReadText(cmp.Or(os.Getenv("CORRAL_FILE"), "../../example/gold/train.mrg"), "the file")
	if err != nil {
		b.Fatal(err)
	}
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := Parse(text, "the file", Gold); err != nil {
			b.Fatal(err)
		}
	}
}

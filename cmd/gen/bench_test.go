package main

import (
	"io"
	"os"
	"strings"
	"testing"
)

// BenchmarkCommand runs the command line in CORRAL_ARGS, for profiling.
func BenchmarkCommand(b *testing.B) {
	args := strings.Fields(os.Getenv("CORRAL_ARGS"))
	if len(args) == 0 {
		b.Skip("CORRAL_ARGS is not set")
	}
	for b.Loop() {
		if code := execute(args, &console{io.Discard, io.Discard}); code != 0 {
			b.Fatalf("exit code %d", code)
		}
	}
}

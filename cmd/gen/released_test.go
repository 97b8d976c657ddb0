package main

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// TestReleasedStudy opens a manifest that the first release read, with the outputs and timing records that it wrote.
func TestReleasedStudy(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/released")); err != nil {
		t.Fatal(err)
	}
	manifest := filepath.Join(dir, "experiments.yaml")
	gen(t, "build", manifest)
	checkBounds(t, filepath.Join(dir, "expected.tsv"), read(t, filepath.Join(dir, "site", "data", "results.tsv")))

	if runtime.GOOS == "windows" {
		return // One of the parsers is a shell script.
	}
	said := gen(t, "run", manifest)
	if !strings.Contains(said, "0 run, 5 up to date, 0 failed") {
		t.Errorf("the stored runs are not up to date: %s", said)
	}
}

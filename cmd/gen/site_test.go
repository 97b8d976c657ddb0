package main

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/corral/corral/internal/fixture"
)

// files returns everything in a folder, by its path there.
func files(t *testing.T, dir string) map[string][]byte {
	t.Helper()
	all := map[string][]byte{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all[path], err = os.ReadFile(filepath.Join(dir, path))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// TestExample builds the example twice: here on all cores, and from a copy in
// another folder, by another process, on one core.
func TestExample(t *testing.T) {
	t.Parallel()
	site, elsewhere := t.TempDir(), copyOfExample(t)
	gen(t, "build", fixture.Path(t, "experiments.yaml"), "-o", site)
	first := files(t, site)
	checkBounds(t, fixture.Path(t, "example/expected.tsv"), string(first["data/results.tsv"]))
	if domains := first["data/tables/domains-of-berkeley.tsv"]; !bytes.Contains(domains, []byte("\nBest\t")) || !bytes.Contains(domains, []byte("\nWorst\t")) {
		t.Errorf("the table of domains lacks its Best and Worst rows:\n%s", domains)
	}

	build := exec.Command("gen")
	build.Dir, build.Env = elsewhere, append(os.Environ(), "GOMAXPROCS=1")
	if said, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	second := files(t, filepath.Join(elsewhere, "site"))
	if len(first) != len(second) {
		t.Errorf("%d files, then %d", len(first), len(second))
	}
	for name, content := range first {
		if !bytes.Equal(content, second[name]) {
			t.Errorf("%s differs between the builds", name)
		}
	}
}

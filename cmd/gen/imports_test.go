package main

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestImports holds the packages to the layers of docs/architecture.md.
func TestImports(t *testing.T) {
	forbidden := map[string][]string{
		"manifest": {"page", "study", "report", "site", "compare/catalog"},
		"compare":  {"os", "manifest", "study", "page", "report", "site"},
		"study":    {"page", "report", "site"},
		"report":   {"os", "site"},
		"site":     {"study", "report"},
	}
	for layer, others := range forbidden {
		err := filepath.WalkDir("../../internal/"+layer, func(dir string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() || strings.Contains(dir, "testdata") {
				return err
			}
			pkg, _ := build.ImportDir(dir, 0) // a folder without Go files imports nothing
			for _, path := range pkg.Imports {
				if _, own, ok := strings.Cut(path, "/corral/internal/"); ok {
					path = own
				}
				if slices.ContainsFunc(others, func(other string) bool { return strings.HasPrefix(path+"/", other+"/") }) {
					t.Errorf("%s imports %s", dir, path)
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

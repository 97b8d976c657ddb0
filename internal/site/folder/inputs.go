package folder

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/corral/corral/internal/problem"
)

// inputs are the files that a build read, by their sizes.
//
// They are known by identity and not by name, so it does not matter whether a
// path leads through a link or through "..", or is spelled in another case.
type inputs map[int64][]fs.FileInfo

func findInputs(paths []string) inputs {
	found := inputs{}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			found[info.Size()] = append(found[info.Size()], info)
		}
	}
	return found
}

// has reports whether the file at path is an input.
func (in inputs) has(path string) bool {
	info, err := os.Stat(path)
	isSame := func(input fs.FileInfo) bool { return os.SameFile(input, info) }
	return err == nil && slices.ContainsFunc(in[info.Size()], isSame)
}

// within reports whether an input lies anywhere in a folder.
func (in inputs) within(dir string) (found bool) {
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		found = found || in.has(path)
		return nil
	})
	return found
}

func inputInTheWay(path string) error {
	return problem.Problem{
		File: path, Cause: "the report would be written over this file, which is one of its inputs",
		Fix: "move it away, or write the report somewhere else",
	}
}

package folder

import (
	"io"
	"os"
	"path/filepath"

	"github.com/corral/corral/internal/problem"
)

// ReplaceFile writes one file whole or not at all. A file that is already
// there must be empty, or generated, which is judged by its first bytes,
// and must be none of those that inputPaths names.
func ReplaceFile(path string, inputPaths []string, data []byte, generated func(head []byte) bool) error {
	if findInputs(inputPaths).has(path) {
		return inputInTheWay(path)
	}
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	if !replaceable(target, generated) {
		return problem.Problem{File: path, Cause: "this exists, and is not an earlier report", Fix: "move it away, or choose another name"}
	}
	return explain(path, writeWhole(target, data))
}

func replaceable(path string, generated func(head []byte) bool) bool {
	info, err := os.Lstat(path)
	if err != nil {
		return true // it is absent, or the write will fail and say why
	}
	if !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, 1024))
	return err == nil && (len(head) == 0 || generated(head))
}

func writeWhole(path string, data []byte) error {
	dir, name := filepath.Dir(path), filepath.Base(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	stage, err := os.MkdirTemp(dir, stagePrefix)
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)
	if err := os.WriteFile(filepath.Join(stage, name), data, 0o666); err != nil {
		return err
	}
	return os.Rename(filepath.Join(stage, name), path)
}

package folder

import (
	"crypto/rand"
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
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		target = path
	}
	if !replaceable(target, generated) {
		const cause, fix = "this exists, and is not an earlier report", "move it away, or choose another name"
		return problem.Problem{File: path, Cause: cause, Fix: fix}
	}
	_, err = WriteFiles(File{target, data})
	return explain(path, err)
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

// A File is the data that is to stand at a path.
type File struct {
	Path string
	Data []byte
}

// WriteFiles writes each file whole, over any that is there. None takes its place
// until all are written. With an error, it returns the index of the file at fault.
func WriteFiles(files ...File) (failed int, err error) {
	var moves []move
	for i, file := range files {
		dir := filepath.Dir(file.Path)
		err = os.MkdirAll(dir, 0o777)
		if err != nil {
			return i, err
		}
		staged := filepath.Join(dir, stagePrefix+rand.Text())
		defer os.Remove(staged)
		err = os.WriteFile(staged, file.Data, 0o666)
		if err != nil {
			return i, err
		}
		moves = append(moves, move{from: staged, to: file.Path})
	}
	for i, m := range moves {
		err = m.do()
		if err != nil {
			return i, err
		}
	}
	return 0, nil
}

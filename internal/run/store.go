package run

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/timing"
)

// inspect returns the record of the job's last run, if any, and whether all its
// files are there. It fails if one of them holds what gen run did not write.
func (j Job) inspect() (record timing.Record, whole bool, err error) {
	old, err := timing.Load(j.output.Path, j.output.Name)
	if fault, ok := errors.AsType[problem.Problem](err); ok {
		fault.Severity = problem.Error
		return record, false, fault
	}
	if whole = old != nil; whole {
		record = *old
	}
	for i, file := range j.files() {
		if _, err := os.Lstat(file.Path); err != nil {
			whole = false
		} else if !timing.Holds(file.Path, [...]string{record.Output, record.NBest}[i]) {
			return record, false, problem.Problem{
				File: file.Name, Cause: "gen run did not write this file, or it was edited since, so it is not overwritten",
				Fix: "move it away, or give " + j.Parser.ID + " another path",
			}
		}
	}
	return record, whole, nil
}

// files returns the output, and the n-best list if the job writes one.
func (j Job) files() []manifest.File {
	if j.nbest.Path == "" {
		return []manifest.File{j.output}
	}
	return []manifest.File{j.output, j.nbest}
}

// store writes the job's files. None takes its place until all are written.
func (j Job) store(p *product) error {
	old, _, err := j.inspect() // again, as the run may have been long
	if err != nil {
		return err
	}
	// A list that is no longer asked for stays known as gen run's own.
	p.record.Output, p.record.NBest = timing.Digest(p.output), old.NBest
	texts := [][]byte{p.output}
	if j.nbest.Path != "" {
		p.record.NBest, texts = timing.Digest(p.nbest), append(texts, p.nbest)
	}
	record, err := p.record.Encode()
	if err != nil {
		return err
	}
	texts = append(texts, record)
	files := append(j.files(), manifest.File{Name: j.output.Name + timing.Suffix, Path: j.output.Path + timing.Suffix})
	drafts := make([]string, len(files))
	for i, file := range files {
		drafts[i] = filepath.Join(filepath.Dir(file.Path), ".gen-run-"+rand.Text())
		defer os.Remove(drafts[i])
		if err := write(drafts[i], texts[i], strings.HasSuffix(strings.ToLower(file.Path), ".gz")); err != nil {
			return unwritable(file, err)
		}
	}
	for i, file := range files {
		if err := os.Rename(drafts[i], file.Path); err != nil {
			return unwritable(file, err)
		}
	}
	return nil
}

func write(path string, text []byte, packed bool) error {
	if packed {
		var out bytes.Buffer
		zip, err := gzip.NewWriterLevel(&out, gzip.BestCompression)
		if err != nil {
			return err
		}
		_, err = zip.Write(text)
		if err := errors.Join(err, zip.Close()); err != nil {
			return err
		}
		text = out.Bytes()
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o666)
}

func unwritable(file manifest.File, err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	}
	return problem.Problem{File: file.Name, Cause: "the file cannot be written: " + err.Error(), Fix: "check its folder"}
}

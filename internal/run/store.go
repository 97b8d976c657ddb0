package run

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/site/folder"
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
	whole = old != nil
	if whole {
		record = *old
	}
	digests := []string{record.Output, record.NBest}
	for i, file := range j.files() {
		_, absent := os.Lstat(file.Path)
		if absent != nil {
			whole = false
		} else if !timing.Holds(file.Path, digests[i]) {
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
	contents := []folder.File{packed(j.output.Path, p.output)}
	if j.nbest.Path != "" {
		p.record.NBest = timing.Digest(p.nbest)
		contents = append(contents, packed(j.nbest.Path, p.nbest))
	}
	record, err := p.record.Encode()
	if err != nil {
		return err
	}
	failed, err := folder.WriteFiles(append(contents, folder.File{Path: j.output.Path + timing.Suffix, Data: record})...)
	if err == nil {
		return nil
	}
	file := append(j.files(), manifest.File{Name: j.output.Name + timing.Suffix})[failed]
	cause := cmp.Or(errors.Unwrap(err), err) // without the path of the staged file
	return problem.Problem{File: file.Name, Cause: "the file cannot be written: " + cause.Error(), Fix: "check its folder"}
}

// packed returns a text as it is stored at a path, which is compressed if the name ends in .gz.
func packed(path string, text []byte) folder.File {
	if !strings.HasSuffix(strings.ToLower(path), ".gz") {
		return folder.File{Path: path, Data: text}
	}
	// Neither a valid level nor a write to memory can fail.
	var out bytes.Buffer
	zip, _ := gzip.NewWriterLevel(&out, gzip.BestCompression)
	zip.Write(text)
	zip.Close()
	return folder.File{Path: path, Data: out.Bytes()}
}

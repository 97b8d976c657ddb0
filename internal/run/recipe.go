package run

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/corral/corral/internal/baseline"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/timing"
)

// recipe returns a digest of all that decides a job's output and timing. It goes
// by content, so it survives a copy or a checkout of the study.
func (r *Runner) recipe(j Job, in *input) (string, error) {
	run := j.Parser.Run
	text := fmt.Appendf(in.text(conll), "%d %q %q\n", run.Repeats, run.Input, run.Command)
	text = append(text, strings.Join(in.raw, "")...)
	sources := j.train()
	if j.builtin != nil {
		text = fmt.Appendln(text, baseline.Revision, *j.builtin)
		if rules := r.Manifest.Scoring.HeadRules; rules.Path != "" && j.builtin.Name == baseline.PCFG {
			sources = append(slices.Clone(sources), rules)
		}
	}
	for _, file := range sources {
		digest, err := r.digest(file, j.builtin != nil)
		if err != nil {
			return "", err
		}
		text = fmt.Appendln(text, digest)
	}
	// An argument that names a file is a program, a script or a model.
	for i, arg := range j.arguments(r.Manifest.Dir, nil) {
		if i == 0 {
			arg, _ = exec.LookPath(arg) // a missing program is reported when it is started
		} else if _, value, ok := strings.Cut(arg, "="); ok {
			arg = value
		}
		if !filepath.IsAbs(arg) {
			arg = filepath.Join(r.Manifest.Dir, arg)
		}
		if info, err := os.Stat(arg); err == nil && info.Mode().IsRegular() {
			digest, _ := r.digest(manifest.File{Path: arg}, false) // a program may be unreadable
			text = fmt.Appendln(text, digest)
		}
	}
	return timing.Digest(text), nil
}

// digest identifies a file's text, or else its bytes. It reads each file once.
func (r *Runner) digest(file manifest.File, asText bool) (string, error) {
	key := fmt.Sprint(asText, file.Path)
	if r.digests[key] != "" {
		return r.digests[key], nil
	}
	read := digestBytes
	if asText {
		read = digestText
	}
	digest, err := read(file)
	if err != nil {
		return "", err
	}
	if r.digests == nil {
		r.digests = map[string]string{}
	}
	r.digests[key] = digest
	return digest, nil
}

func digestText(file manifest.File) (string, error) {
	text, err := format.ReadText(file.Path, file.Name)
	return timing.Digest(text), err
}

func digestBytes(file manifest.File) (string, error) {
	hash := sha256.New()
	f, err := os.Open(file.Path)
	if err == nil {
		defer f.Close()
		_, err = io.Copy(hash, f)
	}
	if err != nil {
		return "", format.Unreadable(file.Name, err)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}

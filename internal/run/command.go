package run

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/study"
)

// The fields that are filled in when a command is run.
const (
	inputField  = "{input}"
	outputField = "{output}"
	nbestField  = "{nbest}"
	trainField  = "{train}"
	corpusField = "{corpus}"
)

// arguments returns the command with its fields filled in; files pairs further
// fields with their paths. A program with a folder is found from dir.
func (j Job) arguments(dir string, files []string) (args []string) {
	for _, arg := range j.Parser.Run.Command {
		values := []string{""}
		if strings.Contains(arg, trainField) { // once for each file
			values = list.Map(j.train(), func(file manifest.File) string { return filepath.FromSlash(file.Name) })
		}
		for _, train := range values {
			fields := append([]string{corpusField, j.Corpus.ID, trainField, train}, files...)
			args = append(args, strings.NewReplacer(fields...).Replace(arg))
		}
	}
	if len(args) > 0 && filepath.Base(args[0]) != args[0] && !filepath.IsAbs(args[0]) {
		if path, err := filepath.Abs(filepath.Join(dir, args[0])); err == nil {
			args[0] = path
		}
	}
	return args
}

// command runs an outside parser on the corpus and, for its start-up time, on one
// sentence. It keeps what the first run printed.
func (r *Runner) command(ctx context.Context, j Job, in *input) (*product, error) {
	p := new(product)
	var totals, startUps samples
	for !totals.enough(j.Parser.Run.Repeats, time.Minute) {
		total, err := r.attempt(ctx, j, in, in, p)
		if err != nil {
			return nil, err
		}
		startUp, err := r.attempt(ctx, j, in, in.shortest(), nil)
		if err != nil {
			fault := problem.From(err)[0]
			fault.Cause = "on the one sentence that times its start-up, " + fault.Cause
			return nil, fault
		}
		totals, startUps = append(totals, total.Cost), append(startUps, startUp.Cost)
		p.record.PeakMemory = max(p.record.PeakMemory, total.memory)
	}
	p.record.Repeats, p.record.Total, p.record.StartUp = len(totals), totals.median(), startUps.median()
	p.record.Swamped = len(in.sentences) == 1 || startUps.swamps(p.record.Total)
	return p, nil
}

// attempt runs the command once on part of the whole input. Its files lie in a
// temporary folder, so it never touches earlier outputs. A product that has no output yet collects them.
func (r *Runner) attempt(ctx context.Context, j Job, whole, part *input, into *product) (usage, error) {
	dir, err := os.MkdirTemp("", "gen-run-")
	if err != nil {
		return usage{}, err
	}
	defer os.RemoveAll(dir)
	in, nbest := filepath.Join(dir, "input.txt"), filepath.Join(dir, "nbest")
	// Some parsers choose their format by the extension.
	out := filepath.Join(dir, "output"+filepath.Ext(strings.TrimSuffix(j.output.Name, ".gz")))
	if j.Parser.Run.Input == conll {
		in = filepath.Join(dir, "input.conll")
	}
	text := part.text(j.Parser.Run.Input)
	if err := os.WriteFile(in, text, 0o600); err != nil {
		return usage{}, err
	}
	files := []string{inputField, in, outputField, out, nbestField, nbest}
	process := process{args: j.arguments(r.Manifest.Dir, files), dir: r.Manifest.Dir}
	if !j.names(inputField) {
		process.stdin = in
	}
	if !j.names(outputField) {
		process.stdout = out
	}
	ctx, cancel := j.limited(ctx, whole)
	defer cancel()
	ctx, stop := bounded(ctx, map[string]int64{out: 32<<20 + 200*int64(len(text)), nbest: 4 << 30})
	used, err := process.run(ctx)
	stop()
	if err == nil && into != nil && into.output == nil {
		err = into.collect(j, out, nbest)
	}
	if err != nil {
		fault := problem.From(err)[0]
		fault.Fix = process.log.after(fault.Fix)
		return used, fault
	}
	return used, nil
}

// bounded returns a context that ends when one of the files grows past its size.
func bounded(ctx context.Context, sizes map[string]int64) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	stopWatching := watch(func() {
		for path, most := range sizes {
			if info, err := os.Stat(path); err == nil && info.Size() > most {
				const cause = "it was stopped after printing over %d MiB, which is far too much for its input"
				cancel(fmt.Errorf(cause, most>>20))
			}
		}
	})
	return ctx, func() {
		stopWatching()
		cancel(nil)
	}
}

// collect reads the files that a command wrote, and checks that it parsed the corpus.
func (p *product) collect(j Job, output, nbest string) (err error) {
	p.output, err = written(output, outputField)
	if err == nil && j.nbest.Path != "" {
		p.nbest, err = written(nbest, nbestField)
	}
	if err != nil {
		return err
	}
	return blameCommand(study.Vet(*j.Corpus, *j.Parser, p.output, "its output"))
}

func written(path, field string) ([]byte, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("it wrote nothing to %s", field)
	}
	text, err := format.ReadText(path, "its output")
	return text, blameCommand(err)
}

// blameCommand turns a fault in a file that is about to be deleted into one of the command.
func blameCommand(err error) error {
	if err == nil {
		return nil
	}
	fault := problem.From(err)[0]
	cause := "its output is no parse of the corpus"
	if fault.Line > 0 {
		cause += fmt.Sprintf(", at line %d", fault.Line)
	}
	fault.Fix = ""
	return problem.Problem{Cause: cause + ": " + fault.Message(), Fix: "check the command and its input setting"}
}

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
			values = nil
			for _, file := range j.train() {
				values = append(values, filepath.FromSlash(file.Name))
			}
		}
		for _, train := range values {
			args = append(args, strings.NewReplacer(append([]string{corpusField, j.Corpus.ID, trainField, train}, files...)...).Replace(arg))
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
		var collect func(output, nbest string) error
		if len(totals) == 0 {
			collect = func(output, nbest string) error { return p.collect(j, output, nbest) }
		}
		total, err := r.attempt(ctx, j, in, in, collect)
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
// temporary folder, so it never touches earlier outputs; collect may read them.
func (r *Runner) attempt(ctx context.Context, j Job, whole, part *input, collect func(output, nbest string) error) (usage, error) {
	dir, err := os.MkdirTemp("", "gen-run-")
	if err != nil {
		return usage{}, err
	}
	defer os.RemoveAll(dir)
	in, out, nbest := filepath.Join(dir, "input.txt"), filepath.Join(dir, "output"+extension(j.output.Name)), filepath.Join(dir, "nbest")
	if j.Parser.Run.Input == conll {
		in = filepath.Join(dir, "input.conll")
	}
	text := part.text(j.Parser.Run.Input)
	if err := os.WriteFile(in, text, 0o600); err != nil {
		return usage{}, err
	}
	process := process{args: j.arguments(r.Manifest.Dir, []string{inputField, in, outputField, out, nbestField, nbest}), dir: r.Manifest.Dir}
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
	if stop(); err == nil && collect != nil {
		err = collect(out, nbest)
	}
	if err != nil {
		fault := problem.From(err)[0]
		fault.Fix = process.log.after(fault.Fix)
		return used, fault
	}
	return used, nil
}

// extension returns that of a file's name, without .gz. Some parsers choose their format by it.
func extension(name string) string { return filepath.Ext(strings.TrimSuffix(name, ".gz")) }

// bounded returns a context that ends when one of the files grows past its size.
func bounded(ctx context.Context, sizes map[string]int64) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	stopWatching := watch(func() {
		for path, most := range sizes {
			if info, err := os.Stat(path); err == nil && info.Size() > most {
				cancel(fmt.Errorf("it was stopped after printing over %d MiB, which is far too much for its input", most>>20))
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
	if p.output, err = written(output, outputField); err != nil {
		return err
	}
	if j.nbest.Path != "" {
		if p.nbest, err = written(nbest, nbestField); err != nil {
			return err
		}
	}
	return rubbish(study.Vet(*j.Corpus, *j.Parser, p.output, "its output"))
}

func written(path, field string) ([]byte, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("it wrote nothing to %s", field)
	}
	text, err := format.ReadText(path, "its output")
	return text, rubbish(err)
}

// rubbish turns a fault in a file that is about to be deleted into one of the command.
func rubbish(err error) error {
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

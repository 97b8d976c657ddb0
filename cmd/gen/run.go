package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path"
	"slices"
	"syscall"
	"time"

	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/report"
	"github.com/corral/corral/internal/run"
	"github.com/corral/corral/internal/timing"
)

type runCmd struct {
	Manifest string   `arg:"" optional:"" default:"experiments.yaml" help:"The manifest (default: ${default})."`
	Parser   []string `short:"p" placeholder:"ID" help:"Run only these parsers. An id may hold * and ?."`
	Corpus   []string `short:"c" placeholder:"ID" help:"Run only on these corpora, likewise."`
	Force    bool     `short:"f" help:"Run and time again what is up to date."`
}

func (cmd *runCmd) Run(c *console) error {
	m, err := manifest.Load(cmd.Manifest, report.Names())
	if err != nil {
		return err
	}
	jobs, faults := run.Plan(m)
	if len(jobs) == 0 && len(faults) == 0 {
		fmt.Fprintln(c.out, "nothing to run: no parser has a command, or a builtin that suits a corpus")
		return nil
	}
	if jobs, err = cmd.pick(jobs); err != nil {
		c.tell(faults)
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGPIPE)
	defer stop()
	return append(faults, runAll(ctx, &run.Runner{Manifest: m, Force: cmd.Force}, jobs, c)...).Err()
}

// pick returns the jobs that the flags ask for.
func (cmd *runCmd) pick(jobs []run.Job) ([]run.Job, error) {
	jobs, err := matching(jobs, "--parser", cmd.Parser, func(j run.Job) string { return j.Parser.ID })
	if err != nil {
		return nil, err
	}
	return matching(jobs, "--corpus", cmd.Corpus, func(j run.Job) string { return j.Corpus.ID })
}

func matching(jobs []run.Job, flag string, patterns []string, id func(run.Job) string) ([]run.Job, error) {
	matches := func(pattern string, j run.Job) bool {
		ok, _ := path.Match(pattern, id(j)) // a bad pattern matches nothing
		return ok || pattern == id(j)
	}
	for _, pattern := range patterns {
		if !slices.ContainsFunc(jobs, func(j run.Job) bool { return matches(pattern, j) }) {
			return nil, usageError(fmt.Sprintf("%s %s matches nothing that can be run", flag, pattern))
		}
	}
	return slices.DeleteFunc(jobs, func(j run.Job) bool {
		return len(patterns) > 0 && !slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, j) })
	}), nil
}

// runAll does the jobs, whether or not some fail, and returns the faults.
func runAll(ctx context.Context, runner *run.Runner, jobs []run.Job, c *console) (faults problem.List) {
	var ran, current, failed int
	step, end := c.progress("done", len(jobs))
	for _, job := range jobs {
		slow := time.AfterFunc(10*time.Second, func() { fmt.Fprintln(c.err, "running", job) })
		record, err := runner.Do(ctx, job)
		slow.Stop()
		if ctx.Err() != nil {
			end()
			return append(faults, problem.From(errors.New("interrupted; the outputs that were finished are kept"))...)
		}
		switch {
		case err != nil:
			failed++
			step(job.String() + ": failed")
		case record == nil:
			current++
			step(job.String() + ": up to date")
		default:
			ran++
			step(job.String() + ": " + describeRun(record))
		}
		for _, fault := range problem.From(err) {
			if !slices.Contains(faults, fault) { // a bad gold file fails every parser
				faults = append(faults, fault)
			}
		}
	}
	end()
	fmt.Fprintf(c.out, "%d run, %d up to date, %d failed\n", ran, current, failed)
	return faults
}

func describeRun(r *timing.Record) string {
	text := fmt.Sprintf("%s in %.3g s", numeral.Counted(r.Sentences, "sentence", "sentences"), r.Seconds())
	if r.Swamped {
		text += " with start-up"
	}
	if r.Fallbacks > 0 {
		text += fmt.Sprintf(", %d in pieces", r.Fallbacks)
	}
	return text
}

// Package run runs and times the parsers of a manifest, outside commands and
// built-in ones alike, and stores each output with its timing record.
package run

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/corral/corral/internal/baseline"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/timing"
)

// A Job is one parser on one corpus.
type Job struct {
	Parser *manifest.Parser
	Corpus *manifest.Corpus

	builtin       *baseline.Builtin // nil for a command
	goldTags      bool
	output, nbest manifest.File // nbest is the zero File unless the job writes it
}

func (j Job) String() string { return j.Parser.ID + " on " + j.Corpus.ID }

// limited returns a context that ends, with a cause to show, at the time limit of one run over the input.
func (j Job) limited(ctx context.Context, in *input) (context.Context, context.CancelFunc) {
	limit := cmp.Or(j.Parser.Run.Timeout, 10*time.Minute+time.Duration(len(in.sentences))*2*time.Second)
	return context.WithTimeoutCause(ctx, limit, problem.Problem{
		Cause: fmt.Sprintf("it was stopped at the time limit of %s", limit), Fix: "if it needs longer, raise timeout",
	})
}

// A Runner does jobs one after another, so that none disturbs another's timing.
type Runner struct {
	Manifest *manifest.Manifest
	Force    bool // run what is up to date too

	inputs  map[inputKey]*input
	digests map[string]string // of files, by path
	trained trained           // the last model, which the next corpus is likely to need
}

// A product is what a job made.
type product struct {
	output, nbest []byte
	record        timing.Record
}

// Do runs a job and returns its record, or nil if its output is up to date. After
// an error, which is a problem.List, the job's files are as they were.
func (r *Runner) Do(ctx context.Context, j Job) (*timing.Record, error) {
	record, err := r.do(ctx, j)
	faults := problem.From(err)
	for i := range faults {
		if faults[i].File == "" {
			faults[i].File, faults[i].Line = r.Manifest.File, j.Parser.Line
			faults[i].Cause = fmt.Sprintf("%s: %s", j, faults[i].Cause)
		}
	}
	return record, faults.Err()
}

func (r *Runner) do(ctx context.Context, j Job) (*timing.Record, error) {
	old, whole, err := j.inspect()
	if err != nil {
		return nil, err
	}
	in, err := r.input(j)
	if err != nil {
		return nil, err
	}
	recipe, err := r.recipe(j, in)
	if err != nil || whole && old.Recipe == recipe && !r.Force {
		return nil, err
	}
	produce := r.command
	if j.builtin != nil {
		produce = r.builtin
	}
	p, err := produce(ctx, j, in)
	if err != nil {
		return nil, err
	}
	p.record.Recipe, p.record.Sentences, p.record.Tags = recipe, len(in.sentences), timing.OwnTags
	if j.goldTags {
		p.record.Tags = timing.GoldTags
	}
	for _, s := range in.sentences {
		p.record.Words += len(s.Words)
	}
	return &p.record, j.store(p)
}

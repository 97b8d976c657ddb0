package run

import (
	"context"
	"fmt"
	"runtime"
	"runtime/metrics"
	"time"

	"github.com/corral/corral/internal/baseline"
	"github.com/corral/corral/internal/convert/heads"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/timing"
)

// trained is a built-in parser after training.
type trained struct {
	baseline.Model
	from       string // its settings and files
	cost       timing.Cost
	idle, peak int64 // the heap before training, and the most during it
}

// builtin parses within this process, on all cores. Training counts as start-up.
func (r *Runner) builtin(ctx context.Context, j Job, in *input) (*product, error) {
	if err := r.train(ctx, j); err != nil {
		return nil, err
	}
	model, parses := &r.trained, make([]baseline.Parse, len(in.sentences))
	var costs samples
	peak := model.peak
	for !costs.enough(j.Parser.Run.Repeats, 5*time.Second) {
		ctx, cancel := j.limited(ctx, in)
		costs = append(costs, measure(&peak, func() {
			par.Blocks(len(parses), 16, func(start, end int) {
				for i := start; i < end && ctx.Err() == nil; i++ {
					parses[i] = model.Parse(in.sentences[i], i+1)
				}
			})
		}))
		err := context.Cause(ctx)
		cancel()
		if err != nil {
			return nil, err
		}
	}
	total := costs.median()
	total.Wall, total.CPU = microseconds(total.Wall+model.cost.Wall), microseconds(total.CPU+model.cost.CPU)
	p := &product{record: timing.Record{
		Builtin: true, Repeats: len(costs), Symbols: model.Symbols,
		StartUp: model.cost, Total: total, PeakMemory: max(peak-model.idle, 0),
	}}
	for _, parse := range parses {
		p.output, p.nbest = append(p.output, parse.Output...), append(p.nbest, parse.NBest...)
		if parse.Fallback {
			p.record.Fallbacks++
		}
	}
	return p, nil
}

// train makes r.trained the job's model.
func (r *Runner) train(ctx context.Context, j Job) error {
	from := fmt.Sprint(*j.builtin, j.train())
	if r.trained.from == from {
		return nil
	}
	r.trained = trained{}
	runtime.GC() // twice, as pools keep their contents through one
	runtime.GC()
	t, done := trained{from: from, idle: heap()}, make(chan error, 1)
	go func() {
		var err error
		t.cost = samples{measure(&t.peak, func() { t.Model, err = r.learn(j) })}.median()
		done <- err
	}()
	select {
	case <-ctx.Done(): // the program is about to end
		return context.Cause(ctx)
	case err := <-done:
		if err == nil {
			r.trained = t
		}
		return err
	}
}

func (r *Runner) learn(j Job) (baseline.Model, error) {
	file := r.Manifest.Scoring.HeadRules
	rules, err := heads.Read(file.Path, file.Name)
	if err != nil {
		return baseline.Model{}, err
	}
	var treebank format.File
	switch {
	case len(j.train()) == 0:
	case j.builtin.WritesTrees():
		treebank.Trees, err = study.ReadTrees(j.train())
	default:
		treebank.Sentences, err = study.ReadDependencies(j.train())
	}
	if err != nil {
		return baseline.Model{}, err
	}
	return j.builtin.Train(&treebank, rules)
}

// measure returns what work costs this process, and raises peak to the largest heap that it saw.
func measure(peak *int64, work func()) timing.Cost {
	runtime.GC() // the garbage of earlier work is not this work's cost
	look := func() { *peak = max(*peak, heap()) }
	stop := watch(look)
	start, cpu := time.Now(), ownCPU()
	work()
	cost := timing.Cost{Wall: time.Since(start).Seconds(), CPU: (ownCPU() - cpu).Seconds()}
	stop()
	look()
	return cost
}

func heap() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

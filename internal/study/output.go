package study

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/catalog"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/compare/view"
	"github.com/corral/corral/internal/convert/learned"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/timing"
)

// An Output is one run of a parser on a corpus, scored. Its table has the
// metrics of its own structure and of every view.
type Output struct {
	// Outcome.Parses is nil if the output is scored only through a view, as trees
	// are where the gold has only dependencies.
	*structure.Outcome
	Entry  *Entry
	Corpus *Corpus
	File   string // for messages
	Run    int    // its index among the parser's runs
	First  bool   // it is the first of those that could be scored

	// Arcs is the output as dependencies, against the gold of its own kind: itself,
	// or its trees by head rules. Stanford is the same against the gold that all
	// kinds share. Either is nil where there is no such view.
	Arcs, Stanford *dependency.Parses

	// NBest holds the picks from its n-best lists. Only the first run can have any.
	NBest *constituency.NBest

	// Unconverted holds the own trees of a parser in another framework, and
	// BackOff what its converter had not seen.
	Unconverted *constituency.Parses
	BackOff     learned.BackOff
}

// readEntry scores every run of a parser, and records its result on the corpus.
func (d *Data) readEntry(e *Entry) []*Output {
	result := new(Result)
	d.Corpus.results[e.Index] = result
	switch {
	case e.IsReported():
		d.report(e, result)
		return nil
	case len(d.Corpus.metrics[e.Kind]) == 0:
		return nil
	}
	files := e.Outputs[d.Corpus.ID]
	if len(files) == 0 {
		result.Runs = []Run{{Status: Missing}}
		d.Warn(problem.Problem{
			Severity: problem.Warning, File: d.Manifest.File, Line: e.Line, Cause: "missing output, which scores 0",
			Fix: fmt.Sprintf("name a file of %s for %s", e.ID, d.Corpus.ID),
		})
	}
	var outputs []*Output
	for i, file := range files {
		o := &Output{Entry: e, Corpus: d.Corpus, File: file.Name, Run: i, First: outputs == nil}
		run := Run{Status: d.readRun(o, file)}
		if run.Status == Scored {
			d.sumSlices(o)
			run.Summary, run.Timing = o.Summary, d.readTiming(file)
			outputs = append(outputs, o)
		}
		result.Runs = append(result.Runs, run)
	}
	result.settle()
	for i, file := range files {
		if result.Runs[i].Status == Missing {
			d.Warn(missing(e, file, result.Status))
		}
	}
	return outputs
}

// report takes a parser's published scores on the metrics that the corpus measures.
func (d *Data) report(e *Entry, result *Result) {
	scores := e.Reported[d.Corpus.ID]
	result.reported = map[*compare.Metric]float64{}
	for _, name := range slices.Sorted(maps.Keys(scores)) {
		if m := catalog.Metric(name); d.Corpus.Measures(e.Kind, m) {
			result.Status, result.reported[m] = Reported, scores[name]
			continue
		}
		d.Warn(problem.Problem{
			Severity: problem.Warning, File: d.Manifest.File, Line: e.Line,
			Cause: fmt.Sprintf("the %s reported for %s on %s is left out, as that corpus has no gold that gives this metric", name, e.ID, d.Corpus.ID),
			Fix:   "remove it, or give the corpus such a gold",
		})
	}
}

// missing warns of a file that is not there, given the status of all the parser's runs.
func missing(e *Entry, file manifest.File, status Status) problem.Problem {
	fault := problem.Problem{Severity: problem.Warning, File: file.Name, Cause: "missing output, which scores 0", Fix: "add the file, or check the path"}
	if status != Missing {
		fault.Cause = "missing run, which is left out of the mean"
	}
	if e.Run.Builtin != "" || len(e.Run.Command) > 0 {
		fault.Fix = "make it with gen run"
	}
	return fault
}

// readRun fills in an output from its file, and warns of all that is wrong with it.
func (d *Data) readRun(o *Output, file manifest.File) Status {
	if _, err := os.Stat(file.Path); errors.Is(err, fs.ErrNotExist) {
		return Missing
	}
	err := d.score(o, file)
	warnings, invalid := structure.Refusal(err)
	if invalid {
		d.Warn(warnings...)
		return Invalid
	}
	if err != nil {
		o.Outcome = &structure.Outcome{Problems: warnings}
	}
	d.readNBest(o)
	d.hideLabels(o)
	d.Warn(o.Problems...)
	if o.GoldTags && o.Stanford != nil {
		d.Warn(view.GoldTagsNote(o.File))
	}
	for _, m := range d.askedRanking(o.Entry.Kind) {
		if layers, lacks := o.Lacks[m]; lacks {
			d.Warn(problem.Problem{
				Severity: problem.Warning, File: o.File, Fix: "have the parser write them, or rank by another metric",
				Cause: fmt.Sprintf("this output has no %s, and so no %s, by which parsers are ranked", layers, m),
			})
		}
	}
	return Scored
}

// score scores a file against the gold of its parser's kind, and through every view.
func (d *Data) score(o *Output, file manifest.File) error {
	gold, direct := d.gold[o.Entry.Kind]
	if !direct {
		gold = d.stanford.Trees
	}
	read := d.run.files.file(file, readOptions(o.Entry.Parser, gold.Facts().Info))
	err := read(func(reader *format.Reader) (err error) {
		o.Outcome, err = gold.Score(reader, structure.Options{Mend: o.Entry.Mend, OtherLabels: o.Entry.Converted() || !direct})
		return err
	})
	if err != nil {
		return err
	}
	if o.Entry.Converted() {
		if err := d.convert(o); err != nil {
			return err
		}
	}
	if !direct {
		o.Keep(structure.Failed)
		o.LeftOut = nil
	}
	o.Arcs, _ = o.Parses.(*dependency.Parses)
	if d.heads != nil && o.Arcs == nil {
		o.Arcs = o.include(d.heads)
	}
	if d.stanford != nil {
		o.Stanford = o.include(d.stanford)
	}
	if !direct || o.Arcs != nil && o.Arcs.Collapsed {
		o.Parses, o.Arcs = nil, nil
	}
	return nil
}

// include scores the output through a view, and returns it as seen there.
func (o *Output) include(v view.View) *dependency.Parses {
	outcome := v.Score(o.File, o.Parses)
	if outcome == nil {
		return nil
	}
	o.Include(outcome)
	parses, _ := outcome.Parses.(*dependency.Parses)
	return parses
}

// readNBest scores the n-best lists of an output, if the manifest names any.
func (d *Data) readNBest(o *Output) {
	file, listed := o.Entry.NBest[d.Corpus.ID]
	if !listed || !o.First || o.Parses == nil || d.Manifest.Analyses.Off["reranking"] {
		return
	}
	d.run.files.hash(file)
	parses, areTrees := o.Parses.(*constituency.Parses)
	if !areTrees || o.Entry.Converted() {
		d.Warn(problem.Problem{
			Severity: problem.Warning, File: file.Name, Fix: "remove nbest from this parser",
			Cause: "these n-best lists are left out: oracles need a parser that gives trees of the gold's own framework",
		})
		return
	}
	var problems problem.List
	o.NBest, problems = parses.ReadNBest(file.Name, func(visit func(format.List)) (problem.List, error) {
		return format.ReadNBest(file.Path, file.Name, parses.Gold.Facts().Info, visit)
	})
	d.Warn(problems...)
}

// readTiming returns the record that gen run left beside an output, or nil.
func (d *Data) readTiming(file manifest.File) *timing.Record {
	record, err := timing.Read(file.Path, file.Name)
	d.Warn(problem.From(err)...)
	return record
}

// readOptions returns how a parser's output on the given gold is read.
func readOptions(p manifest.Parser, gold *format.GoldInfo) format.Options {
	return format.Options{Role: format.Submission, Gold: gold, Columns: p.Columns, Mend: p.Mend, Field: p.Field}
}

package study

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
)

// loadOutput scores every run of a parser and fills in its result. It returns
// nil if no run could be scored.
func (d *Data) loadOutput(p *Parser) *Output {
	result := p.Results[d.Corpus.Index]
	if p.IsReported() {
		result.report(p.Reported[d.Corpus.ID])
		return nil
	}
	if !d.Corpus.scores(p.Kind) {
		return nil
	}
	files := p.Outputs[d.Corpus.ID]
	var main *Output
	var absent, invalid int
	if len(files) == 0 {
		fault := missing(p, manifest.File{Name: d.Study.Manifest.File})
		fault.Line, fault.Fix = p.Line, fmt.Sprintf("name a file of %s for %s", p.ID, d.Corpus.ID)
		absent++
		d.Warn(fault)
	}
	totals, scores := make([]Totals, len(files)), make([]compare.Scores, len(files))
	for run, file := range files {
		if _, err := os.Stat(file.Path); errors.Is(err, fs.ErrNotExist) {
			absent++
			d.Warn(missing(p, file))
			continue
		}
		o, err := d.readRun(p, file)
		if err != nil {
			invalid++
			for _, fault := range problem.From(err).AtMost(problem.Warning) {
				fault.Cause = "invalid output, which scores 0: " + fault.Cause
				d.Warn(fault)
			}
			continue
		}
		if totals[run], scores[run] = o.Result.Totals, o.Scores; main == nil {
			main = o
		}
	}
	switch {
	case main != nil:
		*result = *main.Result
		main.Result, main.Runs = result, scores
	case invalid > 0:
		result.Status = Invalid
	default:
		result.Status = Missing
	}
	result.Runs, result.MissingRuns, result.InvalidRuns = totals, absent, invalid
	return main
}

func (r *Result) report(scores map[string]float64) {
	r.reported = map[compare.Metric]float64{}
	for name, value := range scores {
		if metric, ok := compare.MetricNamed(name); ok {
			r.Status, r.reported[metric] = Reported, value
		}
	}
}

func missing(p *Parser, file manifest.File) problem.Problem {
	fault := problem.Problem{Severity: problem.Warning, File: file.Name, Cause: "missing output, which scores 0", Fix: "add the file, or check the path"}
	if p.Run.Builtin != "" || len(p.Run.Command) > 0 {
		fault.Fix = "make it with gen run"
	}
	return fault
}

func (d *Data) readRun(p *Parser, file manifest.File) (*Output, error) {
	f, err := format.ReadWith(file.Path, file.Name, format.Options{Role: format.Submission, Gold: d.GoldInfo[p.Kind], Columns: p.Columns, Mend: p.Mend, Field: p.Field})
	if err != nil {
		return nil, err
	}
	return d.score(p, f)
}

// score takes over a parser's file and scores it. The error says why it is invalid.
func (d *Data) score(p *Parser, f *format.File) (*Output, error) {
	if kind := kindOf(f); kind != p.Kind {
		return nil, problem.Problem{
			File: f.Name, Cause: fmt.Sprintf("this file holds %s where %s are due", kind, p.Kind),
			Fix: fmt.Sprintf("check the path, or score it against gold %s", kind),
		}
	}
	o := &Output{Parser: p, File: f.Name, Result: &Result{Status: Scored, Totals: Totals{}}, Scores: compare.Scores{}, gaps: f.Gaps}
	d.Warn(f.Problems.AtMost(problem.Warning)...)
	score := d.scoreTrees
	if p.Kind == Dependencies {
		score = d.scoreDependencies
	}
	if err := score(o, f); err != nil {
		return nil, err
	}
	if err := d.scoreCommon(o, f); err != nil {
		return nil, err
	}
	for metric, counts := range o.Scores {
		o.Result.Totals[metric] = compare.Sum(counts)
	}
	return o, nil
}

// reject marks an output that the official scorer would refuse for the given
// reason. Under strict_trees that is an error, and otherwise a warning.
func (d *Data) reject(o *Output, reason problem.Problem) error {
	o.Result.Rejected = true
	reason.File, reason.Cause = o.File, "the official scorer rejects this file, as "+reason.Cause
	if d.Study.settings.StrictTrees {
		return reason
	}
	reason.Severity, reason.Cause = problem.Warning, reason.Cause+", but here it is scored as it stands"
	d.Warn(reason)
	return nil
}

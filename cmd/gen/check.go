package main

import (
	"errors"
	"fmt"

	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/report"
	"github.com/corral/corral/internal/run"
	"github.com/corral/corral/internal/site"
	"github.com/corral/corral/internal/study"
)

// studyFlags are what build and check share.
type studyFlags struct {
	Manifest string `arg:"" optional:"" default:"experiments.yaml" help:"The manifest (default: ${default})."`
	Strict   bool   `help:"Fail on any warning."`
}

// load reads the manifest.
func (f studyFlags) load() (*manifest.Manifest, error) {
	delayCollection(heapForStudy)
	return manifest.Load(f.Manifest, report.Names())
}

// analyse has build, which is report.Build or report.Check, run a study, and lists its warnings.
func (f studyFlags) analyse(c *console, m *manifest.Manifest, build func(*study.Study, func(*study.Corpus)) (*page.Report, error)) (*page.Report, error) {
	_, faults := run.Plan(m)
	s, err := study.Open(m, faults.AtMost(problem.Warning)...)
	if err != nil {
		return nil, err
	}
	step, end := c.progress("analysed", len(m.Corpora))
	r, err := build(s, func(corpus *study.Corpus) { step(corpus.ID) })
	end()
	if err != nil {
		return nil, err
	}
	c.tell(r.Problems)
	if f.Strict && r.Problems.Has(problem.Warning) {
		return nil, errors.New("there are warnings, and --strict is set")
	}
	return r, nil
}

type checkCmd struct {
	studyFlags
}

func (cmd *checkCmd) Run(c *console) error {
	m, err := cmd.load()
	if err != nil {
		return err
	}
	r, err := cmd.analyse(c, m, report.Check)
	if err != nil {
		return err
	}
	if err := site.Check(r, siteOptions(m, "")); err != nil {
		return err
	}
	fmt.Fprintf(c.out, "%s and %s: no error, %s\n", numeral.Counted(len(m.Parsers), "parser", "parsers"),
		numeral.Counted(len(m.Corpora), "corpus", "corpora"), numeral.Counted(r.Problems.Count(problem.Warning), "warning", "warnings"))
	return nil
}

package main

import (
	"errors"
	"fmt"

	"github.com/corral/corral/internal/manifest"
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

// analyse runs the analyses of the manifest, as adjust leaves it, and lists their warnings.
func (f studyFlags) analyse(c *console, adjust func(*manifest.Manifest)) (*manifest.Manifest, *page.Report, error) {
	m, err := manifest.Load(f.Manifest, report.Names())
	if err != nil {
		return nil, nil, err
	}
	adjust(m)
	s, err := study.Open(m)
	if err != nil {
		return nil, nil, err
	}
	_, faults := run.Plan(m)
	s.Warn(faults.AtMost(problem.Warning)...)
	step, end := c.progress("analysed", len(s.Corpora))
	r, err := report.Build(s, func(corpus *study.Corpus) { step(corpus.ID) })
	end()
	if err != nil {
		return nil, nil, err
	}
	c.tell(r.Problems)
	if f.Strict && r.Problems.Has(problem.Warning) {
		return nil, nil, errors.New("there are warnings, and --strict is set")
	}
	return m, r, nil
}

type checkCmd struct {
	studyFlags
}

func (cmd *checkCmd) Run(c *console) error {
	m, r, err := cmd.analyse(c, report.SpareForCheck)
	if err != nil {
		return err
	}
	if err := site.Check(r, siteOptions(m, "")); err != nil {
		return err
	}
	fmt.Fprintf(c.out, "%s and %s: no error, %s\n", page.Counted(len(m.Parsers), "parser", "parsers"),
		page.Counted(len(m.Corpora), "corpus", "corpora"), page.Counted(r.Problems.Count(problem.Warning), "warning", "warnings"))
	return nil
}

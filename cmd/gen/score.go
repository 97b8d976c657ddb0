package main

import (
	"slices"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report"
	"github.com/corral/corral/internal/site/export"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/terminal"
)

type scoreCmd struct {
	Gold   string `arg:"" help:"The gold trees or dependencies."`
	Output string `arg:"" help:"The parser's output; - is standard input."`
	Prm    string `placeholder:"FILE" xor:"rules" help:"Give evalb's own figures under this parameter file."`
	Preset string `placeholder:"NAME" xor:"rules" help:"Score trees by a preset: collins (the default), spmrl or unlabelled."`
	Errors bool   `help:"Add the table of error types."`
	TSV    bool   `name:"tsv" help:"Print rows of results.tsv."`
}

// given is a file that the command line names.
func given(path string) manifest.File {
	if path == format.Stdin {
		return manifest.File{Name: "standard input", Path: path}
	}
	return manifest.File{Name: path, Path: path}
}

func (cmd *scoreCmd) Run(c *console) error {
	if cmd.Gold == format.Stdin && cmd.Output == format.Stdin {
		return usageError("only one file can be standard input")
	}
	if cmd.Preset != "" && !slices.Contains(bracket.Presets, cmd.Preset) {
		return usageError("--preset is one of collins, spmrl and unlabelled")
	}
	scoring, err := study.NewScoring(manifest.Scoring{Preset: cmd.Preset, Prm: given(cmd.Prm)})
	if err != nil {
		return err
	}
	pair, err := study.ScorePair(scoring, given(cmd.Gold), given(cmd.Output), cmd.Errors)
	if err != nil {
		return err
	}
	var r page.Report
	blocks := report.PairScores(&r, scoring, pair)
	if cmd.Errors {
		blocks = append(blocks, report.PairErrors(&r, pair)...)
	}
	c.tell(pair.Problems)
	if cmd.TSV {
		_, err := c.out.Write(export.Results(r.Results))
		return err
	}
	return terminal.Write(c.out, blocks)
}

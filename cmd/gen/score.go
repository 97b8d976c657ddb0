package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/catalog"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report"
	"github.com/corral/corral/internal/report/outputs"
	"github.com/corral/corral/internal/site/export"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/terminal"
)

type scoreCmd struct {
	Gold    string   `arg:"" help:"The gold trees or dependencies."`
	Outputs []string `arg:"" name:"output" sep:"none" help:"One or more outputs; - is standard input."`
	Prm     string   `placeholder:"FILE" xor:"rules" help:"Give evalb's own scores under this parameter file."`
	Preset  string   `placeholder:"NAME" xor:"rules" help:"Score trees by a preset: collins (the default), spmrl, unlabelled or discontinuous."`
	Metric  string   `placeholder:"NAME" help:"Compare outputs on this metric, and not on the one that would rank them."`
	Field   string   `placeholder:"NAME" help:"In JSON Lines, take the parse from this field."`
	Columns []string `placeholder:"NAME" help:"The columns of a table of dependencies that has no header."`
	Mend    bool     `help:"Balance brackets, and score the words that align where some are dropped or added."`
	Errors  bool     `xor:"errors" help:"Add the table of error types."`
	TSV     bool     `name:"tsv" xor:"form" help:"Print rows of results.tsv."`
	JSON    bool     `name:"json" xor:"form,errors" help:"Print the scores and differences as JSON."`
}

// given is a file that the command line names.
func given(path string) manifest.File {
	if path == format.Stdin {
		return manifest.File{Name: "standard input", Path: path}
	}
	return manifest.File{Name: path, Path: path}
}

func (cmd *scoreCmd) Run(c *console) error {
	metric := catalog.Metric(cmd.Metric)
	if err := cmd.check(metric); err != nil {
		return err
	}
	scoring, err := study.NewScoring(manifest.Scoring{Preset: cmd.Preset, Prm: given(cmd.Prm)})
	if err != nil {
		return err
	}
	options := study.PairOptions{Field: cmd.Field, Columns: cmd.Columns, Mend: cmd.Mend}
	options.KeepParses = cmd.Errors || scoring.Rules.NoTrivial // for the error types, or the recall of each label
	pairs, err := study.ScorePairs(scoring, given(cmd.Gold), list.Map(cmd.Outputs, given), options)
	if err != nil {
		return err
	}
	for _, pair := range pairs {
		c.tell(pair.Problems)
	}
	comparison, err := outputs.Compare(pairs, metric)
	if err != nil {
		return err
	}
	if cmd.JSON {
		encoder := json.NewEncoder(c.out)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(comparison)
	}
	results, blocks := cmd.describe(scoring, pairs, comparison)
	if cmd.TSV {
		_, err := c.out.Write(export.Results(results))
		return err
	}
	return terminal.Write(c.out, blocks)
}

// check finds the faults of the command line that its grammar cannot show.
func (cmd *scoreCmd) check(metric *compare.Metric) error {
	switch {
	case readsStdinTwice(append([]string{cmd.Gold}, cmd.Outputs...)...):
		return errStdinTwice
	case cmd.Preset != "" && !slices.Contains(bracket.Presets, cmd.Preset):
		return usageError("--preset is one of collins, spmrl, unlabelled and discontinuous")
	case cmd.Metric != "" && metric == nil:
		return usageError("--metric is one of " + strings.Join(study.Names().Metrics, ", "))
	case cmd.Columns != nil:
		if err := format.CheckColumns(cmd.Columns); err != nil {
			return usageError(fmt.Sprintf("--columns: %v", err))
		}
	}
	return nil
}

// describe returns the rows of results.tsv, and the blocks for the terminal: all scores of a lone output, or a row
// for each of several.
func (cmd *scoreCmd) describe(s *structure.Scoring, pairs []*study.Pair, comparison *outputs.Comparison) ([]page.Result, []page.Block) {
	var r page.Report
	if len(pairs) == 1 {
		blocks := report.PairScores(&r, s, pairs[0])
		if cmd.Errors {
			blocks = append(blocks, report.PairErrors(&r, pairs[0])...)
		}
		return r.Results, blocks
	}
	blocks := comparison.Blocks()
	for _, pair := range pairs {
		first := len(r.Results)
		report.PairScores(&r, s, pair)
		if cmd.Errors {
			blocks = append(blocks, page.Plain("The errors of "+pair.Name+":"))
			blocks = append(blocks, report.PairErrors(&r, pair)...)
		}
		for i := range r.Results[first:] {
			r.Results[first+i].Parser = pair.Name
		}
	}
	comparison.AddResults(&r)
	return r.Results, blocks
}

package main

import (
	"fmt"

	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/diagram"
	"github.com/corral/corral/internal/explorer"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/svg"
)

type drawCmd struct {
	File     string `arg:"" help:"Trees or dependencies; - is standard input."`
	Sentence int    `default:"1" placeholder:"N" help:"Which sentence, from 1 (the default). With --gold, the gold's sentences are counted."`
	Gold     string `placeholder:"FILE" help:"Draw the gold too, and mark the differences."`
	To       string `aliases:"format" enum:"svg,latex" default:"svg" placeholder:"FORM" help:"svg (the default) or latex."`
	Fold     bool   `help:"With --gold: fold the parts of the sentence without errors."`
	Focus    bool   `help:"With --gold: cut the sentence down to the part with errors."`
}

func (cmd *drawCmd) Run(c *console) error {
	switch {
	case cmd.Sentence < 1:
		return usageError("--sentence counts from 1")
	case cmd.Focus && cmd.Gold == "":
		return usageError("--focus needs --gold")
	case cmd.Fold && cmd.Gold == "":
		return usageError("--fold needs --gold")
	case readsStdinTwice(cmd.Gold, cmd.File):
		return errStdinTwice
	}
	panels, err := cmd.panels(c)
	if err != nil {
		return err
	}
	if cmd.Focus {
		panels = diagram.FocusPanels(panels)
	} else if cmd.Fold {
		panels = diagram.Fold(panels)
	}
	write := svg.Document
	if cmd.To == "latex" {
		write = svg.LaTeX
	}
	_, err = c.out.Write(write(fmt.Sprintf("Sentence %d", cmd.Sentence), panels))
	return err
}

func (cmd *drawCmd) panels(c *console) ([]diagram.Panel, error) {
	if cmd.Gold == "" {
		panels, problems, err := explorer.FromFile(given(cmd.File), cmd.Sentence)
		c.tell(problems)
		return panels, err
	}
	pair, err := study.ScorePair(structure.NewScoring(structure.Settings{}), given(cmd.Gold), given(cmd.File), true)
	if err != nil {
		return nil, err
	}
	c.tell(pair.Problems)
	return explorer.FromPair(pair, cmd.Sentence)
}

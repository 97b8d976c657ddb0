package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/manifest/draft"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/report"
)

type initCmd struct {
	Gold     string   `arg:"" optional:"" help:"A gold file, or a folder of them."`
	Outputs  []string `arg:"" optional:"" name:"output" help:"Parsers' output files, or folders of them."`
	Manifest string   `short:"o" default:"experiments.yaml" placeholder:"FILE" help:"The manifest to write; - is standard output (default: ${default})."`
	Schema   bool     `help:"Only print the manifest's JSON Schema, for editors."`
}

func (cmd *initCmd) Run(c *console) error {
	switch {
	case cmd.Schema && cmd.Gold != "":
		return usageError("--schema takes no files")
	case cmd.Schema:
		_, err := c.out.Write(manifest.Schema(report.Names()))
		return err
	case len(cmd.Outputs) == 0:
		return usageError("init needs the gold and at least one output: gen init GOLD OUTPUT…")
	}
	d, err := draft.New(cmd.Manifest, cmd.Gold, cmd.Outputs)
	if err != nil {
		return err
	}
	c.tell(d.Notes)
	if cmd.Manifest == "-" {
		_, err := c.out.Write(d.Text)
		return err
	}
	if err := writeNew(cmd.Manifest, d.Text); err != nil {
		return err
	}
	next := "gen"
	if cmd.Manifest != manifest.DefaultName {
		next += " build " + cmd.Manifest
	}
	fmt.Fprintf(c.err, "wrote %s, with %s and %s; build its site with: %s\n", cmd.Manifest,
		numeral.Counted(d.Parsers, "parser", "parsers"), numeral.Counted(d.Corpora, "corpus", "corpora"), next)
	return nil
}

// writeNew writes a file that must not exist yet, whole or not at all.
func writeNew(path string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return problem.Problem{File: path, Cause: "this exists already, and is left as it is", Fix: "name another file with -o, or print the manifest with -o -"}
	} else if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

package main

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare/view"
	"github.com/corral/corral/internal/convert"
	"github.com/corral/corral/internal/convert/heads"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/report"
	"github.com/corral/corral/internal/study"
)

// goldForm stands for the gold's own kind of tree.
const goldForm = "ptb"

type convertCmd struct {
	File      string `arg:"" help:"Trees, or basic Stanford Dependencies; - is standard input."`
	To        string `required:"" placeholder:"FORM" help:"heads or sd-basic (as CoNLL-X), sd-collapsed (as typed dependencies), a framework's id, or ptb."`
	From      string `placeholder:"ID" help:"The framework that the trees are in, if not the gold's."`
	Manifest  string `placeholder:"FILE" help:"The manifest that holds the framework, or names the head rules."`
	HeadRules string `placeholder:"FILE" help:"For heads: a table of head rules, in place of Collins's."`
}

func (cmd *convertCmd) Run(c *console) error {
	m, err := cmd.manifest()
	if err != nil {
		return err
	}
	file := given(cmd.File)
	f, err := format.Read(file.Path, file.Name, format.Options{Role: format.Output})
	if err != nil {
		return err
	}
	if f.Format.Discontinuous() {
		return problem.Problem{File: file.Name, Cause: "discontinuous trees cannot be converted", Fix: "give continuous trees in Penn brackets"}
	}
	text, err := cmd.convert(c, m, f)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(c.out)
	for _, piece := range text {
		_, _ = out.Write(piece) // Flush reports the error
	}
	// A sentence that cannot be read keeps its place as a failed parse, and fails the command.
	return cmp.Or(out.Flush(), convert.Unreadable(f).Err())
}

func (cmd *convertCmd) toDependencies() bool {
	return slices.Contains(convert.Forms, convert.Form(cmd.To))
}

// manifest checks the flags against each other, and loads the manifest if there is one.
func (cmd *convertCmd) manifest() (*manifest.Manifest, error) {
	switch {
	case cmd.HeadRules != "" && cmd.To != string(convert.Heads):
		return nil, usageError("--head-rules goes with --to heads")
	case cmd.Manifest == "" && cmd.From != "":
		return nil, usageError("--from needs --manifest")
	case cmd.Manifest == "" && !cmd.toDependencies():
		return nil, usageError(fmt.Sprintf("--to is heads, sd-basic or sd-collapsed; as a framework, %q needs --manifest", cmd.To))
	case cmd.Manifest == "":
		return manifest.Default(), nil
	}
	m, err := manifest.Load(cmd.Manifest, report.Names())
	if err != nil || cmd.To != goldForm || cmd.From != "" {
		return m, err
	}
	if len(m.Frameworks) != 1 {
		return nil, usageError("--to ptb needs --from, with the id of a framework")
	}
	cmd.From = m.Frameworks[0].ID
	return m, nil
}

func (cmd *convertCmd) convert(c *console, m *manifest.Manifest, f *format.File) (text [][]byte, err error) {
	if f.Format.Dependencies() && (cmd.From != "" || !cmd.toDependencies()) {
		return nil, problem.Problem{File: f.Name, Cause: "this file holds dependencies where trees are due", Fix: "give bracketed trees"}
	}
	c.tell(convert.StrayGaps(f))
	if cmd.From != "" {
		if f.Trees, err = study.Convert(m, cmd.From, view.FromFramework, f.Trees); err != nil {
			return nil, err
		}
	}
	if cmd.toDependencies() {
		return cmd.dependencies(c, m, f)
	}
	if cmd.To != goldForm {
		if f.Trees, err = study.Convert(m, cmd.To, view.ToFramework, f.Trees); err != nil {
			return nil, err
		}
	}
	for _, t := range f.Trees {
		text = append(text, []byte(t.String()+"\n"))
	}
	return text, nil
}

func (cmd *convertCmd) dependencies(c *console, m *manifest.Manifest, f *format.File) ([][]byte, error) {
	table := cmp.Or(given(cmd.HeadRules), m.Scoring.HeadRules)
	rules, err := heads.Read(table.Path, table.Name)
	if err != nil {
		return nil, err
	}
	text, problems := convert.File(f, convert.Form(cmd.To), rules)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	c.tell(problems)
	return text, nil
}

package main

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/corral/corral/internal/engine/store"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/report"
	"github.com/corral/corral/internal/site"
	"github.com/corral/corral/internal/site/anonymous"
)

type buildCmd struct {
	studyFlags
	Output     string `short:"o" placeholder:"DIR" help:"The folder for the site (default: site, beside the manifest)."`
	SingleFile string `placeholder:"FILE" help:"Write the whole report as one HTML file. With -o, write the site too."`
	Anonymous  bool   `help:"Leave out the authors and every address, for blind review."`
}

func (cmd *buildCmd) Run(c *console) error {
	m, err := cmd.load()
	if err != nil {
		return err
	}
	if cmd.Anonymous {
		anonymous.Manifest(m)
	}
	r, err := cmd.analyse(c, m, report.Build)
	if err != nil {
		return err
	}
	options := siteOptions(m, cmd.Output)
	options.Anonymous = cmd.Anonymous
	if cmd.SingleFile == "" || cmd.Output != "" {
		dir := options.Folder
		if err := site.Write(dir, r, options); err != nil {
			return err
		}
		fmt.Fprintf(c.err, "wrote %s; open %s\n", numeral.Counted(len(r.Pages), "page", "pages"), filepath.Join(dir, "index.html"))
		tellCoverage(c, "the site", r.Sentences)
	}
	if cmd.SingleFile == "" {
		return nil
	}
	return cmd.writeFile(c, r, options)
}

// siteOptions tells the writers where the site goes, and which files they must leave alone.
func siteOptions(m *manifest.Manifest, output string) site.Options {
	options := site.Options{Folder: cmp.Or(output, filepath.Join(m.Dir, "site"))}
	for _, file := range m.Inputs() {
		options.Inputs = append(options.Inputs, file.Path)
	}
	return options
}

func (cmd *buildCmd) writeFile(c *console, r *page.Report, options site.Options) error {
	file, err := site.WriteFile(cmd.SingleFile, r, options)
	if err != nil {
		return err
	}
	note := func(cause, fix string) {
		cause = fmt.Sprintf(cause, site.SingleFileBudget/1_000_000)
		c.tell(problem.List{{Severity: problem.Note, File: cmd.SingleFile, Cause: cause, Fix: fix}})
	}
	if file.Size > site.SingleFileBudget {
		note("this is over the budget of %d MB, so it may be too large to send and slow to open", "turn analyses off, or publish the site instead")
	} else if file.Sentences != r.Sentences {
		note("to stay within %d MB, the Sentences page has only some parsers or corpora", "publish the site for all")
	}
	fmt.Fprintf(c.err, "wrote %s (%.1f MB)\n", cmd.SingleFile, float64(file.Size)/1e6)
	tellCoverage(c, "the file", file.Sentences)
	return nil
}

// tellCoverage says whose text and gold a report gives away, since a treebank's licence may forbid that.
func tellCoverage(c *console, holder string, sentences *store.Store) {
	if sentences != nil {
		fmt.Fprintln(c.err, sentences.Coverage(holder))
	}
}

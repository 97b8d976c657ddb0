package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"

	"github.com/corral/corral/internal/compare/pattern"
	"github.com/corral/corral/internal/compare/pattern/search"
	"github.com/corral/corral/internal/convert/heads"
	"github.com/corral/corral/internal/find"
)

type findCmd struct {
	Pattern   string `arg:"" help:"Tregex for trees ('PP > NP'), or Grew for dependencies ('pattern { V -[obj]-> O }')."`
	File      string `arg:"" help:"Trees or dependencies; - is standard input."`
	Count     bool   `short:"c" xor:"form" help:"Print only the numbers of matches and of sentences."`
	Parses    bool   `xor:"form" help:"Print the matching sentences whole, as brackets or columns."`
	Gold      string `placeholder:"FILE" xor:"form" help:"Score the file on the pattern, against this gold."`
	Missed    bool   `xor:"missed" help:"With --gold: print the matches that only the gold has."`
	False     bool   `xor:"false" help:"With --gold: print the matches that only the file has."`
	TSV       bool   `name:"tsv" xor:"missed,false" help:"With --gold: print rows of results.tsv."`
	HeadRules string `placeholder:"FILE" help:"A table of head rules for <# and >#, in place of Collins's."`
}

func (cmd *findCmd) Run(c *console) error {
	switch {
	case cmd.Gold == "" && (cmd.Missed || cmd.False || cmd.TSV):
		return usageError("--missed, --false and --tsv need --gold")
	case readsStdinTwice(cmd.Gold, cmd.File):
		return errStdinTwice
	}
	p, err := search.Compile(cmd.Pattern)
	fault, malformed := errors.AsType[*pattern.Error](err)
	if malformed {
		fmt.Fprintf(c.err, "error: in the pattern, at %v\n%s\n", fault, fault.Pointer(cmd.Pattern))
		return errReported
	}
	rules, err := heads.Read(cmd.HeadRules, cmd.HeadRules)
	if err != nil {
		return err
	}

	finder := find.Finder{Pattern: p, HeadRules: rules, Out: bufio.NewWriterSize(c.out, 64<<10)}
	switch {
	case cmd.Missed || cmd.False:
		err = finder.Differences(given(cmd.Gold), given(cmd.File), cmd.Missed, cmd.False)
	case cmd.Gold != "":
		err = finder.Score(given(cmd.Gold), given(cmd.File), cmd.TSV)
	case cmd.Count:
		err = finder.Search(given(cmd.File), find.Counts)
	case cmd.Parses:
		err = finder.Search(given(cmd.File), find.Parses)
	default:
		err = finder.Search(given(cmd.File), find.Lines)
	}
	flushErr := finder.Out.Flush()
	c.tell(finder.Problems)
	return cmp.Or(err, flushErr)
}

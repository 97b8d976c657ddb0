package main

import (
	"fmt"
	"io"
	"os"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/corral/corral/internal/problem"
)

// A console is where a command writes: results to out, all else to err.
type console struct{ out, err io.Writer }

// tell lists problems.
func (c *console) tell(problems problem.List) {
	for _, p := range problems.Folded() {
		fmt.Fprintln(c.err, p.Error())
	}
}

func (c *console) fail(err error) { c.tell(problem.From(err)) }

// progress reports work in the given number of steps: as a bar on a terminal,
// and otherwise as a line for each. Call step after each one, and end at last.
func (c *console) progress(verb string, steps int) (step func(name string), end func()) {
	if file, ok := c.err.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		done := 0
		return func(name string) {
			done++
			fmt.Fprintf(c.err, "%s %s (%d/%d)\n", verb, name, done, steps)
		}, func() {}
	}
	bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(c.err), progressbar.OptionShowCount(),
		progressbar.OptionClearOnFinish(), progressbar.OptionSetRenderBlankState(true), progressbar.OptionSetWidth(24))
	// A bar that cannot be drawn is no reason to stop.
	return func(name string) {
		bar.Describe(verb + " " + name)
		_ = bar.Add(1)
	}, func() { _ = bar.Finish() }
}

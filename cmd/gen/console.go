package main

import (
	"fmt"
	"io"
	"os"
	"strings"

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

// progress reports work in the given number of steps, with a line for each. On a
// terminal, each line takes the place of the last. Call step after each one, and end at last.
func (c *console) progress(verb string, steps int) (step func(name string), end func()) {
	before, after := "", "\n"
	if file, ok := c.err.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		const width = 79
		before, after = "\r"+strings.Repeat(" ", width)+"\r", ""
	}
	done := 0
	step = func(name string) {
		done++
		fmt.Fprintf(c.err, "%s%s %s (%d/%d)%s", before, verb, name, done, steps, after)
	}
	return step, func() { fmt.Fprint(c.err, before) }
}

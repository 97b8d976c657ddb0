// Command gen evaluates syntactic parsers and writes the results as a site
// that opens from disk. Run gen --help for its commands.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
)

// Exit codes.
const (
	badInput = 1
	badUsage = 2
)

// version is set when a release is built.
var version string

func main() {
	delayCollection(heapForFiles)
	os.Exit(execute(commandLine(os.Args), &console{os.Stdout, os.Stderr}))
}

// A usageError is a fault of the command line that its grammar cannot show.
type usageError string

func (e usageError) Error() string { return string(e) }

// errReported is the failure of a command that has already said why.
var errReported = errors.New("the command failed")

func execute(args []string, c *console) int {
	parser := newParser(args, c)
	if err := checkCommand(parser, args); err != nil {
		return usage(c.err, err)
	}
	context, err := parser.Parse(args)
	if err != nil {
		return usage(c.err, err)
	}
	err = context.Run(c)
	if misuse, ok := errors.AsType[usageError](err); ok {
		return usage(c.err, misuse)
	}
	if errors.Is(err, errReported) {
		return badInput
	}
	if err != nil {
		c.fail(err)
		return badInput
	}
	return 0
}

func usage(w io.Writer, err error) int {
	fmt.Fprintf(w, "gen: %v\nRun gen --help for the commands, or gen COMMAND --help for one.\n", err)
	return badUsage
}

func ownVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

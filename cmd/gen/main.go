// Command gen evaluates syntactic parsers and writes the results as a site
// that opens from disk. Run gen --help for its commands.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/alecthomas/kong"
)

// Exit codes.
const (
	badInput = 1
	badUsage = 2
)

// version is set when a release is built.
var version string

type commands struct {
	Build   buildCmd   `cmd:"" default:"withargs" help:"Run every analysis and write the site. This is the default command."`
	Check   checkCmd   `cmd:"" help:"Read everything and list every problem, without writing."`
	Init    initCmd    `cmd:"" help:"Write a commented manifest for a gold file and some outputs."`
	Score   scoreCmd   `cmd:"" help:"Score outputs against their gold, and test each against the first."`
	Evalb   evalbCmd   `cmd:"" passthrough:"" help:"Take evalb's arguments and print its report, for scripts that call evalb."`
	Find    findCmd    `cmd:"" help:"Print the sentences that match a Tregex or Grew pattern, or score an output on it."`
	Convert convertCmd `cmd:"" help:"Convert parses to another form, on standard output."`
	Draw    drawCmd    `cmd:"" help:"Draw one sentence as SVG or LaTeX, on standard output."`
	Run     runCmd     `cmd:"" help:"Run and time the parsers that have a command or are built in."`

	Version kong.VersionFlag `help:"Show the version."`
}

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
	var cli commands
	parser := kong.Must(&cli, kong.Name("gen"), kong.Writers(c.out, c.err), kong.Vars{"version": "Corral " + ownVersion()},
		kong.Description("Corral evaluates syntactic parsers and writes the results as a site that opens from disk."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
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

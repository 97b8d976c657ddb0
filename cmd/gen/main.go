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

	"github.com/corral/corral/internal/list"
)

// Exit codes.
const (
	badInput = 1
	badUsage = 2
)

// version is set when a release is built.
var version string

// A command is one of gen's subcommands.
type command struct {
	name, help string
	flags      interface{ Run(*console) error }
	tags       []string // for kong
}

func commands() []command {
	return []command{
		{"build", "Run every analysis and write the site. This is the default command.", new(buildCmd), []string{`default:"withargs"`}},
		{"check", "Read everything and list every problem, without writing.", new(checkCmd), nil},
		{"init", "Write a commented manifest for a gold file and some outputs.", new(initCmd), nil},
		{"score", "Score outputs against their gold, and test each against the first.", new(scoreCmd), nil},
		{"evalb", "Take evalb's arguments and print its report, for scripts that call evalb.", new(evalbCmd), []string{`cmd:"" passthrough:""`}},
		{"find", "Print the sentences that match a Tregex or Grew pattern, or score an output on it.", new(findCmd), nil},
		{"convert", "Convert parses to another form, on standard output.", new(convertCmd), nil},
		{"draw", "Draw one sentence as SVG or LaTeX, on standard output.", new(drawCmd), nil},
		{"run", "Run and time the parsers that have a command or are built in.", new(runCmd), nil},
	}
}

// newParser returns the grammar of the command that the arguments name, or else of all.
// Building all takes a twentieth of the time of gen score.
func newParser(args []string, c *console) *kong.Kong {
	var global struct {
		Version kong.VersionFlag `help:"Show the version."`
	}
	options := []kong.Option{
		kong.Name("gen"), kong.Writers(c.out, c.err), kong.Vars{"version": "Corral " + ownVersion()},
		kong.Description("Corral evaluates syntactic parsers and writes the results as a site that opens from disk."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	}
	isNamed := func(cmd command) bool { return len(args) > 0 && args[0] == cmd.name }
	for _, cmd := range list.Prefer(commands(), isNamed) {
		options = append(options, kong.DynamicCommand(cmd.name, cmd.help, "", cmd.flags, cmd.tags...))
	}
	return kong.Must(&global, options...)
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

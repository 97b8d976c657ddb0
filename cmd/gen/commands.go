package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/list"
)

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
// Building all would be a good part of the time that gen score takes.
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

// checkCommand refuses a first word that is neither a command nor like a file,
// which the default command would take for its manifest.
func checkCommand(parser *kong.Kong, args []string) error {
	if len(args) == 0 || strings.HasPrefix(args[0], "-") || strings.ContainsAny(args[0], `./\`) {
		return nil
	}
	var names []string
	for _, command := range parser.Model.Children {
		names = append(names, command.Name)
	}
	if _, err := os.Stat(args[0]); err == nil || slices.Contains(names, args[0]) {
		return nil
	}
	return fmt.Errorf("%q is not a command; the commands are %s", args[0], strings.Join(names, ", "))
}

// readsStdinTwice reports whether more than one of a command's files is standard input.
func readsStdinTwice(paths ...string) bool {
	return len(list.Filter(paths, func(path string) bool { return path == format.Stdin })) > 1
}

const errStdinTwice = usageError("only one file can be standard input")

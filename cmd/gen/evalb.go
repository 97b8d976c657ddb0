package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/corral/corral/internal/compare/evalb"
	"github.com/corral/corral/internal/format"
)

// evalbCmd reads its own arguments, because their order matters to evalb: of -c and a parameter file's CUTOFF_LEN, for
// one, the later holds.
type evalbCmd struct {
	Arguments []string `arg:"" optional:""`
}

const evalbHelp = `Usage: gen evalb [-p FILE] [-c N] [-e N] GOLD OUTPUT

Print evalb's report on two files with one tree to a line. A link to gen that is
named evalb does the same.

  -p FILE   Read evalb's parameters from this file.
  -c N      Count sentences of up to N words as short (default 40).
  -e N      Allow this many errors, as evalb's MAX_ERROR does (default 10).
`

// commandLine returns the arguments of gen. Under the name evalb, the program is the command gen evalb.
func commandLine(args []string) []string {
	if strings.TrimSuffix(strings.ToLower(filepath.Base(args[0])), ".exe") == "evalb" {
		return append([]string{"evalb"}, args[1:]...)
	}
	return args[1:]
}

func (cmd *evalbCmd) Run(c *console) error {
	options := evalb.DefaultOptions()
	var files []string
	for args := cmd.Arguments; len(args) > 0; args = args[1:] {
		if len(args[0]) < 2 || args[0][0] != '-' {
			files = append(files, args[0])
			continue
		}
		flag, value := args[0][:2], args[0][2:]
		switch {
		case flag == "-h" || args[0] == "--help":
			_, err := io.WriteString(c.out, evalbHelp)
			return err
		case flag == "-d" || flag == "-D":
			options.Debug = true
			continue
		case flag != "-p" && flag != "-c" && flag != "-e":
			return usageError(fmt.Sprintf("evalb has no flag %s; it takes -p, -c and -e", args[0]))
		case value == "" && len(args) == 1:
			return usageError(flag + " needs a value")
		case value == "":
			args = args[1:]
			value = args[0]
		}
		err := setEvalbOption(c, &options, flag, value)
		if err != nil {
			return err
		}
	}
	if len(files) != 2 {
		return usageError("evalb takes two files, the gold and an output")
	}
	if readsStdinTwice(files...) {
		return errStdinTwice
	}
	if options.Debug {
		fmt.Fprintln(c.err, "gen: evalb's listing for debugging is left out; gen draw shows a sentence's errors")
	}
	return runEvalb(c, options, files[0], files[1])
}

func setEvalbOption(c *console, options *evalb.Options, flag, value string) error {
	switch flag {
	case "-c":
		options.Cutoff = evalb.Number(value)
	case "-e":
		options.MaxErrors = evalb.Number(value)
	case "-p":
		text, err := os.ReadFile(value)
		if err != nil {
			return cannotOpen(c, "parameter", value)
		}
		for _, message := range options.Apply(string(text)) {
			fmt.Fprintln(c.err, message)
		}
	}
	return nil
}

func runEvalb(c *console, options evalb.Options, goldPath, outputPath string) error {
	gold, err := format.OpenText(goldPath, goldPath)
	if err != nil {
		return cannotOpen(c, "gold", goldPath)
	}
	defer gold.Close()
	output, err := format.OpenText(outputPath, outputPath)
	if err != nil {
		return cannotOpen(c, "test", outputPath)
	}
	defer output.Close()

	err = evalb.Run(options, gold, output, c.out, c.err)
	if errors.Is(err, evalb.ErrStopped) {
		return errReported
	}
	return err
}

// cannotOpen reports a file in evalb's words.
func cannotOpen(c *console, kind, path string) error {
	fmt.Fprintf(c.err, "Can't open %s file (%s)\n", kind, path)
	return errReported
}

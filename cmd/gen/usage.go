package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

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

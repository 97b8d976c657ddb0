package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/fixture"
)

// copyOfExample returns a new folder with the example study in it.
func copyOfExample(t *testing.T) string {
	t.Helper()
	dir := fixture.Folder(t, map[string]string{"experiments.yaml": read(t, fixture.Path(t, "experiments.yaml"))})
	if err := os.CopyFS(filepath.Join(dir, "example"), os.DirFS(fixture.Path(t, "example"))); err != nil {
		t.Fatal(err)
	}
	return dir
}

// TestManual runs the console blocks of each page of the manual, as one shell
// script in a copy of the example. A line that starts with "$ " is a command,
// and every other line must be a whole line of what the commands print, in order.
// A line that is only "…" stands for any that are left out.
func TestManual(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no shell")
	}
	for _, path := range manualPages(t) {
		script, printed := consoleBlocks(read(t, path))
		if script == "" {
			continue
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			shell := exec.Command("sh", "-e", "-c", script)
			shell.Dir = copyOfExample(t)
			said, err := shell.CombinedOutput()
			if err != nil {
				t.Fatalf("%v\n%s", err, said[max(0, len(said)-2000):])
			}
			rest := strings.Split(string(said), "\n")
			for _, line := range printed {
				at := slices.Index(rest, strings.TrimSuffix(line, "\n"))
				if at < 0 {
					t.Fatalf("no command printed %q after the lines before it:\n%s", line, said[max(0, len(said)-4000):])
				}
				rest = rest[at+1:]
			}
		})
	}
}

func consoleBlocks(page string) (script string, printed []string) {
	for _, block := range strings.Split(page, "```console\n")[1:] {
		block, _, _ = strings.Cut(block, "```")
		for line := range strings.Lines(block) {
			if command, ok := strings.CutPrefix(line, "$ "); ok {
				script += command
			} else if strings.TrimSpace(line) != "…" {
				printed = append(printed, line)
			}
		}
	}
	return script, printed
}

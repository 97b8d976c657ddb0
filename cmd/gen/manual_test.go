package main

import (
	"os"
	"os/exec"
	"path/filepath"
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
// and every other line must be part of what the commands print.
func TestManual(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no shell")
	}
	pages, _ := filepath.Glob(fixture.Path(t, "docs/*.md"))
	more, _ := filepath.Glob(fixture.Path(t, "docs/*/*.md"))
	for _, path := range append(append(pages, more...), fixture.Path(t, "README.md")) {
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
			spaced := strings.Join(strings.Fields(string(said)), " ")
			for _, line := range printed {
				if !strings.Contains(spaced, strings.Join(strings.Fields(line), " ")) {
					t.Errorf("no command printed %q", line)
				}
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

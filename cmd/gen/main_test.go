package main

import (
	"errors"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/corral/corral/internal/fixture"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"gen": main, "evalb": main}) }

// TestScripts runs the command tests.
func TestScripts(t *testing.T) { runScripts(t, "testdata/script") }

// runScripts runs the scripts in a folder. In them, $REPO is the repository's root.
func runScripts(t *testing.T, folder string) {
	testscript.Run(t, testscript.Params{
		Dir:           folder,
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", fixture.Path(t, "."))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "row": row, "site": inSite, "append": appendLine, "expand": expand,
		},
	})
}

// exits is the script command "exits CODE COMMAND…". The command must end with that code, or with one of several
// joined by "|".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if !slices.Contains(strings.Split(args[0], "|"), strconv.Itoa(code)) {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// Package folder replaces the generated files of a folder all together, and
// leaves every other file in it alone.
//
// New files are first written to a hidden staging folder inside it, so a build
// that fails or is killed has changed nothing. They then take their places by
// a few renames, which are undone if one fails. A ledger lists the files that
// a build wrote; only those are ever replaced or removed. The ledger is a plain
// file that a bad merge can spoil, so it is never believed about an input.
//
// [ReplaceFile] and [WriteFiles] do the like for single files, without a ledger.
package folder

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"github.com/corral/corral/internal/problem"
)

const stagePrefix = ".corral-staging-"

// Put adds a file, named by a relative path with slashes. Several goroutines
// may call it at once.
type Put func(name string, data []byte) error

// Replace makes the files that fill puts the generated contents of dir.
// It neither changes nor removes any of the files that inputPaths names.
func Replace(dir string, inputPaths []string, fill func(Put) error) error {
	// While caught, a signal ends the staging in good order and cannot cut the renames short.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	_, absent := os.Stat(dir)
	err := replace(ctx, dir, findInputs(inputPaths), fill)
	if err != nil && absent != nil {
		_ = os.Remove(dir) // only if it is empty
	}
	return explain(dir, err)
}

func replace(ctx context.Context, dir string, spared inputs, fill func(Put) error) error {
	stage, err := newStage(dir, spared)
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)
	root, err := os.OpenRoot(stage)
	if err != nil {
		return err
	}
	defer root.Close()
	var mutex sync.Mutex
	fresh := set{}
	err = fill(func(name string, data []byte) error {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		mutex.Lock()
		fresh[name] = true
		mutex.Unlock()
		return writeBelow(root, name, data)
	})
	if err != nil || ctx.Err() != nil {
		return cmp.Or(err, ctx.Err())
	}
	return commit(dir, stage, fresh, spared)
}

// newStage makes a staging folder, and clears away those of killed builds.
func newStage(dir string, spared inputs) (string, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	for _, entry := range entries {
		old := filepath.Join(dir, entry.Name())
		if entry.IsDir() && strings.HasPrefix(entry.Name(), stagePrefix) && !spared.within(old) {
			// The rename makes a build that still runs there fail as a whole.
			if os.Rename(old, old+"x") == nil {
				_ = os.RemoveAll(old + "x")
			}
		}
	}
	return os.MkdirTemp(dir, stagePrefix)
}

// writeBelow writes a file, and first makes its folder if that turns out to be missing.
func writeBelow(root *os.Root, name string, data []byte) error {
	err := root.WriteFile(name, data, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		err = root.MkdirAll(filepath.Dir(name), 0o777)
		if err == nil {
			err = root.WriteFile(name, data, 0o666)
		}
	}
	return err
}

// explain words an error of the system for the user.
func explain(target string, err error) error {
	if errors.Is(err, context.Canceled) {
		return problem.Problem{File: target, Cause: "interrupted; nothing was changed"}
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return problem.Problem{
			File: target, Cause: "cannot be written: " + errno.Error() + "; nothing was changed",
			Fix: "mend that, or write somewhere else",
		}
	}
	return err
}

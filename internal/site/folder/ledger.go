package folder

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	ledgerName = ".corral-files"
	ledgerHead = "# The files that Corral wrote here. It replaces or removes no others.\n"
)

// A set holds relative paths with slashes.
type set map[string]bool

// folders returns every folder that leads to a file of the set.
func (s set) folders() set {
	out := set{}
	for name := range s {
		for dir := path.Dir(name); dir != "." && !out[dir]; dir = path.Dir(dir) {
			out[dir] = true
		}
	}
	return out
}

func union(a, b set) set {
	out := maps.Clone(a)
	maps.Copy(out, b)
	return out
}

// readLedger returns the files that earlier builds wrote. No build writes a
// hidden file, so a line that names one, or leaves the folder, is not believed.
func readLedger(dir string) (set, error) {
	text, err := os.ReadFile(filepath.Join(dir, ledgerName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	names := set{}
	for line := range strings.Lines(string(text)) {
		name := strings.TrimSpace(line)
		if fs.ValidPath(name) && name[0] != '#' && name != "CNAME" && !strings.Contains("/"+name, "/.") {
			names[name] = true
		}
	}
	return names, nil
}

func ledgerText(names set) []byte {
	return []byte(ledgerHead + strings.Join(slices.Sorted(maps.Keys(names)), "\n") + "\n")
}

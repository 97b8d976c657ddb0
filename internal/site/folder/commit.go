package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/corral/corral/internal/problem"
)

// A move is a rename, or an exchange of two names that both exist.
type move struct {
	from, to string
	exchange bool
}

func (m move) do() error {
	if m.exchange {
		return exchange(m.from, m.to)
	}
	return os.Rename(m.from, m.to)
}

func (m move) undo() error { return move{m.to, m.from, m.exchange}.do() }

// A plan is the moves that turn the old site into the new one. A folder that
// holds only generated files moves as one.
type plan struct {
	dir, stage             string
	old, oldFolders        set
	arrive, change, depart []move // in this order, so that no page ever links to a file that is not there
	clashes                []string
}

func commit(dir, stage string, fresh set, spared inputs) error {
	old, err := readLedger(dir)
	if err != nil {
		return err
	}
	touched := union(old, fresh)
	touched[ledgerName] = true
	for _, name := range slices.Sorted(maps.Keys(touched)) {
		if !spared.has(filepath.Join(dir, name)) {
			continue
		}
		if fresh[name] || name == ledgerName {
			return inputInTheWay(filepath.Join(dir, name))
		}
		delete(old, name)
	}
	p := &plan{dir: dir, stage: stage, old: old, oldFolders: old.folders()}
	if err := p.merge("."); err != nil {
		return err
	}
	if len(p.clashes) > 0 {
		return p.clash()
	}
	// Until the last move the ledger lists both sites, so a build can follow a crash at any point.
	_, noLedger := os.Lstat(filepath.Join(dir, ledgerName))
	first := move{filepath.Join(stage, ".both"), filepath.Join(dir, ledgerName), noLedger == nil}
	last := move{filepath.Join(stage, ".new"), first.to, true}
	err = errors.Join(os.WriteFile(first.from, ledgerText(union(old, fresh)), 0o666),
		os.WriteFile(last.from, ledgerText(fresh), 0o666))
	if err != nil {
		return err
	}
	return apply(slices.Concat([]move{first}, p.arrive, p.change, p.depart, []move{last}))
}

// apply makes all the moves or none.
func apply(moves []move) error {
	for i, m := range moves {
		if err := m.do(); err != nil {
			for _, done := range slices.Backward(moves[:i]) {
				err = errors.Join(err, done.undo())
			}
			return err
		}
	}
	return nil
}

// merge plans the moves within one folder that exists in the site.
func (p *plan) merge(folder string) error {
	present, err := os.ReadDir(filepath.Join(p.dir, folder))
	if err != nil {
		return err
	}
	wanted, err := os.ReadDir(filepath.Join(p.stage, folder))
	if err != nil && (folder == "." || !errors.Is(err, fs.ErrNotExist)) {
		return err
	}
	seen := set{}
	for _, entry := range wanted {
		seen[entry.Name()] = true
		if err := p.bring(path.Join(folder, entry.Name()), entry.IsDir()); err != nil {
			return err
		}
	}
	for _, entry := range present {
		if !seen[entry.Name()] {
			if err := p.drop(path.Join(folder, entry.Name()), entry.IsDir()); err != nil {
				return err
			}
		}
	}
	return nil
}

// bring plans how a staged file or folder takes its place.
func (p *plan) bring(name string, isDir bool) error {
	m := move{from: filepath.Join(p.stage, name), to: filepath.Join(p.dir, name)}
	there, err := os.Lstat(m.to)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		p.arrive = append(p.arrive, m)
	case err != nil:
		return err
	case p.generated(name):
		m.exchange = true
		p.change = append(p.change, m)
	case isDir && there.IsDir():
		return p.merge(name)
	default:
		p.clashes = append(p.clashes, name)
	}
	return nil
}

// drop plans the removal of what is generated in a file or folder that the new site lacks.
func (p *plan) drop(name string, isDir bool) error {
	if p.generated(name) {
		bin := filepath.Join(p.stage, fmt.Sprintf(".old%d", len(p.depart)))
		p.depart = append(p.depart, move{from: filepath.Join(p.dir, name), to: bin})
	} else if isDir && p.oldFolders[name] {
		return p.merge(name)
	}
	return nil
}

// generated reports whether a build wrote a file, or all that a folder holds.
func (p *plan) generated(name string) bool {
	if !p.old[name] && !p.oldFolders[name] {
		return false
	}
	return filepath.WalkDir(filepath.Join(p.dir, name), func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		relative, err := filepath.Rel(p.dir, file)
		relative = filepath.ToSlash(relative)
		if entry.IsDir() && p.oldFolders[relative] || entry.Type().IsRegular() && p.old[relative] {
			return err
		}
		return fs.ErrExist
	}) == nil
}

func (p *plan) clash() error {
	cause := "the site needs this name, but no build wrote what stands there"
	if more := len(p.clashes) - 1; more > 0 {
		cause += fmt.Sprintf(" (nor %d more, such as %s)", more, p.clashes[1])
	}
	const fix = "move it away, or choose another folder with -o"
	return problem.Problem{File: filepath.Join(p.dir, p.clashes[0]), Cause: cause, Fix: fix}
}

// exchangeByRenames stands in where the system cannot exchange two names in one step.
func exchangeByRenames(a, b string) error {
	aside := a + ".aside"
	return apply([]move{{from: b, to: aside}, {from: a, to: b}, {from: aside, to: a}})
}

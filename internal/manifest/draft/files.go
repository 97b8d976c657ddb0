package draft

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

// maxFiles is how many files the folders may hold.
const maxFiles = 20_000

// A file is a gold file or an output.
type file struct {
	path   string // as the user would type it
	name   string // relative to the manifest, with slashes
	depth  int    // how many folders lie between it and its argument; 0 if it is the argument
	format format.Format

	// For an output:
	corpus  *corpus
	pattern string // name, with {corpus} for the corpus's id
	group   string // what it shares with the same parser's outputs on other corpora
}

func (f *file) isNBest() bool { return f.format == format.NBest }

// collect returns the treebanks that the arguments name. A file under both
// the gold and an output belongs to the one that is nearer to it.
func collect(dir, gold string, outputs []string) (golds, parses []*file, problems problem.List) {
	golds, problems = filesAt(dir, gold)
	seen := map[string]bool{}
	for _, output := range outputs {
		files, more := filesAt(dir, output)
		problems = append(problems, more...)
		for _, f := range files {
			i := slices.IndexFunc(golds, func(g *file) bool { return g.name == f.name })
			if seen[f.name] || i >= 0 && golds[i].depth <= f.depth {
				continue
			}
			if i >= 0 {
				golds = slices.Delete(golds, i, i+1)
			}
			seen[f.name] = true
			parses = append(parses, f)
		}
	}
	return slices.DeleteFunc(golds, (*file).isNBest), parses, problems
}

// filesAt returns the file at root, or those below it, that are in a known format.
func filesAt(dir, root string) (files []*file, problems problem.List) {
	err := walk(root, 0, false, func(path string, depth int) {
		files = append(files, &file{path: path, name: relative(dir, path), depth: depth})
	})
	switch {
	case err != nil:
		return nil, problem.List{format.Unreadable(root, err)}
	case len(files) > maxFiles:
		const cause, fix = "this folder holds over 20,000 files", "name the folders that hold the outputs"
		return nil, problem.List{{File: root, Cause: cause, Fix: fix}}
	}
	par.For(len(files), func(i int) { files[i].format = format.Sniff(files[i].path) })
	files = slices.DeleteFunc(files, func(f *file) bool {
		unknown := f.format == format.Unknown || f.format == format.Empty
		if unknown && f.depth == 0 {
			_, err := format.Read(f.path, f.path, format.Options{Role: format.Output})
			problems = append(problems, problem.From(err)...)
		} else if unknown {
			problems = append(problems, leftOut(f, "it holds neither trees nor dependencies"))
		}
		return unknown
	})
	if len(files) == 0 && !problems.Has(problem.Error) {
		problems = problem.List{{File: root, Cause: "no file here holds trees or dependencies", Fix: "check the path"}}
	}
	return files, problems
}

// walk visits the regular files at or below path in name order. It follows a link
// to a folder unless it has come through one already, and so cannot go in circles.
func walk(path string, depth int, throughLink bool, visit func(path string, depth int)) error {
	info, err := os.Stat(path)
	if err == nil && info.Mode().IsRegular() {
		visit(path, depth)
	}
	if err != nil || !info.IsDir() {
		return err
	}
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		below := filepath.Join(path, entry.Name())
		target, broken := os.Stat(below)
		if broken != nil && !entry.IsDir() || manifest.IsClutter(entry.Name()) {
			continue
		}
		isLink := !entry.IsDir() && target.IsDir()
		if err == nil && !(isLink && throughLink) {
			err = walk(below, depth+1, throughLink || isLink, visit)
		}
	}
	return err
}

// relative returns a path as seen from dir. An absolute one that lies outside dir stays so.
func relative(dir, path string) string {
	base, _ := filepath.Abs(dir)
	whole, _ := filepath.Abs(path)
	name, err := filepath.Rel(base, whole)
	if err == nil && (filepath.IsLocal(name) || !filepath.IsAbs(path)) {
		return filepath.ToSlash(name)
	}
	return filepath.ToSlash(whole)
}

// A fingerprint is the runs of characters at the start of a file's text, however that is split into words.
type fingerprint map[string]bool

func (f *file) fingerprint() fingerprint {
	const sampleBytes, characters, runLength = 64 << 10, 1500, 8
	stream, err := format.OpenText(f.path, f.path)
	if err != nil {
		return nil
	}
	defer stream.Close()
	start, _ := io.ReadAll(io.LimitReader(stream, sampleBytes))
	sample, err := format.Parse(start, f.path, format.Output)
	if err != nil {
		return nil
	}
	var words []tree.Sym
	for _, t := range sample.Trees {
		words = append(words, t.Clean().Words...)
	}
	for _, written := range sample.Discontinuous {
		t := written.Clean()
		words = append(words, t.InSentenceOrder(nil, t.Nested.Words)...)
	}
	for _, s := range sample.Sentences {
		words = append(words, s.Forms()...)
	}
	var text []rune
	for i := 0; i < len(words) && len(text) < characters; i++ {
		text = append(text, []rune(strings.ToLower(align.Characters.Of(words[i]).String()))...)
	}
	runs, length := fingerprint{}, min(runLength, len(text))
	for i := 0; i+length <= len(text); i++ {
		runs[string(text[i:i+length])] = true
	}
	return runs
}

// similarity returns the share of the smaller fingerprint that the other holds too.
func (p fingerprint) similarity(other fingerprint) float64 {
	shared := 0
	for run := range p {
		if other[run] {
			shared++
		}
	}
	return float64(shared) / float64(max(1, min(len(p), len(other))))
}

// sentences counts the sentences of files.
func sentences(files ...*file) (n int) {
	for _, f := range files {
		read, err := format.Read(f.path, f.path, format.Options{Role: format.Output})
		if err == nil {
			n += read.Len()
		}
	}
	return n
}

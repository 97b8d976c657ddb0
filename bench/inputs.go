//go:build linux

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/tree"
)

// genres are the corpora of the GUM studies.
var genres = []string{"news", "academic", "bio", "voyage", "interview", "court"}

func inStudy(name string) string { return filepath.Join(os.Getenv(reference), "studies", name) }

// each returns the pattern with every name in place of its asterisk.
func each(pattern string, names ...string) []string {
	var paths []string
	for _, name := range names {
		paths = append(paths, strings.ReplaceAll(pattern, "*", name))
	}
	return paths
}

// write makes a scratch file. Inputs are streamed, since a child's peak memory
// starts from that of this process.
func (b *bench) write(fill func(w io.Writer)) string {
	file, err := os.Create(b.scratch(".txt"))
	check(err)
	w := bufio.NewWriter(file)
	fill(w)
	check(w.Flush())
	check(file.Close())
	return file.Name()
}

func text(path string) []byte {
	content, err := format.ReadText(path, path)
	check(err)
	return content
}

// joined unpacks and joins files, some times over.
func (b *bench) joined(times int, paths ...string) string {
	return b.write(func(w io.Writer) {
		for range times {
			for _, path := range paths {
				_, _ = w.Write(text(path))
			}
		}
	})
}

// trees joins files of trees some times over, one tree to a line under TOP, as
// the peers need. Every so many trees in a row become one long sentence.
func (b *bench) trees(times, perSentence int, paths ...string) string {
	var once bytes.Buffer
	for _, path := range paths {
		file, err := format.Read(path, path, format.Options{Role: format.Output})
		check(err)
		for i := 0; i < len(file.Trees); i += perSentence {
			top := &tree.Branch{Label: tree.Intern("TOP")}
			for _, t := range file.Trees[i:min(len(file.Trees), i+perSentence)] {
				if !t.Failed() {
					top.Kids = append(top.Kids, t.Clean().Branches().Kids...)
				}
			}
			once.WriteString(top.Tree().String() + "\n")
		}
	}
	return b.write(func(w io.Writer) {
		for range times {
			_, _ = w.Write(once.Bytes())
		}
	})
}

// answers returns a file with a tree to a line as a language model's answers, in JSON Lines.
func (b *bench) answers(path string) string {
	type record struct {
		ID       int    `json:"id"`
		Response string `json:"response"`
	}
	return b.write(func(w io.Writer) {
		id := 0
		for line := range bytes.Lines(text(path)) {
			check(json.NewEncoder(w).Encode(record{id, "Here is the parse:\n```\n" + string(line) + "```"}))
			id++
		}
	})
}

// longLists repeats the candidates of Charniak n-best lists, as Berkeley k-best lists.
func (b *bench) longLists(times int, path string) string {
	return b.write(func(w io.Writer) {
		for list := range bytes.SplitSeq(bytes.TrimSpace(text(path)), []byte("\n\n")) {
			for range times {
				for line := range bytes.SplitSeq(list, []byte("\n")) {
					if bytes.HasPrefix(line, []byte("(")) {
						_, _ = io.WriteString(w, string(line)+"\n")
					}
				}
			}
			_, _ = io.WriteString(w, "\n")
		}
	})
}

func (b *bench) manifest(lines ...string) string {
	return b.write(func(w io.Writer) { _, _ = io.WriteString(w, strings.Join(lines, "\n")+"\n") })
}

// variant returns a copy of a study's manifest in which only the listed analyses
// are on, in a folder of links to the study's files.
func (b *bench) variant(manifest, analyses string) string {
	from, err := filepath.Abs(filepath.Dir(manifest))
	check(err)
	dir := b.scratch("")
	check(os.Mkdir(dir, 0o755))
	entries, err := os.ReadDir(from)
	check(err)
	for _, entry := range entries {
		check(os.Symlink(filepath.Join(from, entry.Name()), filepath.Join(dir, entry.Name())))
	}
	path := filepath.Join(dir, "variant.yaml")
	rest := regexp.MustCompile(`(?m)^analyses:.*(\n +.*)*`).ReplaceAll(text(manifest), nil)
	check(os.WriteFile(path, append(rest, "\nanalyses: ["+analyses+"]\n"...), 0o644))
	return path
}

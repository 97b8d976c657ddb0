// Package draft writes a first manifest for files that a user points at. It
// tells gold from outputs by the arguments, formats by content, and which
// output is for which corpus by name or else by text.
package draft

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/problem"
)

// A Draft is the text of a manifest, with what it came to hold.
type Draft struct {
	Text             []byte
	Corpora, Parsers int
	Notes            problem.List // on the files that were left out
}

// New drafts the manifest that is to stand at path. The gold and each output
// is a file or a folder. The error is a problem.List.
func New(path, gold string, outputs []string) (*Draft, error) {
	golds, parses, problems := collect(filepath.Dir(path), gold, outputs)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	corpora := corporaOf(golds)
	problems = append(problems, pair(corpora, parses)...)
	parses = slices.DeleteFunc(parses, func(f *file) bool { return f.corpus == nil })
	parsers := parsersOf(parses)
	if len(parsers) == 0 {
		return nil, append(problems, problem.Problem{Cause: "no output is for any of the gold files", Fix: "give the gold first, and then parsers' outputs on its sentences"})
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	for _, f := range parses {
		if f.format == format.NBest && !slices.ContainsFunc(parsers, func(p *parser) bool { return slices.Contains(p.lists, f) }) {
			problems = append(problems, leftOut(f, "it is an n-best list, and no output has the same name"))
		}
	}
	corpora = joined(corpora, parses)
	corpora = slices.DeleteFunc(corpora, func(c *corpus) bool {
		unused := !slices.ContainsFunc(parses, func(f *file) bool { return f.corpus == c })
		if unused {
			problems = append(problems, leftOut(c.files()[0], "no output is for it"))
		}
		return unused
	})
	d := &Draft{Text: render(corpora, parsers), Corpora: len(corpora), Parsers: len(parsers), Notes: problems}
	_, err := manifest.Parse(d.Text, path, manifest.Names{}) // A draft uses none of the names.
	return d, err
}

func leftOut(f *file, why string) problem.Problem {
	return problem.Problem{Severity: problem.Note, File: f.path, Cause: fmt.Sprintf("left out, since %s", why)}
}

// A corpus is gold files under one id.
type corpus struct {
	id                  string
	trees, dependencies []*file
}

func (c *corpus) files() []*file { return slices.Concat(c.trees, c.dependencies) }

// gold returns the corpus's files of the same kind as f.
func (c *corpus) gold(f *file) *[]*file {
	if f.format.Dependencies() {
		return &c.dependencies
	}
	return &c.trees
}

// corporaOf makes a corpus of each gold file, but one of trees and dependencies whose names differ only in their extensions.
func corporaOf(golds []*file) []*corpus {
	var corpora []*corpus
	var paths [][]string
	for _, f := range golds {
		path := nameParts(f.name)
		i := slices.IndexFunc(paths, func(other []string) bool { return slices.Equal(other, path) })
		if i < 0 || len(*corpora[i].gold(f)) > 0 {
			i, corpora, paths = len(corpora), append(corpora, &corpus{}), append(paths, path)
		}
		*corpora[i].gold(f) = []*file{f}
	}
	for i, id := range shortNames(paths, "test") {
		corpora[i].id = id
	}
	return corpora
}

// A parser is outputs whose paths differ only in the corpus.
type parser struct {
	id             string
	outputs, lists []*file
}

func parsersOf(parses []*file) []*parser {
	var parsers []*parser
	var paths [][]string
	find := func(f *file, fits func(*parser) bool) int {
		path := nameParts(f.family)
		for i, p := range parsers {
			if slices.Equal(paths[i], path) && fits(p) {
				return i
			}
		}
		return -1
	}
	lacks := func(files []*file, c *corpus) bool {
		return !slices.ContainsFunc(files, func(f *file) bool { return f.corpus == c })
	}
	for _, f := range parses {
		if f.format == format.NBest {
			continue
		}
		i := find(f, func(p *parser) bool {
			return lacks(p.outputs, f.corpus) && p.outputs[0].format.Dependencies() == f.format.Dependencies()
		})
		if i < 0 {
			i, parsers, paths = len(parsers), append(parsers, &parser{}), append(paths, nameParts(f.family))
		}
		parsers[i].outputs = append(parsers[i].outputs, f)
	}
	for _, f := range parses {
		if i := find(f, func(p *parser) bool { return lacks(p.lists, f.corpus) && !lacks(p.outputs, f.corpus) }); i >= 0 && f.format == format.NBest {
			parsers[i].lists = append(parsers[i].lists, f)
		}
	}
	for i, id := range shortNames(paths, "parser") {
		parsers[i].id = id
	}
	return parsers
}

// Package draft is the work of gen init: it writes a first manifest for the files that a user points at.
//
// The arguments tell gold from outputs, and a file's content tells its format (files.go). Each gold file
// becomes a corpus. An output belongs to the corpus whose id is in its path, or else to the one whose text
// it starts with (match.go). Outputs whose paths differ only in the corpus are one parser's. The ids come
// from the paths (names.go).
package draft

import (
	"path/filepath"
	"slices"

	"github.com/corral/corral/internal/list"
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
	if problems.Has(problem.Error) {
		return nil, problems
	}
	corpora := corporaOf(golds)
	problems = append(problems, matchCorpora(corpora, parses)...)
	parses = slices.DeleteFunc(parses, func(f *file) bool { return f.corpus == nil })
	parsers := parsersOf(parses)
	if len(parsers) == 0 {
		return nil, append(problems, problem.Problem{
			Cause: "no output is for any of the gold files",
			Fix:   "give the gold first, and then parsers' outputs on its sentences",
		})
	}
	if problems.Has(problem.Error) {
		return nil, problems
	}
	for _, f := range addLists(parsers, parses) {
		problems = append(problems, leftOut(f, "it is an n-best list, and no output has the same name"))
	}
	var used []*corpus
	for _, c := range joinedIfOne(corpora, parses) {
		if covers(parses, c) {
			used = append(used, c)
		} else {
			problems = append(problems, leftOut(c.files()[0], "no output is for it"))
		}
	}
	d := &Draft{Text: render(used, parsers), Corpora: len(used), Parsers: len(parsers), Notes: problems}
	_, err := manifest.Parse(d.Text, path, manifest.Names{}) // A draft uses none of the names.
	return d, err
}

func leftOut(f *file, why string) problem.Problem {
	return problem.Problem{Severity: problem.Note, File: f.path, Cause: "left out, since " + why}
}

// A corpus is gold files under one id.
type corpus struct {
	id                  string
	parts               []string // the nameParts of its files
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

// covers reports whether one of the outputs is for the corpus.
func covers(outputs []*file, c *corpus) bool {
	return slices.ContainsFunc(outputs, func(f *file) bool { return f.corpus == c })
}

// corporaOf makes a corpus of each gold file. A file of trees and one of dependencies
// share a corpus if their names differ only in their extensions.
func corporaOf(golds []*file) (corpora []*corpus) {
	for _, f := range golds {
		parts := nameParts(f.name)
		i := slices.IndexFunc(corpora, func(c *corpus) bool { return slices.Equal(c.parts, parts) })
		if i < 0 || len(*corpora[i].gold(f)) > 0 {
			i = len(corpora)
			corpora = append(corpora, &corpus{parts: parts})
		}
		*corpora[i].gold(f) = []*file{f}
	}
	for i, id := range shortNames(list.Map(corpora, func(c *corpus) []string { return c.parts }), "test") {
		corpora[i].id = id
	}
	return corpora
}

// A parser is outputs whose paths differ only in the corpus.
type parser struct {
	id             string
	parts          []string // the nameParts that its files share
	outputs, lists []*file
}

// parsersOf gives each output to a parser. It passes over n-best lists.
func parsersOf(parses []*file) (parsers []*parser) {
	for _, f := range list.Without(parses, (*file).isNBest) {
		parts := nameParts(f.group)
		i := slices.IndexFunc(parsers, func(p *parser) bool {
			sameKind := p.outputs[0].format.Dependencies() == f.format.Dependencies()
			return slices.Equal(p.parts, parts) && sameKind && !covers(p.outputs, f.corpus)
		})
		if i < 0 {
			i = len(parsers)
			parsers = append(parsers, &parser{parts: parts})
		}
		parsers[i].outputs = append(parsers[i].outputs, f)
	}
	for i, id := range shortNames(list.Map(parsers, func(p *parser) []string { return p.parts }), "parser") {
		parsers[i].id = id
	}
	return parsers
}

// addLists gives each n-best list to the parser whose output has the same name, and returns those that are left.
func addLists(parsers []*parser, parses []*file) (left []*file) {
	for _, f := range list.Filter(parses, (*file).isNBest) {
		i := slices.IndexFunc(parsers, func(p *parser) bool {
			return slices.Equal(p.parts, nameParts(f.group)) && covers(p.outputs, f.corpus) && !covers(p.lists, f.corpus)
		})
		if i < 0 {
			left = append(left, f)
		} else {
			parsers[i].lists = append(parsers[i].lists, f)
		}
	}
	return left
}

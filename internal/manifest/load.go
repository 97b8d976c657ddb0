package manifest

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/spell"
)

// DefaultName is the manifest that commands read unless given another.
const DefaultName = "experiments.yaml"

const (
	maxBytes = 4 << 20        // the size of the largest manifest
	topLevel = "the manifest" // what messages call the outermost mapping
)

// A document is a manifest as it is written.
type document struct {
	Corpora    []corpusEntry     `doc:"The test sets. An entry without an id stands for all that {corpus} finds."`
	Parsers    []parserEntry     `doc:"The systems. An entry without an id stands for all that {parser} finds."`
	Frameworks []frameworkEntry  `doc:"Other ways of bracketing the same sentences."`
	Groups     mapping[[]string] `doc:"Maps a group's name to corpus ids, which may hold * and ?."`
	Notes      mapping[File]     `doc:"Maps a page's name, or a parser's or corpus's id, to a Markdown file."`

	Constructions mapping[either[string, constructionEntry]] `doc:"Maps an id to a pattern to score."`
	Slices        mapping[sliceEntry]                        `doc:"Maps a name to a way of dividing sentences."`

	Manifest
}

// A loader decodes a document, and then completes the Manifest in it.
type loader struct {
	disk
	names Names
	shape shape
	doc   document
	m     *Manifest // within doc

	places     map[any]place         // by the address of a field or an entry
	homes      map[string]string     // by key, where it belongs
	merged     map[*yaml.Node][]pair // by mapping
	values     int                   // how many have been decoded
	references []reference

	corpora, parsers, frameworks roster

	problems problem.List
	seen     map[problem.Problem]bool // A pattern or a grid would otherwise repeat its faults.
}

// A reference is a use of an id, to be checked once all ids are known.
type reference struct {
	kind, id string
	line     int
}

func newLoader(path string, names Names) *loader {
	l := &loader{
		disk: newDisk(filepath.Dir(path)), names: names, doc: document{Manifest: *Default()},
		places: map[any]place{}, homes: map[string]string{}, merged: map[*yaml.Node][]pair{},
		corpora: roster{kind: "corpus"}, parsers: roster{kind: "parser"}, frameworks: roster{kind: "framework"},
		seen: map[problem.Problem]bool{},
	}
	l.m = &l.doc.Manifest
	l.m.File, l.m.Dir = filepath.Base(path), l.dir
	l.shape = l.shapeOf(reflect.TypeFor[document](), "", "at the top level")
	return l
}

func (l *loader) add(p problem.Problem) {
	if !l.seen[p] {
		l.seen[p] = true
		l.problems = append(l.problems, p)
	}
}

func (l *loader) fail(line int, fix, cause string, args ...any) {
	l.add(problem.Problem{Line: line, Cause: fmt.Sprintf(cause, args...), Fix: fix})
}

func (l *loader) warn(line int, fix, cause string, args ...any) {
	l.add(problem.Problem{Severity: problem.Warning, Line: line, Cause: fmt.Sprintf(cause, args...), Fix: fix})
}

// Load reads the manifest at path, or the one of the default name in that folder, and finds its files.
// The error is a problem.List of all its faults.
func Load(path string, names Names) (*Manifest, error) {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		path = filepath.Join(path, DefaultName)
	}
	if path != format.Stdin && !exists(path) {
		fix := "check the path, or write one with gen init GOLD OUTPUT"
		for _, near := range []string{strings.TrimSuffix(path, ".yaml") + ".yml", path + ".yaml", path + ".txt"} {
			if isFile(near) {
				fix = "did you mean " + near + "? Name it on the command line"
			}
		}
		return nil, problem.List{{File: path, Cause: "there is no such manifest", Fix: fix}}
	}
	text, err := format.ReadText(path, path)
	if err != nil {
		return nil, problem.From(err)
	}
	return Parse(text, path, names)
}

// Parse is Load on the text of a manifest that stands, or would stand, at path.
func Parse(text []byte, path string, names Names) (*Manifest, error) {
	l := newLoader(path, names)
	l.load(text)
	slices.SortStableFunc(l.problems, func(a, b problem.Problem) int { return cmp.Compare(a.Line, b.Line) })
	if !l.problems.Has(problem.Error) {
		path = l.m.File // Warnings reach the site, where no absolute path may stand.
	}
	for i := range l.problems {
		l.problems[i].File = path
	}
	if l.problems.Has(problem.Error) {
		return nil, l.problems
	}
	m := *l.m
	m.Warnings = l.problems
	return &m, nil
}

func (l *loader) load(text []byte) {
	detected := format.Detect(text)
	if (detected == format.Penn || detected == format.CoNLLX) && !bytes.Contains(text, []byte("corpora:")) {
		l.fail(0, "score it with gen score GOLD OUTPUT, or write a manifest with gen init GOLD OUTPUT",
			"this file holds parses, where a manifest is due")
		return
	}
	if len(text) > maxBytes {
		l.fail(0, "name the YAML file that lists corpora and parsers", "at over 4 MiB, this is too large for a manifest")
		return
	}
	root := l.parseYAML(text)
	if root == nil || !l.read(l.shape, root, topLevel, reflect.ValueOf(&l.doc).Elem()) || l.values > maxValues {
		return
	}
	l.m.Title = cmp.Or(l.m.Title, Default().Title)
	l.readCorpora()
	l.readScoring()
	l.readFrameworks()
	l.readParsers()
	l.readNotes()
	l.readConstructions()
	l.readSlices()
	for _, ref := range l.references {
		for _, r := range []*roster{&l.corpora, &l.parsers, &l.frameworks} {
			if r.kind == ref.kind {
				l.require(r, ref.id, ref.line)
			}
		}
	}
	if !l.problems.Has(problem.Error) {
		l.m.tellFilesApart()
		l.checkFiles()
	}
}

// readScoring checks the keys under scoring against each other and the corpora.
func (l *loader) readScoring() {
	s := &l.m.Scoring
	if l.at(&s.Prm).given() && s.Preset != Default().Scoring.Preset {
		l.fail(l.at(&s.Prm).line, "remove one",
			"scoring cannot have both prm and preset, for each sets all the rules for brackets")
	}
	ranking := map[string]string{} // by structure
	for _, metric := range s.RankBy {
		structure := l.names.Structure[metric]
		if ranking[structure] != "" {
			l.fail(l.at(&s.RankBy).line, "keep one",
				"%s and %s would both rank the same parsers", ranking[structure], metric)
		}
		ranking[structure] = metric
	}

	if s.AveragesGroups() {
		l.checkGroupsToAverage(l.at(&s.Average).line)
	}

	punctuation, line := &s.Punctuation, l.at(&s.Punctuation).line
	if punctuation.Tags != nil {
		punctuation.Rule = "tags"
	} else if punctuation.Rule == "default" {
		punctuation.Rule = ""
	}
	switch {
	case punctuation.Rule == "" || slices.ContainsFunc(l.m.Corpora, func(c Corpus) bool { return c.Dependencies != nil }):
	case s.Prm.Path != "":
		l.warn(line, "name the tags under DELETE_LABEL in that file",
			"punctuation has no effect on trees under a .prm file")
	case punctuation.Rule == "form":
		l.warn(line, "list the gold's punctuation tags", "punctuation: form has no effect on trees, where tags decide")
	}
}

func (l *loader) readNotes() {
	l.m.Notes = map[string]File{}
	for _, note := range l.doc.Notes {
		name := note.Key
		if !l.parsers.has(name) && !l.corpora.has(name) {
			name = spelling(name, l.names.Pages)
		}
		if name == "" && !l.corpora.inDoubt && !l.parsers.inDoubt {
			known := slices.Concat(l.names.Pages, l.parsers.ids, l.corpora.ids)
			l.fail(note.Line, spell.Fix(note.Key, known), "there is no page, parser or corpus %q", note.Key)
		}
		l.m.Notes[name] = note.Value
	}
}

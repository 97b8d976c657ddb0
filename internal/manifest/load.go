package manifest

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/corral/corral/internal/format"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/spell"
)

// DefaultName is the manifest that commands read unless given another.
const DefaultName = "experiments.yaml"

// maxBytes is the size of the largest manifest.
const maxBytes = 4 << 20

// Default returns a manifest without corpora or parsers, with every setting at its default.
func Default() *Manifest {
	return &Manifest{
		Dir:     ".",
		Title:   "Parser evaluation",
		Scoring: Scoring{Preset: "collins"},
		Analyses: Analyses{
			Off:          map[string]bool{},
			Significance: Significance{Resamples: 10_000, Seed: 1},
			Bias:         Bias{Rounds: 300, MaxNodes: 4, MinSupport: 5, Words: 100, Seed: 1},
			Sentences:    Sentences{Drawings: 20_000},
		},
	}
}

// A loader fills in a Manifest from checked YAML.
type loader struct {
	faults
	disk
	m    *Manifest
	root *value

	// These are set once a faulty entry may hide an id, so that a use of the id is no second error.
	corporaInDoubt, frameworksInDoubt, parsersInDoubt bool
}

// Load reads the manifest at path, or the one of the default name in that
// folder, and finds its files. The error is a problem.List of all its faults.
func Load(path string) (*Manifest, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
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
	return Parse(text, path)
}

// Parse is Load on the text of a manifest that stands, or would stand, at path.
func Parse(text []byte, path string) (*Manifest, error) {
	l := &loader{disk: disk{filepath.Dir(path), map[string][]string{}}, m: Default()}
	l.m.File, l.m.Dir = filepath.Base(path), l.dir
	if f := format.Detect(text); (f == format.Penn || f == format.CoNLLX) && !bytes.Contains(text, []byte("corpora:")) {
		l.fail(0, "score it with gen score GOLD OUTPUT, or write a manifest with gen init GOLD OUTPUT", "this file holds parses, where a manifest is due")
	} else if len(text) > maxBytes {
		l.fail(0, "name the YAML file that lists corpora and parsers", "at over 4 MiB, this is too large for a manifest")
	} else if document := parse(text, &l.faults); document != nil {
		if l.root = check(document, &l.faults); l.root.sound() {
			l.read()
		}
	}

	problems := l.problems
	slices.SortStableFunc(problems, func(a, b problem.Problem) int { return cmp.Compare(a.Line, b.Line) })
	failed := problems.Has(problem.Error)
	for i := range problems {
		problems[i].File = l.m.File // warnings reach the site, where no absolute path may stand
		if failed {
			problems[i].File = path
		}
	}
	if failed {
		return nil, problems
	}
	l.m.Warnings = problems
	return l.m, nil
}

func (l *loader) read() {
	m := l.m
	m.Title = l.root.get("title").textOr(m.Title)
	m.Authors = l.root.get("authors").texts()
	m.Intro = l.oneFile(l.root.get("intro"))
	l.readScoring(l.root.get("scoring"))
	l.readCorpora()
	l.checkPunctuation(l.root.get("scoring").get("punctuation"))
	l.readFrameworks()
	l.readParsers()
	l.readAnalyses(l.root.get("analyses"))
	l.checkGoldID()
	l.readNotes()
}

// checkGoldID refuses a parser called gold where results.tsv gives that name to a converter's own scores.
func (l *loader) checkGoldID() {
	hasCeiling := func(c Corpus) bool { return c.Scheme == "stanford" && c.Trees != nil && c.Dependencies != nil }
	converts := len(l.m.Frameworks) > 0 && !l.m.Analyses.Off["frameworks"] ||
		slices.ContainsFunc(l.m.Corpora, hasCeiling) && !l.m.Analyses.Off["stanford"]
	if i := slices.Index(l.parserIDs(), "gold"); i >= 0 && converts {
		l.fail(l.m.Parsers[i].Line, "give it another id, or rename the folder that a pattern finds; its name may stay",
			`the id "gold" is taken in this study, for the scores of the converted gold trees`)
	}
}

func (l *loader) readNotes() {
	ids := slices.Concat(l.parserIDs(), l.corpusIDs())
	var pages []string
	for kind := page.Overview; kind <= page.Methods; kind++ {
		pages = append(pages, strings.ToLower(kind.String()))
	}
	l.m.Notes = map[string]File{}
	for _, e := range l.root.get("notes").all() {
		name := e.key
		if !slices.Contains(ids, name) {
			name = strings.ToLower(name)
			if !slices.Contains(pages, name) && !l.corporaInDoubt && !l.parsersInDoubt {
				l.fail(e.line, spell.Fix(e.key, slices.Concat(pages, ids)), "there is no page, parser or corpus %q", e.key)
			}
		}
		l.m.Notes[name] = l.oneFile(e.value)
	}
}

func (l *loader) corpusIDs() []string {
	return idsOf(l.m.Corpora, func(c Corpus) string { return c.ID })
}

func (l *loader) parserIDs() []string {
	return idsOf(l.m.Parsers, func(p Parser) string { return p.ID })
}

func idsOf[T any](items []T, id func(T) string) []string {
	ids := make([]string, len(items))
	for i, item := range items {
		ids[i] = id(item)
	}
	return ids
}

// isCorpus reports whether a corpus has the id, and records an error if none has.
func (l *loader) isCorpus(id string, line int) bool {
	return l.isAmong(l.corpusIDs(), l.corporaInDoubt, "corpus", id, line)
}

func (l *loader) isAmong(ids []string, inDoubt bool, kind, id string, line int) bool {
	known := slices.Contains(ids, id)
	if !known && !inDoubt {
		l.fail(line, spell.Fix(id, ids), "there is no %s %q", kind, id)
	}
	return known
}

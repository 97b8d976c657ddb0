package manifest

import (
	"cmp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/corral/corral/internal/problem"
)

// A Construction is a pattern on which every parser of its structure is scored.
type Construction struct {
	ID, Name string
	Pattern  string // a sound Tregex pattern or Grew request
	Line     int    // in the manifest
}

// Constructions holds the settings of the analysis of constructions.
type Constructions struct {
	Builtin bool `doc:"false leaves out the built-in suites."`
}

// A constructionEntry is a construction that is written as a mapping.
type constructionEntry struct {
	Name    string `doc:"The name on pages."`
	Pattern string `doc:"A Tregex pattern for trees, or a Grew request for dependencies."`
}

func (l *loader) readConstructions() {
	for i := range l.doc.Constructions {
		item := &l.doc.Constructions[i]
		entry := &item.Value.Many
		c := Construction{ID: item.Key, Name: cmp.Or(entry.Name, item.Key), Line: item.Line}
		c.Pattern = strings.TrimSpace(cmp.Or(item.Value.One, entry.Pattern))
		at := cmp.Or(l.at(&entry.Pattern), l.at(&item.Value))
		switch {
		case at.faulty:
		case !l.checkID(c.ID, c.Line):
		case c.Pattern == "":
			l.fail(c.Line, "give it one, in quotes, as in 'PP > NP'", "the construction %q has no pattern", c.ID)
		default:
			l.checkPattern(c.Pattern, c.ID, at)
			l.m.Constructions = append(l.m.Constructions, c)
		}
	}
}

// checkPattern reports what is wrong with the pattern that stands at a place under the given id.
func (l *loader) checkPattern(text, id string, at place) {
	// YAML takes a bare ! for the start of a tag, and would hand over the rest of the pattern without a word.
	if at.node.Style&yaml.TaggedStyle != 0 {
		l.fail(at.line, "put it in quotes", "the pattern of %q starts with !, which YAML takes for a tag", id)
		return
	}
	structure, err := l.names.Pattern(text)
	if err != nil {
		l.fail(at.line, "", "in the pattern of %q, at %v", id, err)
		return
	}
	hasGold := func(c Corpus) bool {
		return structure == "trees" && c.Trees != nil || structure == "dependencies" && c.Dependencies != nil
	}
	if !slices.ContainsFunc(l.m.Corpora, hasGold) && !l.problems.Has(problem.Error) {
		l.fail(at.line, "write Tregex for trees, as in PP > NP, and Grew for dependencies, as in pattern { V -[obj]-> O }",
			"the pattern of %q is for %s, but no corpus has gold %[2]s", id, structure)
	}
}

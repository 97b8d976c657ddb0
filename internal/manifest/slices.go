package manifest

import (
	"cmp"
	"errors"
	"regexp"
	"regexp/syntax"
	"strings"
)

// A Slicing is a way of dividing the sentences of each corpus into slices. It gives
// each sentence a value, from exactly one of Comment, Files, Pattern and Unseen.
type Slicing struct {
	Name string
	Line int // in the manifest

	Comment string            // the key of a comment of the gold
	Files   map[string]File   // by corpus id: a file with a line for each sentence
	Pattern string            // a sound Tregex pattern or Grew request
	Unseen  map[string][]File // by corpus id: the training data

	Match  *regexp.Regexp // picks the value from the comment or the line; nil takes all of it
	Values []string       // the only values that make slices, in order; nil for all
}

// A sliceEntry is an item of slices as it is written.
type sliceEntry struct {
	Comment string       `doc:"One slice for each value of the gold's comment with this key."`
	File    pathByCorpus `doc:"One slice for each distinct line of a file that has a line for each gold sentence."`
	Pattern string       `doc:"Two slices: the sentences whose gold matches this pattern, and the others."`
	Unseen  []path       `doc:"Slices by the number of a sentence's words that this training data lacks."`
	Match   string       `doc:"A regular expression whose first group picks the value from the comment or line."`
	Values  []string     `doc:"The only values that make slices, in the order of tables."`
}

func (l *loader) readSlices() {
	for i := range l.doc.Slices {
		item := &l.doc.Slices[i]
		if l.at(&item.Value).faulty || !l.checkID(item.Key, item.Line) {
			continue
		}
		if strings.Contains(item.Key, "=") {
			l.fail(item.Line, "choose another", "the name %q holds =, which parts a name from its values", item.Key)
			continue
		}
		if l.checkSliceKeys(&item.Value, item.Key, item.Line) {
			l.m.Slicings = append(l.m.Slicings, l.slicing(&item.Value, item.Key, item.Line))
		}
	}
}

// checkSliceKeys reports whether an entry has one source of values, and only keys that go with it.
func (l *loader) checkSliceKeys(e *sliceEntry, name string, line int) bool {
	var sources []string
	for _, at := range []place{l.at(&e.Comment), l.at(&e.File), l.at(&e.Pattern), l.at(&e.Unseen)} {
		if at.faulty {
			return false
		}
		if at.given() {
			sources = append(sources, at.key)
		}
	}
	isEmpty := strings.TrimSpace(e.Comment+e.Pattern) == "" && pathsIn(e.File) == nil && len(e.Unseen) == 0
	switch {
	case isEmpty:
		l.fail(line, "give it comment, file, pattern or unseen", "nothing says how %q divides the sentences", name)
	case len(sources) > 1:
		l.fail(line, "give each a name of its own", "%q has both %s and %s", name, sources[0], sources[1])
	case (e.Match != "" || e.Values != nil) && (e.Pattern != "" || e.Unseen != nil):
		l.fail(line, "remove them", "match and values go with comment or file, and %q has %s", name, sources[0])
	default:
		return true
	}
	return false
}

func (l *loader) slicing(e *sliceEntry, name string, line int) Slicing {
	s := Slicing{Name: name, Line: line, Pattern: strings.TrimSpace(e.Pattern), Values: e.Values}
	s.Comment = strings.TrimSpace(strings.TrimPrefix(e.Comment, "#"))
	if s.Pattern != "" {
		l.checkPattern(s.Pattern, name, l.at(&e.Pattern))
	}
	if pathsIn(e.File) != nil {
		s.Files = map[string]File{}
		for _, p := range l.byCorpus(&e.File) {
			s.Files[p.corpus] = l.oneFile(p.path, bindings{corpusName: p.corpus})
		}
	}
	if e.Unseen != nil {
		s.Unseen = map[string][]File{}
		for _, id := range l.corpora.ids {
			s.Unseen[id] = l.files(e.Unseen, bindings{corpusName: id})
		}
	}
	if e.Match != "" {
		s.Match = l.expression(e.Match, cmp.Or(l.at(&e.Match).line, line))
	}
	return s
}

// expression compiles a regular expression, or reports what is wrong with it.
func (l *loader) expression(text string, line int) *regexp.Regexp {
	compiled, err := regexp.Compile(text)
	fault, isFaulty := errors.AsType[*syntax.Error](err)
	if isFaulty {
		l.fail(line, "write it in RE2 syntax, in single quotes",
			"match is no regular expression: %s in %s", fault.Code, fault.Expr)
	}
	return compiled
}

package analysis

import (
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/study"
)

// An Entry is a line in the list of analyses.
type Entry struct {
	Name string // under which a manifest can switch it off; "" if none can
	Make func(*Build) Analysis
}

// A Build is a study with the analyses that are switched on.
type Build struct {
	*study.Study
	analyses    []Analysis
	SwitchedOff []string // the names of the others
}

// Others returns the analyses of type T. While an analysis is being made, these
// are the ones before it in the list.
func Others[T any](b *Build) []T {
	var found []T
	for _, a := range b.analyses {
		if t, ok := a.(T); ok {
			found = append(found, t)
		}
	}
	return found
}

// Run reads the study and runs the listed analyses, calling done after each corpus.
func Run(s *study.Study, list []Entry, done func(*study.Corpus)) (*page.Report, error) {
	b := &Build{Study: s}
	for _, entry := range list {
		if s.Manifest.Analyses.Off[entry.Name] {
			b.SwitchedOff = append(b.SwitchedOff, entry.Name)
		} else {
			b.analyses = append(b.analyses, entry.Make(b))
		}
	}
	err := s.Each(func(d *study.Data) {
		par.For(len(b.analyses), func(i int) { b.analyses[i].Observe(d) })
		done(d.Corpus)
	})
	if err != nil {
		return nil, err
	}
	finishers := Others[Finisher](b)
	par.For(len(finishers), func(i int) { finishers[i].Finish() })
	r := &page.Report{Title: s.Manifest.Title, Authors: s.Manifest.Authors}
	for _, a := range b.analyses {
		a.Report(r)
	}
	addNotes(s, r)
	r.Problems = s.Problems()
	return r, r.Problems.Err()
}

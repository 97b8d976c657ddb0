// Package analysis says what an analysis is, runs a list of them over a study, and
// holds the cells, flags and blocks that they share.
package analysis

import (
	"github.com/corral/corral/internal/explorer"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/study"
)

// An Analysis sees each corpus once, then adds to the report.
type Analysis interface {
	// Observe keeps what Report needs of a corpus: counts, not trees. Corpora
	// come one at a time, in order, but all analyses observe each at once.
	Observe(*study.Data)
	// Report runs after the Report of every analysis earlier in the list.
	Report(*page.Report)
}

// A Finisher has heavy work to do after the last corpus. All finish at once,
// before the first Report.
type Finisher interface{ Finish() }

// An Annotator says what it finds in one sentence, for the Sentences page. It
// is called from several goroutines, after its own Report.
type Annotator interface {
	Annotate(study.Case) explorer.Notes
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

// An Entry is a line in the list of analyses.
type Entry struct {
	Name string // under which a manifest can switch it off; "" if none can
	Make func(*Build) Analysis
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

// Unobservant is embedded by analyses that need only the study's results.
type Unobservant struct{}

func (Unobservant) Observe(*study.Data) {}

// An Exhibitor links to single sentences, which the Sentences page must have
// even when it cannot have all. It is asked after its own Report, and puts the
// most important first.
type Exhibitor interface{ Exhibits() []study.Case }

// Package report runs the analyses over a study and gathers their tables,
// figures and examples into typed pages. To add an analysis, write a file with
// its type and add a line to the list below.
package report

import (
	"github.com/corral/corral/internal/explorer"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/par"
	"github.com/corral/corral/internal/study"
)

// analyses lists every analysis, in the order in which they report. A manifest
// can switch off those that have a name.
var analyses = []struct {
	name string
	make func(*build) analysis
}{
	{"", newSubjects},
	{"", newScores},
	{"", newHeadScores},
	{"stanford", newStanford},
	{"", newRankings},
	{"errors", newErrors},
	{"dependencies", newDependencies},
	{"domains", newDomains},
	{"reranking", newReranking},
	{"speed", newSpeed},
	{"compare", newCompare},
	{"combination", newCombination},
	{"bias", newBias},
	{"frameworks", newFrameworks},
	{"grids", newGrids},
	{"", newWorst},
	{"sentences", newSentences},
	{"", newOverview},
	{"", newMethods},
}

// An analysis sees each corpus once, then adds to the report.
type analysis interface {
	// Observe keeps what Report needs of a corpus: counts, not trees. Corpora
	// come one at a time, in order, but all analyses observe each at once.
	Observe(*study.Data)
	// Report runs after the Report of every analysis earlier in the list.
	Report(*page.Report)
}

// A finisher has heavy work to do after the last corpus. All finish at once,
// before the first Report.
type finisher interface{ Finish() }

// An annotator says what it finds in one sentence, for the Sentences page. It
// is called from several goroutines, after its own Report.
type annotator interface {
	Annotate(study.Case) explorer.Notes
}

// A build is a study with the analyses that are switched on.
type build struct {
	*study.Study
	analyses    []analysis
	switchedOff []string // the names of the others
}

// others returns the analyses of type T. While an analysis is being made, these
// are the ones before it in the list.
func others[T any](b *build) []T {
	var found []T
	for _, a := range b.analyses {
		if t, ok := a.(T); ok {
			found = append(found, t)
		}
	}
	return found
}

// Build reads the study and runs its analyses, calling done after each corpus.
// The error is a problem.List, and holds the warnings too.
func Build(s *study.Study, done func(*study.Corpus)) (*page.Report, error) {
	b := &build{Study: s}
	for _, entry := range analyses {
		if s.Manifest.Analyses.Off[entry.name] {
			b.switchedOff = append(b.switchedOff, entry.name)
		} else {
			b.analyses = append(b.analyses, entry.make(b))
		}
	}
	err := s.Each(func(d *study.Data) {
		par.For(len(b.analyses), func(i int) { b.analyses[i].Observe(d) })
		done(d.Corpus)
	})
	if err != nil {
		return nil, err
	}
	finishers := others[finisher](b)
	par.For(len(finishers), func(i int) { finishers[i].Finish() })
	r := &page.Report{Title: s.Manifest.Title, Authors: s.Manifest.Authors}
	for _, a := range b.analyses {
		a.Report(r)
	}
	addNotes(s, r)
	r.Problems = s.Problems()
	return r, r.Problems.Err()
}

// unobservant is embedded by analyses that need only the study's results.
type unobservant struct{}

func (unobservant) Observe(*study.Data) {}

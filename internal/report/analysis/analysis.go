// Package analysis says what an analysis is, runs a list of them over a study, and
// holds the cells, flags and blocks that they share.
package analysis

import (
	"github.com/corral/corral/internal/explorer"
	"github.com/corral/corral/internal/page"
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

// An Exhibitor links to single sentences, which the Sentences page must have
// even when it cannot have all. It is asked after its own Report, and puts the
// most important first.
type Exhibitor interface{ Exhibits() []study.Case }

// Unobservant is embedded by analyses that need only the study's results.
type Unobservant struct{}

func (Unobservant) Observe(*study.Data) {}

package report

import (
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/dependencies"
	"github.com/corral/corral/internal/report/errortypes"
	"github.com/corral/corral/internal/report/scores"
	"github.com/corral/corral/internal/study"
)

// PairScores adds the rows of a study of one pair to r, and returns its scores for the terminal.
func PairScores(r *page.Report, d *study.Data) []page.Block { return scores.Pair(r, d) }

// PairErrors returns the errors of a study of one pair by type, for the
// terminal, and adds their rows of results.tsv to r.
func PairErrors(r *page.Report, d *study.Data) []page.Block {
	if d.Outputs[0].Parser.Kind == study.Dependencies {
		return dependencies.Pair(r, d)
	}
	return errortypes.Pair(r, d)
}

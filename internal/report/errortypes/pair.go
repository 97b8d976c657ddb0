package errortypes

import (
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/numeral"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/profiles"
)

// Pair returns the errors of one output by type, and adds their rows of results.tsv to r.
func Pair(r *page.Report, parses *constituency.Parses) []page.Block {
	labels := profiles.Labels(parses.Gold, manifest.Errors{})
	if labels == nil {
		return []page.Block{page.Plain("Errors have no types where labels are ignored.")}
	}
	found := repairAll(parses, labels)
	pool := profiles.PoolOf(found.profile)
	occurring, all := profiles.BracketTypes(found.profile)
	profiles.AddResults(r, page.Result{Analysis: "errors", Corpus: page.None, Parser: page.None}, all, pool)
	blocks := profiles.PairBlocks(costs(occurring, pool, page.Query{}), found.profile)
	if n := found.untyped; n > 0 {
		blocks = append(blocks, page.Textf("%s no type, for fitting no span of the gold's words or standing in too large a tree.",
			numeral.Counted(n, "wrong bracket has", "wrong brackets have")))
	}
	return blocks
}

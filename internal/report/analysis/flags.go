package analysis

import (
	"slices"

	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

// The footnote marks that tables share.
var (
	FlagMissing     = page.Flag{Sign: "m", Meaning: "Output is missing and counts as 0."}
	FlagInvalid     = page.Flag{Sign: "x", Meaning: "Output is invalid and counts as 0."}
	flagRejected    = page.Flag{Sign: "!", Meaning: "Scored as it stands; the official scorer rejects the file."}
	flagAligned     = page.Flag{Sign: "a", Meaning: "Tokens or sentence breaks differ from the gold's; trees were aligned by characters."}
	FlagConverted   = page.Flag{Sign: "c", Meaning: "Converted from another grammar framework by a learned converter."}
	flagReported    = page.Flag{Sign: "r", Meaning: "Scores as published; not recomputed, and in no test."}
	flagUnofficial  = page.Flag{Sign: "u", Meaning: "Unofficial: shown, but not ranked."}
	FlagOnTest      = page.Flag{Sign: "t", Meaning: "The best of a grid, picked on the test data, so its score is optimistic."}
	flagClose       = page.Flag{Sign: "≈", Meaning: "Not significant: the adjusted p is 0.05 or more."}
	flagDevelopment = page.Flag{Sign: "d", Meaning: "A development corpus, which is in no average."}
)

// StatusFlags returns the flags that the parser's result has on any of the corpora.
func StatusFlags(p *study.Parser, corpora ...*study.Corpus) []page.Flag {
	some := func(is func(*study.Result) bool) bool {
		return slices.ContainsFunc(corpora, func(c *study.Corpus) bool { return is(p.Results[c.Index]) })
	}
	return page.Cell{}.
		FlaggedIf(some(func(r *study.Result) bool { return r.Status == study.Missing || r.MissingRuns > 0 }), FlagMissing).
		FlaggedIf(some(func(r *study.Result) bool { return r.InvalidRuns > 0 }), FlagInvalid).
		FlaggedIf(some(func(r *study.Result) bool { return r.Rejected }), flagRejected).
		FlaggedIf(some(func(r *study.Result) bool { return r.Aligned }), flagAligned).Flags
}

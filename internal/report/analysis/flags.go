package analysis

import (
	"slices"

	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/study"
)

// The footnote marks that tables share.
var (
	FlagMissing     = page.Flag{Sign: "m", Meaning: "An output is missing, and counts as 0 on its corpus."}
	flagMissingRun  = page.Flag{Sign: "n", Meaning: "The file of a run is missing, so the mean is over the other runs."}
	flagRuns        = page.Flag{Sign: "k", Meaning: "Has several runs. Each number is their mean, unless a note says otherwise."}
	flagGoldTags    = page.Flag{Sign: "f", Meaning: "Trees without tags were converted with the gold's tags filled in, which raises this score."}
	flagRejected    = page.Flag{Sign: "!", Meaning: "Scored as it stands; the official scorer rejects the file."}
	flagAligned     = page.Flag{Sign: "a", Meaning: "Tokens or sentence breaks differ from the gold's; trees were aligned by characters."}
	FlagConverted   = page.Flag{Sign: "c", Meaning: "Converted from another grammar framework by a learned converter."}
	flagMended      = page.Flag{Sign: "e", Meaning: "Unbalanced brackets and dropped or added words were mended before scoring."}
	flagReported    = page.Flag{Sign: "r", Meaning: "Scores as published; not recomputed, and in no test."}
	flagUnofficial  = page.Flag{Sign: "u", Meaning: "Unofficial: shown, but not ranked."}
	FlagOnTest      = page.Flag{Sign: "t", Meaning: "The best of a grid, picked on the test data, so its score is optimistic."}
	flagDevelopment = page.Flag{Sign: "d", Meaning: "A development corpus, which is in no average."}
)

// StatusFlags returns the flags that the parser's result has on any of the corpora.
func StatusFlags(p *study.Parser, corpora ...*study.Corpus) []page.Flag {
	var cell page.Cell
	var missing, missingRun bool
	for _, c := range corpora {
		result := p.On(c)
		missing = missing || result.Status == study.Missing
		missingRun = missingRun || result.Status != study.Missing && result.Any(func(run study.Run) bool { return run.Status == study.Missing })
	}
	return cell.FlaggedIf(missing, FlagMissing).FlaggedIf(missingRun, flagMissingRun).
		FlaggedIf(anyRun(p, corpora, func(run study.Run) bool { return run.Status == study.Invalid }), page.FlagInvalid).
		FlaggedIf(anyRun(p, corpora, func(run study.Run) bool { return run.Rejected }), flagRejected).
		FlaggedIf(anyRun(p, corpora, func(run study.Run) bool { return run.Aligned }), flagAligned).Flags
}

// Absences returns those of the StatusFlags that say that an output counts as 0.
func Absences(p *study.Parser, corpora ...*study.Corpus) []page.Flag {
	isAbsence := func(flag page.Flag) bool { return flag == FlagMissing || flag == page.FlagInvalid }
	return list.Filter(StatusFlags(p, corpora...), isAbsence)
}

// anyRun reports whether something holds of any of a parser's runs on the corpora.
func anyRun(p *study.Parser, corpora []*study.Corpus, holds func(study.Run) bool) bool {
	return slices.ContainsFunc(corpora, func(c *study.Corpus) bool { return p.On(c).Any(holds) })
}

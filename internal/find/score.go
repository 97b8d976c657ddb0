package find

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/pattern/search"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/site/export"
	"github.com/corral/corral/internal/study"
	"github.com/corral/corral/internal/terminal"
)

// Score prints an output's score on the pattern, as a table or as rows of results.tsv.
func (f *Finder) Score(gold, output manifest.File, tsv bool) error {
	var total compare.Counts
	err := f.compare(gold, output, func(s sentence) { total.Add(s.counts) })
	if err != nil {
		return err
	}

	if tsv {
		var r page.Report
		add := r.ResultsOf("constructions", page.None, page.None, page.None)
		analysis.AddCounts(add, "correct", analysis.OfOneRun(total))
		add("precision", total.Precision())
		add("recall", total.Recall())
		add("f1", total.F1())
		_, err = f.Out.Write(export.Results(r.Results))
		return err
	}
	table := &page.Table{Columns: []page.Column{
		{Title: "Precision", Format: page.Score}, {Title: "Recall", Format: page.Score}, {Title: "F1", Format: page.Score},
		{Title: "Correct", Format: page.Count}, {Title: "Gold", Format: page.Count},
		{Title: "Predicted", Format: page.Count},
	}}
	table.Add(page.Num(total.Precision()), page.Num(total.Recall()), page.Num(total.F1()),
		page.Num(total.Correct), page.Num(total.Gold), page.Num(total.Predicted))
	return terminal.Write(f.Out, []page.Block{table})
}

// Differences prints a line for each missed match of an output, for each false one, or for both.
func (f *Finder) Differences(gold, output manifest.File, missed, wrong bool) error {
	return f.compare(gold, output, func(s sentence) {
		if s.counts.Errors() == 0 {
			return
		}
		inGold, inParse, _ := s.searcher.Matches(0, s.parses, s.index)
		goldSide, parseSide := s.searcher.Sides(s.parses, s.index)
		for _, match := range inGold {
			if missed && !match.Shared {
				f.printLine(fmt.Sprintf("%d\tmissed", s.number), goldSide, match)
			}
		}
		for _, match := range inParse {
			if wrong && !match.Shared {
				f.printLine(fmt.Sprintf("%d\tfalse", s.number), parseSide, match)
			}
		}
	})
}

// A sentence is one of a batch of pairs, with its counts on the pattern.
type sentence struct {
	number   int // in the gold file, from 1
	index    int // in the batch
	counts   compare.Counts
	parses   structure.Parses
	searcher search.Searcher
}

// compare lines an output up with its gold as gen score does, and visits each sentence.
func (f *Finder) compare(goldFile, output manifest.File, visit func(sentence)) error {
	var overrun error
	searched := false
	visitBatch := func(before int, gold structure.Gold, parses structure.Parses) {
		searcher := search.New(gold, []*search.Pattern{f.Pattern}, f.HeadRules)
		if searcher == nil {
			return
		}
		searched = true
		for i := 0; i < parses.Len() && overrun == nil; i++ {
			goldErr := searcher.SetGold(i)
			counts, parseErr := searcher.Count(parses)
			if cmp.Or(goldErr, parseErr) != nil {
				overrun = f.overBudget(goldFile.Name, 0, before+i+1)
				return
			}
			visit(sentence{number: before + i + 1, index: i, counts: counts[0], parses: parses, searcher: searcher})
		}
	}
	scoring := structure.NewScoring(structure.Settings{})
	pairs, err := study.ScorePairs(scoring, goldFile, []manifest.File{output}, study.PairOptions{Visit: visitBatch})
	if err != nil {
		return err
	}
	pair := pairs[0]
	f.Problems = pair.Problems

	var unsuited error
	if !searched || !slices.ContainsFunc(pair.Gold.RankBy, pair.Totals.Has) { // Collapsed dependencies have none of the gold's metrics.
		unsuited = problem.Problem{File: output.Name, Cause: "patterns need continuous trees or basic dependencies"}
	}
	return cmp.Or(f.checkKind(goldFile.Name, pair.Kind), unsuited, overrun)
}

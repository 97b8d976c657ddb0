// Package report runs the analyses over a study and gathers their tables,
// figures and examples into typed pages. To add an analysis, write a package
// below this one and add a line to the list.
package report

import (
	"maps"
	"slices"
	"strings"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/constituency"
	"github.com/corral/corral/internal/compare/dependency"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/agreement"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/bias"
	"github.com/corral/corral/internal/report/combination"
	"github.com/corral/corral/internal/report/constructions"
	"github.com/corral/corral/internal/report/dependencies"
	"github.com/corral/corral/internal/report/domains"
	"github.com/corral/corral/internal/report/errortypes"
	"github.com/corral/corral/internal/report/frameworks"
	"github.com/corral/corral/internal/report/grids"
	"github.com/corral/corral/internal/report/induction"
	"github.com/corral/corral/internal/report/methods"
	"github.com/corral/corral/internal/report/profiles"
	"github.com/corral/corral/internal/report/rankings"
	"github.com/corral/corral/internal/report/reranking"
	"github.com/corral/corral/internal/report/scores"
	"github.com/corral/corral/internal/report/sentences"
	slicereport "github.com/corral/corral/internal/report/slices"
	"github.com/corral/corral/internal/report/speed"
	"github.com/corral/corral/internal/report/stanford"
	"github.com/corral/corral/internal/report/subjects"
	"github.com/corral/corral/internal/report/validity"
	"github.com/corral/corral/internal/report/yourparser"
	"github.com/corral/corral/internal/study"
)

// analyses returns every analysis, ready for one study, in the order in which they report.
func analyses() []analysis.Analysis {
	ranks := rankings.New()
	bracketErrors, arcErrors := profiles.NewSet(compare.Trees, profiles.PerWord), profiles.NewSet(compare.Dependencies, profiles.PerHundred)
	agreements := new(agreement.Scores)
	list := []analysis.Analysis{
		subjects.New(),
		induction.New(agreements),
		scores.New(),
		stanford.New(),
		ranks.Significance(),
		ranks.Rankings(),
		errortypes.New(bracketErrors),
		dependencies.New(arcErrors),
		validity.New(),
		constructions.New(),
		domains.New(bracketErrors, arcErrors),
		slicereport.New(),
		reranking.New(),
		speed.New(),
		ranks.Compare(),
		combination.New(),
		agreement.New(agreements),
		bias.New(),
		frameworks.New(),
		grids.New(),
		subjects.NewWorst(),
		subjects.NewFolding(),
	}
	return append(list, sentences.New(), yourparser.New(), ranks.Overview(), methods.New())
}

// Build reads the study and runs its analyses, calling done after each corpus.
// The error is a problem.List, and holds the warnings too.
func Build(s *study.Study, done func(*study.Corpus)) (*page.Report, error) {
	return analysis.Run(s, analyses(), done)
}

// Check is Build without the costly analyses that can find no problem. If the
// author's text embeds or links to anything, all run, since it must be looked up.
func Check(s *study.Study, done func(*study.Corpus)) (*page.Report, error) {
	texts := slices.Collect(maps.Values(s.Prose))
	for _, e := range s.Entries {
		texts = append(texts, e.Description)
	}
	refers := func(text string) bool { return strings.Contains(text, "{{") || strings.Contains(text, "](") }
	if slices.ContainsFunc(texts, refers) {
		return Build(s, done)
	}
	return analysis.Run(s, slices.DeleteFunc(analyses(), func(a analysis.Analysis) bool {
		_, hasNote := s.Manifest.Notes[strings.ToLower(a.Page.String())]
		return a.Skippable != nil && a.Skippable(s) && !hasNote
	}), done)
}

// PairScores adds the rows of one pair to r, and returns its scores for the terminal.
func PairScores(r *page.Report, s *structure.Scoring, pair *study.Pair) []page.Block {
	blocks := scores.Pair(r, s, pair)
	blocks = append(blocks, induction.Pair(r, pair)...)
	ranking := slices.IndexFunc(pair.Gold.RankBy, pair.Totals.Has)
	if pair.Answers && ranking >= 0 {
		blocks = append(blocks, validity.Pair(r, pair.Outcome, pair.Gold.RankBy[ranking])...)
	}
	return blocks
}

// PairErrors returns the errors of one pair by type, for the terminal, and adds
// their rows of results.tsv to r. The pair must have its parses.
func PairErrors(r *page.Report, pair *study.Pair) []page.Block {
	switch parses := pair.Parses.(type) {
	case *constituency.Parses:
		return errortypes.Pair(r, parses)
	case *dependency.Parses:
		return dependencies.Pair(r, parses)
	}
	return []page.Block{page.Plain("The errors of this structure have no types.")}
}

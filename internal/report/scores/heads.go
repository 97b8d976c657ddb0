package scores

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// headScores exports and explains Dep, which the tables of tree parsers show.
type headScores struct {
	analysis.Unobservant
	*analysis.Build
}

// NewHeads returns the analysis of head dependencies.
func NewHeads(b *analysis.Build) analysis.Analysis { return headScores{Build: b} }

func (a headScores) Report(r *page.Report) {
	if !slices.Contains(a.Metrics(study.Trees), compare.Dep) {
		return
	}
	for _, p := range a.Parsers {
		analysis.MetricRows(r, a.Study, p, compare.Dep, analysis.ResultName{Analysis: "heads", Item: "Dep", Metric: "accuracy"}, a.Tested())
	}
	rules := page.Plain("Collins's head rules")
	if file := a.Manifest.Scoring.HeadRules; file.Path != "" {
		rules = page.Textf("The head rules in %v", page.As(page.Code, file.Name))
	}
	r.Methods = append(r.Methods, page.Method{
		ID: "heads", Title: "Head dependencies",
		Paragraphs: []page.Text{page.Textf("%v pick a head child for each phrase, with the punctuation in place, and so turn a tree into unlabelled "+
			"dependencies between words. Dep is the share of words whose head is the same in the parse as in the gold tree. It leaves out the punctuation "+
			"that the bracket scores leave out, and every word of a failed parse is wrong.", rules)},
		Citations: []page.Citation{analysis.Collins},
	})
}

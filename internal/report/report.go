// Package report runs the analyses over a study and gathers their tables,
// figures and examples into typed pages. To add an analysis, write a package
// below this one and add a line to the list.
package report

import (
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/report/bias"
	"github.com/corral/corral/internal/report/combination"
	"github.com/corral/corral/internal/report/dependencies"
	"github.com/corral/corral/internal/report/domains"
	"github.com/corral/corral/internal/report/errortypes"
	"github.com/corral/corral/internal/report/frameworks"
	"github.com/corral/corral/internal/report/grids"
	"github.com/corral/corral/internal/report/methods"
	"github.com/corral/corral/internal/report/rankings"
	"github.com/corral/corral/internal/report/reranking"
	"github.com/corral/corral/internal/report/scores"
	"github.com/corral/corral/internal/report/sentences"
	"github.com/corral/corral/internal/report/speed"
	"github.com/corral/corral/internal/report/stanford"
	"github.com/corral/corral/internal/report/subjects"
	"github.com/corral/corral/internal/study"
)

// analyses lists every analysis, in the order in which they report. A manifest
// can switch off those that have a name.
var analyses = []analysis.Entry{
	{Make: subjects.New},
	{Make: scores.New},
	{Make: scores.NewHeads},
	{Name: "stanford", Make: stanford.New},
	{Make: rankings.New},
	{Name: "errors", Make: errortypes.New},
	{Name: "dependencies", Make: dependencies.New},
	{Name: "domains", Make: domains.New},
	{Name: "reranking", Make: reranking.New},
	{Name: "speed", Make: speed.New},
	{Name: "compare", Make: rankings.NewCompare},
	{Name: "combination", Make: combination.New},
	{Name: "bias", Make: bias.New},
	{Name: "frameworks", Make: frameworks.New},
	{Name: "grids", Make: grids.New},
	{Make: subjects.NewWorst},
	{Name: "sentences", Make: sentences.New},
	{Make: rankings.NewOverview},
	{Make: methods.New},
}

// Build reads the study and runs its analyses, calling done after each corpus.
// The error is a problem.List, and holds the warnings too.
func Build(s *study.Study, done func(*study.Corpus)) (*page.Report, error) {
	return analysis.Run(s, analyses, done)
}

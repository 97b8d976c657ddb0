package report

import "github.com/corral/corral/internal/page"

type combinationAnalysis struct{ unobservant }

func newCombination(*build) analysis { return combinationAnalysis{} }

func (combinationAnalysis) Report(*page.Report) {}

package report

import "github.com/corral/corral/internal/page"

type dependenciesAnalysis struct{ unobservant }

func newDependencies(*build) analysis { return dependenciesAnalysis{} }

func (dependenciesAnalysis) Report(*page.Report) {}

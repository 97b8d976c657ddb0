package report

import "github.com/corral/corral/internal/page"

type overviewAnalysis struct{ unobservant }

func newOverview(*build) analysis { return overviewAnalysis{} }

func (overviewAnalysis) Report(*page.Report) {}

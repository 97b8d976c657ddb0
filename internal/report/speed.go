package report

import "github.com/corral/corral/internal/page"

type speedAnalysis struct{ unobservant }

func newSpeed(*build) analysis { return speedAnalysis{} }

func (speedAnalysis) Report(*page.Report) {}

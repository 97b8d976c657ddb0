package report

import "github.com/corral/corral/internal/page"

type compareAnalysis struct{ unobservant }

func newCompare(*build) analysis { return compareAnalysis{} }

func (compareAnalysis) Report(*page.Report) {}

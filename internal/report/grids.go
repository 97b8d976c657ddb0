package report

import "github.com/corral/corral/internal/page"

type gridsAnalysis struct{ unobservant }

func newGrids(*build) analysis { return gridsAnalysis{} }

func (gridsAnalysis) Report(*page.Report) {}

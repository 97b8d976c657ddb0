package report

import "github.com/corral/corral/internal/page"

type stanfordAnalysis struct{ unobservant }

func newStanford(*build) analysis { return stanfordAnalysis{} }

func (stanfordAnalysis) Report(*page.Report) {}

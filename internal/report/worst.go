package report

import "github.com/corral/corral/internal/page"

type worstAnalysis struct{ unobservant }

func newWorst(*build) analysis { return worstAnalysis{} }

func (worstAnalysis) Report(*page.Report) {}

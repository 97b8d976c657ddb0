package report

import "github.com/corral/corral/internal/page"

type biasAnalysis struct{ unobservant }

func newBias(*build) analysis { return biasAnalysis{} }

func (biasAnalysis) Report(*page.Report) {}

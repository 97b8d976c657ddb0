package report

import "github.com/corral/corral/internal/page"

type frameworksAnalysis struct{ unobservant }

func newFrameworks(*build) analysis { return frameworksAnalysis{} }

func (frameworksAnalysis) Report(*page.Report) {}

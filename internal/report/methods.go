package report

import "github.com/corral/corral/internal/page"

type methodsAnalysis struct{ unobservant }

func newMethods(*build) analysis { return methodsAnalysis{} }

func (methodsAnalysis) Report(*page.Report) {}

package report

import "github.com/corral/corral/internal/page"

type errorsAnalysis struct{ unobservant }

func newErrors(*build) analysis { return errorsAnalysis{} }

func (errorsAnalysis) Report(*page.Report) {}

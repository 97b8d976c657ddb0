package report

import "github.com/corral/corral/internal/page"

type domainsAnalysis struct{ unobservant }

func newDomains(*build) analysis { return domainsAnalysis{} }

func (domainsAnalysis) Report(*page.Report) {}

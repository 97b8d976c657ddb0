package report

import "github.com/corral/corral/internal/page"

type rankingsAnalysis struct{ unobservant }

func newRankings(*build) analysis { return rankingsAnalysis{} }

func (rankingsAnalysis) Report(*page.Report) {}

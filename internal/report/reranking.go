package report

import "github.com/corral/corral/internal/page"

type rerankingAnalysis struct{ unobservant }

func newReranking(*build) analysis { return rerankingAnalysis{} }

func (rerankingAnalysis) Report(*page.Report) {}

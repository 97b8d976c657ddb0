package report

import "github.com/corral/corral/internal/page"

type sentencesAnalysis struct{ unobservant }

func newSentences(*build) analysis { return sentencesAnalysis{} }

func (sentencesAnalysis) Report(*page.Report) {}

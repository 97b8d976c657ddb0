package main

import (
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report"
	"github.com/corral/corral/internal/study"
)

// errorTypes adds the errors rows of one pair to r, and returns its tables and text.
func errorTypes(r *page.Report, d *study.Data) []page.Block { return report.PairErrors(r, d) }

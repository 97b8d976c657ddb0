// Package analysistest runs analyses on small studies, and holds them to the rules of every report.
package analysistest

import (
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/page"
	"github.com/corral/corral/internal/report/analysis"
	"github.com/corral/corral/internal/study"
)

// Study opens the study of some files, among which is experiments.yaml. It may switch off the listed analyses.
func Study(t *testing.T, files map[string]string, list ...analysis.Analysis) *study.Study {
	t.Helper()
	names := study.Names()
	for _, entry := range list {
		names.Analyses = append(names.Analyses, entry.Name)
	}
	return Open(t, filepath.Join(fixture.Folder(t, files), "experiments.yaml"), names)
}

// Open opens the study of a manifest, which may use the given names.
func Open(t *testing.T, path string, names manifest.Names) *study.Study {
	t.Helper()
	m, err := manifest.Load(path, names)
	if err != nil {
		t.Fatal(err)
	}
	s, err := study.Open(m)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// Report runs the analyses on the study of some files, and checks their report.
func Report(t *testing.T, list []analysis.Analysis, files map[string]string) *page.Report {
	t.Helper()
	r, err := analysis.Run(Study(t, files, list...), list, func(*study.Corpus) {})
	if err != nil {
		t.Fatal(err)
	}
	Check(t, r)
	FollowLinks(t, r, Every)
	return r
}

// Check wants no id twice, no empty page or table, and only finite numbers.
// It returns the ids of all exhibits, numbers and results.
func Check(t *testing.T, r *page.Report) map[string]bool {
	seen := map[string]bool{}
	once := func(id string, values ...float64) {
		if seen[id] {
			t.Errorf("%s stands twice", id)
		}
		seen[id] = true
		for _, value := range values {
			if math.IsNaN(value) || math.IsInf(value, 0) {
				t.Errorf("%s holds %v", id, value)
			}
		}
	}
	for _, row := range r.Results {
		once(strings.Join([]string{row.Analysis, row.Corpus, row.Parser, row.Item, row.Metric}, " "), row.Value)
	}
	for _, number := range r.Numbers {
		once("number " + number.ID)
	}
	check := func(block page.Block) {
		switch b := block.(type) {
		case *page.Table:
			once(b.ID, tableValues(t, b)...)
		case *page.Figure:
			var values []float64
			for _, series := range b.Series {
				for _, p := range series.Points {
					values = append(values, p.X, p.Y, p.Low, p.High)
				}
			}
			once(b.ID, values...)
		case *page.Example:
			once(b.ID)
		}
	}
	for _, p := range r.Pages {
		if len(p.Sections) == 0 {
			t.Errorf("the page %s is empty", p.Title)
		}
		p.Walk(check)
	}
	return seen
}

func tableValues(t *testing.T, table *page.Table) (values []float64) {
	if table.Title == "" || len(table.Caption) == 0 || len(table.Rows) == 0 {
		t.Errorf("the table %s lacks a title, a caption or rows", table.ID)
	}
	for _, row := range table.Rows {
		if len(row.Cells) != len(table.Columns) {
			t.Errorf("the table %s has %d cells in a row of %d columns", table.ID, len(row.Cells), len(table.Columns))
		}
		for _, cell := range row.Cells {
			values = append(values, cell.Value, cell.Low, cell.High, cell.Spread)
		}
	}
	return values
}

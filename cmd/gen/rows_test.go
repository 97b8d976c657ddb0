package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/report"
)

// checkDeclared wants a declaration for every row of a results.tsv.
func checkDeclared(t *testing.T, results string) {
	t.Helper()
	declared, seen := report.DeclaredRows(), map[[2]string]bool{}
	for _, line := range strings.Split(strings.TrimSpace(results), "\n")[1:] {
		fields := strings.Split(line, "\t")
		key := [2]string{fields[0], fields[4]}
		if !seen[key] && !slices.ContainsFunc(declared, func(r report.Rows) bool { return r.Declares(key[0], key[1]) }) {
			t.Errorf("declare the metric %s of the analysis %s in internal/report/rows.go", key[1], key[0])
		}
		seen[key] = true
	}
}

// TestManualListsEveryRow holds the last table of docs/results.md to the declarations.
func TestManualListsEveryRow(t *testing.T) {
	const header = "| analysis | metric |\n|---|---|\n"
	code := func(names string) string { return "`" + strings.ReplaceAll(names, " ", "`, `") + "`" }
	table := header
	for _, rows := range report.DeclaredRows() {
		link := rows.Manual
		if !strings.Contains(link, "#") {
			link += "#in-resultstsv"
		}
		table += "| [" + code(rows.Analyses) + "](" + link + ") | " + code(rows.Metrics) + " |\n"
	}
	path := fixture.Path(t, "docs/results.md")
	before, listed, _ := strings.Cut(read(t, path), header)
	if *update {
		if err := os.WriteFile(path, []byte(before+table), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if header+listed != table {
		t.Error("run: go test ./cmd/gen -run ManualListsEveryRow -update")
	}
}

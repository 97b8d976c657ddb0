package main

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/rogpeppe/go-internal/testscript"
)

// TestCases runs testdata/cases: each is a small input of a kind that people really have, with its right result.
func TestCases(t *testing.T) {
	folders, _ := filepath.Glob("testdata/cases/*")
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) { runScripts(t, folder) })
	}
}

// row is the script command "row ANALYSIS CORPUS PARSER ITEM METRIC VALUE". It checks a row of what the last command
// printed for --tsv, or else of site/data/results.tsv. VALUE is a number, LOW..HIGH or "absent", or several of these
// joined by "|".
func row(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 6 {
		ts.Fatalf("usage: row ANALYSIS CORPUS PARSER ITEM METRIC VALUE")
	}
	table := ts.ReadFile("stdout")
	if !strings.HasPrefix(table, "analysis\t") {
		table = ts.ReadFile("site/data/results.tsv")
	}
	got := "absent"
	for line := range strings.Lines(table) {
		value, found := strings.CutPrefix(line, strings.Join(args[:5], "\t")+"\t")
		if found {
			got = strings.TrimSpace(value)
		}
	}
	if !slices.ContainsFunc(strings.Split(args[5], "|"), func(want string) bool { return within(ts, got, want) }) {
		ts.Fatalf("the value is %s", got)
	}
}

// within reports whether a value meets a number or a range, which is written with two decimals at most.
func within(ts *testscript.TestScript, got, want string) bool {
	if got == "absent" || want == "absent" {
		return got == want
	}
	number := func(text string) float64 {
		value, err := strconv.ParseFloat(text, 64)
		ts.Check(err)
		return value
	}
	low, high, isRange := strings.Cut(want, "..")
	if !isRange {
		high = low
	}
	const rounding = 0.006
	return number(low)-rounding <= number(got) && number(got) <= number(high)+rounding
}

// inSite is the script command "site PATTERN". Some file of site/ must match in any case, as it is or unpacked.
func inSite(ts *testscript.TestScript, negated bool, args []string) {
	pattern, err := regexp.Compile("(?i)" + args[0])
	ts.Check(err)
	var matching []string
	ts.Check(filepath.WalkDir(ts.MkAbs("site"), func(path string, entry os.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.Contains(path, "third_party") {
			return err
		}
		content := []byte(ts.ReadFile(path))
		zip, err := gzip.NewReader(bytes.NewReader(content))
		if err == nil {
			content, err = io.ReadAll(zip)
			ts.Check(err)
		}
		if pattern.Match(unpacked(content)) {
			matching = append(matching, entry.Name())
		}
		return nil
	}))
	if negated != (len(matching) == 0) {
		ts.Fatalf("the files that match are %v", matching)
	}
}

// appendLine is the script command "append FILE LINE".
func appendLine(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(ts.ReadFile(args[0])+args[1]+"\n"), 0o644))
}

// expand is the script command "expand FILE", which fills in the variables in a file, such as $WORK.
func expand(ts *testscript.TestScript, _ bool, args []string) {
	text := os.Expand(ts.ReadFile(args[0]), func(name string) string { return filepath.ToSlash(ts.Getenv(name)) })
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o644))
}

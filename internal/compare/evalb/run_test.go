package evalb_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare/evalb"
	"github.com/corral/corral/internal/fixture"
)

func run(t *testing.T, options evalb.Options, gold, parses string) (report, messages string) {
	t.Helper()
	var out, said strings.Builder
	err := evalb.Run(options, strings.NewReader(gold), strings.NewReader(parses), &out, &said)
	if err != nil {
		t.Fatalf("%v\n%s", err, &said)
	}
	return out.String(), said.String()
}

func TestLengthHasNoLimit(t *testing.T) {
	const words = 30_000
	word := "(" + strings.Repeat("N", 50) + " " + strings.Repeat("w", 120) + ")"
	line := strings.Repeat("(X "+word, words) + strings.Repeat(")", words)
	report, _ := run(t, evalb.DefaultOptions(), line, line)
	want := "   1  30000    0  100.00 100.00   30000    30000  30000      0   30000  30000   100.00\n"
	if !strings.Contains(report, want) {
		t.Errorf("the report lacks %q:\n%s", want, report)
	}
}

func TestRowsKeepTheirOrder(t *testing.T) {
	const lines, wrong = 5000, 4321
	var gold, parses strings.Builder
	for number := 1; number <= lines; number++ {
		line := "(S" + strings.Repeat(" (N a)", 1+number%7) + ")\n"
		gold.WriteString(line)
		if number == wrong {
			line = strings.Replace(line, "a", "b", 1)
		}
		parses.WriteString(line)
	}
	report, messages := run(t, evalb.DefaultOptions(), gold.String(), parses.String())
	if messages != "4321 : Words unmatch (a|b)\n" {
		t.Errorf("the messages are %q", messages)
	}
	for i, row := range strings.Split(report, "\n")[3 : 3+lines] {
		want := fmt.Sprintf("%4d  %3d ", i+1, 1+(i+1)%7)
		if !strings.HasPrefix(row, want) {
			t.Fatalf("row %q should start with %q", row, want)
		}
	}
	if !strings.Contains(report, "Number of Valid sentence  =   4999\n") {
		t.Error("the summary does not count 4999 valid sentences")
	}
}

func TestReferenceSample(t *testing.T) {
	read := func(name string) string {
		text, err := os.ReadFile(fixture.Reference(t, "public-tests/evalb/"+name))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	options := evalb.DefaultOptions()
	options.Apply(read("sample.prm"))
	got, _ := run(t, options, read("sample.gld"), read("sample.tst"))
	// The published report is from 1997. That edition printed no FMeasure, spaced its totals differently, and counted
	// the words of a sentence that it left out. Its total of 16 crossings is a misprint for 1.
	got = strings.Join(strings.Fields(got), " ")
	for line := range strings.Lines(strings.Replace(read("sample.rsl"), " 16    108", " 1 108", 1)) {
		fields := strings.Fields(line)
		if len(fields) == 12 && (fields[2] == "1" || fields[2] == "2") {
			fields[9] = "0"
		}
		if !strings.Contains(got, strings.Join(fields, " ")) {
			t.Errorf("the report lacks %q", line)
		}
	}
}

func FuzzRun(f *testing.F) {
	f.Add("(S (NP (N a) (Q ')) (V b))\n", "(S (NP (N a) (P ') (V b)\n")
	f.Add("(())\n(S (N a)))\n", "( (Q ') (Q ') (N a))\n(N a b)")
	f.Fuzz(func(t *testing.T, gold, parses string) {
		options := evalb.DefaultOptions()
		options.Apply("DELETE_LABEL Q\nQUOTE_LABEL Q\nQUOTE_LABEL P\nEQ_LABEL S NP\n")
		var report strings.Builder
		err := evalb.Run(options, strings.NewReader(gold), strings.NewReader(parses), &report, io.Discard)
		if errors.Is(err, evalb.ErrStopped) == strings.Contains(report.String(), "=== Summary ===") {
			t.Errorf("the error is %v, and the report\n%s", err, &report)
		}
	})
}

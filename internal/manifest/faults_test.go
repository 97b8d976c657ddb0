package manifest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/problem"
)

// TestFaults gives each manifest with "LINE: part of the message" for every error that it must bring, and no more.
func TestFaults(t *testing.T) {
	const parser = oneCorpus + "parsers:\n  - id: x\n    output: x\n" // the next line is the fifth
	const two = "corpora: [{id: a, trees: g}, {id: b, trees: g}]\n"
	for _, c := range [][]string{
		{"", "0: is empty"},
		{"(S (N a))", "0: holds parses, where a manifest is due"},
		{"- a", "1: the manifest must be a mapping, not a list"},
		{"title: T", "1: has no corpus", "1: has no parser"},
		{parser + "    nmae: X\n    url: 3\ntitel: T", `5: unknown key "nmae" in an item of parsers; did you mean "name"?`, "6: must be a web address", `7: "title"?`},
		{oneCorpus + "parsers:\n  - id: x\n    ouput: x", `4: did you mean "output"?`},
		{parser + "rank_by: F1", "5: it belongs under scoring"},
		{parser + "    repeats: 1.7", `5: repeats must be a whole number from 1 to 1000, not "1.7"`},
		{parser + "    sentences_per_second: 4,3", "5: without commas"},
		{parser + "    sentences_per_second: .nan", "5: a number from 0.000000001 to 1000000000"},
		{parser + "    sentences_per_second: 1e300", "5: a number from"},
		{parser + "    seconds: 1e-300", "5: a number from"},
		{parser + "scoring: {prm: g, preset: spmrl}", "5: both prm and preset"},
		{oneCorpus + "parsers: [{id: x, reported: {F1: 191}}]", "2: from 0 to 100"},
		{"corpora: [{id: a, trees: '**/*.mrg'}]\nparsers: [{id: x, output: x}]", "1: ** does not reach"},
		{"corpora: [{id: a, trees: 'dir/{22,23}/*'}]\nparsers: [{id: x, output: x}]", "1: give a list of paths"},
		{parser + "    seconds: {a: 1,200}", `5: "200" in seconds has no value`},
		{parser + "    params: {T:210}", "5: a space after the colon"},
		{parser + "    official: maybe", "5: true or false"},
		{parser + "    timeout: soon", "5: a length of time"},
		{parser + "    output: y", `5: "output" is given twice, first on line 4`},
		{parser + "  - {id: x, output: y}", `5: the parser "x" is listed twice, first on line 3`},
		{parser + "  - {id: '*', output: y}", "5: cannot be an id"},
		{parser + "  - output: y", "5: this parser has no id"},
		{parser + "    framework: hpsg", `5: there is no framework "hpsg"`},
		{parser + "    command: java -jar p.jar", "5: command must be a list"},
		{parser + "    builtin: pcgf", `5: did you mean "pcfg"?`},
		{parser + "    grid: {v: [1, 2]}", "4: would share one file"},
		{parser + "    grid: {v: []}", "5: the grid has no setting"},
		{parser + "    grid: {v: [" + strings.Repeat("1,", 40) + "], h: [" + strings.Repeat("1,", 40) + "]}", "5: over 1000 settings"},
		{parser + "    command: a\n  - {id: y, command: b, output: ./x}", "6: the parser on line 3 writes to x too"},
		{parser + "    reported: {a: {F2: 90}}", "5: both reported and output", `5: did you mean "F1"?`},
		{parser + "groups: {big: [b]}", `5: there is no corpus "b"`},
		{parser + "notes: {erors: g}", `5: did you mean "errors"?`},
		{parser + "intro: gg", `5: there is no file gg; did you mean "g"?`},
		{parser + "scoring: {rank_by: [UAS, LAS]}", "5: would both rank"},
		{parser + "analyses: {bias: {pairs: [[x, y]]}, sped: no}", `5: "speed"?`, `5: there is no parser "y"`},
		{parser + "frameworks: [{id: f}]", "5: no parallel treebank"},
		{parser + "---\ntitle: T", "6: a second YAML document"},
		{"corpora: [{id: a, trees: g, dependencies: g, scheme: stanford}]\nparsers: [{id: gold, output: x}]", `2: the id "gold" is taken`},
		{oneCorpus + "parsers: [{id: gold, output: x}]"},
		{two + "parsers: [{id: x, output: x}]", "2: output names one file, but there are 2 corpora"},
		{oneCorpus + `parsers: [{id: x, output: "{corpsu}"}]`, `2: did you mean "{corpus}"?`},
		{oneCorpus + `parsers: [{output: "{parser}.out"}]`, "2: no file matches {parser}.out"},
		{oneCorpus + `parsers: [{output: "dir/{parser}"}, {id: fyle, name: F}]`, `2: has no output; did you mean "file"?`},
		{"corpora: [{id: a, trees: dir}]\nparsers: [{id: x, output: x}]", "1: dir is a folder"},
		{"corpora: [{trees: 'dirr/{corpus}'}]\nparsers: [{output: '{parser}/{corpus}'}]\ngroups: {all: a}", `1: did you mean "dir"?`},
		{parser + "    nbest: ./x", "3: output and nbest are both x"},
		{parser + "    nbest: X\n    builtin: pcfg", "3: x and X are one file on macOS or Windows"},
		{parser + "    nbest: k\n    builtin: pcfg\n  - {id: y, builtin: pcfg, output: k}", "7: line 3 writes to k too"},
		{two + "parsers: [{id: x, builtin: pcfg, output: {a: x, b: x}}]", "2: writes to x too"},
		{oneCorpus + "parsers: [{id: x, builtin: pcfg, output: G}]", "2: g and G are one file"},
		{oneCorpus + "parsers: [{id: x, builtin: pcfg}, {id: X, builtin: pcfg}]", "2: same name", "2: would write over"},
		{oneCorpus + "parsers: [{id: x, builtin: pcfg}, {id: x., builtin: pcfg}]", "2: same name", "2: would write over"},
		{oneCorpus + "parsers: [{id: x, builtin: pcfg, grid: {v: [\u00e9, e\u0301]}}]", "2: same name", "2: would write over"},
		{parser + "analyses: {errors: {labels: {ppp: PP}}}", `5: unknown key "ppp" in labels; did you mean "pp"?`},
		{parser + "analyses: {bias: {pairs: [[x, x]]}}", "5: two different parsers"},
		{parser + "analyses: {speed: {rounds: 1}}", "5: speed must be true or false, not a mapping"},
		{parser + "    columns: [id, form, haed]", "5: must include form and head"},
		{parser + "    mend: 2", "5: true or false"},

		// Slips of syntax are mended, so that the faults after them are found too.
		{parser + "    nbest: {corpus}.nbest\n    nmae: X", `5: a path that starts with { needs quotes; write "{corpus}.nbest"`, "6: nmae"},
		{parser + "    nbest: {corpus}", `5: needs quotes; write "{corpus}"`},
		{parser + "  - {id: y, output: o/{corpus}.mrg}", `5: needs quotes inside [ ] or { }; write "o/{corpus}.mrg"`},
		{parser + "    command: [run, --in={input}, {output}.tmp]", `5: write "--in={input}"`, `5: write "{output}.tmp"`},
		{parser + "title: Parsing: a study\ntitel: T", "5: holds a colon", "6: titel"},
		{parser + "intro: *.md", "5: starts with * needs quotes", "5: no file matches *.md"},
		{parser + `    nbest: "o\list"`, "5: a backslash"},
		{parser + "\tname: X", "5: a tab indents"},
		{parser + "   name: X\ntitle: T", "5: check the indentation"},
		{parser + "     name: X\ntitle: T", "5: check the indentation"},
		{parser + "    name: 'X\ntitle: T\n", "5: quotes and brackets"},
		{parser + "    <<: *none", "5: define the anchor"},
		{parser + "scoring: &s {<<: *s, labels: *s}", `5: labels must be text`},
	} {
		_, err := Load(folderWith(t, c[0], "g dir/file"), testNames)
		got := problem.From(err)
		ok := len(got) == len(c)-1
		for i := 0; ok && i < len(got); i++ {
			line, part, _ := strings.Cut(c[i+1], ": ")
			ok = fmt.Sprint(got[i].Line) == line && strings.Contains(got[i].Message(), part) && got[i].Fix != ""
		}
		if !ok {
			t.Errorf("%s\ngives\n%v\nwant %q", c[0], err, c[1:])
		}
	}
}

func TestDoubtfulValuesAreWarnedOf(t *testing.T) {
	for text, want := range map[string]string{
		"parsers: [{id: x, reported: {F1: 0.914}}]":                           "the reported F1 of 0.914 is read as under 1%",
		"scoring: {punctuation: form}\nparsers: [{id: x, output: x}]":         "form has no effect on trees",
		"scoring: {punctuation: keep, prm: g}\nparsers: [{id: x, output: x}]": "no effect on trees under a .prm file",
		"parsers: [{id: x, output: x}, {id: X, output: y}]":                   `"x" and "X" have the same name on macOS or Windows`,
		"parsers: [{id: x, output: x}, {id: y, output: X}]":                   "x and X are one file on macOS or Windows",
		"parsers: [{id: aux, builtin: pcfg}]":                                 "outputs/aux/a.txt cannot be the name of a file on Windows",
		"parsers: [{id: 'a:b', builtin: pcfg}]":                               "outputs/a:b/a.txt cannot be",
		"parsers: [{id: inc., builtin: pcfg}]":                                "outputs/inc./a.txt cannot be",
		"parsers: [{id: aux, output: ../auxiliary/x.con}]":                    "",
		"title: Task #3\nparsers: [{id: x, output: x}]":                       `title is only "Task"`,
		"title: Task # 3\nparsers: [{id: x, output: x}]":                      "",
		"title: 'Task' #3\nparsers: [{id: x, output: x}]":                     "",
	} {
		got := mustLoad(t, oneCorpus+text, "g").Warnings.Error()
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s\ngives %q, want %q", text, got, want)
		}
	}
}

func TestMisnamedManifestIsPointedOut(t *testing.T) {
	_, err := Load(fixture.Folder(t, map[string]string{"experiments.yml": ""}), testNames)
	if err == nil || !strings.Contains(err.Error(), "experiments.yml?") {
		t.Error(err)
	}
}

func TestAliasesCostNoMoreThanTheirText(t *testing.T) {
	text := "x-0: &a0 {id: x, output: x}\n"
	for i := 1; i <= 60; i++ {
		text += fmt.Sprintf("x-%d: &a%[1]d {<<: [*a%d, *a%[2]d]}\n", i, i-1)
	}
	same(t, outline(mustLoad(t, text+oneCorpus+"parsers: [*a60]", "g")), "a: g; x: x")
}

func TestEndlessAliasesAreRefused(t *testing.T) {
	var keys string
	for i := range 2000 {
		keys += fmt.Sprintf("k%d: 1, ", i)
	}
	text := "x-p: &p {id: x, params: {" + keys + "}}\nparsers: [" + strings.Repeat("*p, ", 100_000) + "]"
	_, err := Parse([]byte(text), DefaultName, testNames)
	if err == nil || !strings.Contains(err.Error(), "with its aliases") {
		t.Errorf("got %.200v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("corpora: [{trees: '{corpus}.mrg', role: test}]\nparsers:\n- id: p\n  grid: {v: [1, 2]}\n  builtin: pcfg\n  train: g\ngroups: {a: '[!a]*'}")
	f.Add("corpora: [{id: a, trees: a.mrg}]\nparsers:\n- &p {output: '{parser}/{run}', seconds: 1}\n- {id: y, reported: {F1: 1}}\nscoring: {rank_by: LAS}")
	dir := f.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a.mrg"), nil, 0o644); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "..") || strings.ContainsAny(text, `~\`) || strings.Count(text, "/") > 1 {
			t.Skip("its paths could range over the whole disk")
		}
		if m, err := Parse([]byte(text), filepath.Join(dir, DefaultName), testNames); err == nil && (len(m.Corpora) == 0 || len(m.Parsers) == 0) {
			t.Errorf("an empty study was accepted: %+v", m)
		}
	})
}

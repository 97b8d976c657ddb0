package manifest

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/corral/corral/internal/fixture"
)

var testNames = Names{
	Metrics:      []string{"F1", "UAS", "LAS"},
	Structure:    map[string]string{"F1": "trees", "UAS": "dependencies", "LAS": "dependencies"},
	Presets:      []string{"collins", "spmrl", "unlabelled"},
	Pages:        []string{"errors", "methods"},
	Analyses:     []string{"errors", "speed", "stanford"},
	ErrorPresets: []string{"penn"},
	ErrorLabels:  []string{"pp"},
	Pattern:      func(string) (string, error) { return "trees", nil },
}

// folderWith returns a folder whose own name is a glob, with a manifest and empty files.
func folderWith(t *testing.T, manifest, files string) string {
	t.Helper()
	const dir = "a [study] {corpus}/"
	all := map[string]string{dir + DefaultName: manifest}
	for name := range strings.FieldsSeq(files) {
		all[dir+name] = ""
	}
	return filepath.Join(fixture.Folder(t, all), dir)
}

func mustLoad(t *testing.T, manifest, files string) *Manifest {
	t.Helper()
	m, err := Load(folderWith(t, manifest, files), testNames)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// outline lists the corpora and parsers with their files.
func outline(m *Manifest) string {
	var lines []string
	names := func(files ...File) string {
		var names []string
		for _, f := range files {
			names = append(names, f.Name)
		}
		return strings.Join(names, "+")
	}
	for _, c := range m.Corpora {
		lines = append(lines, c.ID+": "+names(append(c.Trees, c.Dependencies...)...))
	}
	for _, p := range m.Parsers {
		line := p.ID + ":"
		for _, c := range m.Corpora {
			line += " " + names(p.Outputs[c.ID]...)
			if list, ok := p.NBest[c.ID]; ok {
				line += "<" + list.Name
			}
		}
		lines = append(lines, strings.TrimSpace(line))
	}
	return strings.Join(lines, "; ")
}

func TestFilesAreFound(t *testing.T) {
	for name, c := range map[string]struct{ corpora, parsers, rest, files, want string }{
		"patterns, with a missing output": {
			`[{trees: "g/{corpus}.mrg"}]`, `[{output: "o/{parser}/{corpus}.mrg"}]`, "",
			"g/b.mrg g/a.mrg o/y/a.mrg o/x/b.mrg",
			"a: g/a.mrg; b: g/b.mrg; x: o/x/a.mrg o/x/b.mrg; y: o/y/a.mrg o/y/b.mrg",
		},
		"clutter, timing records and the gold are no parsers": {
			`[{id: a, trees: gold}]`, `[{output: "{parser}"}]`, "intro: intro.md",
			"gold x x~ .x ._x x.timing.json intro.md Thumbs.db", "a: gold; x: x",
		},
		"a gold folder among the parsers' is none": {
			`[{trees: "s/gold/{corpus}"}]`, `[{output: "s/{parser}/{corpus}"}]`, "", "s/gold/a s/x/a", "a: s/gold/a; x: s/x/a",
		},
		"outputs, training data and a framework's gold are no corpora": {
			`[{trees: "{corpus}.mrg"}]`, `[{output: "{corpus}.{parser}.mrg"}]`,
			`frameworks: [{id: f, gold: "{corpus}.f.mrg", train: {source: train.f.mrg, target: train.mrg}}]`,
			"a.mrg a.x.mrg a.f.mrg train.mrg train.f.mrg", "a: a.mrg; x: a.x.mrg",
		},
		"the gold may be named as an output": {
			`[{trees: "{corpus}.mrg"}]`, `[{id: x, output: "{corpus}.mrg"}]`, "", "a.mrg", "a: a.mrg; x: a.mrg",
		},
		"each corpus has the gold that exists": {
			`[{trees: "{corpus}.mrg", dependencies: "{corpus}.conll"}]`, `[{id: x, output: {b: x}}]`, "",
			"a.mrg a.conll b.conll", "a: a.mrg+a.conll; b: b.conll; x:  x",
		},
		"two patterns give one corpus both kinds": {
			`[{trees: "{corpus}.mrg"}, {dependencies: "{corpus}.conll"}]`, `[{id: x, output: x}]`, "",
			"a.mrg a.conll", "a: a.mrg+a.conll; x: x",
		},
		"globs join in name order, lists in theirs": {
			`[{id: a, trees: [z, "23/wsj_?[0-9].*"]}]`, `[{id: x, output: "x.*"}]`, "",
			"z 23/wsj_02.mrg 23/wsj_01.mrg 23/wsj_0a.mrg x.gz x.gz.timing.json", "a: z+23/wsj_01.mrg+23/wsj_02.mrg; x: x.gz",
		},
		"a glob beside a placeholder": {
			`[{dependencies: "UD_*/{corpus}-ud-test.conllu"}]`, `[{output: "{parser}/{parser}_{corpus}.*"}]`, "",
			"UD_A/a_1-ud-test.conllu x_2/x_2_a_1.txt y/z_a_1.txt", "a_1: UD_A/a_1-ud-test.conllu; x_2: x_2/x_2_a_1.txt",
		},
		"glob characters in names stand for themselves": {
			`[{trees: "g[1]/{corpus}[2]"}]`, `[{output: "o/{parser}/{corpus}"}]`, "",
			"g[1]/a[b][2] g1/c2 o/x[y]/a[b] o/xy/a[b]", "a[b]: g[1]/a[b][2]; x[y]: o/x[y]/a[b]; xy: o/xy/a[b]",
		},
		"runs are the same on every corpus": {
			`[{trees: "g/{corpus}"}]`, `[{output: "{parser}-{run}/{corpus}"}]`, "",
			"g/a g/b x-big-1/a x-big-2/b", "a: g/a; b: g/b; x-big: x-big-1/a+x-big-2/a x-big-1/b+x-big-2/b",
		},
		"only some found parsers have lists": {
			`[{id: a, trees: g}]`, `[{output: "{parser}.txt", nbest: "{parser}.k.txt"}]`, "",
			"g x.txt x.k.txt y.txt", "a: g; x: x.txt<x.k.txt; y: y.txt",
		},
		"an id overrides from above or below, or adds": {
			`[{id: a, trees: g}]`, `[{id: y, output: other}, {output: "{parser}.mrg"}, {id: x, nbest: k}, {id: w, output: w}]`, "",
			"g x.mrg y.mrg", "a: g; x: x.mrg<k; y: other; w: w",
		},
		"Windows paths": {`[{id: a, trees: '.\g\a'}]`, `[{id: x, output: 'o\x'}]`, "", "g/a", "a: g/a; x: o/x"},
		"ids stay text": {`[{id: no, trees: g}]`, `[{id: 1.10, output: "{parser}/{corpus}"}]`, "", "g", "no: g; 1.10: 1.10/no"},
	} {
		t.Run(name, func(t *testing.T) {
			m := mustLoad(t, fmt.Sprintf("corpora: %s\nparsers: %s\n%s", c.corpora, c.parsers, c.rest), c.files)
			if got := outline(m); got != c.want || len(m.Warnings) > 0 {
				t.Errorf("got  %s\nwant %s\nwarnings: %v", got, c.want, m.Warnings)
			}
		})
	}
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

const oneCorpus = "corpora: [{id: a, trees: g}]\n"

func TestGrid(t *testing.T) {
	m := mustLoad(t, oneCorpus+`parsers:
  - id: p
    name: PCFG
    command: [run, "-v={v}", "{k}", "{corpus}", "{print}"]
    grid: {v: [1, <=2], h: [0, .inf]}
    params: {k: 1.50}
    output: o/{v}-{h}
    timeout: 2m
  - {id: p-v1-h0, name: Plain, repeats: 3}
`, "g")
	same(t, outline(m), "a: g; p-v1-h0: o/1-0; p-v1-hinf: o/1-inf; p-vle2-h0: o/le2-0; p-vle2-hinf: o/le2-inf")
	first, last := m.Parsers[0], m.Parsers[3]
	same(t, []string{first.Name, first.Series, last.Name, last.Series}, []string{"Plain", "PCFG", "PCFG, v ≤ 2, h = ∞", "PCFG"})
	same(t, first.Run.Repeats, 3)
	same(t, last.Params, []Param{{"v", "<=2"}, {"h", ".inf"}, {"k", "1.50"}})
	same(t, last.Run, Run{Command: []string{"run", "-v=<=2", "1.50", "{corpus}", "{print}"}, Timeout: 2 * time.Minute})
}

func TestSettings(t *testing.T) {
	m := mustLoad(t, `
x-shared: &shared {track: open, official: no, output: "{parser}/{corpus}"}
authors: One
corpora:
  - {id: en_a, trees: g, group: small, text: Hidden}
  - {id: en_b, dependencies: g, role: dev, scheme: UD}
parsers:
  - {<<: *shared, id: x, track: closed, seconds: {en_a: 1_200.5}}
  - {id: y, reported: {en_a: {f1: 91}, en_b: 88.5}, source: A paper}
groups: {english: "en_*", small: [en_b]}
notes: {Errors: g, x: g}
scoring: {rank_by: [uas], punctuation: [",", "."], labels: {ROOT: root, "no": 1}, strict_trees: yes}
analyses: {speed: off, errors: {labels: {pp: PP}}, bias: {rounds: 1e3, words: 0, pairs: [[x, y]]}}
`, "g")
	x, y := m.Parsers[0], m.Parsers[1]
	same(t, m.Authors, []string{"One"})
	same(t, []bool{m.Corpora[0].Hidden, m.Corpora[1].Hidden, m.Corpora[1].Dev, x.Unofficial, y.Unofficial}, []bool{true, false, true, true, false})
	same(t, []string{m.Corpora[1].Scheme, x.Track, m.Notes["errors"].Name, m.Notes["x"].Name}, []string{"ud", "closed", "g", "g"})
	same(t, x.Seconds, map[string]float64{"en_a": 1200.5})
	same(t, y.Reported, map[string]map[string]float64{"en_a": {"F1": 91}, "en_b": {"UAS": 88.5}})
	same(t, y.Outputs, nil)
	same(t, m.Groups, []Group{{"english", []string{"en_a", "en_b"}}, {"small", []string{"en_b", "en_a"}}})
	same(t, m.Scoring, Scoring{
		Preset: "collins", RankBy: []string{"UAS"}, Punctuation: Punctuation{"tags", []string{",", "."}},
		Labels: map[string]string{"ROOT": "root", "no": "1"}, StrictTrees: true,
	})
	want := Default().Analyses
	want.Off["speed"], want.Errors.Labels = true, map[string][]string{"pp": {"PP"}}
	want.Bias.Rounds, want.Bias.Words, want.Bias.Pairs = 1000, 0, [][2]string{{"x", "y"}}
	same(t, m.Analyses, want)
}

func TestListOfAnalysesSwitchesTheRestOff(t *testing.T) {
	off := mustLoad(t, oneCorpus+"parsers: [{id: x, output: x}]\nanalyses: [errors]", "g").Analyses.Off
	if off["errors"] || !off["bias"] || !off["significance"] {
		t.Errorf("off: %v", off)
	}
}

func TestSavedForms(t *testing.T) {
	const clean = "corpora:\n  - id: a\n    trees: g\nparsers:\n  - id: x\n    output: x\n"
	for name, text := range map[string]string{
		"CRLF and a mark": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"no-break spaces": strings.ReplaceAll(clean, " ", "\u00a0"),
		"a fence":         "```yaml\n" + clean + "```\n",
		"document marks":  "---\n" + clean + "  -\n---\n",
	} {
		t.Run(name, func(t *testing.T) { same(t, outline(mustLoad(t, text, "g")), "a: g; x: x") })
	}
}

func TestNamesAreNeverAbsolute(t *testing.T) {
	outside := filepath.ToSlash(fixture.Folder(t, map[string]string{"gold": "", "x/a": ""}))
	m := mustLoad(t, fmt.Sprintf("corpora: [{id: a, trees: %q}]\nparsers: [{output: %q}]", outside+"/gold", outside+"/{parser}/{corpus}"), "")
	same(t, outline(m), "a: …/gold; x: …/x/a")
	same(t, m.File, DefaultName)
	if _, err := os.Stat(m.Parsers[0].Outputs["a"][0].Path); err != nil {
		t.Error(err)
	}
}

func TestFolderOfMisnamedFilesIsNamed(t *testing.T) {
	m := mustLoad(t, oneCorpus+`parsers: [{output: "s/{parser}/{corpus}.mrg"}]`, "g s/x/a.mrg s/y/A.txt s/README")
	same(t, m.Warnings.Error(), "experiments.yaml:2: warning: s/y is left out, since nothing in it fits {corpus}.mrg; rename its files, or list the parser by its id")
}

func TestFilesThatEndAlikeKeepTheirOwners(t *testing.T) {
	outside := filepath.ToSlash(fixture.Folder(t, map[string]string{"ann/gold": "", "bob/gold": ""}))
	m := mustLoad(t, strings.ReplaceAll(`
corpora: [{id: one, trees: ["DIR/ann/gold", "DIR/bob/gold"]}]
parsers:
  - {id: x, output: "DIR/ann/{corpus}.mrg"}
  - {id: y, output: "DIR/bob/{corpus}.mrg"}
  - {id: z, output: "DIR/bob/{corpus}.mrg"}
  - {id: w, output: "DIR/bob/alone"}
`, "DIR", outside), "")
	same(t, outline(m), "one: …(one)/gold+…(one, 2)/gold; x: …(x)/one.mrg; y: …(y)/one.mrg; z: …(y)/one.mrg; w: …/alone")
}

func TestInputs(t *testing.T) {
	m := mustLoad(t, `
intro: intro
notes: {x: note}
scoring: {prm: prm, head_rules: rules}
corpora: [{id: a, trees: g, dependencies: d}]
frameworks: [{id: f, gold: f, train: {source: s, target: g}}]
parsers: [{id: x, output: "x{run}", nbest: k, train: t}]
`, "intro note prm rules g d f s x1 x2")
	var names []string
	for _, file := range m.Inputs() {
		same(t, file.Path, filepath.Join(m.Dir, file.Name))
		names = append(names, file.Name)
	}
	same(t, strings.Join(names, " "), "experiments.yaml intro note prm rules g d s f x1 x1.timing.json x2 x2.timing.json t k")
}

func TestAnOverrideCanSwitchAKeyOff(t *testing.T) {
	m := mustLoad(t, oneCorpus+`parsers:
  - {output: "{parser}.jsonl", mend: true, field: answer, columns: [form, head]}
  - {id: y, mend: false, field: ""}
`, "g x.jsonl y.jsonl")
	x, y := m.Parsers[0], m.Parsers[1]
	same(t, []any{x.Mend, x.Field, x.Columns}, []any{true, "answer", []string{"form", "head"}})
	same(t, []any{y.Mend, y.Field, y.Columns}, []any{false, "", []string{"form", "head"}})
}

// BenchmarkLoad finds every corpus and parser in one folder, which is the hardest layout.
func BenchmarkLoad(b *testing.B) {
	for _, corpora := range []int{80, 800} {
		files := map[string]string{
			DefaultName: `{corpora: [{trees: "{corpus}.gold"}], parsers: [{output: "{parser}_{corpus}.*"}]}`,
		}
		for c := range corpora {
			files[fmt.Sprintf("c%d.gold", c)] = ""
			for p := range 5 {
				files[fmt.Sprintf("p%d_c%d.mrg", p, c)] = ""
			}
		}
		dir := fixture.Folder(b, files)
		b.Run(fmt.Sprint(corpora), func(b *testing.B) {
			for b.Loop() {
				if _, err := Load(dir, testNames); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

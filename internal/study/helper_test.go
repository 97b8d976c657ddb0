package study_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/manifest"
	"github.com/corral/corral/internal/study"
)

// A scored pair has the result of one output, and all that was said about it.
type scored struct {
	study.Run
	said string
}

// scorePair builds a study of one gold text and one output, with more lines for its manifest.
func scorePair(t *testing.T, gold, output, more string) scored {
	t.Helper()
	key := "dependencies"
	if strings.HasPrefix(gold, "(") {
		key = "trees"
	}
	s := runStudy(t, map[string]string{
		"gold": gold, "out": output,
		"experiments.yaml": "corpora: [{id: c, " + key + ": gold}]\nparsers: [{id: p, output: out}]\n" + more,
	})
	return scored{onlyRun(s), s.Problems.Error()}
}

func runStudy(t *testing.T, files map[string]string) *study.Results {
	t.Helper()
	m, err := manifest.Load(filepath.Join(fixture.Folder(t, files), "experiments.yaml"), study.Names())
	if err != nil {
		t.Fatal(err)
	}
	s, err := study.Open(m)
	if err != nil {
		t.Fatal(err)
	}
	results, err := s.Run(func(*study.Data) {})
	if err != nil {
		t.Fatal(err)
	}
	return results
}

// onlyRun returns the first run of the first parser on the first corpus.
func onlyRun(s *study.Results) study.Run { return s.Parsers[0].On(s.Corpora[0]).Runs[0] }

// flat returns a tree with the words of text: the first under NP, the rest under VP.
func flat(text string) string {
	words := strings.Fields(text)
	return "(TOP (S (NP (N " + words[0] + ")) (VP (V " + strings.Join(words[1:], ") (V ") + "))))\n"
}

// rows returns a CoNLL sentence from words written as form/head/relation.
func rows(words string) string {
	var out strings.Builder
	for i, word := range strings.Fields(words) {
		parts := strings.Split(word, "/")
		out.WriteString(strings.Join([]string{string(rune('1' + i)), parts[0], "_", "T", "T", "_", parts[1], parts[2], "_", "_\n"}, "\t"))
	}
	return out.String() + "\n"
}

// check compares what was said with a piece that it must hold; "" means silence.
func (s scored) check(t *testing.T, status study.Status, piece string) {
	t.Helper()
	if s.Status != status {
		t.Errorf("the output is %v, want %v; %s", s.Status, status, s.said)
	}
	if !strings.Contains(s.said, piece) || piece == "" && s.said != "" {
		t.Errorf("want %q, got: %s", piece, s.said)
	}
}

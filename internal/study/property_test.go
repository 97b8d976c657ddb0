package study_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare/catalog"
	"github.com/corral/corral/internal/study"
)

// A lottery makes small random studies, with the uneven entries that shared tasks get.
type lottery struct {
	*rand.Rand
	files map[string]string
	texts map[string][][]string // by corpus, the words of each sentence
}

func (l lottery) pick(choices ...string) string { return choices[l.IntN(len(choices))] }

func (l lottery) tree(words []string, tagged bool) string {
	if len(words) == 1 && tagged {
		return "(" + l.pick("NN", "VB", "IN") + " " + words[0] + ")"
	}
	if len(words) == 1 {
		return "(XX " + words[0] + ")"
	}
	cut := 1 + l.IntN(len(words)-1)
	return "(" + l.pick("S", "NP", "VP") + " " + l.tree(words[:cut], tagged) + " " + l.tree(words[cut:], tagged) + ")"
}

// arcs writes a sentence in CoNLL-U. Unless it is to be sound, its heads may form
// cycles or several trees, and its graph may repeat an arc.
func (l lottery) arcs(words []string, labelled, enhanced, sound bool) string {
	var out strings.Builder
	for i, word := range words {
		head, relation, graph := l.IntN(len(words)+1), "_", "_"
		if sound {
			head = min(i, 1+l.IntN(max(i, 1)))
		}
		if labelled {
			relation = l.pick("nsubj", "obj", "obl:tmod", "obl", "case")
		}
		if enhanced {
			graph = fmt.Sprintf("%d:obl:on|%d:obl:in", head, head)
		}
		fmt.Fprintf(&out, "%d\t%s\t%s\tNOUN\tNN\t_\t%d\t%s\t%s\t_\n", i+1, word, word, head, relation, graph)
	}
	return out.String() + "\n"
}

// file writes a corpus as trees or dependencies, with a random choice of layers.
func (l lottery) file(corpus string, trees, gold bool) string {
	var out strings.Builder
	annotated, enhanced := l.IntN(4) > 0, l.IntN(2) == 0
	for i, words := range l.texts[corpus] {
		if !gold && l.IntN(8) == 0 {
			words = words[1:]
		}
		if trees {
			out.WriteString(l.tree(words, annotated) + "\n")
		} else {
			out.WriteString(fmt.Sprintf("# sent_id = %d\n", i) + l.arcs(words, annotated, enhanced, gold || l.IntN(3) > 0))
		}
	}
	return out.String()
}

// parser makes the files of one entry, and returns its line in the manifest.
func (l lottery) parser(id string) string {
	if l.IntN(6) == 0 {
		return fmt.Sprintf("{id: %s, source: A paper, reported: {%s: {%s: 50}}}", id, l.pick("a", "b", "c"), l.pick("F1", "LAS", "UAS", "ELAS"))
	}
	trees, runs := l.IntN(2) == 0, 1+l.IntN(2)
	l.files[id+"/0/a"] = l.file("a", trees, false)
	for run := range runs {
		for _, corpus := range []string{"b", "c"} {
			name := fmt.Sprintf("%s/%d/%s", id, run, corpus)
			switch l.IntN(6) {
			case 0:
			case 1:
				l.files[name] = "rubbish\n"
			default:
				l.files[name] = l.file(corpus, trees, false)
			}
		}
	}
	return fmt.Sprintf(`{id: %s, output: "%[1]s/{run}/{corpus}"}`, id)
}

// drawStudy returns five parsers, and the function that runs a study of some of them.
func drawStudy(t *testing.T, seed uint64) (parsers []string, run func(parsers ...string) *study.Results) {
	l := lottery{rand.New(rand.NewPCG(seed, 0)), map[string]string{}, map[string][][]string{}}
	var corpora []string
	for _, corpus := range []string{"a", "b", "c"} {
		for sentence := range 6 {
			var words []string
			for word := range 4 + l.IntN(5) {
				words = append(words, fmt.Sprintf("%s%c%c", corpus, 'a'+sentence, 'a'+word))
			}
			l.texts[corpus] = append(l.texts[corpus], words)
		}
		l.files[corpus+".mrg"], l.files[corpus+".conllu"] = l.file(corpus, true, true), l.file(corpus, false, true)
		corpora = append(corpora, fmt.Sprintf("{id: %s, trees: %[1]s.mrg, dependencies: %[1]s.conllu}", corpus))
	}
	for _, id := range []string{"p", "q", "r", "s", "t"} {
		parsers = append(parsers, l.parser(id))
	}
	return parsers, func(parsers ...string) *study.Results {
		l.files["experiments.yaml"] = fmt.Sprintf("corpora: [%s]\nparsers: [%s]\ngroups: {two: [a, b]}\n",
			strings.Join(corpora, ", "), strings.Join(parsers, ", "))
		return runStudy(t, l.files)
	}
}

// allScores returns a parser's score on every metric, for each corpus and average.
func allScores(s *study.Results, p *study.Parser) map[string]study.Score {
	scores := map[string]study.Score{}
	for _, m := range catalog.MetricsOf(p.Kind) {
		for _, scope := range s.Scopes() {
			scores[m.Name+" on "+scope.ID] = p.Score(m, scope.Corpora...)
		}
	}
	return scores
}

func TestNoEntryMovesAnothersScores(t *testing.T) {
	for seed := range uint64(12) {
		parsers, run := drawStudy(t, seed)
		all := run(parsers...)
		for _, fewer := range []*study.Results{run(parsers[0]), run(parsers[1:]...), run(parsers[4], parsers[2])} {
			for _, p := range fewer.Parsers {
				got, want := allScores(fewer, p), allScores(all, all.Parser(p.ID))
				for _, name := range slices.Sorted(maps.Keys(want)) {
					if got[name] != want[name] {
						t.Fatalf("seed %d: %s has %+v for %s among %d parsers, and %+v among all", seed, p.ID, got[name], name, len(fewer.Parsers), want[name])
					}
				}
			}
		}
	}
}

func TestEveryMetricIsAPercentage(t *testing.T) {
	between := 0
	for seed := range uint64(30) {
		parsers, run := drawStudy(t, 100+seed)
		s := run(parsers...)
		for _, p := range s.Parsers {
			for name, score := range allScores(s, p) {
				if !(score.Value >= 0 && score.Value <= 100) {
					t.Errorf("seed %d: %s has %v for %s", seed, p.ID, score.Value, name)
				}
				if score.Value > 0 && score.Value < 100 {
					between++
				}
			}
		}
	}
	if between < 1000 {
		t.Errorf("only %d scores lie between 0 and 100, so the studies test too little", between)
	}
}

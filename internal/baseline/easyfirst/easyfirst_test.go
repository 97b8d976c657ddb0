package easyfirst

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/tree"
)

func example(t testing.TB, name string) []tree.Sentence {
	return fixture.Read(t, fixture.Path(t, "example/gold/"+name+".conll")).Sentences
}

func TestLearnsItsTreebank(t *testing.T) {
	sentences := example(t, "train")[:20]
	for _, goldTags := range []bool{true, false} {
		p, right, all := Train(sentences, Settings{GoldTags: goldTags}), 0, 0
		for _, s := range sentences {
			for i, w := range p.Parse(s.Words) {
				if all++; w == s.Words[i] {
					right++
				}
			}
		}
		if 100*right < 85*all {
			t.Errorf("gold tags %v: %d of %d training words are right", goldTags, right, all)
		}
	}
}

// The training trees have crossing arcs, cycles and several roots.
func TestAlwaysGivesAProjectiveTree(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	random := func(n int) (s tree.Sentence) {
		for range n {
			word := tree.Intern(string(rune('α' + r.IntN(9))))
			s.Words = append(s.Words, tree.Word{Form: word, Tag: word, Relation: word, Head: int32(r.IntN(n + 1))})
		}
		return s
	}
	for _, train := range [][]tree.Sentence{{random(1)}, {random(9), random(5), random(12), random(MaxTraining + 1)}} {
		p := Train(train, Settings{Passes: 2})
		for _, n := range []int{1, 2, 3, 10, 200} {
			words, roots := p.Parse(random(n).Words), 0
			var arcs []tree.Node
			for i, w := range words {
				if w.Head == 0 {
					roots++
				}
				arc := tree.Node{Start: min(w.Head, int32(i+1)), End: max(w.Head, int32(i+1))}
				if arc.Start == arc.End || slices.Contains(arcs, arc) || slices.ContainsFunc(arcs, arc.Crosses) {
					t.Fatalf("the arc into word %d loops or crosses: %v", i+1, words)
				}
				arcs = append(arcs, arc)
			}
			if roots != 1 {
				t.Fatalf("%d roots: %v", roots, words)
			}
		}
	}
}

func TestRescoringNeighboursIsEnough(t *testing.T) {
	sentences := example(t, "train")[:20]
	p := Train(sentences[:10], Settings{GoldTags: true, Passes: 2})
	for _, sentence := range sentences[10:] {
		var s state
		s.start(sentence.Words)
		s.rescore(0, len(s.pending), p.score)
		for len(s.pending) > 1 {
			a, _ := s.best(nil)
			s.attach(a)
			s.rescoreAround(a, p.score)
			got := slices.Clone(s.scores[:len(s.pending)-1])
			if s.rescore(0, len(s.pending), p.score); !slices.Equal(got, s.scores[:len(got)]) {
				t.Fatalf("after %+v the scores are %v, and afresh %v", a, got, s.scores)
			}
		}
	}
}

func BenchmarkParse(b *testing.B) {
	p, test := Train(example(b, "train"), Settings{GoldTags: true}), example(b, "news")
	for i := 0; b.Loop(); i++ {
		p.Parse(test[i%len(test)].Words)
	}
}

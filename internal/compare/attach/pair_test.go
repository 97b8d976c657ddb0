package attach_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/compare/attach"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/tree"
)

func pairAll(gold, output []tree.Sentence, r attach.Rules) ([]attach.Pair, error) {
	golds, parses := align.Dependencies("gold", tree.SliceStream(gold)), align.Dependencies("out", tree.SliceStream(output))
	pairs, _, err := attach.PairAll(golds, parses, align.Options{}, r)
	return pairs, err
}

// sentence returns words with the given heads and relations.
func sentence(relations string, heads ...int32) tree.Sentence {
	var s tree.Sentence
	for i, relation := range strings.Fields(relations) {
		s.Words = append(s.Words, tree.Word{Form: tree.Intern(string(rune('a' + i))), Head: heads[i], Relation: tree.Intern(relation)})
	}
	return s
}

func pairOne(t *testing.T, gold, parse tree.Sentence, r attach.Rules) attach.Pair {
	t.Helper()
	pairs, err := pairAll([]tree.Sentence{gold}, []tree.Sentence{parse}, r)
	if err != nil {
		t.Fatal(err)
	}
	return pairs[0]
}

func TestSubtypesAreKeptButNotCompared(t *testing.T) {
	gold, parse := sentence("comp:obj root", 2, 0), sentence("comp:obl root", 2, 0)
	p := pairOne(t, gold, parse, attach.Rules{Universal: true})
	if !p.Right(0) || (attach.Rules{Universal: true}).Agree(&p, nil)[0]&attach.SameSubtype != 0 || p.ParseRelation(0).String() != "comp" || p.Parse[0].Relation.String() != "comp:obl" {
		t.Errorf("under the rules of CoNLL 2018: %+v", p)
	}
	p = pairOne(t, gold, parse, attach.Rules{})
	if p.Right(0) || p.GoldRelation(0).String() != "comp:obj" {
		t.Errorf("under those of CoNLL-X: %+v", p)
	}
}

func TestValidity(t *testing.T) {
	gold, cycle := sentence("x root x", 2, 0, 2), sentence("x root x", 3, 0, 1)
	cycle.Fault = tree.FaultCycle
	placeholder := tree.Sentence{Words: []tree.Word{{Form: tree.Intern("_"), Head: tree.NoHead}}, Failed: true}
	for _, c := range []struct {
		parse  tree.Sentence
		want   align.Validity
		broken bool
		uas    compare.Counts
	}{
		{gold, align.Valid, false, compare.Of(3, 3)},
		{sentence("x root x", 0, 0, 2), align.Roots, false, compare.Of(2, 3)},
		{cycle, align.Cycle, true, compare.Of(1, 3)},
		{sentence("x root", 2, 0), align.Words, true, compare.Counts{Gold: 3, Predicted: 2}},
		{placeholder, align.NoParse, true, compare.Of(0, 3)},
	} {
		p := pairOne(t, gold, c.parse, attach.Rules{})
		uas := compare.Counts{Gold: len(p.Gold)}
		for i, w := range p.Parse {
			uas.Correct += compare.One(p.RightHead(i))
			uas.Predicted += compare.One(w.Head != tree.Unaligned)
		}
		if p.Validity != c.want || p.ParseBroken != c.broken || p.GoldBroken || uas != c.uas {
			t.Errorf("%v: got %v, broken %v, UAS %v", c.want, p.Validity, p.ParseBroken, uas)
		}
	}
}

func TestEnhancedArcsAreMatchedOneToOne(t *testing.T) {
	graph := func(relations string) (arcs []tree.Arc) {
		for _, relation := range strings.Fields(relations) {
			arcs = append(arcs, tree.Arc{Head: 1, Dependent: 2, Relation: tree.Intern(relation)})
		}
		return arcs
	}
	p := attach.Pair{GoldGraph: graph("obl:in obl:on conj:and>obj"), Graph: graph("obl:on obl:on obl:at conj>obj")}
	if got, want := p.ELAS(), (compare.Counts{Correct: 1, Gold: 3, Predicted: 4}); got != want {
		t.Errorf("ELAS is %v, want %v", got, want)
	}
	if got, want := p.EULAS(), (compare.Counts{Correct: 3, Gold: 3, Predicted: 4}); got != want {
		t.Errorf("EULAS is %v, want %v", got, want)
	}
}

// withoutToken returns a sentence that lacks one of its inner tokens, and in which every word is
// a root. A token at the edge, or of a very short parse, may be a whole gold sentence,
// which would then be missing.
func withoutToken(s tree.Sentence, r *rand.Rand) tree.Sentence {
	tokens := slices.Collect(s.Tokens)
	if len(tokens) < 5 {
		return s
	}
	lost := 1 + r.IntN(len(tokens)-2)
	damaged := tree.Sentence{Line: s.Line}
	for _, token := range slices.Delete(tokens, lost, lost+1) {
		damaged.Words = append(damaged.Words, tree.Word{Form: token.Form})
	}
	return damaged
}

// overlapping marks the gold sentences that share characters with parse p.
func overlapping(gold, output []tree.Sentence, p int, marks []bool) {
	size := func(s tree.Sentence) (n int) {
		for token := range s.Tokens {
			n += len(align.Spaceless.Of(token.Form).String())
		}
		return n
	}
	start := 0
	for _, s := range output[:p] {
		start += size(s)
	}
	end, at := start+size(output[p]), 0
	for g, s := range gold {
		marks[g] = marks[g] || at < end && at+size(s) > start
		at += size(s)
	}
}

// TestReferenceDamageAmongOwnTokens damages submissions to the CoNLL 2018 task, which split the text their own way.
func TestReferenceDamageAmongOwnTokens(t *testing.T) {
	rules := attach.Rules{Universal: true}
	for _, treebank := range []string{"en_ewt", "kk_ktb", "pcm_nsc", "pt_bosque", "vi_vtb", "zh_gsd"} {
		read := func(folder string) []tree.Sentence {
			return fixture.Read(t, fixture.Reference(t, "studies/conll18/"+folder+"/"+treebank+".conllu.gz")).Sentences
		}
		gold, output := read("gold"), read("systems/conll18-baseline")
		want, err := pairAll(gold, output, rules)
		if err != nil {
			t.Fatal(err)
		}
		for seed := range 30 {
			r := rand.New(rand.NewPCG(uint64(seed), 2))
			damaged, spared := slices.Clone(output), make([]bool, len(gold))
			for range 3 {
				first := r.IntN(len(output))
				for p := first; p < min(len(output), first+1+r.IntN(2)); p++ {
					damaged[p] = withoutToken(output[p], r)
					overlapping(gold, output, p, spared)
				}
			}
			got, err := pairAll(gold, damaged, rules)
			if err != nil {
				t.Errorf("%s, seed %d: %v", treebank, seed, err)
				continue
			}
			for g := range gold {
				if !spared[g] && !reflect.DeepEqual(got[g], want[g]) {
					t.Errorf("%s, seed %d: sentence %d has changed, and is now %v", treebank, seed, g+1, got[g].Validity)
					break
				}
			}
		}
	}
}

func BenchmarkReferenceOwnTokens(b *testing.B) {
	read := func(name string) []tree.Sentence {
		return fixture.Read(b, fixture.Reference(b, "studies/conll18/"+name+"/en_ewt.conllu.gz")).Sentences
	}
	gold, output := read("gold"), read("systems/Stanford-18")
	for b.Loop() {
		pairAll(gold, output, attach.Rules{Universal: true})
	}
}

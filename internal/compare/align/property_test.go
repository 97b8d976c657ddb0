package align_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/tree"
)

var seeds = flag.Int("seeds", 40, "how many random outputs each property test tries on each corpus")

func textOfTrees(trees []tree.Tree) text {
	var t text
	for _, parse := range trees {
		words := tree.Strings(parse.Words)
		for i := range words {
			words[i] = strings.ReplaceAll(words[i], "=", "~")
		}
		t = append(t, words)
	}
	return t
}

// corpora returns real prose, and sentences that are so alike that a line-up can easily slip.
func corpora(t testing.TB) map[string]text {
	var alike text
	for i := range 60 {
		alike = append(alike, strings.Fields(fmt.Sprintf("The small otter%d ate a clam%d near the old wooden landing stage today .", i+1, i%7)))
	}
	return map[string]text{
		"fiction": textOfTrees(fixture.Trees(t, fixture.Path(t, "example/gold/fiction.mrg"))),
		"web":     textOfTrees(fixture.Trees(t, fixture.Path(t, "example/gold/web.mrg"))),
		"alike":   alike,
	}
}

// forSeeds runs a property for each corpus, kind of sentence and seed.
func forSeeds(t *testing.T, corpora map[string]text, property func(t *testing.T, r *rand.Rand, gold text, lineUp structure)) {
	for corpus, all := range corpora {
		for kind, lineUp := range structures {
			for seed := range *seeds {
				t.Run(fmt.Sprint(corpus, "/", kind, "/", seed), func(t *testing.T) {
					r := rand.New(rand.NewPCG(uint64(seed), 1))
					start := r.IntN(len(all) - 39)
					property(t, r, all[start:start+40], lineUp)
				})
			}
		}
	}
}

// damages are the ways in which a parser spoils a sentence. Each gets a copy of its words.
var damages = map[string]func(r *rand.Rand, words []string) []string{
	"cut short":    func(r *rand.Rand, w []string) []string { return w[:r.IntN(len(w))] },
	"last dropped": func(r *rand.Rand, w []string) []string { return w[:len(w)-1] },
	"start lost":   func(r *rand.Rand, w []string) []string { return w[1+r.IntN(len(w)):] },
	"one dropped":  func(r *rand.Rand, w []string) []string { i := r.IntN(len(w)); return slices.Delete(w, i, i+1) },
	"one repeated": func(r *rand.Rand, w []string) []string { i := r.IntN(len(w)); return slices.Insert(w, i, w[i]) },
	"one added":    func(r *rand.Rand, w []string) []string { return slices.Insert(w, r.IntN(len(w)+1), "zork") },
	"respelled":    func(r *rand.Rand, w []string) []string { w[r.IntN(len(w))] = "zork"; return w },
	"unknown":      func(r *rand.Rand, w []string) []string { w[r.IntN(len(w))] = "<unk>"; return w },
	"twice":        func(r *rand.Rand, w []string) []string { return append(w, w...) },
	"reversed":     func(r *rand.Rand, w []string) []string { slices.Reverse(w); return w },
	"failed":       func(r *rand.Rand, w []string) []string { return nil },
	"refusal":      func(r *rand.Rand, w []string) []string { return strings.Fields("Sorry , I cannot parse this sentence") },
}

// damage spoils a few sentences, or a few runs of neighbours, and returns how by sentence.
func damage(r *rand.Rand, output text) (text, map[int]string) {
	output = slices.Clone(output)
	names, how := slices.Sorted(maps.Keys(damages)), map[int]string{}
	for range 1 + r.IntN(3) {
		start := min(max(0, r.IntN(len(output)+4)-2), len(output)-1) // the first and the last come often
		for i := start; i < min(len(output), start+[]int{1, 1, 2, 3, 6}[r.IntN(5)]); i++ {
			if how[i] == "" {
				how[i] = names[r.IntN(len(names))]
				output[i] = damages[how[i]](r, slices.Clone(output[i]))
			}
		}
	}
	return output, how
}

// prepared returns a text as for grammar induction: in lower case, with N for numbers.
func prepared(gold text) text {
	var output text
	for _, words := range gold {
		words = slices.Clone(words)
		for i, word := range words {
			words[i] = strings.ToLower(word)
			if strings.Trim(word, "0123456789") == "" {
				words[i] = "N"
			}
		}
		output = append(output, words)
	}
	return output
}

// resplit returns a text with other tokens and sentence breaks, and the gold sentences that each of its own overlaps.
func resplit(r *rand.Rand, gold text) (output text, overlaps [][]int) {
	var words []string
	var sources []int
	for g, sentence := range gold {
		for i, word := range sentence {
			isPlain := strings.Trim(strings.ToLower(word), "abcdefghijklmnopqrstuvwxyz") == ""
			switch dice := r.IntN(30); {
			case dice == 0 && isPlain && len(word) > 3:
				words = append(words, word[:2], word[2:])
			case dice == 1 && isPlain && len(words) > 0:
				words[len(words)-1] += word
			default:
				words = append(words, word)
			}
			sources = append(sources, g)
			isLast := i == len(sentence)-1
			if isLast && (g == len(gold)-1 || r.IntN(5) > 0) || r.IntN(60) == 0 {
				output, overlaps = append(output, words), append(overlaps, sources)
				words, sources = nil, nil
			}
		}
	}
	return output, overlaps
}

// checkOthers checks that only the spared gold sentences differ between the results of two outputs.
func checkOthers(t *testing.T, lineUp structure, gold, sound, damaged text, how map[int]string, spared map[int]bool) {
	t.Helper()
	want, err := lineUp(t, gold, sound, align.Options{})
	if err != nil {
		t.Fatal("the sound output: ", err)
	}
	got, err := lineUp(t, gold, damaged, align.Options{})
	if err != nil {
		t.Fatalf("after %v: %v", how, err)

	}
	for g := range gold {
		if !spared[g] && (got.sentences[g] != want.sentences[g] || got.validity[g] != want.validity[g]) {
			t.Fatalf("after %v, sentence %d is %v:\n%s\nwant %s\n%v", how, g, got.validity[g], got.sentences[g], want.sentences[g], got.Problems)
		}
	}
}

func damageCostsOnlyItself(t *testing.T, r *rand.Rand, gold text, lineUp structure) {
	sound := gold
	if r.IntN(3) == 0 {
		sound = prepared(gold)
	}
	damaged, how := damage(r, sound)
	spared := map[int]bool{}
	for _, i := range slices.Sorted(maps.Keys(how)) {
		spared[i] = true
		switch dice := r.IntN(12); {
		case dice == 0:
			damaged[i], how[i] = []string{blank}, "blank"
		case dice == 1 && how[i-1] == "" && how[i+1] == "":
			damaged[i], how[i] = sound[min(max(0, i+r.IntN(5)-2), len(gold)-1)], "a neighbour's"
		}
	}
	checkOthers(t, lineUp, gold, sound, damaged, how, spared)
}

func TestDamageChangesNoOtherSentence(t *testing.T) { forSeeds(t, corpora(t), damageCostsOnlyItself) }

// Where all sentences are the same, any shift fits as well as none.
func TestDamageAmongRepeatsIsNoShift(t *testing.T) {
	repeats := map[string]text{"repeats": slices.Repeat(textOf("this is a test"), 40)}
	forSeeds(t, repeats, func(t *testing.T, r *rand.Rand, gold text, lineUp structure) {
		output, how, spared := slices.Clone(gold), map[int]string{}, map[int]bool{}
		for range 8 {
			i := r.IntN(len(gold))
			how[i], spared[i] = []string{"respelled", "one added", "failed"}[r.IntN(3)], true
			output[i] = damages[how[i]](r, slices.Clone(gold[i]))
		}
		checkOthers(t, lineUp, gold, gold, output, how, spared)
	})
}

func TestDamageAmongOwnSentenceBreaks(t *testing.T) {
	forSeeds(t, corpora(t), func(t *testing.T, r *rand.Rand, gold text, lineUp structure) {
		sound, overlaps := resplit(r, gold)
		damaged, how := damage(r, sound)
		spared := map[int]bool{}
		for i := range how {
			// A parse that loses a whole gold sentence at its edge cannot be told from a missing parse.
			if how[i] == "cut short" || how[i] == "start lost" {
				if overlaps[i][0] != overlaps[i][len(overlaps[i])-1] {
					damaged[i], how[i] = sound[i], "sound"
					continue
				}
			}
			for _, g := range overlaps[i] {
				spared[g] = true
			}
		}
		checkOthers(t, lineUp, gold, sound, damaged, how, spared)
	})
}

func shiftIsInvalid(t *testing.T, r *rand.Rand, gold text, lineUp structure) {
	output := slices.Clone(gold)
	if r.IntN(3) == 0 {
		output = prepared(gold)
	}
	at, other := r.IntN(len(gold)), r.IntN(len(gold))
	var want string
	switch r.IntN(4) {
	case 0:
		output, want = slices.Delete(output, at, at+1), fmt.Sprintf("out:%d: error: sentence %[1]d: one sentence is missing", at+1)
		if at == len(gold)-1 {
			want = "fewer sentences than the gold, 39 for 40"
		}
	case 1:
		output = slices.Insert(output, at, strings.Fields("Loading the model from disk"))
		want = fmt.Sprintf("out:%d: error: sentence %[1]d: one sentence is extra", at+1)
	case 2:
		output[at], output[other] = output[other], output[at]
		want = fmt.Sprintf("out:%d: error: sentence %[1]d: the sentences are in another order", min(at, other)+1)
	case 3:
		moved := output[at]
		output = slices.Insert(slices.Delete(output, at, at+1), other, moved)
		want = fmt.Sprintf("out:%d: error: sentence %[1]d: the sentences are in another order", min(at, other)+1)
	}
	if slices.Equal(gold[at], gold[other]) {
		return
	}
	_, err := lineUp(t, gold, output, align.Options{})
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("at %d and %d: got %v, want %s", at, other, err, want)
	}
}

func TestMissingExtraAndMovedSentencesAreInvalid(t *testing.T) {
	forSeeds(t, corpora(t), shiftIsInvalid)
}

func TestDamageDoesNotHideAMissingOrExtraSentence(t *testing.T) {
	prose := corpora(t)
	delete(prose, "alike") // there a doubled sentence is as good as two that were joined
	forSeeds(t, prose, func(t *testing.T, r *rand.Rand, gold text, lineUp structure) {
		output, how := damage(r, gold)
		at := r.IntN(len(gold))
		if r.IntN(2) == 0 {
			output = slices.Delete(output, at, at+1)
		} else {
			output = slices.Insert(output, at, gold[r.IntN(len(gold))])
		}
		_, err := lineUp(t, gold, output, align.Options{})
		if err == nil {
			t.Fatalf("%d sentences, changed at %d after %v, are valid", len(output), at, how)
		}
	})
}

// TestReferenceDamage tries the properties on real text, with its headings, lists and repeated sentences.
func TestReferenceDamage(t *testing.T) {
	real := map[string]text{}
	for _, genre := range []string{"news", "interview", "voyage"} {
		real[genre] = textOfTrees(fixture.Trees(t, fixture.Reference(t, "studies/gum/gold/"+genre+".mrg.gz")))
	}
	forSeeds(t, real, damageCostsOnlyItself)
	forSeeds(t, real, shiftIsInvalid)
}

// TestReferenceEveryPlace cuts two neighbours short, and takes out a sentence, at each place of a real file.
func TestReferenceEveryPlace(t *testing.T) {
	gold := textOfTrees(fixture.Trees(t, fixture.Reference(t, "studies/gum/gold/interview.mrg.gz")))
	lineUp := func(output text) (align.Batch[tree.Tree], error) {
		golds, parses := align.Trees("gold", treeStream(gold)), align.Trees("out", treeStream(output))
		batch, _, err := align.All(golds, parses, align.Options{Punctuation: punctuation})
		return batch, err
	}
	for at := range len(gold) - 1 {
		cut := slices.Clone(gold)
		for _, i := range []int{at, at + 1} {
			cut[i] = cut[i][:max(0, len(cut[i])-2)]
		}
		batch, err := lineUp(cut)
		if err != nil || len(batch.Links) != len(gold) {
			t.Fatalf("cut at %d: %d links, %v", at+1, len(batch.Links), err)
		}
		for i, link := range batch.Links {
			if (link.Relation == align.Same) == (i == at || i == at+1) {
				t.Errorf("cut at %d: sentence %d has the relation %d", at+1, i+1, link.Relation)
			}
		}

		_, err = lineUp(slices.Concat(gold[:at], gold[at+1:]))
		want := fmt.Sprintf("sentence %d: one sentence is missing here", at+1)
		if err == nil || !strings.Contains(err.Error(), want) && !slices.Equal(gold[at], gold[at+1]) {
			t.Errorf("without sentence %d: %v", at+1, err)
		}
	}
}

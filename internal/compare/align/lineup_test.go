package align_test

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare/align"
	"github.com/corral/corral/internal/problem"
	"github.com/corral/corral/internal/tree"
)

const (
	otter = "The otter ate a clam ."
	boats = "Boats drift past the pier ."
	net   = "We mended 2 nets , slowly ."
	three = otter + "|" + boats + "|" + net
)

func TestWhatIsScoredAndWhatIsSaid(t *testing.T) {
	for name, c := range map[string]struct {
		only, gold, output string
		options            align.Options
		validity, said     string
	}{
		"the same":   {output: three, validity: "valid valid valid"},
		"escapes":    {gold: "a -LRB- b", output: "a ( b", validity: "valid"},
		"own tokens": {only: "trees", output: "Theotter ate a clam . Boats drift|past the pier .|" + net, validity: "valid valid valid", said: "out:1: note: in 1 place"},
		"a synonym": {
			output: otter + "|Boats drift past the jetty .|" + net, validity: "valid respelled valid",
			said: "out:2: note: in 1 sentence, some words are not spelled as in the gold; they are scored by position " +
				"(gold: “… drift past the pier .”, output: “… drift past the jetty .”)",
		},
		"stand-ins aside":   {output: "UNK UNK UNK <unk> clam .|" + boats + "|" + net, validity: "respelled valid valid", said: "by position"},
		"three other words": {gold: "Yes , please|" + boats, output: "No thank you|" + boats, validity: "respelled valid", said: "by position"},
		"another sentence":  {output: otter + "|Gulls circle over a wreck .|" + net, validity: "valid words valid", said: "out:2: warning"},
		"a gold sentence":   {gold: "Yes .|" + boats + "|No .", output: "No .|" + boats + "|No .", validity: "words valid valid", said: "out:1: warning"},
		"cut before its echo": {
			gold: "A talk with the writer Ada Quill|Ada Quill lives by the sea .|" + net, output: "A talk with the writer|Ada Quill lives by the|" + net,
			validity: "words words valid", said: "out:2: warning: sentence 2: the text differs from the gold's sentence 2 at gold:2, so this is a failed",
		},
		"a failure":          {output: otter + "||" + net, validity: "valid no-parse valid"},
		"a blank line":       {output: otter + "|<blank>|" + net + "|<blank>", validity: "valid no-parse valid"},
		"blank lines part":   {output: otter + "|<blank>|" + boats + "|<blank>|" + net + "|<blank>", validity: "valid valid valid"},
		"a blank in repeats": {gold: "Yes .|Yes .|Yes .|" + net, output: "Yes .|<blank>|Yes .|" + net, validity: "valid no-parse valid valid"},
		"damage round a blank in repeats": {
			gold: "a b|a b|a b|a b|a b|a b|a b|" + net, output: "a x b|<blank>|a b|a y b|a z b|a b|a b|" + net,
			validity: "words no-parse valid words words valid valid valid", said: "out:1: warning",
		},
		"a failure for two": {
			only: "dependencies", gold: three + "|" + three, output: "|" + net + "|" + otter + " " + boats + "|" + net,
			validity: "words words valid valid valid valid", said: "out:1: warning",
		},
		"the place that differs": {
			only: "trees", output: otter + "|" + boats + "|we mended N nets very slowly", validity: "valid valid words",
			said: "out:3: warning: sentence 3: the text differs from the gold's sentence 3 at gold:3, so this is a failed parse " +
				"(gold: “… 2 nets , slowly .”, output: “… mended N nets very slowly”)",
		},
		"no punctuation, and numbers": {
			only: "trees", output: "the otter ate a clam|boats drift past the jetty|we mended N nets slowly",
			validity: "respelled respelled respelled", said: "in 3 sentences, only one side has the punctuation",
		},
		"a word dropped before the stop": {only: "trees", output: "The otter ate a .|" + boats + "|" + net, validity: "words valid valid", said: "out:1"},
		"no line for a multiword token":  {only: "dependencies", gold: "Parle du=de+le port", output: "Parle de le port", validity: "valid", said: "multiword"},
		"words left unnamed": {
			only: "dependencies", output: "The otter ate|<blank>|We mended", options: align.Options{Partial: true}, validity: "valid no-parse valid",
		},
		"mended": {
			output: "The otter ate clam .|" + boats + "|" + net, options: align.Options{Mend: true},
			validity: "words valid valid", said: "only the words that align are scored",
		},
	} {
		for kind, lineUp := range structures {
			if c.only != "" && c.only != kind {
				continue
			}
			t.Run(name+"/"+kind, func(t *testing.T) {
				if c.gold == "" {
					c.gold = three
				}
				got, err := lineUp(t, textOf(c.gold), textOf(c.output), c.options)
				if err != nil {
					t.Fatal(err)
				}
				if validity := strings.Trim(fmt.Sprint(got.validity), "[]"); validity != c.validity {
					t.Errorf("the sentences are %s, want %s", validity, c.validity)
				}
				said := got.Problems.Error()
				if !strings.Contains(said, c.said) || c.said == "" && said != "" {
					t.Errorf("said %s\nwant %s", said, c.said)
				}
			})
		}
	}
}

func TestWhatIsKeptOfASentence(t *testing.T) {
	mend := align.Options{Mend: true}
	for name, c := range map[string]struct {
		lineUp       structure
		gold, output string
		options      align.Options
		want         string
	}{
		"a failed parse keeps its words": {asDependencies, "a b c d", "a b b c d", align.Options{}, "0 arcs, words {4 4 5}"},
		"a dropped word's arc is wrong":  {asDependencies, "a b c d", "a c d", mend, "2 arcs, words {3 4 3}"},
		"mending pairs a changed word":   {asDependencies, "a b c d e", "a x c d", mend, "4 arcs, words {4 5 4}"},
		"a token's words go by form":     {asDependencies, "A do=de+o mar", "a do=o+x mar", align.Options{}, "1 arcs, words {3 4 4}"},
		"a missing range line":           {asDependencies, "a du=de+le b", "a de le b", align.Options{}, "4 arcs, words {4 4 4}, tokens {2 3 4}"},
		"a mended tree":                  {asTrees, "a b c d e", "a b d e", mend, "(ROOT (X (X (T1 a) (T1 b)) ( c) (X (T1 d) (T1 e)))), 0 stray"},
		"a bracket inside a word":        {asTrees, "a bc d", "a b c d", align.Options{}, "(ROOT (X (T1 a) ( bc) (T1 d))), 2 stray"},
		"the next sentence's quote":      {asTrees, "`` a b .|`` c d", "`` a b . ``|c d", align.Options{}, "(ROOT (X (X (. ``) (T1 a)) (X (T1 b) (. .)))), 0 stray"},
	} {
		got, err := c.lineUp(t, textOf(c.gold), textOf(c.output), c.options)
		if err != nil || !strings.HasPrefix(got.sentences[0], c.want) {
			t.Errorf("%s: got %v, %v\nwant %s", name, got.sentences, err, c.want)
		}
	}
}

func TestOfficialText(t *testing.T) {
	for output, want := range map[string]string{
		three: "",
		otter + " Boats|driftpast the pier .|" + net:     "",
		otter + "|" + strings.ToLower(boats) + "|" + net: "out:2: some words are not spelled as in the gold",
		otter + "|Boats drift .|" + net:                  "out:2: the words of a sentence are not the gold's",
		otter + "|" + boats + "|":                        "out:3: a sentence has no parse",
	} {
		got, err := asDependencies(t, textOf(three), textOf(output), align.Options{})
		if err != nil || got.OfficialText != (want == "") || want != "" && got.Rejection.Place()+": "+got.Rejection.Cause != want {
			t.Errorf("%s: %v, %v, %v", output, got.OfficialText, got.Rejection, err)
		}
	}
}

// numbered returns n different sentences.
func numbered(subject string, n int) text {
	t := make(text, n)
	for i := range t {
		t[i] = strings.Fields(fmt.Sprintf("%[1]s%[2]d saw%[2]d %[1]s%[3]d today%[3]d .", subject, i+1, i+2))
	}
	return t
}

func TestInvalidOutputs(t *testing.T) {
	gold := numbered("otter", 3000)
	swapped, backwards := slices.Clone(gold), slices.Clone(gold)
	swapped[5], swapped[2900] = swapped[2900], swapped[5]
	slices.Reverse(backwards)
	for _, c := range []struct {
		output text
		want   string
	}{
		{slices.Concat(gold[:1500], gold[1503:]), "out:1501: error: sentence 1501: 3 sentences are missing here"},
		{slices.Concat(gold[:10], gold[2010:]), "out:11: error: sentence 11: 2000 sentences are missing here"},
		{slices.Concat(gold[:10], numbered("gull", 1500), gold[10:]), "out:11: error: sentence 11: 1500 sentences are extra here"},
		{gold[:2999], "out:2999: error: the output has fewer sentences than the gold, 2999 for 3000: it ends before sentence 3000, at gold:3000"},
		{slices.Concat(gold, gold), "out:3001: error: sentence 3001: the output has more sentences than the gold, 6000 for 3000"},
		{swapped, "out:6: error: sentence 6: the sentences are in another order: the gold's sentence 6 (gold:6) is due here, and comes only on line 2901"},
		{backwards, "out:1: error: sentence 1: the sentences are in another order"},
		{slices.Repeat(textOf("Gulls circle over a wreck ."), 3000), "out:1: error: this output is for the wrong corpus"},
		{slices.Repeat(textOf("Gulls circle over a wreck ."), 20), "out:1: error: this output is for the wrong corpus"},
		{nil, "out: error: the output has fewer sentences than the gold, 0 for 3000"},
	} {
		_, err := asTrees(t, gold, c.output, align.Options{})
		if err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %v\nwant %s", err, c.want)
		}
	}
}

func TestDamageBeyondTheLookAhead(t *testing.T) {
	gold := numbered("otter", 3000)
	output := slices.Clone(gold)
	for i := 100; i < 2600; i++ {
		output[i] = output[i][:3]
	}
	got, err := asDependencies(t, gold, output, align.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i, failed := range got.failed {
		if failed != (i >= 100 && i < 2600) {
			t.Fatalf("sentence %d: failed is %v", i+1, failed)
		}
	}
	if len(got.Problems) != 5 || !strings.Contains(got.Problems[4].Cause, "2,495 later places") {
		t.Error(got.Problems)
	}
}

func TestGoldQuoteHoldsNoTextOfTheOutput(t *testing.T) {
	for _, output := range []string{
		otter + "|Boats drift past the secret .|" + net,
		otter + "|Boats secret .|" + net,
		otter + "|A secret is out|" + boats + "|" + net,
		"A secret is out|It was a secret|No secret at all",
	} {
		got, err := asTrees(t, textOf(three), textOf(output), align.Options{})
		problems := append(got.Problems, problem.From(err)...)
		if !strings.Contains(problems.Error(), "secret") {
			t.Errorf("%s is not quoted: %v", output, problems)
		}
		for _, p := range problems {
			p.Quote = p.GoldQuote
			if strings.Contains(p.Error(), "secret") {
				t.Error(p)
			}
		}
	}
}

type brokenStream struct{ tree.Stream[tree.Tree] }

var errBroken = errors.New("broken")

func (brokenStream) Next() (*tree.Block[tree.Tree], error) { return nil, errBroken }

func TestAStreamsErrorComesFirst(t *testing.T) {
	_, _, err := align.All(align.Trees("gold", treeStream(textOf(three))), align.Trees("out", brokenStream{}), align.Options{})
	if err != errBroken {
		t.Error(err)
	}
}

func TestBlocksAreRecycledOnTheWay(t *testing.T) {
	gold := numbered("otter", 20_000)
	output := slices.Clone(gold)
	for i := 0; i < len(output); i += 997 {
		output[i] = output[i][:2]
	}
	golds, parses := treeStream(gold), treeStream(output)
	_, err := align.LineUp(align.Trees("gold", golds), align.Trees("out", parses), align.Options{}, func(align.Batch[tree.Tree]) {})
	if held := blockSize * max(golds.mostHeld, parses.mostHeld); err != nil || held > 2500 {
		t.Errorf("%d sentences were held at once; %v", held, err)
	}
}

func sameTrees(n int) func() {
	trees := slices.Repeat([]tree.Tree{treeOf(strings.Fields(otter), 1)}, n)
	projector, out := align.Projector{}, make([]align.Projection, n)
	return func() {
		side := func() align.Side[tree.Tree] { return align.Trees("", tree.SliceStream(trees)) }
		align.LineUp(side(), side(), align.Options{}, func(batch align.Batch[tree.Tree]) {
			for _, link := range batch.Links {
				projector.Project(batch, link, out)
			}
		})
	}
}

func TestTheSameWordsAllocateNothing(t *testing.T) {
	short, long := testing.AllocsPerRun(2, sameTrees(2000)), testing.AllocsPerRun(2, sameTrees(40_000))
	if long > short+5 {
		t.Errorf("%v allocations for 2,000 sentences, and %v for 40,000", short, long)
	}
}

func BenchmarkSameWords(b *testing.B) {
	run := sameTrees(96_000)
	for b.Loop() {
		run()
	}
}

// A table of 25,000 by 25,000 words would take over a gigabyte.
func TestHugeSentencesTakeLinearMemory(t *testing.T) {
	gold := numbered("otter", 5000)
	words := slices.Concat(gold...)
	cut := slices.Concat(words[:12_001], words[12_002:])
	for name, c := range map[string]struct {
		gold, output text
		want         string // of the last sentence
	}{
		"a multiword token": {gold, text{{strings.Join(words, "") + "=x+" + strings.Join(words, "+")}}, "words {5 5 5}"},
		"a whole file":      {gold, text{words}, "words {5 5 5}"},
		"a damaged file":    {gold, text{cut}, "words {5 5 5}"},
		"a failed giant":    {text{words}, text{append([]string{"x", "y"}, cut...)}, "words {24999 25000 25001}"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		got, err := asDependencies(t, c.gold, c.output, align.Options{})
		runtime.ReadMemStats(&after)
		if err != nil || !strings.Contains(got.sentences[len(c.gold)-1], c.want) {
			t.Fatalf("%s: %v, %v", name, got.sentences[len(got.sentences)-1:], err)
		}
		if used := (after.TotalAlloc - before.TotalAlloc) >> 20; used > 150 {
			t.Errorf("%s takes %d MB", name, used)
		}
	}
}

// FuzzLineUp checks, through the structures, that links and projections are well-formed for any two texts.
func FuzzLineUp(f *testing.F) {
	f.Add(three, "Theotter ate a clam . Boats|drift the pier .||"+net, false)
	f.Add("a du=de+le b|`` c .", "a de le b ``|<blank>|c", true)
	f.Add(three+"|"+three, "The otter|ate a clam . Boats drift past|<blank>|the pier . We mended||"+three, true)
	f.Fuzz(func(t *testing.T, gold, output string, mend bool) {
		golds := textOf(gold)
		isUnusable := func(words []string) bool { return len(words) == 0 || slices.Contains(words, blank) }
		if slices.ContainsFunc(golds, isUnusable) {
			return
		}
		for _, lineUp := range structures {
			got, err := lineUp(t, golds, textOf(output), align.Options{Mend: mend})
			if err == nil && len(got.sentences) != len(golds) {
				t.Errorf("%d results for %d sentences", len(got.sentences), len(golds))
			}
		}
	})
}

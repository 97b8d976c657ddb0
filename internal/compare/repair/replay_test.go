package repair_test

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/fixture"
	"github.com/corral/corral/internal/tree"
)

// checkReplay checks that a replay has the counted steps, and leads through
// proper trees from the parse to the gold. It returns the number of steps.
func checkReplay(t *testing.T, repairer *repair.Repairer, gold, parse tree.Tree) int {
	t.Helper()
	scorer := bracket.NewScorer(bracket.Preset("collins"))
	replay := repairer.Replay(scorer, gold, parse)
	if got, want := summary(replay.Steps), summary(repairer.Repair(scorer.Prepare(gold, parse))); got != want {
		t.Fatalf("%v to %v: the replay has the steps %q, and the repair %q", parse, gold, got, want)
	}
	if len(replay.Steps) == 0 {
		return 0
	}
	if first := replay.Stage(0); !slices.Equal(first.Nodes, parse.Nodes) {
		t.Fatalf("%v starts as %v", parse, first)
	}
	if last := replay.Stage(len(replay.Steps)); !slices.Equal(last.Nodes, gold.Nodes) {
		t.Fatalf("%v ends as %v, not as %v", parse, last, gold)
	}
	errors := scorer.Compare(gold, parse).Labelled.Errors()
	for i, step := range replay.Steps {
		stage := replay.Stage(i + 1)
		crosses := func(n tree.Node) bool { return slices.ContainsFunc(stage.Nodes, n.Crosses) }
		if slices.ContainsFunc(stage.Nodes, crosses) || !slices.Equal(stage.Branches().Tree().Nodes, stage.Nodes) {
			t.Fatalf("%v to %v: step %d leaves no tree: %v", parse, gold, i, stage.Nodes)
		}
		errors -= step.Gain
		if got := scorer.Compare(gold, stage).Labelled.Errors(); got != errors {
			t.Fatalf("%v to %v: step %d leaves %d errors, want %d", parse, gold, i, got, errors)
		}
		for _, after := range []bool{false, true} {
			if nodes, words := replay.Subject(i, after); len(nodes)+len(words) == 0 {
				t.Fatalf("%v to %v: step %d is about nothing", parse, gold, i)
			}
		}
		if saysLast := strings.Contains(replay.Describe(i), "last step"); saysLast != (i+1 == len(replay.Steps)) {
			t.Fatalf("step %d of %d says %q", i+1, len(replay.Steps), replay.Describe(i))
		}
	}
	return len(replay.Steps)
}

func TestLastStageIsTheGoldTree(t *testing.T) {
	r, repairer := rand.New(rand.NewPCG(5, 6)), repair.New(labels(t, repair.Penn, nil))
	phrases := append([]tree.Sym{tree.Intern("PRT"), tree.Intern("ADVP")}, someLabels...)
	steps := 0
	for range 3000 {
		n, few := 1+r.Int32N(14), phrases[:1+r.IntN(len(phrases))]
		gold, parse := over(int(n), randomNodes(r, few, 0, n)), over(int(n), randomNodes(r, few, 0, n))
		for i := range gold.Tags {
			if r.IntN(4) == 0 {
				gold.Tags[i] = tree.Intern(",")
			}
		}
		steps += checkReplay(t, repairer, gold, parse)
	}
	if steps < 10000 {
		t.Errorf("only %d steps were checked", steps)
	}
}

func TestEveryRepairOfTheExampleEndsOnTheGold(t *testing.T) {
	paths, err := filepath.Glob(fixture.Path(t, "example/outputs/*/*.mrg"))
	if err != nil {
		t.Fatal(err)
	}
	repairer, repairs := repair.New(labels(t, repair.Penn, nil)), 0
	for _, path := range paths {
		goldPath := "example/gold/" + filepath.Base(path)
		if strings.Contains(path, "xbar") {
			goldPath = strings.Replace(goldPath, ".mrg", ".xbar.mrg", 1)
		}
		gold := fixture.Trees(t, fixture.Path(t, goldPath))
		for i, parse := range fixture.Trees(t, path) {
			repairs += min(1, checkReplay(t, repairer, gold[i], parse))
		}
	}
	if t.Logf("%d repairs", repairs); repairs < 2377 {
		t.Errorf("only %d repairs were checked", repairs)
	}
}

func replayOf(t *testing.T, gold, parse string) *repair.Replay {
	scorer := bracket.NewScorer(bracket.Preset("collins"))
	return repair.New(labels(t, repair.Penn, nil)).Replay(scorer, fixture.Tree(t, gold), fixture.Tree(t, parse))
}

func TestNewBracketTakesItsPlaceInTheChain(t *testing.T) {
	replay := replayOf(t, "(S (NP (QP (RB about) (CD ten))) (, ,) (VP (VBD left)))",
		"(S (NP (RB about) (CD ten)) (, ,) (VBD left))")
	want := "(ROOT (S (NP (QP (RB about) (CD ten))) (, ,) (VBD left)))"
	if got := replay.Stage(1).String(); got != want {
		t.Errorf("the first step gives %s", got)
	}
	if nodes, _ := replay.Subject(0, true); !slices.Equal(nodes, []int{3}) {
		t.Errorf("the first step is about the nodes %v", nodes)
	}
	if gold, parse := replay.Mended(1); !slices.Equal(gold, []int{4}) || parse != nil {
		t.Errorf("the second step mends %v of the gold and %v of the parse", gold, parse)
	}
	want = "Add the missing VP over “left”. This mends 1 bracket. This is the last step: the brackets are now the gold's."
	if got := replay.Describe(1); got != want {
		t.Errorf("the last step says %q", got)
	}
}

func TestLastStepSaysWhatElseChanges(t *testing.T) {
	replay := replayOf(t, "(S (NP (NNS dogs)) (VP (VBP bark)) (. .))", "(S (NN dogs) (VP (VBP bark) (. .)))")
	text := replay.Describe(0)
	if !strings.Contains(text, "punctuation") || !strings.Contains(text, "wrong tags") {
		t.Errorf("the step says %q", text)
	}
}

// Brackets that cross, lack words or stand out of order are no tree, and have no repair.
func TestRepairEndsOnAnyInput(t *testing.T) {
	r, repairer := rand.New(rand.NewPCG(7, 8)), repair.New(labels(t, repair.Penn, nil))
	anyTree := func() tree.Tree {
		n := r.Int32N(4)
		nodes := make([]tree.Node, r.IntN(4))
		for i := range nodes {
			nodes[i] = tree.Node{Label: someLabels[r.IntN(2)], Start: r.Int32N(n + 1), End: r.Int32N(n + 2)}
		}
		t := over(int(n), nodes)
		t.Nodes = t.Nodes[r.IntN(10)/9:]
		return t
	}
	repaired := 0
	for range 50000 {
		gold, parse := anyTree(), anyTree()
		steps, trees := repairer.Trace(gold, parse, 100)
		if len(steps) == 0 {
			continue
		}
		repaired++
		if last := trees[len(steps)]; cost(gold, last) != 0 {
			t.Fatalf("%v to %v ended at %v", parse.Nodes, gold.Nodes, last.Nodes)
		}
	}
	if repaired == 0 {
		t.Error("no pair was repaired")
	}
}

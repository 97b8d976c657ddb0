package repair_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/corral/corral/internal/compare/repair"
	"github.com/corral/corral/internal/tree"
)

var (
	someLabels = []tree.Sym{tree.Intern("NP"), tree.Intern("VP"), tree.Intern("PP"), tree.Intern("S")}
	someTags   = []tree.Sym{tree.Intern("NN"), tree.Intern("CC"), tree.Intern("RB"), tree.Intern("NP")}
)

// over returns a tree of n words with the given brackets.
func over(n int, nodes []tree.Node) tree.Tree {
	t := tree.Tree{Nodes: append([]tree.Node{{Label: tree.Root, End: int32(n)}}, nodes...)}
	for i := range n {
		t.Words, t.Tags = append(t.Words, tree.Intern("w")), append(t.Tags, someTags[i*i%7%len(someTags)])
	}
	return t
}

// randomNodes brackets a span at random, with unary chains and repeated brackets.
func randomNodes(r *rand.Rand, labels []tree.Sym, start, end int32) []tree.Node {
	var nodes []tree.Node
	for r.IntN(5) < 2 {
		nodes = append(nodes, tree.Node{Label: labels[r.IntN(len(labels))], Start: start, End: end})
	}
	if end-start == 1 {
		return nodes
	}
	middle := start + 1 + r.Int32N(end-start-1)
	return slices.Concat(nodes, randomNodes(r, labels, start, middle), randomNodes(r, labels, middle, end))
}

// faults returns the multiset of surface errors.
func faults(gold, parse tree.Tree) map[repair.Fault]int {
	surplus := map[tree.Node]int{}
	for _, n := range parse.Nodes[1:] {
		surplus[n]++
	}
	for _, n := range gold.Nodes[1:] {
		surplus[n]--
	}
	out := map[repair.Fault]int{}
	for n, count := range surplus {
		if count != 0 {
			out[repair.Fault{Node: n, Missing: count < 0}] = max(count, -count)
		}
	}
	return out
}

func cost(gold, parse tree.Tree) (total int) {
	for _, count := range faults(gold, parse) {
		total += count
	}
	return total
}

func TestRepairEndsAtTheGold(t *testing.T) {
	r, repairer := rand.New(rand.NewPCG(1, 2)), repair.New(labels(t, repair.Penn, nil))
	for range 3000 {
		n, few := 1+r.Int32N(14), someLabels[:1+r.IntN(len(someLabels))]
		gold, parse := over(int(n), randomNodes(r, few, 0, n)), over(int(n), randomNodes(r, few, 0, n))
		steps, trees := repairer.Trace(gold, parse, 1000)
		gains := 0
		for i, step := range steps {
			gains += step.Gain
			if after := trees[i+1]; !slices.Equal(after.Branches().Tree().Nodes, after.Nodes) {
				t.Fatalf("%v to %v: step %d leaves no tree: %v", parse, gold, i, after.Nodes)
			}
			left := faults(gold, trees[i])
			for _, f := range step.Mended {
				left[f]--
			}
			for _, f := range step.Caused {
				left[f]++
			}
			maps.DeleteFunc(left, func(_ repair.Fault, count int) bool { return count == 0 })
			if step.Gain < 1 || !maps.Equal(left, faults(gold, trees[i+1])) {
				t.Fatalf("%v to %v: step %d is not what it says: %+v", parse, gold, i, step)
			}
		}
		if last := trees[len(steps)]; cost(gold, last) != 0 || gains != cost(gold, parse) {
			t.Fatalf("%v to %v: ended at %v, gaining %d of %d", parse, gold, last, gains, cost(gold, parse))
		}
	}
}

// hopeless returns pairs of trees over n words that share next to nothing.
func hopeless(n int32) map[string][2]tree.Tree {
	var leftward, rightward, pairs, shifted, tower []tree.Node
	np, r := someLabels[0], rand.New(rand.NewPCG(3, 4))
	for i := range n - 1 {
		leftward, rightward = append(leftward, tree.Node{Label: np, End: n - i}), append(rightward, tree.Node{Label: np, Start: i, End: n})
		tower = append(tower, tree.Node{Label: someLabels[i%4], End: n})
		if pair := (tree.Node{Label: someLabels[i%4], Start: i, End: i + 2}); i%2 == 0 {
			pairs = append(pairs, pair)
		} else {
			shifted = append(shifted, pair)
		}
	}
	of := func(gold, parse []tree.Node) [2]tree.Tree {
		return [2]tree.Tree{over(int(n), gold), over(int(n), parse)}
	}
	return map[string][2]tree.Tree{
		"left for right": of(rightward, leftward), "flat for deep": of(rightward, pairs), "deep for flat": of(pairs, leftward),
		"shifted": of(pairs, shifted), "tower": of(leftward, tower), "none": of(rightward, nil),
		"random": of(randomNodes(r, someLabels, 0, n), randomNodes(r, someLabels, 0, n)),
	}
}

func TestHopelessParsesAreRepairedInFull(t *testing.T) {
	repairer := repair.New(labels(t, repair.Penn, nil))
	for name, pair := range hopeless(500) {
		left := cost(pair[0], pair[1])
		for _, step := range repairer.Repair(pair[0], pair[1]) {
			left -= step.Gain
		}
		if left != 0 {
			t.Errorf("%s: %d brackets are left wrong", name, left)
		}
	}
}

func TestPastTheLimit(t *testing.T) {
	pair := hopeless(repair.MaxWords + 1)["shifted"]
	if !repair.TooLarge(pair[0], pair[1]) || repair.New(labels(t, repair.Penn, nil)).Repair(pair[0], pair[1]) != nil {
		t.Error("a sentence past the limit was repaired")
	}
}

func BenchmarkHopeless(b *testing.B) {
	pairs, repairer := hopeless(500), repair.New(labels(b, repair.Penn, nil))
	for _, name := range slices.Sorted(maps.Keys(pairs)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				repairer.Repair(pairs[name][0], pairs[name][1])
			}
		})
	}
}

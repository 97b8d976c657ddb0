package tregex_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/convert/heads"
	"github.com/corral/corral/internal/tree"
)

// The brute-force matcher tries every node for every term, with each relation
// written as its definition. It shares no code with the real one.

type branch = *tree.Branch

func hasParent(b branch) bool { return b.Parent.Parent != nil } // the wrapper is no parent
func place(b branch) int      { return slices.Index(b.Parent.Kids, b) }
func isParent(a, b branch) bool {
	return hasParent(b) && b.Parent == a
}
func dominates(a, b branch) bool { return hasParent(b) && (b.Parent == a || dominates(a, b.Parent)) }
func areSisters(a, b branch) bool {
	return a != b && a.Parent == b.Parent
}

// definitions gives each relation and its converse.
var definitions = []struct {
	symbol, converse string
	holds            func(a, b branch) bool
}{
	{"<", ">", isParent},
	{"<<", ">>", dominates},
	{"<2", ">2", func(a, b branch) bool { return isParent(a, b) && place(b) == 1 }},
	{"<,", ">,", func(a, b branch) bool { return isParent(a, b) && place(b) == 0 }},
	{"<-", ">-", func(a, b branch) bool { return isParent(a, b) && place(b) == len(a.Kids)-1 }},
	{"<:", ">:", func(a, b branch) bool { return isParent(a, b) && len(a.Kids) == 1 }},
	{"<#", ">#", func(a, b branch) bool { return isParent(a, b) && place(b) == heads.Collins().Child(a) }},
	{"$", "$", areSisters},
	{"$+", "$-", func(a, b branch) bool { return areSisters(a, b) && place(b) == place(a)+1 }},
	{"$++", "$--", func(a, b branch) bool { return areSisters(a, b) && place(b) > place(a) }},
	{".", ",", func(a, b branch) bool { return a.End == b.Start }},
	{"..", ",,", func(a, b branch) bool { return a.End <= b.Start }},
}

var labels = []struct{ text, members string }{
	{"__", "S NP VP NN VB , a b"}, {"__", "S NP VP NN VB , a b"}, {"NP", "NP"}, {"S|VP|a", "S VP a"},
	{"/N/", "NP NN"}, {"!NP", "S VP NN VB , a b"}, {"!/^[A-Z]/", ", a b"},
}

// A way maps each name to its node.
type way map[string]branch

// A part is a random piece of a pattern: its text, and all ways in which it holds at a node.
type part struct {
	text string
	ways func(all []branch, at branch) []way
}

type generator struct {
	*rand.Rand
	names int
}

func (g *generator) term(depth int, mayName bool) part {
	label, name := labels[g.IntN(len(labels))], ""
	text := label.text
	if mayName && g.IntN(3) == 0 {
		g.names++
		name = fmt.Sprint("n", g.names)
		text += "=" + name
	}
	conditions := g.conditions(g.IntN(depth+1), depth-1, mayName)
	return part{text + conditions.text, func(all []branch, at branch) []way {
		if !slices.Contains(strings.Fields(label.members), at.Label.String()) {
			return nil
		}
		if name == "" {
			return conditions.ways(all, at)
		}
		return product([]way{{name: at}}, conditions.ways(all, at))
	}}
}

func (g *generator) conditions(count, depth int, mayName bool) part {
	whole := part{"", func([]branch, branch) []way { return []way{{}} }}
	for range count {
		before, next := whole, g.condition(depth, mayName)
		whole = part{before.text + " " + next.text, func(all []branch, at branch) []way {
			return product(before.ways(all, at), next.ways(all, at))
		}}
	}
	return whole
}

func (g *generator) condition(depth int, mayName bool) part {
	switch g.IntN(6) {
	case 0:
		inner := g.condition(depth, false)
		return part{"!" + inner.text, func(all []branch, at branch) []way {
			if inner.ways(all, at) != nil {
				return nil
			}
			return []way{{}}
		}}
	case 1:
		a, b := g.conditions(1+g.IntN(2), 0, mayName), g.conditions(1, 0, mayName)
		return part{"[" + a.text + " |" + b.text + "]", func(all []branch, at branch) []way {
			return append(a.ways(all, at), b.ways(all, at)...)
		}}
	}
	definition := definitions[g.IntN(len(definitions))]
	symbol, holds := definition.symbol, definition.holds
	if g.IntN(2) == 0 {
		symbol, holds = definition.converse, func(a, b branch) bool { return definition.holds(b, a) }
	}
	other := g.term(depth, mayName)
	return part{symbol + " (" + other.text + ")", func(all []branch, at branch) []way {
		var ways []way
		for _, b := range all {
			if holds(at, b) {
				ways = append(ways, other.ways(all, b)...)
			}
		}
		return ways
	}}
}

// product joins each way of a with each of b, and drops repeats.
func product(a, b []way) []way {
	var ways []way
	for _, x := range a {
		for _, y := range b {
			joined := maps.Clone(x)
			maps.Copy(joined, y)
			if !slices.ContainsFunc(ways, func(w way) bool { return maps.Equal(w, joined) }) {
				ways = append(ways, joined)
			}
		}
	}
	return ways
}

// keys returns the multiset of a pattern's matches in a tree, and its size.
func (p part) keys(t, gold tree.Tree) (map[string]int, int) {
	var all []branch
	var collect func(branch)
	collect = func(b branch) {
		if b.IsWord() {
			b.Kids = []branch{{Label: b.Word, Start: b.Start, End: b.End, Parent: b}}
		}
		for _, kid := range b.Kids {
			all = append(all, kid)
			collect(kid)
		}
	}
	collect(t.Branches())
	scored := func(words int) int {
		return len(slices.DeleteFunc(slices.Clone(gold.Tags[:words]), tree.Punctuation.Has))
	}
	keys, size := map[string]int{}, 0
	for _, at := range all {
		for _, w := range product([]way{{"": at}}, p.ways(all, at)) {
			key := ""
			for _, name := range slices.Sorted(maps.Keys(w)) {
				key += fmt.Sprintln(name, w[name].Label, scored(w[name].Start), scored(w[name].End))
			}
			keys[key]++
			size++
		}
	}
	return keys, size
}

func (g *generator) pick(choices string) tree.Sym {
	fields := strings.Fields(choices)
	return tree.Intern(fields[g.IntN(len(fields))])
}

// tree returns a clean tree over the words. Its wrapper may hold several nodes.
func (g *generator) tree(words []tree.Sym) tree.Tree {
	t := tree.Tree{Words: words, Nodes: []tree.Node{{Label: tree.Root, End: int32(len(words))}}}
	for range words {
		t.Tags = append(t.Tags, g.pick("NN NN VB ,"))
	}
	var fill func(start, end int32, depth int)
	fill = func(start, end int32, depth int) {
		for start < end && depth > 0 {
			stop := end - g.Int32N(end-start)
			if g.IntN(4) > 0 {
				t.Nodes = append(t.Nodes, tree.Node{Label: g.pick("S NP NP VP"), Start: start, End: stop})
				fill(start, stop, depth-1)
			}
			start = stop
		}
	}
	fill(0, int32(len(words)), 3)
	return t
}

func TestAgainstBruteForce(t *testing.T) {
	g := generator{Rand: rand.New(rand.NewPCG(1, 2))}
	partlyRight := 0
	for range 1500 {
		p := g.term(2, true)
		scorer := newScorer(t, p.text)
		for range 2 {
			var words []tree.Sym
			for range 1 + g.IntN(4) {
				words = append(words, g.pick("a b"))
			}
			gold, parse := g.tree(words), g.tree(words)
			if g.IntN(8) == 0 {
				parse = gold
			}
			var want compare.Counts
			var inGold, inParse map[string]int
			inGold, want.Gold = p.keys(gold, gold)
			inParse, want.Predicted = p.keys(parse, gold)
			for key, n := range inGold {
				want.Correct += min(n, inParse[key])
			}
			got := count(t, scorer, gold, parse)
			if got != want {
				t.Fatalf("%s\non %s\nand %s\ngives %+v, want %+v", p.text, gold, parse, got, want)
			}
			if want.Correct > 0 && want.Errors() > 0 {
				partlyRight++
			}
		}
	}
	if partlyRight < 500 {
		t.Errorf("only %d cases were partly right, so the test says little", partlyRight)
	}
}

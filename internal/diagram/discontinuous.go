package diagram

import (
	"slices"

	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/gaps"
	"github.com/corral/corral/internal/tree"
)

// FromDiscontinuous is FromTree for a tree whose phrases may have gaps. A word's
// Index is its place in the sentence, and a phrase's its index in Nested.Nodes.
func FromDiscontinuous(t tree.Discontinuous) *Node {
	if t.Failed() {
		return FromTree(t.Nested)
	}
	return unwrapped(inSentenceOrder(link(t.Nested, nil, Unmarked), t.Places).settle())
}

// MarkGappedGold is MarkGold for discontinuous trees.
func MarkGappedGold(scorer *gaps.Scorer, gold tree.Discontinuous, parses ...tree.Discontinuous) *Node {
	states := slices.Repeat([]bracket.State{bracket.Matched}, len(gold.Nested.Nodes))
	for _, parse := range parses {
		verdicts, _ := scorer.Verdicts(gold, parse)
		for i, v := range verdicts {
			states[i] = min(states[i], v.State)
		}
	}
	return buildGapped(scorer, gold, gold, states, Missing)
}

// MarkGappedParse is MarkParse for discontinuous trees.
func MarkGappedParse(scorer *gaps.Scorer, gold, parse tree.Discontinuous) *Node {
	if parse.Failed() {
		return FromTree(parse.Nested)
	}
	_, verdicts := scorer.Verdicts(gold, parse)
	states := make([]bracket.State, len(verdicts))
	for i, v := range verdicts {
		states[i] = v.State
	}
	top := buildGapped(scorer, gold, parse, states, Extra)
	if top.Index < 0 {
		return top
	}
	goldRanks, ranks := gold.Ranks(nil), parse.Ranks(nil)
	for _, leaf := range top.Leaves() {
		word, right := gold.Nested.Words[goldRanks[leaf.Index]], gold.Nested.Tags[goldRanks[leaf.Index]]
		tag := parse.Nested.Tags[ranks[leaf.Index]]
		if tag != 0 && gaps.Tag.Of(tag) != gaps.Tag.Of(right) && !scorer.Punctuation(word, right) {
			leaf.Mark = Mislabel
		}
	}
	return top
}

// buildGapped links a clean tree over the gold's words, and marks it by the states of its nodes.
func buildGapped(scorer *gaps.Scorer, gold, t tree.Discontinuous, states []bracket.State, unmatched Mark) *Node {
	top := inSentenceOrder(link(t.Nested, states, unmatched), t.Places)
	punctuation := make([]bool, len(gold.Places))
	for i, place := range gold.Places {
		punctuation[place] = scorer.Punctuation(gold.Nested.Words[i], gold.Nested.Tags[i])
	}
	top.lowerPunctuation(punctuation)
	return unwrapped(top.settle())
}

// inSentenceOrder gives each leaf its place in the sentence.
func inSentenceOrder(top *Node, places []int32) *Node {
	for n := range top.All {
		if len(n.Kids) == 0 {
			n.Index = int(places[n.Index])
			n.start, n.end = n.Index, n.Index+1
		}
	}
	return top
}

// lowerPunctuation moves each punctuation mark that hangs from the wrapper into the
// lowest phrase over the scored words on both its sides. Treebanks hang the marks
// there because they belong nowhere, and they would tear every phrase apart.
func (n *Node) lowerPunctuation(punctuation []bool) {
	parents, leaves := map[*Node]*Node{}, n.Leaves()
	for parent := range n.All {
		for _, kid := range parent.Kids {
			parents[kid] = parent
		}
	}
	var before *Node // the last scored word
	var marks []*Node
	for _, leaf := range leaves {
		if punctuation[leaf.Index] {
			if parents[leaf] == n && before != nil {
				marks = append(marks, leaf)
			}
			continue
		}
		if len(marks) > 0 {
			n.Kids = slices.DeleteFunc(n.Kids, func(kid *Node) bool { return slices.Contains(marks, kid) })
			home := commonAncestor(parents, before, leaf)
			home.Kids = slices.Concat(home.Kids, marks)
		}
		before, marks = leaf, nil
	}
}

func commonAncestor(parents map[*Node]*Node, a, b *Node) *Node {
	above := map[*Node]bool{}
	for ; a != nil; a = parents[a] {
		above[a] = true
	}
	for !above[b] {
		b = parents[b]
	}
	return b
}

// mostSkipped is how many words the phrases of a drawn tree may skip in all. Each
// may take a hop, and a random tree of some thousand words would need millions.
const mostSkipped = 50_000

// settle works out the extents and gaps of the phrases from their words, and sorts
// their children. Past mostSkipped, it returns a bare label that says so.
func (n *Node) settle() *Node {
	skipped := 0
	var words func(n *Node) int
	words = func(n *Node) int {
		if len(n.Kids) == 0 {
			return 1
		}
		count, end := 0, 0
		for _, kid := range n.Kids {
			count += words(kid)
			end = max(end, kid.end)
		}
		slices.SortFunc(n.Kids, byFirstWord)
		n.start, n.end = n.Kids[0].start, end
		n.gapped = count < n.end-n.start
		skipped += n.end - n.start - count
		return count
	}
	words(n)
	if skipped > mostSkipped {
		return &Node{Label: "too many gaps to draw", Mark: Faint, Index: -1}
	}
	return n
}

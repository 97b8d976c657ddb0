package constituency

import (
	"slices"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/tree"
)

// LeafAncestor is the metric of Sampson and Babarczy (2003). A word's lineage lists
// the labels of its phrases from the top down. It has a mark before the highest
// phrase that ends with the word, and one after the highest that starts with it.
// A sentence scores the mean Similarity of each word's two lineages.
var LeafAncestor = measures.Declare(&compare.Metric{
	Name: "LeafAncestor", Title: "Leaf-ancestor", Sum: compare.Mean,
	Meaning: "How alike each word's path to the root is to the gold's, as a mean over sentences",
}, structure.NoLayers, func(c *comparison) compare.Counts { return c.mean(leafAncestor(&c.diff)) })

func leafAncestor(d *bracket.Diff) float64 {
	words := len(d.Gold.Words)
	if words == 0 || slices.Equal(d.Gold.Nodes, d.Parse.Nodes) {
		return 1
	}
	var goldPath, parsePath [bracket.UsualDepth]tree.Node
	var goldItems, parseItems [bracket.UsualDepth]tree.Sym
	gold, parse := goldPath[:0], parsePath[:0]
	goldNext, parseNext := 0, 0
	shared := 0 // the highest phrases, which both paths have alike
	sum := 0.0
	for word := range int32(words) {
		for shared > 0 && gold[shared-1].End <= word {
			shared--
		}
		gold, goldNext = pathTo(word, gold, d.Gold.Nodes, d.GoldStates, goldNext)
		parse, parseNext = pathTo(word, parse, d.Parse.Nodes, d.ParseStates, parseNext)
		for shared < min(len(gold), len(parse)) && gold[shared] == parse[shared] {
			shared++
		}
		if shared == max(len(gold), len(parse)) {
			sum++
			continue
		}
		// The lowest shared phrase tells which marks the shared ones have. Those
		// above it add to the length of both lineages, and nothing to their distance.
		above := max(0, shared-1)
		a, b := lineage(goldItems[:0], gold[above:], word), lineage(parseItems[:0], parse[above:], word)
		sum += 1 - float64(bracket.Distance(a, b))/float64(2*above+len(a)+len(b))
	}
	return sum / float64(words)
}

// pathTo turns the scored phrases over the previous word into those over the given
// one. It takes and returns the index of the first node that has not yet started.
func pathTo(word int32, path, nodes []tree.Node, states []bracket.State, next int) ([]tree.Node, int) {
	for len(path) > 0 && path[len(path)-1].End <= word {
		path = path[:len(path)-1]
	}
	for ; next < len(nodes) && nodes[next].Start <= word; next++ {
		if states[next] != bracket.Ignored {
			path = append(path, nodes[next])
		}
	}
	return path, next
}

// lineage appends the lineage of a word under the given phrases.
func lineage(items []tree.Sym, path []tree.Node, word int32) []tree.Sym {
	started, ended := false, false
	for _, phrase := range path {
		if !ended && phrase.End == word+1 {
			items, ended = append(items, bracket.PhraseEnd), true
		}
		items = append(items, phrase.Label)
		if !started && phrase.Start == word {
			items, started = append(items, bracket.PhraseStart), true
		}
	}
	return items
}

package constituency

import (
	"slices"
	"sync"

	"github.com/corral/corral/internal/compare"
	"github.com/corral/corral/internal/compare/bracket"
	"github.com/corral/corral/internal/compare/structure"
	"github.com/corral/corral/internal/scratch"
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
	paths := sparePaths.Get().(*[2]path)
	defer sparePaths.Put(paths)
	gold, parse := &paths[0], &paths[1]
	gold.start(d.Gold.Nodes, d.GoldStates, words)
	parse.start(d.Parse.Nodes, d.ParseStates, words)
	shared := 0 // how many of the highest labels both paths have alike
	sum := 0.0
	for word := range words {
		shared = min(shared, gold.continuing, parse.continuing)
		gold.moveTo(word)
		parse.moveTo(word)
		for shared < min(gold.depth, parse.depth) && gold.labels[shared] == parse.labels[shared] {
			shared++
		}
		if (gold.depth-shared)|(parse.depth-shared)|(gold.older^parse.older)|(gold.continuing^parse.continuing) == 0 {
			sum++
			continue
		}
		// What is shared above all marks adds to the length of both lineages, and nothing to their distance.
		above := min(shared, gold.older, parse.older, gold.continuing, parse.continuing)
		a, b := gold.lineage(above), parse.lineage(above)
		sum += 1 - float64(bracket.Distance(a, b))/float64(2*above+len(a)+len(b))
	}
	return sum / float64(words)
}

// A path holds the labels of the scored phrases over one word of a tree, from the top down.
type path struct {
	labels     []tree.Sym // the first depth of them are in use
	depth      int
	older      int // how many of the phrases started before the word
	continuing int // how many of them go on after it

	coming []tree.Sym // the labels of the phrases that start later, in order
	edges  []edges    // by word
	all    []tree.Sym // the memory of coming
	items  []tree.Sym // the memory of the lineage
}

// edges counts the phrases that start and end with a word.
type edges struct{ starts, ends int32 }

var sparePaths = sync.Pool{New: func() any { return new([2]path) }}

// few is a number of phrases that seldom start with one word. Copying so many
// labels every time is quicker than a loop, whose end the processor cannot foresee.
const few = 4

func (p *path) start(nodes []tree.Node, states []bracket.State, words int) {
	room := len(nodes) + few
	p.labels, p.items = scratch.Sized(p.labels, room), scratch.Sized(p.items, room)
	p.edges = scratch.Zeroed(p.edges, words)
	p.all = slices.Grow(p.all[:0], room)
	for i, node := range nodes {
		if states[i] != bracket.Ignored {
			p.all = append(p.all, node.Label)
			p.edges[node.Start].starts++
			p.edges[node.End-1].ends++
		}
	}
	p.coming, p.continuing = p.all[:room], 0
}

// moveTo turns the path of the previous word into that of the given one.
func (p *path) moveTo(word int) {
	starts := int(p.edges[word].starts)
	p.older = p.continuing
	*(*[few]tree.Sym)(p.labels[p.older:]) = [few]tree.Sym(p.coming)
	if starts > few {
		copy(p.labels[p.older:], p.coming[:starts])
	}
	p.coming, p.depth = p.coming[starts:], p.older+starts
	p.continuing = p.depth - int(p.edges[word].ends)
}

// lineage returns the word's lineage without so many labels at the top, which must have no mark.
func (p *path) lineage(above int) []tree.Sym {
	items, n := p.items, 0
	for i := above; i < p.depth; i++ {
		items[n] = bracket.PhraseEnd
		n += compare.One(i == p.continuing)
		items[n], items[n+1] = p.labels[i], bracket.PhraseStart
		n += 1 + compare.One(i == p.older)
	}
	return items[:n]
}

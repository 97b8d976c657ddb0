package pcfg

import (
	"github.com/corral/corral/internal/perceptron"
	"github.com/corral/corral/internal/tree"
)

// cellBeam is how far a symbol's merit may be behind the best over its span in a beam search.
const cellBeam = 6 * nat

// A guide estimates how well a symbol fits the rest of a sentence, from its
// frequency and the tags on either side of it (Caraballo and Charniak 1998).
type guide struct {
	class         []int     // by annotated tag: its plain tag, from 1; 0 is the edge of the sentence
	before, after [][]score // by plain tag, then by symbol; their sum includes the symbol's frequency
}

func newGuide(trees []*node, g *grammar) *guide {
	var plain perceptron.Classes[tree.Sym]
	d := &guide{class: make([]int, len(g.symbols))}
	for id, s := range g.symbols {
		if s.kind == tag {
			d.class[id] = plain.Number(s.label) + 1
		}
	}
	for range len(plain.List) + 1 {
		d.before = append(d.before, make([]score, len(g.symbols)))
		d.after = append(d.after, make([]score, len(g.symbols)))
	}
	frequency, total := make([]float64, len(d.before)), 0.0
	for _, t := range trees {
		for _, class := range d.count(t, g)[1:] {
			frequency[class]++
			total++
		}
	}
	const smoothing = 5 // imagined occurrences of each symbol, beside tags at random
	for class := range d.before {
		expected := smoothing * frequency[class] / total
		for id := range g.size {
			lift := func(count score) float64 { return (float64(count) + expected) / expected }
			d.before[class][id] = logScore(lift(d.before[class][id]))
			d.after[class][id] = logScore(lift(d.after[class][id]) / float64(g.counts[id]+smoothing))
		}
	}
	return d
}

// count counts the neighbours of each node of t, and returns its plain tags between two edges.
func (d *guide) count(t *node, g *grammar) []int {
	classes := []int{0}
	t.walk(func(n *node) {
		if n.kind == tag {
			classes = append(classes, d.class[g.ids[n.symbol]])
		}
	})
	classes = append(classes, 0)
	var visit func(n *node, start int) (end int)
	visit = func(n *node, start int) int {
		end := start
		for _, kid := range n.kids {
			end = visit(kid, end)
		}
		end = max(end, start+1)
		d.before[classes[start]][g.ids[n.symbol]]++
		d.after[classes[end+1]][g.ids[n.symbol]]++
		return end
	}
	visit(t, 0)
	return classes
}

// beside returns the scores of one side for the symbols next to word i, under
// whichever of its readings suits each best. It overwrites scratch.
func (d *guide) beside(side [][]score, leaves [][]leaf, i int, scratch []score) []score {
	if i < 0 || i >= len(leaves) {
		return append(scratch[:0], side[0]...)
	}
	last := d.class[leaves[i][0].tag]
	scratch = append(scratch[:0], side[last]...)
	for _, l := range leaves[i] {
		if class := d.class[l.tag]; class != last {
			for id, s := range side[class] {
				scratch[id] = max(scratch[id], s)
			}
			last = class
		}
	}
	return scratch
}

// prune drops from the cell the symbols of one kind whose merit is too far behind
// best, or behind their own best. It returns the better of the two.
func (c *chart) prune(k kind, before, after []score, best score) score {
	for _, symbol := range c.found[k] {
		best = max(best, c.cell[symbol]+before[symbol]+after[symbol])
	}
	kept := c.found[k][:0]
	for _, symbol := range c.found[k] {
		if c.cell[symbol]+before[symbol]+after[symbol] >= best-cellBeam {
			kept = append(kept, symbol)
		} else {
			c.cell[symbol] = impossible
		}
	}
	c.found[k] = kept
	return best
}

package pcfg

import (
	"cmp"
	"slices"

	"github.com/corral/corral/internal/tree"
)

// A forest is a set of derivations that share their parts. Each vertex comes
// after those that it is built from, so the last is the top.
type forest []*vertex

// A vertex is a symbol over a span.
type vertex struct {
	item
	edges []edge // none for a tag
	best  score  // of its best derivation
	index int    // in the forest
	// While the forest is built: how far the best derivation through it is behind the best of all.
	behind score
}

type item struct {
	symbol     int32
	start, end int32
}

// An edge is one way to build a vertex.
type edge struct {
	step  *step
	kids  [2]*vertex // the second is nil for a unary step
	score score
}

func (e *edge) children() []*vertex {
	if e.kids[1] == nil {
		return e.kids[:1]
	}
	return e.kids[:]
}

// total is the score of the best derivation that starts with e.
func (e *edge) total() score {
	s := e.score
	for _, kid := range e.children() {
		s += kid.best
	}
	return s
}

// maxEdges bounds a forest. Past it, a vertex keeps only its best edge. Only very
// long or very repetitive sentences get there.
const maxEdges = 200_000

func (f forest) top() *vertex { return f[len(f)-1] }

// forest returns the derivations of top that the chart holds: all that are
// within beam of the best, and whatever else their parts can form.
func (c *chart) forest(top item, beam score) forest {
	// Going down by width and kind reaches a vertex after all its parents.
	const kinds = int32(phrase + 1)
	waiting := make([][]*vertex, (top.end-top.start+1)*kinds)
	known := make(map[int64]*vertex, 16*(top.end-top.start))
	reach := func(it item, behind score) *vertex {
		key := int64(it.symbol)<<32 | int64(it.start<<16|it.end)
		v := known[key]
		if v == nil {
			v = &vertex{item: it, best: c.at(it.symbol, it.start, it.end), behind: behind}
			known[key] = v
			level := (it.end-it.start)*kinds + int32(c.symbols[it.symbol].kind)
			waiting[level] = append(waiting[level], v)
		}
		v.behind = min(v.behind, behind)
		return v
	}
	reach(top, 0)
	var f forest
	var options []option
	edges := 0
	for _, level := range slices.Backward(waiting) {
		for _, v := range level {
			options = c.options(options[:0], v, beam)
			edges += len(options)
			if edges > maxEdges && len(options) > 1 {
				best := slices.MinFunc(options, func(a, b option) int { return cmp.Compare(a.behind, b.behind) })
				options = append(options[:0], best)
			}
			v.edges = make([]edge, len(options))
			for i, o := range options {
				v.edges[i] = edge{step: o.step, score: o.step.score}
				v.edges[i].kids[0] = reach(item{o.step.left, v.start, o.split}, o.behind)
				if o.step.right != none {
					v.edges[i].kids[1] = reach(item{o.step.right, o.split, v.end}, o.behind)
				}
			}
			f = append(f, v)
		}
	}
	slices.Reverse(f)
	for i, v := range f {
		v.index = i
	}
	return f
}

// An option is an edge whose children are not yet vertices.
type option struct {
	step   *step
	split  int32 // the end of the left child
	behind score
}

// options appends the ways to build v that stay within the beam.
func (c *chart) options(out []option, v *vertex, beam score) []option {
	ideal := v.best + v.behind
	for _, s := range c.byParent[v.symbol] {
		if s.right == none {
			if behind := ideal - s.score - c.at(s.left, v.start, v.end); behind <= beam {
				out = append(out, option{s, v.end, behind})
			}
			continue
		}
		line := c.starts[v.start].of[s.left]
		first := v.start + max(line.first, 1)
		if c.symbols[s.right].kind == tag {
			first = max(first, v.end-1)
		}
		for split := first; split <= min(v.start+line.last, v.end-1); split++ {
			if behind := ideal - s.score - c.at(s.left, v.start, split) - c.at(s.right, split, v.end); behind <= beam {
				out = append(out, option{s, split, behind})
			}
		}
	}
	return out
}

// rescore brings each vertex's best score up to date with the scores of the edges.
func (f forest) rescore() {
	for _, v := range f {
		for i := range v.edges {
			if total := v.edges[i].total(); i == 0 || total > v.best {
				v.best = total
			}
		}
	}
}

// A derivation is an edge with a derivation of each of its children.
type derivation struct {
	vertex *vertex
	edge   *edge // nil for a tag
	kids   [2]*derivation
	ranks  [2]int // of the children's derivations
	score  score
}

// node returns the annotated tree that d derives over the words.
func (g *grammar) node(d *derivation, words []tree.Sym) *node {
	if d.edge == nil {
		return &node{symbol: g.symbols[d.vertex.symbol], word: words[d.vertex.start]}
	}
	var kids []*node
	for _, kid := range d.kids[:len(d.edge.children())] {
		kids = append(kids, g.node(kid, words))
	}
	for _, r := range slices.Backward(d.edge.step.rules) {
		kids = []*node{{symbol: g.symbols[r.parent], kids: kids, headRight: r.headRight}}
	}
	return kids[0]
}

package pcfg

import "container/heap"

// A ranking lists the derivations of a forest from the best down, doing only the
// work that is asked for (Huang and Chiang 2005, algorithm 3).
type ranking []ranked // by vertex

type ranked struct {
	found      []*derivation
	candidates candidates
	followed   int // how many of found have put their successors among the candidates
}

// nth returns the derivation of v with rank n, from 0, or nil if it has no more.
func (r ranking) nth(v *vertex, n int) *derivation {
	at := &r[v.index]
	if at.found == nil && len(v.edges) == 0 {
		at.found, at.followed = []*derivation{{vertex: v, score: v.best}}, 1
	}
	if at.found == nil {
		at.candidates = make(candidates, len(v.edges))
		for i := range v.edges {
			at.candidates[i] = &derivation{vertex: v, edge: &v.edges[i], score: v.edges[i].total()}
		}
		heap.Init(&at.candidates)
	}
	for len(at.found) <= n {
		if at.followed < len(at.found) {
			r.follow(at, at.found[at.followed])
			at.followed++
		}
		if len(at.candidates) == 0 {
			return nil
		}
		d := heap.Pop(&at.candidates).(*derivation)
		for i, kid := range d.edge.children() {
			d.kids[i] = r.nth(kid, d.ranks[i])
		}
		at.found = append(at.found, d)
	}
	return at.found[n]
}

// follow offers the derivations that take the next best for one child of d. The
// first child moves on only while the second is at its best, so none comes twice.
func (r ranking) follow(at *ranked, d *derivation) {
	for i, kid := range d.edge.children() {
		if i == 0 && d.ranks[1] > 0 {
			continue
		}
		if worse := r.nth(kid, d.ranks[i]+1); worse != nil {
			next := *d
			next.ranks[i]++
			next.score += worse.score - d.kids[i].score
			heap.Push(&at.candidates, &next)
		}
	}
}

// candidates is a heap with the best on top.
type candidates []*derivation

func (c candidates) Len() int           { return len(c) }
func (c candidates) Less(i, j int) bool { return c[i].score > c[j].score }
func (c candidates) Swap(i, j int)      { c[i], c[j] = c[j], c[i] }
func (c *candidates) Push(d any)        { *c = append(*c, d.(*derivation)) }

func (c *candidates) Pop() any {
	last := (*c)[len(*c)-1]
	*c = (*c)[:len(*c)-1]
	return last
}

// best returns the k best derivations of the forest, or all if it has fewer.
func (f forest) best(k int) []*derivation {
	r := make(ranking, len(f))
	r.nth(f.top(), k-1)
	return r[len(f)-1].found
}

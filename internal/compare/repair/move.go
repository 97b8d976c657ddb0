package repair

// A move takes a run of children from a source node to a destination. Only the
// nodes between those two change: the ones from the source up to the pivot lose
// the run's words, and the ones from the destination up to it gain them. So a
// move's gain is found by counting those brackets out and in, and no tree is built.
type move struct {
	source      int32
	first, last int // the run, among the source's children
	run         span
	side        side // where the run goes
	way         Way
	dest        int32
	pivot       int32 // the lowest node that holds both source and destination
	merged      int32 // the node that would double its parent or child, and goes; or none
	created     int32 // the gold bracket that is then created, or none
	gain        int
}

// seam returns where the changed nodes end or start after the move.
func (m *move) seam() int32 { return m.run[m.side.other()] }

// grown returns the span of the destination after the move.
func (m *move) grown(t *workTree) span {
	s := t.nodes[m.dest].span
	return span{min(s[left], m.run[left]), max(s[right], m.run[right])}
}

// A shift is a node's key before and after a move that is being tried.
type shift struct{ from, to int32 }

// findMove looks for the first move with the highest gain, and reports whether
// that is more than least, which is 1 or more.
func (r *Repairer) findMove(least int) bool {
	r.best.gain = least
	for i := range r.tree.nodes {
		if r.tree.nodes[i].source {
			r.tryRuns(int32(i))
		}
	}
	return r.best.gain > least
}

// tryRuns tries every run of a source's children.
func (r *Repairer) tryRuns(source int32) {
	t := &r.tree
	kids, extra := t.children(source), t.nodes[source].extra
	end := len(kids) - 1
	open := func(kid int, edge side) bool {
		return kid >= 0 && kid <= end && kids[kid].node != none && t.nodes[kids[kid].node].extraEdge[edge]
	}
	twin := func(kid int) bool { return kids[kid].node != none && kids[kid].label == t.nodes[source].label }
	m := move{source: source}
	for first := range kids {
		openLeft := open(first-1, right)
		for last := first; last <= end && last-first < end; last++ {
			m.first, m.last, m.run = first, last, span{kids[first].span[left], kids[last].span[right]}
			merges := first == 1 && last == end && twin(0) || first == 0 && last == end-1 && twin(end)
			if openLeft {
				r.tryDown(&m, left, kids[first-1].node, merges)
			}
			if open(last+1, left) {
				r.tryDown(&m, right, kids[last+1].node, merges)
			}
			if extra && first == 0 {
				r.tryAcross(&m, left, merges)
				r.tryUp(&m, left, merges)
			} else if extra && last == end {
				r.tryAcross(&m, right, merges)
				r.tryUp(&m, right, merges)
			}
		}
	}
}

// promising reports whether a move could be the best so far if its nodes took
// the spans of so many missing brackets. That rules out most moves.
func (r *Repairer) promising(missing int, merges bool) bool {
	most := 2*missing + 1
	return most > r.best.gain || merges && most == r.best.gain
}

// aim sets where a move goes, and which node goes if it merges two.
func (m *move) aim(s side, way Way, merges bool, merged int32) {
	m.side, m.way, m.merged = s, way, none
	if merges {
		m.merged = merged
	}
}

// tryDown tries moving the run into the sibling on one side of it.
func (r *Repairer) tryDown(m *move, s side, sibling int32, merges bool) {
	if !r.promising(r.gold.places[m.run[s.other()]].missing[s.other()], merges) {
		return
	}
	m.aim(s, Down, merges, sibling)
	m.pivot = m.source
	r.descend(m, sibling, 0)
	r.undo()
}

// tryAcross tries moving a run at one edge of its source to the nodes that it touches on that side.
func (r *Repairer) tryAcross(m *move, s side, merges bool) {
	t, missing := &r.tree, r.gold.places[m.run[s.other()]].missing
	edge := t.places[m.run[s]]
	beside := edge.widest[s.other()]
	if beside == none || !t.nodes[beside].extraEdge[s.other()] || !r.promising(missing[left]+missing[right], merges) {
		return
	}
	m.aim(s, Across, merges, m.source)
	m.pivot = edge.around
	gain := 0
	for i := m.source; i != m.pivot; i = t.nodes[i].parent {
		gain += r.tryShift(m, i, s)
	}
	r.descend(m, beside, gain)
	r.undo()
}

// tryUp tries moving a run at one edge of its source to the source's ancestors.
func (r *Repairer) tryUp(m *move, s side, merges bool) {
	t, missing := &r.tree, r.gold.places[m.run[s.other()]].missing[s]
	m.aim(s, Up, merges, m.source)
	for i, gain := m.source, 0; t.nodes[i].parent != 0 && r.promising(missing, merges); i = m.pivot {
		gain += r.tryShift(m, i, s)
		m.pivot = t.nodes[i].parent
		r.offer(m, m.pivot, gain)
		if t.nodes[t.nodes[m.pivot].parent].span[s] != m.run[s] {
			break
		}
	}
	r.undo()
}

// descend offers each extra node down the edge of node i that faces the run.
func (r *Repairer) descend(m *move, i int32, gain int) {
	facing := m.side.other()
	for ; i != none && r.tree.nodes[i].extraEdge[facing]; i = r.tree.nodes[i].edge[facing] {
		gain += r.tryShift(m, i, facing)
		if r.tree.nodes[i].extra {
			r.offer(m, i, gain)
		}
	}
}

// tryShift counts node i as if one of its ends were at the seam, until undo, and returns the gain.
func (r *Repairer) tryShift(m *move, i int32, end side) int {
	n := &r.tree.nodes[i]
	gain, key := r.gold.leave(n.key), int32(none)
	if i != m.merged {
		s := n.span
		s[end] = m.seam()
		key = r.gold.find(n.label, s)
		gain += r.gold.enter(key)
	}
	if n.key != none || key != none {
		r.trial = append(r.trial, shift{n.key, key})
	}
	return gain
}

func (r *Repairer) undo() {
	for _, s := range r.trial {
		r.gold.leave(s.to)
		r.gold.enter(s.from)
	}
	r.trial = r.trial[:0]
}

// offer keeps the move to dest if, with the creation that may follow it, it is the best so far.
func (r *Repairer) offer(m *move, dest int32, gain int) {
	if gain < r.best.gain {
		return
	}
	m.dest, m.created = dest, none
	if dest != m.merged {
		m.created = r.followUp(m)
	}
	m.gain = gain
	if m.created != none {
		m.gain++
	}
	if m.gain > r.best.gain {
		r.best = *m
	}
}

// followUp returns the innermost missing bracket that would group the run with
// other children of the destination.
func (r *Repairer) followUp(m *move) int32 {
	within := m.grown(&r.tree)
	if edge := r.tree.nodes[m.dest].edge; edge[left] != none && edge[left] == edge[right] {
		return r.gold.firstMissing(within) // the run will have one sibling; this spares tall unary chains the walk
	}
	fits := func(s span, end side) bool {
		return s[end] == m.run[end] || s[end] == within[end] || r.tree.places[s[end]].around == m.dest
	}
	for i := r.gold.places[m.run[left]].above; i != none && within.holds(r.gold.nodes[i].span); i = r.gold.nodes[i].parent {
		s := r.gold.nodes[i].span
		if s != m.run && s.holds(m.run) && r.gold.missing(i) && fits(s, left) && fits(s, right) {
			return r.gold.firstMissing(s)
		}
	}
	return none
}

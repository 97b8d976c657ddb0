package repair

import (
	"slices"

	"github.com/corral/corral/internal/tree"
)

// firstRelabelling returns the first extra node whose span some missing bracket has, and that bracket.
func (r *Repairer) firstRelabelling() (extra, missing int32) {
	extra, missing = none, none
	for i := range r.tree.nodes {
		if n := &r.tree.nodes[i]; n.unpaired && (extra == none || n.span.before(r.tree.nodes[extra].span)) {
			if m := r.gold.firstMissing(n.span); m != none {
				extra, missing = int32(i), m
			}
		}
	}
	return extra, missing
}

// firstCreation returns the first missing bracket that crosses nothing.
func (r *Repairer) firstCreation() int32 {
	first := int32(none)
	for i := range int32(len(r.gold.nodes)) {
		s := r.gold.nodes[i].span
		if r.gold.missing(i) && (first == none || s.before(r.gold.nodes[first].span)) && !r.tree.crosses(s) {
			first = i
		}
	}
	return first
}

// firstDeletion returns the first extra node.
func (r *Repairer) firstDeletion() int32 {
	first := int32(none)
	for i := range r.tree.nodes {
		if n := &r.tree.nodes[i]; n.unpaired && (first == none || n.span.before(r.tree.nodes[first].span)) {
			first = int32(i)
		}
	}
	return first
}

func (r *Repairer) relabel(extra, missing int32) Step {
	i := r.tree.topmost(extra)
	step := Step{Op: Relabel, Type: r.labels.nameNode(&r.tree, i, Relabel), Node: r.tree.bracket(i)}
	r.replace(i, r.gold.nodes[missing].label, r.tree.nodes[i].span)
	step.To = r.tree.bracket(i)
	r.tree.index(&r.gold)
	return step
}

func (r *Repairer) create(missing int32) Step {
	i := r.insert(missing)
	return Step{Op: Create, Type: r.labels.nameNode(&r.tree, i, Create), Node: r.tree.bracket(i)}
}

func (r *Repairer) delete(extra int32) Step {
	i := r.tree.topmost(extra)
	step := Step{Op: Delete, Type: r.labels.nameNode(&r.tree, i, Delete), Node: r.tree.bracket(i)}
	r.leave(i)
	r.tree.nodes = slices.Delete(r.tree.nodes, int(i), int(i)+1)
	r.tree.index(&r.gold)
	return step
}

// move makes the move that findMove found.
func (r *Repairer) move() Step {
	m, t := r.best, &r.tree
	step := Step{Op: Move, Node: m.run.labelled(0), From: t.bracket(m.source), Way: m.way, Merged: m.merged != none}
	first := len(r.moved)
	kids := t.children(m.source)[m.first : m.last+1]
	for _, kid := range kids {
		r.moved = append(r.moved, kid.label)
	}
	step.Moved = slices.Clip(r.moved[first:])
	coordinated := r.labels.besideConjunction(t, m.run, spanOf(step.From))

	to := m.grown(t)
	step.To = to.labelled(t.nodes[m.dest].label)
	r.reshape(m.source, m.side)
	r.reshape(m.dest, m.side.other())
	if step.Merged {
		t.nodes = slices.Delete(t.nodes, int(m.merged), int(m.merged)+1)
	}
	t.sort()
	t.index(&r.gold)

	step.Type = r.labels.nameMove(step, kids, coordinated || r.labels.besideConjunction(t, m.run, to))
	if m.created != none {
		step.Created = t.bracket(r.insert(m.created))
	}
	return step
}

// reshape puts one end of each node from i up to the move's pivot at its seam.
func (r *Repairer) reshape(i int32, end side) {
	for m := &r.best; i != m.pivot; i = r.tree.nodes[i].parent {
		if i == m.merged {
			r.leave(i)
			continue
		}
		s := r.tree.nodes[i].span
		s[end] = m.seam()
		r.replace(i, r.tree.nodes[i].label, s)
	}
}

// insert adds a gold bracket above the nodes with its span, and returns its index.
func (r *Repairer) insert(missing int32) int32 {
	g, i := r.gold.nodes[missing], int32(1)
	for int(i) < len(r.tree.nodes) && r.tree.nodes[i].span.precedes(g.span) {
		i++
	}
	r.tree.nodes = slices.Insert(r.tree.nodes, int(i), node{label: g.label, span: g.span, key: g.key})
	r.enter(i)
	r.tree.index(&r.gold)
	return i
}

func (r *Repairer) replace(i int32, label tree.Sym, s span) {
	r.leave(i)
	n := &r.tree.nodes[i]
	n.label, n.span, n.key = label, s, r.gold.find(label, s)
	r.enter(i)
}

// enter records that node i has come into the parse.
func (r *Repairer) enter(i int32) {
	if r.gold.enter(r.tree.nodes[i].key) > 0 {
		r.mended = append(r.mended, Fault{r.tree.bracket(i), true})
	} else {
		r.caused = append(r.caused, Fault{r.tree.bracket(i), false})
	}
}

// leave records that node i goes out of the parse.
func (r *Repairer) leave(i int32) {
	if r.gold.leave(r.tree.nodes[i].key) > 0 {
		r.mended = append(r.mended, Fault{r.tree.bracket(i), false})
	} else {
		r.caused = append(r.caused, Fault{r.tree.bracket(i), true})
	}
}

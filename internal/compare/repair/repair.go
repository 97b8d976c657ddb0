// Package repair finds the causes of a parser's wrong brackets, by the method
// of Kummerfeld, Hall, Curran and Klein (2012). It mends the parse step by step
// until it has the gold's brackets, always taking the step that mends most, and
// names each step: one misplaced PP is one error, however many brackets it spoils.
//
// Repair takes pairs of trees from bracket.Scorer.Prepare, and gives the steps
// to count. Replay takes the trees as they are written, and gives the tree after
// each step too, for drawing.
package repair

import (
	"slices"

	"github.com/corral/corral/internal/tree"
)

// The largest tree that is repaired. The search is cubic for a hopeless parse.
const (
	MaxWords    = 1000
	MaxBrackets = 2000
)

// TooLarge reports whether a pair of trees is past MaxWords or MaxBrackets.
func TooLarge(gold, parse tree.Tree) bool {
	return len(gold.Words) > MaxWords || max(len(gold.Nodes), len(parse.Nodes))-1 > MaxBrackets
}

// A Repairer repairs one parse at a time. It reuses its memory, so each
// goroutine needs its own, and what it returns is good until its next call.
type Repairer struct {
	labels *Labels
	gold   goldIndex
	tree   workTree
	best   move
	trial  []shift
	open   []span // the memory of wellFormed

	steps          []Step
	mended, caused []Fault // the memory of the steps' lists
	moved          []tree.Sym
}

// New returns a repairer that names steps by the given label sets.
func New(labels *Labels) *Repairer { return &Repairer{labels: labels} }

// Repair returns the steps that give the parse the gold's brackets. Their gains
// add up to the number of extra and missing brackets. There are none for a
// failed parse, for one over other words than the gold's, nor for a pair that is TooLarge.
func (r *Repairer) Repair(gold, parse tree.Tree) []Step { return r.run(gold, parse, func() {}) }

// Trace is Repair that also returns the trees before and after each step, up to
// the given number of steps: step i turns trees[i] into trees[i+1].
func (r *Repairer) Trace(gold, parse tree.Tree, most int) (steps []Step, trees []tree.Tree) {
	trees = append(trees, parse)
	steps = r.run(gold, parse, func() {
		if len(trees) <= most {
			parse.Nodes = r.tree.brackets()
			trees = append(trees, parse)
		}
	})
	return steps, trees
}

func (r *Repairer) run(gold, parse tree.Tree, afterStep func()) []Step {
	r.steps, r.mended, r.caused, r.moved = r.steps[:0], r.mended[:0], r.caused[:0], r.moved[:0]
	if len(parse.Words) == 0 || len(parse.Words) != len(gold.Words) {
		return nil
	}
	if TooLarge(gold, parse) || slices.Equal(gold.Nodes, parse.Nodes) || !r.wellFormed(gold) || !r.wellFormed(parse) {
		return nil
	}
	r.gold.reset(gold)
	r.tree.reset(parse, &r.gold)
	for cost := r.cost(); cost > 0; {
		mended, caused := len(r.mended), len(r.caused)
		step := r.step()
		step.Mended, step.Caused = cancel(r.mended[mended:], r.caused[caused:])
		step.Gain = len(step.Mended) - len(step.Caused)
		if step.Gain < 1 { // No step of the search does this, but the loop must not rest on that.
			break
		}
		cost -= step.Gain
		r.steps = append(r.steps, step)
		afterStep()
	}
	return r.steps
}

// wellFormed reports whether the nodes are in pre-order under one wrapper, and
// neither cross nor lack words. The search relies on all of that.
func (r *Repairer) wellFormed(t tree.Tree) bool {
	whole := span{0, int32(len(t.Words))}
	if len(t.Nodes) == 0 || spanOf(t.Nodes[0]) != whole {
		return false
	}
	r.open = append(r.open[:0], whole)
	for i, n := range t.Nodes[1:] {
		if n.Start >= n.End || n.Start < t.Nodes[i].Start || n.End > whole[right] {
			return false
		}
		for r.open[len(r.open)-1][right] <= n.Start {
			r.open = r.open[:len(r.open)-1]
		}
		if !r.open[len(r.open)-1].holds(spanOf(n)) {
			return false
		}
		r.open = append(r.open, spanOf(n))
	}
	return true
}

// cost returns the number of extra and missing brackets.
func (r *Repairer) cost() int {
	matched := len(r.tree.nodes) - 1 - r.tree.extras
	return r.tree.extras + len(r.gold.nodes) - matched
}

// step finds and takes the best step. Relabelling always gains 2, and creating
// or deleting 1, so only the first of each can win, and a move must gain more.
func (r *Repairer) step() Step {
	if extra, missing := r.firstRelabelling(); extra != none {
		if r.findMove(2) {
			return r.move()
		}
		return r.relabel(extra, missing)
	}
	if r.findMove(1) {
		return r.move()
	}
	if missing := r.firstCreation(); missing != none {
		return r.create(missing)
	}
	return r.delete(r.firstDeletion())
}

// cancel drops the faults that a step both causes and mends.
func cancel(mended, caused []Fault) (_, _ []Fault) {
	for i := len(caused) - 1; i >= 0; i-- {
		if j := slices.Index(mended, caused[i]); j >= 0 {
			mended, caused = slices.Delete(mended, j, j+1), slices.Delete(caused, i, i+1)
		}
	}
	return slices.Clip(mended), slices.Clip(caused)
}

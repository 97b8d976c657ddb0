package pcfg

import (
	"math"

	"github.com/corral/corral/internal/tree"
)

const (
	sharpness   = 0.7 // the power to which probabilities are raised: a treebank grammar is too sure of itself
	bracketCost = 0.4 // a bracket is worth having if it is likelier than this
	tagWorth    = 0.2 // of a right tag, where a right bracket is worth 1
)

// beliefs holds the probability of each labelled bracket and each tag.
type beliefs map[belief]float64

type belief struct {
	tree.Node
	tag bool
}

// beliefs sums over all derivations of the forest, by the inside-outside algorithm.
// Sums are relative to each vertex's best derivation, which keeps them in range.
// Products are converted before they are added, so that no machine fuses the two.
func (g *grammar) beliefs(f forest) beliefs {
	inside, shares := make([]float64, len(f)), make([]float64, 0, 4*len(f))
	for i, v := range f {
		if len(v.edges) == 0 {
			inside[i] = 1
		}
		for j := range v.edges {
			share := math.Exp(float64(v.edges[j].total()-v.best) * sharpness / nat)
			for _, kid := range v.edges[j].children() {
				share = float64(share * inside[kid.index])
			}
			inside[i] += share
			shares = append(shares, share)
		}
	}
	b, used := beliefs{}, make([]float64, len(f))
	used[len(f)-1] = 1
	for i := len(f) - 1; i >= 0; i-- {
		v, own := f[i], shares[len(shares)-len(f[i].edges):]
		shares = shares[:len(shares)-len(own)]
		if len(own) == 0 {
			b[g.beliefIn(v.symbol, v)] += used[i]
		}
		for j, share := range own {
			p := used[i] * share / inside[i]
			for _, kid := range v.edges[j].children() {
				used[kid.index] += p
			}
			if step := v.edges[j].step; step.right == none {
				for _, r := range step.rules {
					b[g.beliefIn(r.parent, v)] += p
				}
			}
		}
	}
	return b
}

func (g *grammar) beliefIn(symbol int32, v *vertex) belief {
	s := &g.symbols[symbol]
	return belief{tree.Node{Label: s.label, Start: v.start, End: v.end}, s.kind == tag}
}

// gain is what a tree is expected to earn by holding a bracket or a tag.
func (b beliefs) gain(x belief) score {
	if x.tag {
		return score(b[x] * tagWorth * nat)
	}
	return score((b[x] - bracketCost) * nat)
}

// gainOf is the gain of a whole tree.
func (b beliefs) gainOf(t tree.Tree) (sum score) {
	for _, n := range t.Nodes {
		sum += b.gain(belief{Node: n})
	}
	for i, label := range t.Tags {
		sum += b.gain(belief{tree.Node{Label: label, Start: int32(i), End: int32(i + 1)}, true})
	}
	return sum
}

// weigh replaces the scores of the forest by gains.
func (g *grammar) weigh(f forest, b beliefs) {
	for _, v := range f {
		if len(v.edges) == 0 {
			v.best = b.gain(g.beliefIn(v.symbol, v))
		}
		for i := range v.edges {
			e := &v.edges[i]
			e.score = 0
			if e.step.right != none {
				continue
			}
			for j, r := range e.step.rules {
				// A label that stands twice over a span is seldom right twice.
				if g.repeats(e.step, j) {
					e.score -= nat
				} else {
					e.score += b.gain(g.beliefIn(r.parent, v))
				}
			}
		}
	}
	f.rescore()
}

// repeats reports whether the label that rule i of a unary step builds comes again below it.
func (g *grammar) repeats(s *step, i int) bool {
	label := g.symbols[s.rules[i].parent].label
	for _, r := range s.rules[i:] {
		if below := &g.symbols[r.left]; below.kind == phrase && below.label == label {
			return true
		}
	}
	return false
}

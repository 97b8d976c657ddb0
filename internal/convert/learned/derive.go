package learned

import (
	"math"
	"slices"

	"github.com/corral/corral/internal/tree"
)

// backOffScore is the price of a node that no production covers: far below any
// production's score, so that a derivation backs off as seldom as it can.
const backOffScore = -100

// A derivation is the best way to give one input node a certain target label.
type derivation struct {
	node       *node
	label      tree.Sym
	score      float64
	production *production // nil if it backs off
	parts      []*derivation
}

// A viterbi finds the most probable derivation of one input, bottom-up.
type viterbi struct {
	*grammar
	best   map[*node][]*derivation // one for each target label
	leaves []*node                 // of the fragment being matched
	key    []byte
}

func (g *grammar) convert(wrapper *node, out []tree.Node) ([]tree.Node, int) {
	v := viterbi{grammar: g, best: make(map[*node][]*derivation, 2*wrapper.end)}
	v.derive(wrapper)
	top := v.freeChoice(wrapper)
	first, unseen := len(out), 0
	if top.production == nil {
		for _, part := range top.parts {
			out = v.read(part, out, &unseen)
		}
		return out, unseen
	}
	return slices.Delete(v.read(top, out, &unseen), first, first+1), unseen // the wrapper is there already
}

func (v *viterbi) derive(n *node) {
	fallback := &derivation{node: n, label: n.tag, score: backOffScore}
	if c := v.usualChain(n); len(c) > 0 {
		fallback.label = c[0].Label
	}
	for _, kid := range n.kids {
		v.derive(kid)
		part := v.freeChoice(kid)
		fallback.parts, fallback.score = append(fallback.parts, part), fallback.score+part.score
	}
	v.best[n] = []*derivation{fallback}
	v.expand(n, &v.fragments, n, nil)
}

// usualChain returns the commonest target chain for n's labels, which is empty
// if n is mostly spliced out. Labels that training never met stay as they are.
func (v *viterbi) usualChain(n *node) chain {
	v.key = appendLabels(v.key[:0], n)
	if t := v.usual[string(v.key)]; t != nil {
		return t.commonest()
	}
	return n.chain
}

// freeChoice returns n's best derivation where no production above asks for a
// label. Each label then counts by how often it goes with n's.
func (v *viterbi) freeChoice(n *node) *derivation {
	var best *derivation
	top := math.Inf(-1)
	for _, d := range v.best[n] {
		score := d.score
		if d.production != nil {
			score += math.Log(float64(v.rootPairs[rootPair{n.top(), d.label}]) / float64(v.sourceRoots[n.top()]))
		}
		if score > top {
			best, top = d, score
		}
	}
	return best
}

// pending lists the nodes that a source fragment has yet to account for.
type pending struct {
	nodes []*node
	then  *pending
}

// expand matches n as an inner node of a fragment under root.
func (v *viterbi) expand(root *node, at *fragment, n *node, then *pending) {
	v.key = appendShape(v.key[:0], n)
	if next := at.inner[string(v.key)]; next != nil {
		v.match(root, next, pending{n.kids, then})
	}
}

func (v *viterbi) match(root *node, at *fragment, rest pending) {
	for len(rest.nodes) == 0 && rest.then != nil {
		rest = *rest.then
	}
	if len(rest.nodes) == 0 {
		for _, p := range at.productions {
			v.apply(root, p)
		}
		return
	}
	n, after := rest.nodes[0], pending{rest.nodes[1:], rest.then}
	if next := at.leaves[n.top()]; next != nil {
		v.leaves = append(v.leaves, n)
		v.match(root, next, after)
		v.leaves = v.leaves[:len(v.leaves)-1]
	}
	if !n.isWord() && at.inner != nil {
		v.expand(root, at, n, &pending{after.nodes, after.then})
	}
}

// apply derives root by p, if each leaf can take the label that p gives it.
func (v *viterbi) apply(root *node, p *production) {
	d := &derivation{node: root, label: p.root, score: p.score, production: p}
	for i, leaf := range v.leaves {
		at := indexOfLabel(v.best[leaf], p.leaves[i])
		if at < 0 {
			return
		}
		d.parts, d.score = append(d.parts, v.best[leaf][at]), d.score+v.best[leaf][at].score
	}
	if at := indexOfLabel(v.best[root], d.label); at < 0 {
		v.best[root] = append(v.best[root], d)
	} else if d.score > v.best[root][at].score {
		v.best[root][at] = d
	}
}

func indexOfLabel(list []*derivation, label tree.Sym) int {
	return slices.IndexFunc(list, func(d *derivation) bool { return d.label == label })
}

// read appends the target side of d in pre-order, and counts the phrases that back off.
func (v *viterbi) read(d *derivation, out []tree.Node, unseen *int) []tree.Node {
	var brackets []tree.Node
	switch {
	case d.production == nil:
		out = v.usualChain(d.node).appendOver(out, d.node.span)
		if !d.node.isWord() {
			*unseen++
		}
	case d.node.isWord():
		return chain(d.production.brackets).appendOver(out, d.node.span)
	default:
		brackets = d.production.brackets
	}
	for i, part := range d.parts {
		for ; len(brackets) > 0 && int(brackets[0].Start) == i; brackets = brackets[1:] {
			last := d.parts[brackets[0].End-1]
			out = append(out, tree.Node{Label: brackets[0].Label, Start: part.node.start, End: last.node.end})
		}
		out = v.read(part, out, unseen)
	}
	return out
}

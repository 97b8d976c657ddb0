package learned

import (
	"math"
	"slices"

	"github.com/corral/corral/internal/list"
	"github.com/corral/corral/internal/tree"
)

// A grammar is a stochastic synchronous tree substitution grammar. Its
// productions hang in a trie over their source fragments, read in pre-order.
type grammar struct {
	fragments fragment
	usual     map[string]*tally // by a source node's chain and tag: what stands on its span in the target

	// How often a fragment has each pair of top labels, and each of the source's.
	rootPairs   map[rootPair]int
	sourceRoots map[tree.Sym]int
}

type rootPair struct{ source, target tree.Sym }

// A fragment is a state of the trie: the start of some source fragments.
type fragment struct {
	leaves      map[tree.Sym]*fragment // the next node is a leaf with this label
	inner       map[string]*fragment   // the next node has this chain and so many children, which follow
	productions []*production          // those whose source fragment ends here
}

// A production is the target side of a pair of fragments. Both sides have the
// same leaves in the same order, as both cover the same words.
type production struct {
	source, root tree.Sym    // the pair of root labels
	brackets     []tree.Node // over the leaves, or over the one word
	leaves       []tree.Sym  // the target's label of each leaf
	count        int
	score        float64 // the logarithm of its probability
}

// A tally counts chains, in the order first met.
type tally []tallyEntry

type tallyEntry struct {
	chain chain
	count int
}

func (t *tally) add(c chain) {
	sameLabel := func(a, b tree.Node) bool { return a.Label == b.Label }
	known := list.Find(*t, func(e tallyEntry) bool { return slices.EqualFunc(e.chain, c, sameLabel) })
	if known != nil {
		known.count++
	} else {
		*t = append(*t, tallyEntry{slices.Clone(c), 1})
	}
}

// commonest returns the chain met most often; of equals, the first.
func (t tally) commonest() chain {
	return slices.MaxFunc(t, func(a, b tallyEntry) int { return a.count - b.count }).chain
}

// entry returns the value under a key, adding an empty one if there is none.
func entry[K comparable, V any](m *map[K]*V, key K) *V {
	if *m == nil {
		*m = map[K]*V{}
	}
	if (*m)[key] == nil {
		(*m)[key] = new(V)
	}
	return (*m)[key]
}

// appendLabels appends bytes that stand for n's chain and tag.
func appendLabels(key []byte, n *node) []byte { return appendNumber(n.chain.appendKey(key), n.tag) }

// appendShape also holds the number of n's children.
func appendShape(key []byte, n *node) []byte { return appendNumber(appendLabels(key, n), len(n.kids)) }

func learnGrammar(pairs []pair) *grammar {
	g := &grammar{rootPairs: map[rootPair]int{}, sourceRoots: map[tree.Sym]int{}}
	c := cutter{grammar: g}
	for _, p := range pairs {
		p.target.Tags = p.source.Tags
		source, target := merge(p.source), merge(p.target)
		c.partners = bySpan(target)
		c.cut(source, target)
	}
	for _, p := range c.all {
		p.score = math.Log(float64(p.count) / float64(g.rootPairs[rootPair{p.source, p.root}]))
	}
	return g
}

// A cutter cuts pairs of trees into productions, at the nodes that share a span.
type cutter struct {
	*grammar
	partners map[span]*node // the nodes of the target in hand
	all      []*production
}

func (c *cutter) cut(source, target *node) {
	var leaves []*node
	end := c.sourceSide(&c.fragments, source, &leaves)
	p := &production{source: source.top(), root: target.top()}
	p.addTargetSide(target, leaves)
	at := slices.IndexFunc(end.productions, func(q *production) bool {
		return slices.Equal(p.brackets, q.brackets) && slices.Equal(p.leaves, q.leaves)
	})
	if at < 0 {
		at = len(end.productions)
		end.productions, c.all = append(end.productions, p), append(c.all, p)
	}
	end.productions[at].count++
	c.rootPairs[rootPair{p.source, p.root}]++
	c.sourceRoots[p.source]++
	for _, leaf := range leaves {
		c.cut(leaf, c.partners[leaf.span])
	}
}

// sourceSide enters the fragment below n into the trie, and lists its leaves.
func (c *cutter) sourceSide(at *fragment, n *node, leaves *[]*node) *fragment {
	at = entry(&at.inner, string(appendShape(nil, n)))
	for _, kid := range n.kids {
		usual := entry(&c.usual, string(appendLabels(nil, kid)))
		if partner := c.partners[kid.span]; partner != nil {
			usual.add(partner.chain)
			at = entry(&at.leaves, kid.top())
			*leaves = append(*leaves, kid)
		} else {
			usual.add(nil)
			at = c.sourceSide(at, kid, leaves)
		}
	}
	return at
}

// addTargetSide adds the target's fragment from n down to the spans of the leaves.
func (p *production) addTargetSide(n *node, leaves []*node) {
	first, start := len(p.brackets), int32(len(p.leaves))
	p.brackets = n.chain.appendOver(p.brackets, span{start, start + 1})
	own := len(p.brackets)
	for _, kid := range n.kids {
		if kid.span == leaves[len(p.leaves)].span {
			p.leaves = append(p.leaves, kid.top())
		} else {
			p.addTargetSide(kid, leaves)
		}
	}
	for i := first; i < own; i++ {
		p.brackets[i].End = max(start+1, int32(len(p.leaves)))
	}
}

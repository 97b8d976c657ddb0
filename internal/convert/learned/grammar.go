package learned

import (
	"math"
	"slices"

	"github.com/corral/corral/internal/tree"
)

// A grammar is a stochastic synchronous tree substitution grammar. Its
// productions hang in a trie over their source fragments, read in pre-order.
type grammar struct {
	fragments fragment
	roots     map[tree.Sym]*tally // by the source's top label: the target's
	usual     map[string]*tally   // by a source node's chain and tag: what stands on its span in the target
}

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
type tally struct {
	total   int
	entries []tallyEntry
}

type tallyEntry struct {
	chain chain
	count int
}

func (t *tally) find(c chain) int {
	return slices.IndexFunc(t.entries, func(e tallyEntry) bool {
		return slices.EqualFunc(e.chain, c, func(a, b tree.Node) bool { return a.Label == b.Label })
	})
}

func (t *tally) add(c chain) {
	at := t.find(c)
	if at < 0 {
		at, t.entries = len(t.entries), append(t.entries, tallyEntry{chain: slices.Clone(c)})
	}
	t.entries[at].count++
	t.total++
}

// count returns how often the chain of one label was met.
func (t *tally) count(label tree.Sym) int {
	if at := t.find(chain{{Label: label}}); at >= 0 {
		return t.entries[at].count
	}
	return 0
}

// commonest returns the chain met most often; of equals, the first.
func (t *tally) commonest() chain {
	return slices.MaxFunc(t.entries, func(a, b tallyEntry) int { return a.count - b.count }).chain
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
	g := new(grammar)
	var all []*production
	for _, p := range pairs {
		p.target.Tags = p.source.Tags
		source, target := merge(p.source), merge(p.target)
		c := cutter{grammar: g, partners: bySpan(target), all: all}
		c.cut(source, target)
		all = c.all
	}
	for _, p := range all {
		p.score = math.Log(float64(p.count) / float64(g.roots[p.source].count(p.root)))
	}
	return g
}

// A cutter cuts one pair of trees into productions, at the nodes that share a span.
type cutter struct {
	*grammar
	partners map[span]*node // the target's nodes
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
		at, end.productions, c.all = len(end.productions), append(end.productions, p), append(c.all, p)
	}
	end.productions[at].count++
	entry(&c.roots, p.source).add(chain{{Label: p.root}})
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
			at, *leaves = entry(&at.leaves, kid.top()), append(*leaves, kid)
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

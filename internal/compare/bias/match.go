package bias

import (
	"math/bits"
	"slices"
)

// matchAt reports whether the pattern's subtree at p matches with its top at
// node n of t. Taking the first child that fits never spoils a later one.
func matchAt(pattern Tree, p int32, t Tree, n int32) bool {
	want := p + 1
	for kid := n + 1; want < pattern[p].End && kid < t[n].End; kid = t[kid].End {
		if pattern[want].Label == t[kid].Label && matchAt(pattern, want, t, kid) {
			want = pattern[want].End
		}
	}
	return want == pattern[p].End
}

// tops returns the nodes of t at which the pattern's top matches.
func (t Tree) tops(pattern Tree) (nodes []int32) {
	for n := range t {
		if t[n].Label == pattern[0].Label && matchAt(pattern, 0, t, int32(n)) {
			nodes = append(nodes, int32(n))
		}
	}
	return nodes
}

// Surplus returns nil unless t has more matches of the pattern than another
// tree of the same sentence. Then it returns one match, if possible one that the
// other lacks: the node of t for each node of the pattern.
func (t Tree) Surplus(pattern, other Tree) []Node {
	own := t.tops(pattern)
	if own == nil {
		return nil
	}
	others := other.tops(pattern)
	if len(own) <= len(others) {
		return nil
	}
	shared := map[[2]int32]bool{}
	for _, n := range others {
		shared[other.words(n)] = true
	}
	at := slices.IndexFunc(own, func(n int32) bool { return !shared[t.words(n)] })
	return appendMatch(nil, pattern, 0, t, own[max(at, 0)])
}

// words returns the first and last word that a node stands for.
func (t Tree) words(n int32) [2]int32 {
	first, last := n, n
	if t[n].Kind == Phrase {
		for last = t[n].End - 1; first < last && t[first].Kind == Phrase; {
			first++
		}
	}
	return [2]int32{t[first].Source, t[last].Source}
}

func appendMatch(match []Node, pattern Tree, p int32, t Tree, n int32) []Node {
	match = append(match, t[n])
	for want, kid := p+1, n+1; want < pattern[p].End; kid = t[kid].End {
		if pattern[want].Label == t[kid].Label && matchAt(pattern, want, t, kid) {
			match, want = appendMatch(match, pattern, want, t, kid), pattern[want].End
		}
	}
	return match
}

// related reports whether either pattern contains the other.
func (t Tree) related(u Tree) bool { return t.tops(u) != nil || u.tops(t) != nil }

// A counter counts many patterns in one walk over a tree.
type counter struct {
	patterns []Tree
	byTop    map[uint64][]probe
	counts   []int32  // by pattern, in the last tree
	found    []int32  // the patterns whose count is not 0, in order
	seen     []uint64 // the same as bits, while they are counted
}

// A probe is a pattern with a summary of the children that its top must have.
type probe struct {
	children uint64
	pattern  int32
}

func (l Label) key() uint64 { return uint64(l.Text)<<8 | uint64(l.Kind) }

// childBits sets one of 64 bits for each child's label. It only spares work:
// which bit that is has no bearing on any result.
func childBits(t Tree, n int32) (set uint64) {
	for kid := n + 1; kid < t[n].End; kid = t[kid].End {
		set |= 1 << (t[kid].key() * 0x9E3779B97F4A7C15 >> 58)
	}
	return set
}

func newCounter(patterns []Tree) *counter {
	c := &counter{patterns: patterns, byTop: map[uint64][]probe{}, counts: make([]int32, len(patterns))}
	c.seen = make([]uint64, (len(patterns)+63)/64)
	for i, p := range patterns {
		c.byTop[p[0].key()] = append(c.byTop[p[0].key()], probe{childBits(p, 0), int32(i)})
	}
	return c
}

// count counts each pattern once for every node of t at which its top matches.
func (c *counter) count(t Tree) {
	for _, p := range c.found {
		c.counts[p] = 0
	}
	c.found = c.found[:0]
	for n := range int32(len(t)) {
		if t[n].Kind.IsLeaf() {
			continue
		}
		lacking := ^childBits(t, n)
		for _, p := range c.byTop[t[n].key()] {
			if p.children&lacking == 0 && matchAt(c.patterns[p.pattern], 0, t, n) {
				c.counts[p.pattern]++
				c.seen[p.pattern/64] |= 1 << (p.pattern % 64)
			}
		}
	}
	for i, set := range c.seen {
		for ; set != 0; set &= set - 1 {
			c.found = append(c.found, int32(64*i+bits.TrailingZeros64(set)))
		}
	}
	clear(c.seen)
}
